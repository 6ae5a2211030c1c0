"""The numbers that a caster brings to a rule.

Calculators and moves both take their numbers from here. In a calculator, the first power listed stands for them all.
"""

from ..casting import can_cast, cast_chance
from ..growth import power_cost, suit_cost
from ..powers import combined_rating, enhancing_power, reach
from ..spells import spell_guide
from ..terms import MOST_SUITS, TOP_RATING
from ..upkeep import hand_size, still_maintained
from .state import TRACKER, Caster, hand_of


def next_step(held: int) -> dict[str, int]:
    """Return the inputs of `suit_cost` or `power_cost` for one step of growth."""
    return {"current": held, "target": held + 1}


def hand_inputs(state: Caster) -> dict[str, int]:
    """Return the inputs of `hand_size`."""
    return {"hp": state.hp, "maintained": len(state.maintained)}


@TRACKER.lends(can_cast, spell_guide)
def _suits(state: Caster) -> dict[str, object]:
    return {"magic_suits": state.magic_suits}


@TRACKER.lends(cast_chance)
def _suit_count(state: Caster) -> dict[str, int]:
    return {"suits": len(state.magic_suits)} if state.magic_suits else {}


@TRACKER.lends(suit_cost)
def _next_suit(state: Caster) -> dict[str, int]:
    return next_step(len(state.magic_suits)) if len(state.magic_suits) < MOST_SUITS else {}


@TRACKER.lends(power_cost)
def _next_rating(state: Caster) -> dict[str, int]:
    rating = state.powers[0].rating if state.powers else 0
    return next_step(rating) if rating < TOP_RATING else {}


@TRACKER.lends(combined_rating, enhancing_power)
def _power(state: Caster) -> dict[str, int]:
    return {"power": state.powers[0].rating} if state.powers else {}


@TRACKER.lends(reach)
def _rating(state: Caster) -> dict[str, int]:
    return {"rating": state.powers[0].rating} if state.powers else {}


@TRACKER.lends(hand_size)
def _hand(state: Caster) -> dict[str, int]:
    return hand_inputs(state) if hand_of(state) else {}


@TRACKER.lends(still_maintained)
def _upkeep(state: Caster) -> dict[str, int]:
    return hand_inputs(state) | {"held": hand_of(state)} if state.maintained and hand_of(state) else {}
