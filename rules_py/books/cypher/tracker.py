"""The numbers that a saved character lends to the book's calculators, and the results that it takes back."""

from collections.abc import Sequence

from rules_py.core import AnyRule, InputError, Text, Tracker

from ._terms import ABILITIES, SCORES
from .cards import Spread, card_scores, draw_cards
from .character import DAMAGE_SKILL, EVADE_SKILL, Cards, Changes, Character, Totals
from .equipment import MOST_SILVER, Purchase, money, shopping
from .scores import Scores, abilities, armoured_agi
from .skills import skill_points

__all__ = ["TRACKER"]


def _funds(state: Character) -> int | None:
    """All the money that the character has had to spend, once the cards are known."""
    return money(cards=state.hand(), level=state.first_level).silver + state.progress.earned if state.hand() else None


def _fills(state: Character, calculator: AnyRule) -> dict[str, object]:
    scores = {
        name: state.score(ability, armoured=calculator is not armoured_agi)
        for name, ability in (("strength", "STR"), ("agi", "AGI"), ("dex", "DEX"), ("vit", "VIT"), ("men", "MEN"))
    }
    numbers: dict[str, object] = {name: score for name, score in scores.items() if score in SCORES}
    numbers |= {
        "level": state.first_level if calculator in (money, skill_points) else state.level,
        "plus_one": state.cards.plus_one is not None,
        "armour": state.armour,
        "shield": state.shield,
        "evade_skill": state.skill_level(*EVADE_SKILL) or 0,
        "damage_skill": state.skill_level(*DAMAGE_SKILL) or 0,
    }
    if state.weapons:
        weapon = state.weapons[0]
        numbers |= {"weapon_skill": state.skill_level(weapon.skill) or 0, "adjustment": weapon.adjustment}
    if (funds := _funds(state)) is not None:
        numbers["cards"] = state.hand() if calculator is money else state.hand()[:3]
        numbers |= {"purse": min(max(0, funds), MOST_SILVER), "items": state.purchases}
    return numbers


TRACKER = Tracker(Character, Text("Character", "キャラクター"), fills=_fills)


def _totals(scores: Scores) -> Totals:
    for name, score in zip(ABILITIES.values(), scores, strict=True):
        if score not in SCORES:
            raise InputError("state", f"{name.en} cannot be {score}.", f"{name.ja}を{score}にはできません。")
    return Totals(*scores)


@TRACKER.applies(draw_cards)
def _take_cards(state: Character, result: Spread) -> Character:
    # Scores belong to their cards: the old ones stay only when the same three are merely placed anew.
    kept = state.totals if set(state.cards[:3]) in ({None}, set(result[:3])) else Totals()
    cards = Cards(result.outside, result.inside, result.change, result.plus_one_card)
    if cards.plus_one != state.cards.plus_one:
        state = state._replace(plus_one_changes=Changes())
    return state._replace(cards=cards, totals=_totals(result.scores) if result.scores else kept)


@TRACKER.creates(draw_cards)
def _begin_with_cards(result: Spread) -> Character:
    return _take_cards(Character(), result)


@TRACKER.applies(abilities)
def _take_scores(state: Character, result: Scores) -> Character:
    return state._replace(totals=_totals(result))


@TRACKER.applies(card_scores)
def _take_cards_and_scores(state: Character, result: Scores, cards: Sequence[int]) -> Character:
    if set(cards) != set(state.cards[:3]):
        outside, inside, change = cards
        fourth = None if state.cards.plus_one in cards else state.cards.plus_one
        state = state._replace(cards=Cards(outside, inside, change, fourth))
    return _take_scores(state, result)


@TRACKER.applies(shopping)
def _take_purchases(state: Character, purse: int, items: Sequence[Purchase]) -> Character:
    funds = _funds(state)
    if not shopping(purse=purse if funds is None else min(max(0, funds), MOST_SILVER), items=items).affordable:
        raise InputError(
            "items", "This character cannot pay for all of that.", "このキャラクターの所持金では足りません。"
        )
    return state._replace(purchases=items)


@TRACKER.applies(armoured_agi)
def _wear_armour(state: Character, armour: int) -> Character:
    return state._replace(armour=armour)
