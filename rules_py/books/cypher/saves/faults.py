"""What on a character's sheet breaks a rule."""

from collections.abc import Iterator

from rules_py.core import Text, number

from ..equipment import unnamed
from ..terms import ABILITIES
from .state import TRACKER, Character


@TRACKER.checks
def repeated_cards(state: Character) -> Iterator[tuple[str, Text]]:
    """The cards are drawn from one deck."""
    held = [card for card in state.cards if card is not None]
    if len(set(held)) < len(held):
        yield "cards", Text("The same card cannot be drawn twice.", "同じカードを2回引くことはできません。")


@TRACKER.checks
def low_scores(state: Character) -> Iterator[tuple[str, Text]]:
    """No score may fall to 0."""
    for ability, name in ABILITIES.items():
        score = state.changed_score(ability)
        if score is not None and score < 1:
            words = Text(
                f"{name.en} comes to {number(score)}. A class that takes a score to 0 or less cannot be chosen.",
                f"{name.ja}が{number(score)}になります。能力値が0以下になるクラスは選べません。",
            )
            yield "class_changes", words
    if state.score("AGI", armoured=False) and not state.score("AGI"):
        words = Text(
            "The rules do not cover armour that takes AGI to 0.", "防具で敏捷力が0以下になる場合のルールはありません。"
        )
        yield "armour", words


@TRACKER.checks
def repeated_skills(state: Character) -> Iterator[tuple[str, Text]]:
    """A skill has one level, and only the first of a name is used."""
    names: set[str] = set()
    answered_to: set[str] = set()
    for place, skill in enumerate(state.skills):
        spellings = skill.spellings
        if spellings[0] in answered_to or names.intersection(spellings):
            words = Text(f"“{skill.name}” is listed more than once.", f"「{skill.name}」が重複しています。")
            yield f"skills.{place}", words
        names.add(spellings[0])
        answered_to.update(spellings)


@TRACKER.checks
def debt(state: Character) -> Iterator[tuple[str, Text]]:
    """Nobody may go into debt (1.10)."""
    if (purse := state.purse() or 0) < 0:
        words = Text(
            f"The purse is {-purse} ST short, and borrowing is not allowed.",
            f"所持金が{-purse} ST足りません。借金はできません。",
        )
        yield "purchases" if state.purchases else "progress.earned", words


@TRACKER.checks
def first_level(state: Character) -> Iterator[tuple[str, Text]]:
    """Starting money and skill points come from a level that the character has reached."""
    if state.first_level > state.level:
        words = Text(
            f"The level at creation, {state.first_level}, is above the present level of {state.level}.",
            f"作成時のレベル（{state.first_level}）が、現在のレベル（{state.level}）を超えています。",
        )
        yield "progress.first_level", words


@TRACKER.checks
def unknown_first_level(state: Character) -> Iterator[tuple[str, Text]]:
    """Above level 1, a blank level at creation may be an oversight."""
    if state.level > 1 and state.progress.first_level is None:
        words = Text(
            "Starting money and skill points are those of level 1. "
            "On the sheet, fill in the level at creation under “In play”.",
            "初期所持金とスキルポイントは1レベルとして求めています。"
            "シートの「プレイ中の記録」に作成時のレベルを記入してください。",
        )
        yield "level", words


@TRACKER.checks
def unnamed_items(state: Character) -> Iterator[tuple[str, Text]]:
    """What is paid for must be something."""
    for place, line in enumerate(state.purchases):
        if not line.item:
            yield f"purchases.{place}", unnamed(line)
