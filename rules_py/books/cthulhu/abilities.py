"""The eight abilities, and the values that follow from them. The figures are the base game's."""

from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Between, Formula, Table, Text, rule

__all__ = ["HOBBY_POINTS", "HP", "IDEA", "KNOW", "LUCK", "OCCUPATION_POINTS", "Abilities", "Derived", "derived_values"]

# Each ability's number of six-sided dice, and what is added to them.
DICE = {
    "str": (3, 0), "con": (3, 0), "pow": (3, 0), "dex": (3, 0), "app": (3, 0),
    "siz": (2, 6), "int": (2, 6), "edu": (3, 3),
}  # fmt: skip
HIGHEST_SAN = 99


def formula(text: str) -> Formula:
    """Return a formula on the abilities. The base game rounds up."""
    return Formula(text, {ability: ability.upper() for ability in DICE}, rounding="up", labelled=True)


HP = formula("(CON + SIZ) ÷ 2")
IDEA, LUCK, KNOW = formula("INT × 5"), formula("POW × 5"), formula("EDU × 5")
OCCUPATION_POINTS, HOBBY_POINTS = formula("EDU × 20"), formula("INT × 10")
STANDARD_ROLLS = {
    "idea": (Text("Idea", "アイデア"), IDEA),
    "luck": (Text("Luck", "幸運"), LUCK),
    "know": (Text("Know", "知識"), KNOW),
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
    """Return the HP of an investigator who is unhurt."""
    return HP(con=abilities.con, siz=abilities.siz)


def starting_san(abilities: Abilities) -> int:
    """Return the same as Luck, held to the highest SAN."""
    return min(LUCK(pow=abilities.pow), HIGHEST_SAN)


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
    a, bonus = abilities, damage_bonus(abilities)
    hp = t.work(HP, Text("HP"), con=a.con, siz=a.siz)
    t.note("MP equals POW.", "MPはPOWと同じです。")
    luck = t.work(LUCK, Text("SAN and Luck", "SANと幸運"), pow=a.pow)
    if luck > HIGHEST_SAN:
        t.note(f"SAN stops at {HIGHEST_SAN}.", f"SANは{HIGHEST_SAN}が上限です。")
    idea, know = t.work(IDEA, Text("Idea", "アイデア"), int=a.int), t.work(KNOW, Text("Know", "知識"), edu=a.edu)
    build = f"STR {a.str} + SIZ {a.siz} = {a.str + a.siz}"
    if bonus is None:
        t.warn(
            f"{build}: look up the damage bonus in the rulebook.", f"{build}：ダメージボーナスはルールブック参照です。"
        )
    else:
        t.note(f"Damage bonus: {build} gives {bonus}", f"ダメージボーナス：{build} なので {bonus}")
    occupation = t.work(OCCUPATION_POINTS, Text("Occupation points", "職業ポイント"), edu=a.edu)
    hobby = t.work(HOBBY_POINTS, Text("Hobby points", "趣味ポイント"), int=a.int)
    return Derived(hp, a.pow, starting_san(a), bonus, idea, luck, know, occupation, hobby)
