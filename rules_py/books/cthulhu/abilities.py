"""The eight abilities, and the values that follow from them. The figures are the base game's."""

from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Between, Table, Text, rule

__all__ = ["Abilities", "Derived", "derived_values"]

# Each ability's number of six-sided dice, and what is added to them.
DICE = {
    "str": (3, 0), "con": (3, 0), "pow": (3, 0), "dex": (3, 0), "app": (3, 0),
    "siz": (2, 6), "int": (2, 6), "edu": (3, 3),
}  # fmt: skip
HIGHEST_SAN = 99
# Each is five times an ability.
STANDARD_ROLLS = {
    "idea": (Text("Idea", "アイデア"), "int"),
    "luck": (Text("Luck", "幸運"), "pow"),
    "know": (Text("Know", "知識"), "edu"),
}
_DAMAGE_BONUS = {12: "-1d6", 16: "-1d4", 24: "0", 32: "+1d4", 40: "+1d6"}

Score = Annotated[int, Between(1, 99)]


class Abilities(NamedTuple):
    """An investigator's abilities. The defaults are middling rolls."""

    str: Annotated[Score, Text("STR")] = 10
    con: Annotated[Score, Text("CON")] = 10
    pow: Annotated[Score, Text("POW")] = 10
    dex: Annotated[Score, Text("DEX")] = 10
    app: Annotated[Score, Text("APP")] = 10
    siz: Annotated[Score, Text("SIZ")] = 13
    int: Annotated[Score, Text("INT")] = 13
    edu: Annotated[Score, Text("EDU")] = 13


AbilityScores = Annotated[Abilities, Text("Abilities", "能力値")]


def rollable(ability: str) -> range:
    """Return what an ability's own dice can give."""
    count, added = DICE[ability]
    return range(count + added, 6 * count + added + 1)


def max_hp(abilities: Abilities) -> int:
    """Return the mean of CON and SIZ, rounded up."""
    return (abilities.con + abilities.siz + 1) // 2


def starting_san(abilities: Abilities) -> int:
    """Return POW × 5, held to the highest SAN."""
    return min(abilities.pow * 5, HIGHEST_SAN)


def occupation_points(edu: int) -> int:
    """Return the points for occupation skills."""
    return edu * 20


def hobby_points(intelligence: int) -> int:
    """Return the points for any skills."""
    return intelligence * 10


def damage_bonus(abilities: Abilities) -> str | None:
    """Return the damage bonus as a signed term, or None past STR + SIZ 40, where the rulebook must be consulted."""
    return next((bonus for most, bonus in _DAMAGE_BONUS.items() if abilities.str + abilities.siz <= most), None)


class Derived(NamedTuple):
    hp: Annotated[int, Text("HP")]
    mp: Annotated[int, Text("MP")]
    san: Annotated[int, Text("SAN")]
    damage_bonus: Annotated[str | None, Text("Damage bonus", "ダメージボーナス")]
    idea: Annotated[int, Text("Idea", "アイデア"), MINOR]
    luck: Annotated[int, Text("Luck", "幸運"), MINOR]
    know: Annotated[int, Text("Know", "知識"), MINOR]
    occupation_points: Annotated[int, Text("Occupation points", "職業ポイント"), MINOR]
    hobby_points: Annotated[int, Text("Hobby points", "趣味ポイント"), MINOR]


@rule("Values that follow from the abilities", "能力値から決まる値")
def derived_values(t: Table, *, abilities: AbilityScores) -> Derived:
    """HP, MP, SAN, the damage bonus, the three standard rolls and the two point budgets of a new investigator."""
    a = abilities
    it = Derived(
        max_hp(a), a.pow, starting_san(a), damage_bonus(a), a.int * 5, a.pow * 5, a.edu * 5,
        occupation_points(a.edu), hobby_points(a.int),
    )  # fmt: skip
    mean = f"(CON {a.con} + SIZ {a.siz}) ÷ 2"
    t.note(
        f"HP: {mean}, rounded up, is {it.hp}. MP equals POW.", f"HP：{mean} を切り上げて{it.hp}。MPはPOWと同じです。"
    )
    t.note(f"SAN and Luck: POW {a.pow} × 5 = {it.luck}", f"SANと幸運：POW {a.pow} × 5 = {it.luck}")
    if it.san < it.luck:
        t.note(f"SAN stops at {HIGHEST_SAN}.", f"SANは{HIGHEST_SAN}が上限です。")
    t.note(
        f"Idea: INT {a.int} × 5 = {it.idea}. Know: EDU {a.edu} × 5 = {it.know}",
        f"アイデア：INT {a.int} × 5 = {it.idea}、知識：EDU {a.edu} × 5 = {it.know}",
    )
    build = f"STR {a.str} + SIZ {a.siz} = {a.str + a.siz}"
    if it.damage_bonus is None:
        t.warn(
            f"{build}: look up the damage bonus in the rulebook.", f"{build}：ダメージボーナスはルールブック参照です。"
        )
    else:
        t.note(f"Damage bonus: {build} gives {it.damage_bonus}", f"ダメージボーナス：{build} なので {it.damage_bonus}")
    t.note(
        f"Occupation points: EDU {a.edu} × 20 = {it.occupation_points}. "
        f"Hobby points: INT {a.int} × 10 = {it.hobby_points}",
        f"職業ポイント：EDU {a.edu} × 20 = {it.occupation_points}、趣味ポイント：INT {a.int} × 10 = {it.hobby_points}",
    )
    return it
