"""An investigator's skills before, between and after scenarios."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from rules_py.core import (
    COMMA,
    Bars,
    Chart,
    InputError,
    Number,
    Rows,
    Table,
    Text,
    rule,
    signed,
)

from ...bta import MYTHOS, bta_price
from ...caps import Kept, OccupationalDodge, OneOnOne, Shares, Standing, interlude
from ...growth import Marks, OnCritical, skill_growth
from ...settings import BASE_GROWTH
from ...skills import Skill
from ..condition import Condition
from ..state import MOST_UNPLACED, Investigator

__all__ = [
    "Capped",
    "InterludeTaken",
    "PointsPlaced",
    "ScenarioEnd",
    "end_scenario",
    "place_interlude",
    "return_to_play",
    "take_interlude",
]


def _raised(name: Text, gain: int, value: int) -> Text:
    """Word a skill's growth as a player copies it to their sheet site."""
    return name + f" {signed(gain)} → {value}"


def _earned(state: Investigator) -> dict[str, Marks]:
    """Ruling: each skill may grow for a success at its base value. On the other reading, the first one marked does."""
    marks = state.marks()
    later = [key for key, it in marks.items() if it.base_success][1:]
    if later and BASE_GROWTH.value == "investigator":
        marks |= {key: marks[key]._replace(base_success=False) for key in later}
    return marks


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
def end_scenario(t: Table, *, state: Investigator, on_critical: OnCritical = "check") -> ScenarioEnd:
    """Grow every marked skill and pay for BTA. The investigator is a returning one from now on."""
    t.caption("End of the scenario", "シナリオ終了")
    every, after, grown = state.every_skill(), state, []
    for key, marks in _earned(state).items():
        skill = every[key]
        t.heading(skill.name + f" {skill.value}")
        growth = skill_growth.on(t)(skill=skill.value, on_critical=on_critical, **marks._asdict())
        after = after.raised(skill, growth.gain)
        grown.append(Grown(skill.name, growth.gain, growth.skill))
    if grown:
        t.warn(COMMA.join(_raised(*it) for it in grown))
    else:
        t.note("No skill is marked for growth.", "成長の対象になる技能はありません。")
    mythos = state.mythos
    if state.bta_uses:
        t.heading("The price of BTA", "BTA判定の代償")
        mythos = bta_price.on(t)(mythos=mythos, uses=state.bta_uses).mythos
        t.warn(_raised(MYTHOS, mythos - state.mythos, mythos))
    after = after.after_bta_price(mythos)
    if after.san < state.san:
        t.warn(
            f"SAN {state.san} falls to its maximum, {after.san}.",
            f"SAN{state.san}は最大正気度の{after.san}まで下がります。",
        )
    after = after._replace(
        lost_this_hour=0,
        earned=(),
        fight=Condition(),
        afflictions=tuple(it for it in state.afflictions if it.until is None),
        standing=state.standing._replace(returning=True),
    )
    return ScenarioEnd(sum(it.gain for it in grown), mythos, after.san, tuple(grown) or None, after)


@end_scenario.chart
def _chances_of_growth(*, state: Investigator, on_critical: str) -> Iterator[Chart]:
    every, bars = state.every_skill(), []
    for key, marks in _earned(state).items():
        gain = skill_growth.odds("gain", skill=every[key].value, on_critical=on_critical, **marks._asdict())
        bars.append((every[key].name, gain.at_least(1)))
    if bars:
        yield Bars(Text("Chance that each skill grows", "各技能が成長する確率"), bars)


class InterludeTaken(NamedTuple):
    points: Annotated[int, Text("Interlude points", "幕間成長のポイント")]
    left: Annotated[int, Text("Still to place", "残り")]
    grown: Annotated[Text | None, Text("Growth", "成長")]
    state: Investigator


@rule("Take the interlude", "幕間成長をする", odds=())
def take_interlude(t: Table, *, state: Investigator, shares: Shares = ()) -> InterludeTaken:
    """Roll 3d10 and add the points to skills, keeping the rest. If the shares come to more, none is placed."""
    t.caption("Interlude", "幕間成長")
    rolled = interlude.on(t)(shares=shares)
    state = state._replace(unplaced=min(MOST_UNPLACED, state.unplaced + rolled.points))
    if rolled.left < 0:
        return InterludeTaken(rolled.points, state.unplaced, None, state)
    return InterludeTaken(rolled.points, *_placed(state, shares))


class PointsPlaced(NamedTuple):
    left: Annotated[int, Text("Still to place", "残り")]
    grown: Annotated[Text | None, Text("Growth", "成長")]
    state: Investigator


@rule("Place interlude points", "幕間成長を割り振る")
def place_interlude(t: Table, *, state: Investigator, shares: Shares = ()) -> PointsPlaced:
    """Add to skills the interlude points that were rolled earlier."""
    if sum(it.points for it in shares) > state.unplaced:
        raise InputError("shares", f"Only {state.unplaced} are left to place.", f"残りは{state.unplaced}ポイントです。")
    t.caption("Interlude points", "幕間成長の割り振り")
    return _placed(state, shares)


def _placed(state: Investigator, shares: Shares) -> PointsPlaced:
    grown = []
    for share in shares:
        unlisted = Skill(share.skill, state.base(share.skill) or 1, share.detail)
        # A speciality need not be typed again when the sheet has just one.
        alike = [it for it in state.skills if it.skill == share.skill and not share.detail]
        skill = alike[0] if len(alike) == 1 else state.every_skill().get(unlisted.id, unlisted)
        state = state.raised(skill, share.points)
        grown.append(_raised(skill.name, share.points, state.every_skill()[skill.id].value))
    left = state.unplaced - sum(it.points for it in shares)
    return PointsPlaced(left, COMMA.join(grown) if grown else None, state._replace(unplaced=left))


class Capped(NamedTuple):
    lowered: Annotated[Text, Text("Skills that roll lower", "値を下げて振る技能")]
    state: Investigator


@rule("Play as a returning investigator", "継続探索者として参加する")
def return_to_play(
    t: Table,
    *,
    state: Investigator,
    kept: Kept = None,
    dodge_occupational: OccupationalDodge = False,
    one_on_one: OneOnOne = False,
) -> Capped:
    """Put the caps for returning investigators in force."""
    t.caption("Returning caps", "継続探索者の上限")
    after = state._replace(standing=Standing(True, dodge_occupational, one_on_one, kept))
    targets = after.targets()
    lowered = [it.name + f" {it.value} → {targets[it.id]}" for it in state.skills if targets[it.id] < it.value]
    return Capped(COMMA.join(lowered) if lowered else Text("None", "なし"), after)
