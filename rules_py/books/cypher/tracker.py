"""What changes a saved character, and the numbers that it lends to the book's calculators."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core import AnyRule, Between, InputError, OneOf, Table, Text, Tracker, number, plus, rule

from ._terms import ABILITIES, SCORES
from .cards import Spread, card_scores, draw_cards
from .character import DAMAGE_SKILL, EVADE_SKILL, MOST_LOST, Cards, Character, Totals
from .equipment import MOST_SILVER, Purchase, money, shopping
from .scores import Scores, abilities, armoured_agi
from .sheet import gauge
from .skills import skill_points
from .vitals import maximum_of

__all__ = ["TRACKER", "change_hp_mp", "rest"]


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


class Condition(NamedTuple):
    hp: Annotated[str, Text("HP")]
    mp: Annotated[str, Text("MP")]
    state: Character


def _maxima(state: Character) -> tuple[int, int]:
    vit, men = state.score("VIT"), state.score("MEN")
    if vit is None or men is None:
        raise InputError(
            "state", "Fill in VIT and MEN on the sheet first.", "先にシートの生命力と精神力を記入してください。"
        )
    return maximum_of(vit, state.level), maximum_of(men, state.level)


def _condition(state: Character, hp_lost: int, mp_lost: int) -> Condition:
    most_hp, most_mp = _maxima(state)
    after = state._replace(progress=state.progress._replace(hp_lost=hp_lost, mp_lost=mp_lost))
    return Condition(gauge(most_hp, hp_lost), gauge(most_mp, mp_lost), after)


def _lost_after(t: Table, name: str, maximum: int, lost: int, change: int) -> int:
    """Return how far below its maximum HP or MP is after a change."""
    now = maximum - lost + change
    if change:
        t.note(f"{name} {number(maximum - lost)} {plus(change)} = {number(now)}")
    if now > maximum:
        t.note(f"{name} stops at its maximum, {maximum}.", f"{name}は最大値の{maximum}までしか回復しません。")
    if now <= 0:
        t.warn(
            f"{name} is 0 or less. This chapter does not say what follows: ask your game master.",
            f"{name}が0以下です。どうなるかはこの章に記載がないので、GMに確認してください。",
        )
    return min(max(0, maximum - now), MOST_LOST)


Amount = Annotated[int, Between(0, MOST_LOST)]


@rule("Lose or recover HP and MP", "HP・MPの増減")
def change_hp_mp(
    t: Table,
    *,
    state: Character,
    direction: Annotated[
        str, Text("Change", "増減"), OneOf({"lose": Text("Lose", "減らす"), "recover": Text("Recover", "回復する")})
    ] = "lose",
    hp: Annotated[Amount, Text("HP")] = 0,
    mp: Annotated[Amount, Text("MP")] = 0,
) -> Condition:
    """Wounds and toil cost HP, spells and arts cost MP, and neither rises past its maximum (1.8)."""
    sign = -1 if direction == "lose" else 1
    most_hp, most_mp = _maxima(state)
    return _condition(
        state,
        _lost_after(t, "HP", most_hp, state.progress.hp_lost, sign * hp),
        _lost_after(t, "MP", most_mp, state.progress.mp_lost, sign * mp),
    )


@rule("A full rest", "充分な休息")
def rest(t: Table, *, state: Character) -> Condition:
    """Enough rest brings HP and MP back to their maximums (1.8)."""
    hp, mp = state.progress.hp_lost, state.progress.mp_lost
    t.note(f"Resting restores {hp} HP and {mp} MP.", f"休息でHPが{hp}点、MPが{mp}点回復します。")
    return _condition(state, 0, 0)
