"""The seven abilities and their modifiers (1.3), and what a class (1.5) or armour (1.10) does to them."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core import (
    Bad,
    Between,
    Flag,
    Good,
    Grid,
    InputError,
    Table,
    Text,
    lookup,
    number,
    plus,
    rule,
    signed,
)

from .settings import MODIFIER_STEPS
from .terms import ABILITIES, SCORES, Adjustment, Agi, Modifier, Score, formula

__all__ = [
    "MODIFIER",
    "AbilityModifier",
    "ArmouredAgi",
    "ClassBonus",
    "Scores",
    "abilities",
    "armoured_agi",
    "class_bonus",
    "modifier",
    "modifier_table",
]

MODIFIER = formula("(score − 13) ÷ 3")
# Ruling: the source's formula outranks its sentence, unless the table follows that.
_READINGS = {"formula": MODIFIER, "sentence": formula(MODIFIER.text, down=True)}


def modifier_of(score: int) -> int:
    """The modifier of a score."""
    return _READINGS[MODIFIER_STEPS.value](score=score)


class AbilityModifier(NamedTuple):
    modifier: Modifier


@rule("Ability modifier", "能力値修正")
def modifier(t: Table, *, score: Score) -> AbilityModifier:
    """The modifier that goes with an ability score (1.3)."""
    t.light(modifier_table, modifier_of(score))
    return AbilityModifier(t.work(_READINGS[t.setting(MODIFIER_STEPS)], score=score))


@lookup("Ability modifiers", "能力値修正表")
def modifier_table() -> Grid:
    """Each run of scores that shares a modifier."""
    runs: dict[int, list[int]] = {}
    for score in SCORES:
        runs.setdefault(modifier_of(score), []).append(score)
    return Grid(
        (Text("Score", "能力値"), Text("Modifier", "修正")),
        {
            amount: (Text(f"{run[0]}–{run[-1]}", f"{run[0]}〜{run[-1]}") if run[1:] else run[0], signed(amount))
            for amount, run in runs.items()
        },
    )


# Three of the largest still make a score that the other rules accept.
SHARES = range(14)
Share = Annotated[int, Between(SHARES[0], SHARES[-1])]


class CardRow(NamedTuple):
    """What one card gives to each ability."""

    STR: Annotated[Share, ABILITIES["STR"]]
    AGI: Annotated[Share, ABILITIES["AGI"]]
    DEX: Annotated[Share, ABILITIES["DEX"]]
    INT: Annotated[Share, ABILITIES["INT"]]
    SEN: Annotated[Share, ABILITIES["SEN"]]
    VIT: Annotated[Share, ABILITIES["VIT"]]
    MEN: Annotated[Share, ABILITIES["MEN"]]


FirstRow = Annotated[CardRow, Text("First card", "1枚目のカード")]
SecondRow = Annotated[CardRow, Text("Second card", "2枚目のカード")]
ThirdRow = Annotated[CardRow, Text("Third card", "3枚目のカード")]


class Scores(NamedTuple):
    STR: Annotated[int, ABILITIES["STR"]]
    AGI: Annotated[int, ABILITIES["AGI"]]
    DEX: Annotated[int, ABILITIES["DEX"]]
    INT: Annotated[int, ABILITIES["INT"]]
    SEN: Annotated[int, ABILITIES["SEN"]]
    VIT: Annotated[int, ABILITIES["VIT"]]
    MEN: Annotated[int, ABILITIES["MEN"]]


def add_rows(t: Table, rows: Sequence[CardRow]) -> Scores:
    """Add up the cards' rows, ability by ability."""
    columns = list(zip(*rows, strict=True))
    for ability, shares in zip(ABILITIES.values(), columns, strict=True):
        total = sum(shares)
        t.note(
            ability
            + f" {' + '.join(map(str, shares))} = {total}"
            + Text(f", modifier {signed(modifier_of(total))}", f"（修正 {signed(modifier_of(total))}）")
        )
    return Scores(*map(sum, columns))


@rule("Ability scores", "能力値の決定")
def abilities(t: Table, *, first: FirstRow, second: SecondRow, third: ThirdRow) -> Scores:
    """The seven scores, from the three cards' rows of the ability table (1.3)."""
    return add_rows(t, (first, second, third))


class ClassBonus(NamedTuple):
    new_score: Annotated[int, Text("New score", "増減後の能力値")]
    modifier: Annotated[Modifier | None, Text("Modifier", "能力値修正")]
    allowed: Annotated[
        bool, Text("This class", "このクラスは"), Flag(Good("Allowed", "選べます"), Bad("Barred", "選べません"))
    ]


@rule("A class's change to a score", "クラスによる能力値の増減")
def class_bonus(t: Table, *, score: Score, bonus: Annotated[Adjustment, Text("Change", "増減")]) -> ClassBonus:
    """A score after a non-level skill such as AGI+1. It may pass 21; at 0 or less the class is barred (1.5)."""
    changed = score + bonus
    t.note(f"{score} {plus(bonus)} = {number(changed)}")
    if changed <= 0:
        t.warn("A class that takes a score to 0 or less cannot be chosen.", "能力値が0以下になるクラスは選べません。")
        return ClassBonus(changed, None, allowed=False)
    if changed > 21:
        t.note(f"It is past 21, and stays at {changed}.", f"21を超えても、{changed}のまま使います。")
    with t.tagged("modifier"):
        return ClassBonus(changed, modifier.on(t)(score=changed).modifier, allowed=True)


ArmourPenalty = Annotated[int, Text("Armour's change to AGI", "防具による敏捷力の増減"), Between(-20, 0, signed=True)]


class ArmouredAgi(NamedTuple):
    armoured: Annotated[int, Text("AGI in armour", "防具装備時の敏捷力")]
    modifier: Modifier


@rule("AGI in armour", "防具装備時の敏捷力")
def armoured_agi(t: Table, *, agi: Agi, armour: ArmourPenalty) -> ArmouredAgi:
    """AGI and its modifier while armour is worn (1.10)."""
    armoured = agi + armour
    if armoured < 1:
        raise InputError(
            "armour",
            f"The rules do not cover AGI of 0 or less. Enter from {number(1 - agi)} to 0.",
            f"敏捷力が0以下になる場合のルールはありません。{number(1 - agi)}〜0で入力してください。",
        )
    t.note(f"{agi} {plus(armour)} = {armoured}")
    before, after = modifier_of(agi), modifier.on(t)(score=armoured).modifier
    if after == before:
        t.note(
            "The modifier is unchanged, and so are AGI skills.",
            "修正は変わらないので、敏捷力が基準の技能もそのままです。",
        )
    else:
        t.warn(
            f"The modifier falls from {signed(before)} to {signed(after)}, and AGI skills' check values fall with it.",
            f"修正が{signed(before)}から{signed(after)}に下がり、敏捷力が基準の技能の判定値も下がります。",
        )
    return ArmouredAgi(armoured, after)
