"""Writing the steps of creation on a saved sheet: cards and scores (1.3), and armour (1.10)."""

from typing import Annotated, NamedTuple

from rules_py.core import COMMA, InputError, Table, Text, rule, signed

from ...cards import AbilityTable, card_scores
from ...deck import DECK, ThreeCards
from ...scores import ArmourPenalty, FirstRow, Scores, SecondRow, ThirdRow, abilities, armoured_agi
from ...terms import ABILITIES, SCORES, Modifier
from ..state import Cards, Changes, Character, Totals

__all__ = ["take_cards", "take_scores", "wear_armour"]


def with_scores(state: Character, scores: Scores) -> Character:
    """Write the three cards' totals on a sheet, or raise `InputError` if one cannot be a score."""
    for name, score in zip(ABILITIES.values(), scores, strict=True):
        if score not in SCORES:
            raise InputError("state", f"{name.en} cannot be {score}.", f"{name.ja}を{score}にはできません。")
    return state._replace(totals=Totals(*scores))


class Scored(NamedTuple):
    scores: Annotated[Scores, Text("Ability scores", "能力値")]
    state: Character


@rule("Take scores from three rows", "3枚の数値から能力値を記入")
def take_scores(t: Table, *, state: Character, first: FirstRow, second: SecondRow, third: ThirdRow) -> Scored:
    """Add up three rows of the ability table, and write the totals on the sheet (1.3)."""
    t.caption("Scores written down", "能力値を記入")
    scores = abilities.on(t)(first=first, second=second, third=third)
    return Scored(scores, with_scores(state, scores))


@rule("Take cards and their scores", "3カードと能力値を記入")
def take_cards(t: Table, *, state: Character, cards: ThreeCards, ability_table: AbilityTable = "") -> Scored:
    """Write three cards on the sheet, with their scores (1.3). The three that are there already keep their places."""
    t.caption(COMMA.join(DECK[card] for card in cards))
    scores = card_scores.on(t)(cards=tuple(cards), ability_table=ability_table)
    if state.cards.plus_one in cards:
        state = state._replace(cards=state.cards._replace(plus_one=None), plus_one_changes=Changes())
    if set(cards) != set(state.cards[:3]):
        outside, inside, change = cards
        state = state._replace(cards=Cards(outside, inside, change, state.cards.plus_one))
    return Scored(scores, with_scores(state, scores))


class Armoured(NamedTuple):
    armoured: Annotated[int, Text("AGI", "敏捷力")]
    modifier: Modifier
    state: Character


@rule("Change armour", "防具を着替える")
def wear_armour(t: Table, *, state: Character, armour: ArmourPenalty = 0) -> Armoured:
    """Put on armour that lowers AGI, or with 0 take it off (1.10)."""
    if (agi := state.score("AGI", armoured=False)) is None:
        raise InputError("state", "Fill in AGI on the sheet first.", "先にシートの敏捷力を記入してください。")
    t.caption(Text("Armour ", "防具 ") + signed(armour))
    worn = armoured_agi.on(t)(agi=agi, armour=armour)
    return Armoured(worn.armoured, worn.modifier, state._replace(armour=armour))
