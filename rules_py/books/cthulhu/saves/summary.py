"""An investigator at a glance."""

from typing import Annotated, NamedTuple

from rules_py.core import (
    COLON,
    COMMA,
    MINOR,
    Countdown,
    Rows,
    Status,
    Table,
    Text,
    rule,
)

from ..abilities import damage_bonus, max_hp
from ..madness import EFFECT, LIMBS, SYMPTOM
from ..madness_rows import INDEFINITE_NAMES, TEMPORARY_NAMES
from ..sanity import counted, indefinite_at
from ..terms import TICKETS
from .state import Affliction, Investigator

__all__ = ["Summary", "summary"]


def symptom_name(affliction: Affliction) -> Text:
    if affliction.until is None:
        quiet = Text(", quieted", "・抑制中") if affliction.quiet else ""
        return INDEFINITE_NAMES[affliction.symptom] + Text(" (indefinite", "（不定") + quiet + Text(")", "）")
    limb = COLON + LIMBS[affliction.limb] if affliction.limb else ""
    return TEMPORARY_NAMES[affliction.symptom] + limb


def to_madness(state: Investigator) -> int:
    earlier = counted(state.hours_count)
    return max(1, indefinite_at(state.san, earlier) - earlier)


def statuses(state: Investigator, now: int) -> list[Status]:
    """Return the symptoms that have not run out, each with the moment at which it does, and the marks of a fight."""
    return [*(Status(symptom_name(it), it.until) for it in state.current(now).values()), *state.fight.statuses()]


class SymptomNow(NamedTuple):
    symptom: Annotated[Text, SYMPTOM]
    until: Annotated[int | None, Text("Time left", "残り時間"), Countdown()]
    effect: Annotated[Text, EFFECT]


class Summary(NamedTuple):
    san: Annotated[int, Text("SAN")]
    hp: Annotated[int, Text("HP")]
    mp: Annotated[int, Text("MP")]
    tickets: Annotated[int, TICKETS]
    symptoms: Annotated[tuple[SymptomNow, ...] | None, Text("Symptoms", "発狂中の症状"), Rows(SymptomNow)]
    lost_this_hour: Annotated[int, Text("Lost this hour", "この1時間の減少"), MINOR]
    to_madness: Annotated[int, Text("SAN until indefinite madness", "不定の狂気まであと"), MINOR]
    max_san: Annotated[int, Text("Maximum SAN", "最大正気度"), MINOR]
    max_hp: Annotated[int, Text("Maximum HP", "最大HP"), MINOR]
    damage_bonus: Annotated[str | None, Text("Damage bonus", "ダメージボーナス"), MINOR]
    bta_uses: Annotated[int | None, Text("BTA checks made", "BTA判定の回数"), MINOR]
    growing: Annotated[Text | None, Text("Marked for growth", "成長の対象"), MINOR]


@rule("At a glance", "現在の状態")
def summary(t: Table, *, state: Investigator, now: int) -> Summary:
    """The numbers that change in play, and the symptoms that have not yet run out."""
    if state.hp <= 0:
        t.warn("HP is 0 or less: the investigator needs revival.", "HPが0以下です。蘇生が必要です。")
    if state.san > state.max_san:
        t.warn(f"SAN is above its maximum of {state.max_san}.", f"SANが最大正気度（{state.max_san}）を超えています。")
    every = state.every_skill()
    growing = [every[key].name for key in state.marks()]
    symptoms = [SymptomNow(symptom_name(it), it.until, it.effect) for it in state.current(now).values()]
    return Summary(
        state.san, state.hp, state.mp, state.tickets, tuple(symptoms) or None, state.hours_count,
        to_madness(state), state.max_san, max_hp(state.abilities), damage_bonus(state.abilities),
        state.bta_uses or None, COMMA.join(growing) if growing else None,
    )  # fmt: skip
