"""What a party lends to the calculators on the rules pages."""

from ..character import abilities, actions_left
from ..session import move_range, scenario_end, time_of_day
from ..survival import night, recovery, supplies
from .state import TRACKER, Member, Party

Lent = dict[str, object]


def _mine(state: Party) -> Member | None:
    return next((member for member in state.members if member.mine), None)


@TRACKER.lends(time_of_day)
def _cycle(state: Party) -> Lent:
    return {"cycle": state.cycle}


@TRACKER.lends(scenario_end)
def _cycles_finished(state: Party) -> Lent:
    return {"finished": state.cycle - 1}


@TRACKER.lends(supplies)
def _supplies(state: Party) -> Lent:
    return {"characters": len(state.members), "water": state.water, "food": state.food} if state.members else {}


@TRACKER.lends(abilities)
def _abilities(state: Party) -> Lent:
    mine = _mine(state)
    return {name: getattr(mine, name) for name in ("body", "agility", "perception", "mind")} if mine else {}


@TRACKER.lends(actions_left)
def _disabled(state: Party) -> Lent:
    mine = _mine(state)
    return {"disabled": mine.disabled, "spent": mine.spent} if mine else {}


@TRACKER.lends(move_range)
def _legs(state: Party) -> Lent:
    mine = _mine(state)
    return {"can_run": mine.can_run} if mine else {}


def _condition(state: Party, unique_action: bool = False) -> Lent:
    mine = _mine(state)
    return {"weakness": mine.weakness, "damage": mine.damage(unique_action)} if mine else {}


@TRACKER.lends(night)
def _condition_at_night(state: Party, unique_action: bool = False) -> Lent:
    mine = _mine(state)
    # A unique action that is disabled too is already counted in the damage.
    return _condition(state, unique_action) | {"spent": mine.spent and "unique" not in mine.disabled} if mine else {}


@TRACKER.lends(recovery)
def _condition_and_supplies(state: Party, unique_action: bool = False) -> Lent:
    return _condition(state, unique_action) | {"enough": state.has_supplies}
