"""Keeping an investigator's sheet between rolls: its summary, small changes, the hour, and the scenario's end."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from rules_py.core import (
    COLON,
    COMMA,
    Among,
    Bars,
    Between,
    Chart,
    InputError,
    Number,
    OneOf,
    Rows,
    Table,
    Text,
    number,
    rule,
)

from ...bta import MYTHOS, bta_price
from ...growth import ON_CRITICAL, skill_growth
from ...madness import SYMPTOM
from ...sanity import Shock, take_shock
from ..state import Investigator
from ..summary import symptom_name, to_madness

__all__ = ["adjust", "change_symptom", "end_scenario", "new_hour"]

_CHANGES = {
    "end": Text("It ends", "治った"),
    "quiet": Text("Psychoanalysis quiets it", "精神分析で抑えた"),
    "return": Text("It comes back", "ぶり返した"),
}
_TICKETS = Text("Tickets", "チケット")
_COUNTERS = {"hp": Text("HP"), "mp": Text("MP"), "san": Text("SAN"), "tickets": _TICKETS}


class Adjusted(NamedTuple):
    change: Annotated[Text, Text("Change", "変化")]
    state: Investigator


@rule("Lose or gain", "増減")
def adjust(
    t: Table,
    *,
    state: Investigator,
    now: int,
    what: Annotated[str, Text("What changes", "対象"), OneOf(_COUNTERS)],
    by: Annotated[int, Text("By", "増減量"), Between(-99, 99, signed=True)],
) -> Adjusted:
    """A change that the keeper announces. Gains stop at the maximum, and lost SAN counts towards the hour."""
    if what == "hp":
        after = state.healed(by)
    elif what == "mp":
        after = state._replace(mp=max(0, min(state.mp + by, max(state.mp, state.abilities.pow))))
    elif what == "tickets":
        after = state.with_tickets(by)
    elif by >= 0:
        after = state._replace(san=max(state.san, min(state.san + by, state.max_san)))
    else:
        after = state.shaken(-by, bta=False)
        shock = Shock(-by, False, state.tickets)
        if take_shock(t, shock, state.san, state.lost_this_hour, state.symptoms(now)).indefinite:
            t.warn("That brings indefinite madness: roll on its table.", "不定の狂気に陥ります。表を振ってください。")
    before, reached = getattr(state, what), getattr(after, what)
    if reached != before + by:
        t.warn(f"It stops at {number(reached)}.", f"{number(reached)}で止まります。")
    return Adjusted(_COUNTERS[what] + f" {number(before)} → {number(reached)}", after)


class NewHour(NamedTuple):
    to_madness: Annotated[int, Text("Loss that brings indefinite madness", "不定の狂気になる喪失量")]
    state: Investigator


@rule("New hour", "次の1時間へ")
def new_hour(t: Table, *, state: Investigator) -> NewHour:
    """Begin a new game hour: the count towards indefinite madness starts again from the SAN that is left."""
    t.note(
        f"Lost this hour: {state.lost_this_hour} → 0. The hour begins at SAN {state.san}.",
        f"この1時間の喪失：{state.lost_this_hour} → 0。SAN{state.san}から数え直します。",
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
    change: Annotated[str, Text("What happens", "どうなったか"), OneOf(_CHANGES)] = "end",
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
        t.note(symptom_name(affliction) + COLON + _CHANGES[change])
    after = state._replace(afflictions=tuple(current.values()))
    active = [symptom_name(it) for it in current.values() if not it.quiet]
    return SymptomsLeft(COMMA.join(active) if active else Text("None", "なし"), after)


class Grown(NamedTuple):
    skill: Annotated[Text, Text("Skill", "技能")]
    gain: Annotated[int, Text("Growth", "成長"), Number(signed=True)]
    value: Annotated[int, Text("Now", "成長後")]


class ScenarioEnd(NamedTuple):
    gain: Annotated[int, Text("Growth in all", "成長の合計"), Number(signed=True)]
    mythos: Annotated[int, MYTHOS, Number(percent=True)]
    san: Annotated[int, Text("SAN")]
    grown: Annotated[tuple[Grown, ...] | None, Text("Skills", "技能の成長"), Rows(Grown)]
    state: Investigator


@rule("End the scenario", "シナリオを終える", odds=())
def end_scenario(
    t: Table,
    *,
    state: Investigator,
    on_critical: Annotated[str, Text("After a critical", "クリティカルしたとき"), ON_CRITICAL] = "check",
) -> ScenarioEnd:
    """Grow every marked skill and pay for BTA. The investigator is a returning one from now on."""
    every, after, grown = state.every_skill(), state, []
    for key, marks in state.marks().items():
        skill = every[key]
        t.heading(skill.name + f" {skill.value}")
        growth = skill_growth.on(t)(skill=skill.value, on_critical=on_critical, **marks._asdict())
        after = after.raised(skill, growth.gain)
        grown.append(Grown(skill.name, growth.gain, growth.skill))
    if not grown:
        t.note("No skill is marked for growth.", "成長の対象になる技能はありません。")
    mythos = state.mythos
    if state.bta_uses:
        t.heading("The price of BTA", "BTA判定の代償")
        mythos = bta_price.on(t)(mythos=mythos, uses=state.bta_uses).mythos
    after = after.after_bta_price(mythos)
    if after.san < state.san:
        t.warn(
            f"SAN {state.san} falls to its maximum, {after.san}.",
            f"SAN{state.san}は最大正気度の{after.san}まで下がります。",
        )
    after = after._replace(
        lost_this_hour=0,
        earned=(),
        afflictions=tuple(it for it in state.afflictions if it.until is None),
        standing=state.standing._replace(returning=True),
    )
    return ScenarioEnd(sum(it.gain for it in grown), mythos, after.san, tuple(grown) or None, after)


@end_scenario.chart
def _chances_of_growth(*, state: Investigator, on_critical: str) -> Iterator[Chart]:
    every, bars = state.every_skill(), []
    for key, marks in state.marks().items():
        gain = skill_growth.odds("gain", skill=every[key].value, on_critical=on_critical, **marks._asdict())
        bars.append((every[key].name, gain.at_least(1)))
    if bars:
        yield Bars(Text("Chance that each skill grows", "各技能が成長する確率"), bars)
