"""The steps of making a character (1.3 to 1.10), each as a rule that shows what its choices come to."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core import COMMA, Between, Hint, InputError, OneOf, Table, Text, Words, number, rule, signed

from ..cards import AbilityTable, table_scores
from ..combat import EVADE, Shield
from ..deck import NUMBERED, ThreeCards
from ..equipment import Purchases, cost_of
from ..scores import ArmourPenalty, modifier_of
from ..skills import skill_points
from ..terms import ABILITIES, Level, Silver
from .sheet import Abilities, Skills, Weapons, character_sheet
from .state import Changes, Character, HeldSkills, HeldWeapons, Points, Totals, Weapon

__all__ = ["Classed", "Copied", "Outfitted", "Written", "choose_class", "copy_skills", "outfit", "write_scores"]

_BLANK = Totals()
_UNCHANGED = Changes()
_FROM_YOUR_COPY = Hint("From your level-up table.", "レベルアップ表で調べます。")


class Written(NamedTuple):
    abilities: Annotated[Abilities, Text("Scores and modifiers", "能力値と修正")]


def totals_of(cards: Sequence[int], totals: Totals, ability_table: str) -> Totals:
    """Return each score as typed, or else as the table gives it."""
    looked_up = table_scores(cards, ability_table) or Totals()
    return Totals._make(typed or found or None for typed, found in zip(totals, looked_up, strict=True))


@rule("Write down the scores", "能力値の記入")
def write_scores(
    t: Table,
    *,
    cards: ThreeCards,
    totals: Annotated[Totals, Text("The three rows, added up", "3枚の数値の合計")] = _BLANK,
    plus_one_changes: Annotated[
        Changes,
        Text("Changes from plus-one", "プラスワンによる増減"),
        Hint("The source lacks this rule. Use your own copy.", "原典にないルールです。お手持ちの本に従ってください。"),
    ] = _UNCHANGED,
    ability_table: AbilityTable = "",
) -> Written:
    """The seven scores, typed or from a pasted table, and their modifiers (1.3). What is typed outranks the table."""
    written = totals_of(cards, totals, ability_table)
    looked_up = table_scores(cards, ability_table) or written
    pairs = zip(ABILITIES.values(), written, looked_up, strict=True)
    if differing := [name + f" {found}" for name, typed, found in pairs if typed != found]:
        figures = COMMA.join(differing)
        t.warn(
            f"For these cards the table gives {figures.en}. Clear a box to use its figure.",
            f"表では、このカードは{figures.ja}です。欄を空にすると表の数値を使います。",
        )
    return Written(character_sheet(state=Character(totals=written, plus_one_changes=plus_one_changes)).abilities)


class Classed(NamedTuple):
    max_hp: Annotated[int | None, Text("Maximum HP", "最大HP")]
    max_mp: Annotated[int | None, Text("Maximum MP", "最大MP")]
    skill_points: Annotated[int, Text("Skill points", "スキルポイント")]
    starting_money: Annotated[Silver | None, Text("Money", "所持金")]


def with_class(
    state: Character,
    class_name: str,
    class_card: int,
    level: int,
    class_changes: Changes,
    experience: int | None,
    ms: int | None,
) -> Character:
    """Write a class and the level at creation on a sheet."""
    return state._replace(
        class_name=class_name,
        class_card=class_card,
        level=level,
        class_changes=class_changes,
        progress=state.progress._replace(first_level=level, experience=experience, ms=ms),
    )


@rule("Choose a class and level", "クラスとレベルの決定")
def choose_class(
    t: Table,
    *,
    state: Character,
    class_name: Annotated[str, Text("Class", "クラス"), Words(40, required=True)],
    class_card: Annotated[int, Text("Class card", "対応カード"), OneOf(NUMBERED)],
    level: Level = 1,
    class_changes: Annotated[Changes, Text("Score changes (such as AGI+1)", "能力値の増減（AGI＋1など）")] = _UNCHANGED,
    experience: Annotated[Points, Text("Experience points", "経験点"), _FROM_YOUR_COPY] = None,
    ms: Annotated[Points, Text("MS"), _FROM_YOUR_COPY] = None,
) -> Classed:
    """A class (1.4, 1.5) and a level, with the skill points (1.7), HP, MP (1.8) and money (1.9) that follow."""
    made = with_class(state, class_name, class_card, level, class_changes, experience, ms)
    sheet = character_sheet(state=made)
    for ability, name in ABILITIES.items():
        if getattr(class_changes, ability) and (score := made.score(ability)):
            t.note(name + f" {state.changed_score(ability)} → {score} ({signed(modifier_of(score))})")
    return Classed(sheet.figures.max_hp, sheet.figures.max_mp, sheet.profile.skill_points, sheet.profile.starting_money)


class Copied(NamedTuple):
    points_left: Annotated[int, Text("Skill points left", "残りのスキルポイント")]
    skills: Skills


@rule("Copy the class's skills", "技能の記入")
def copy_skills(
    t: Table,
    *,
    state: Character,
    skills: HeldSkills = (),
    points_spent: Annotated[
        int,
        Text("Skill points spent", "使ったスキルポイント"),
        Hint(
            "Only on skills added or raised, at your own copy's prices.",
            "技能を増やしたり伸ばしたりした分です。必要な点数はお手持ちの本で調べます。",
        ),
        Between(0, 999),
    ] = 0,
) -> Copied:
    """The class's skill set, which costs nothing (1.5), and the skill points left after any more (1.7)."""
    points = skill_points.on(t)(level=state.first_level, plus_one=state.cards.plus_one is not None).skill_points
    t.note(f"{points} − {points_spent} = {number(points - points_spent)}")
    return Copied(points - points_spent, character_sheet(state=state._replace(skills=skills)).skills)


class Outfitted(NamedTuple):
    money_left: Annotated[Silver, Text("Money left", "残金")]
    evade: Annotated[int | None, EVADE]
    weapons: Weapons


def with_outfit(
    state: Character, purchases: Purchases, weapons: Sequence[Weapon], armour: int, shield: int
) -> Character:
    """Write what was bought, and what is wielded and worn, on a sheet."""
    return state._replace(purchases=purchases, weapons=weapons, armour=armour, shield=shield)


@rule("Buy starting equipment", "初期装備の購入")
def outfit(
    t: Table,
    *,
    state: Character,
    purchases: Purchases = (),
    weapons: HeldWeapons = (),
    armour: ArmourPenalty = 0,
    shield: Shield = 0,
) -> Outfitted:
    """What is left of the starting money, which is negative for a list that cannot be afforded (1.10)."""
    made = with_outfit(state, purchases, weapons, armour, shield)
    if (left := made.purse()) is None:
        raise InputError("state", "Starting money needs the three cards.", "所持金を求めるには3カードが必要です。")
    cost = cost_of(purchases)
    t.note(Text("Left: ", "残金：") + f"{number(left + cost)} − {cost} = {number(left)}")
    sheet = character_sheet(state=made)
    return Outfitted(left, sheet.figures.evade, sheet.weapons)
