"""Keeping an investigator's sheet between rolls: the hour, and the course of symptoms."""

from typing import Annotated, NamedTuple

from rules_py.core import (
    COLON,
    COMMA,
    Among,
    InputError,
    OneOf,
    Table,
    Text,
    rule,
)

from ...madness import SYMPTOM
from ..state import Investigator
from ..summary import symptom_name, to_madness

__all__ = ["NewHour", "SymptomsLeft", "change_symptom", "new_hour"]

CHANGES = {
    "end": Text("It ends", "治った"),
    "quiet": Text("Psychoanalysis quiets it", "精神分析で抑えた"),
    "return": Text("It comes back", "ぶり返した"),
}


class NewHour(NamedTuple):
    to_madness: Annotated[int, Text("Loss that brings indefinite madness", "不定の狂気になるSAN値減少")]
    state: Investigator


@rule("New hour", "次の1時間へ")
def new_hour(t: Table, *, state: Investigator) -> NewHour:
    """Begin a new game hour: the count towards indefinite madness starts again from the SAN that is left."""
    t.caption("New hour", "次の1時間へ")
    t.note(
        f"Lost this hour: {state.hours_count} → 0. The hour begins at SAN {state.san}.",
        f"この1時間の減少：{state.hours_count} → 0。SAN{state.san}から数え直します。",
    )
    after = state._replace(lost_this_hour=0)
    return NewHour(to_madness(after), after)


class SymptomsLeft(NamedTuple):
    active: Annotated[Text, Text("In effect", "影響中の症状")]
    state: Investigator


@rule("End or quiet a symptom", "症状を治す・抑える")
def change_symptom(
    t: Table,
    *,
    state: Investigator,
    now: int,
    which: Annotated[
        str | None, SYMPTOM, Among(lambda state: {it.id: symptom_name(it) for it in state.afflictions})
    ] = None,
    change: Annotated[str, Text("What happens", "どうなったか"), OneOf(CHANGES)] = "end",
) -> SymptomsLeft:
    """End a symptom early, or have Psychoanalysis quiet an indefinite one until it comes back."""
    current = state.current(now)
    if affliction := current.get(which or ""):
        if change == "end":
            del current[affliction.id]
        elif affliction.until is None:
            current[affliction.id] = affliction._replace(quiet=change == "quiet")
        else:
            raise InputError(
                "change", "Only an indefinite symptom can be quieted.", "抑えられるのは不定の狂気だけです。"
            )
        t.caption(symptom_name(affliction) + COLON + CHANGES[change])
        t.note(symptom_name(affliction) + COLON + CHANGES[change])
    after = state._replace(afflictions=tuple(current.values()))
    active = [symptom_name(it) for it in current.values() if not it.quiet]
    return SymptomsLeft(COMMA.join(active) if active else Text("None", "なし"), after)
