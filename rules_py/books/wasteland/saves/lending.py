"""What a party lends to the calculators on the rules pages, and how a new character founds one."""

from rules_py.core import InputError

from ..character import Abilities, abilities, actions_left
from ..session import move_range, scenario_end, time_of_day
from ..survival import night, recovery, supplies
from ..terms import POINTS
from .moves import join_party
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
    return {"disabled": mine.disabled} if mine else {}


@TRACKER.lends(move_range)
def _legs(state: Party) -> Lent:
    mine = _mine(state)
    return {"can_run": mine.can_run} if mine else {}


@TRACKER.lends(night)
def _condition(state: Party, unique_action: bool = False) -> Lent:
    mine = _mine(state)
    return {"weakness": mine.weakness, "damage": mine.damage(unique_action)} if mine else {}


@TRACKER.lends(recovery)
def _condition_and_supplies(state: Party, unique_action: bool = False) -> Lent:
    return _condition(state, unique_action) | {"enough": state.has_supplies}


@TRACKER.creates(abilities)
def _found(*, result: Abilities, name: str, body: int, agility: int, perception: int, mind: int) -> Party:
    if not result.valid:
        raise InputError(
            "body",
            f"Share out exactly {POINTS} points, at least 1 each, before starting a party.",
            f"パーティを作る前に、各1点以上、合計{POINTS}点になるよう割り振ってください。",
        )
    if not name:
        raise InputError("name", "Give the character a name first.", "先にキャラクターの名前を入力してください。")
    return join_party(state=Party(), name=name, body=body, agility=agility, perception=perception, mind=mind).state
