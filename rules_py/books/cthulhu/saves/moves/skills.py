"""Rolling an investigator's skills. Every move that does so goes through `use_skills`."""

from collections.abc import Callable, Mapping
from typing import Annotated, NamedTuple, TypeVar

from rules_py.core import MINOR, Among, InputError, Number, Table, Text, group, rule

from ...checks import OnFailure, Outcome, Verdict, roll_check, spends_ticket
from ...growth import instant_growth
from ...settings import GROWTH_ON_THE_SPOT
from ...symptoms import Needs, Sleepless
from ...terms import TICKETS, Modifier
from ...weapons import FIGHTING
from ...wounds import SKILLS
from ..condition import refuse
from ..state import Investigator
from ..targets import COVERS, Aim, aims, capped

__all__ = ["SkillRoll", "roll_skill"]

_R = TypeVar("_R")
Verdicts = Mapping[str, Verdict]
RolledAt = Annotated[int, Text("Target", "目標値"), Number(percent=True), MINOR]


@group
class Effort(NamedTuple):
    """The keeper's modifier for a roll, what symptoms need to know of it, and whether a ticket is spent if it fails."""

    modifier: Modifier = 0
    needs: Needs = ()
    sleepless: Sleepless = False
    on_failure: OnFailure = "keep"

    def aims(self, state: Investigator, now: int, *, only: str | None = None, anyway: bool = False) -> dict[str, Aim]:
        """Return what the investigator rolls against."""
        return aims(state, now, self.modifier, self.needs, self.sleepless, only=only, anyway=anyway)

    @property
    def typed(self) -> dict[str, object]:
        """What is not at its default, for a tile that takes it on to another move."""
        return {name: it for name, it in self._asdict().items() if it != self._field_defaults[name]}


def target_of(t: Table, aim: Aim, chosen_in: str) -> int:
    """Show how a target comes about. If anything bars the skill, refuse the input that it was `chosen_in`."""
    refuse(chosen_in, aim.name, aim.hindrance)
    if aim.barred:
        raise InputError(
            chosen_in, aim.name + Text(" cannot be used with these symptoms.", "は、発狂の症状のため使えません。")
        )
    for line in aim.working:
        t.note(line)
    return aim.target


class _Rolled(NamedTuple):
    verdicts: Verdicts

    @property
    def passed(self) -> bool:
        return any(verdict.passed for verdict in self.verdicts.values())


def _count_for_growth(t: Table, state: Investigator, key: str, verdict: Verdict) -> Investigator:
    """Mark a skill for growth. A critical at its base value also grows it at once."""
    skill, marked = state.every_skill()[key], state.after_roll(key, verdict)
    is_instant = verdict.outcome == "critical" and skill.value == state.base(skill.skill)
    # Ruling: growing on the spot does not take the place of growth after the scenario.
    if is_instant and t.setting(GROWTH_ON_THE_SPOT) == "instead":
        marked = state
    if marked.earned != state.earned and marked.marks() != state.marks():
        t.note(skill.name + Text(" is marked for growth.", "を成長の対象として記録します。"))
    if not is_instant:
        return marked
    t.heading(skill.name + Text(": a critical at the base value", "：初期値でクリティカル"))
    growth = instant_growth.on(t)(skill=skill.value)
    if growth.gain:
        t.warn(skill.name + Text(" grew on the spot: ", "がその場で成長：") + f"{skill.value} → {growth.skill}")
    return marked.raised(skill, growth.gain)


def use_skills(
    t: Table, state: Investigator, effort: Effort, roll: Callable[[], Verdicts], effect: Callable[[Verdicts], _R]
) -> tuple[_R, Investigator]:
    """Make a roll with tickets on offer, settle the `effect` of the one that stands, and count it for growth.

    `roll` judges one die against each skill used, by its id. A ticket is offered only if none of them passes.
    """
    rolled, tickets = _Rolled(roll()), state.tickets
    while spends_ticket(t, rolled, tickets, effort.on_failure, again=tickets < state.tickets):
        rolled, tickets = _Rolled(roll()), tickets - 1
    if tickets < state.tickets:
        t.warn(TICKETS + f" {state.tickets} → {tickets}")
    result, state = effect(rolled.verdicts), state._replace(tickets=tickets)
    for key, verdict in rolled.verdicts.items():
        if key in state.every_skill():
            state = _count_for_growth(t, state, key, verdict)
    return result, state


def use_skill(
    t: Table, state: Investigator, effort: Effort, key: str, aim: Aim, effect: Callable[[Verdict], _R]
) -> tuple[_R, Investigator]:
    """`use_skills` for a plain check of one skill."""
    return use_skills(
        t, state, effort, lambda: {key: roll_check(t, aim.target, aim.name)}, lambda rolled: effect(rolled[key])
    )


def plain_check(
    t: Table, state: Investigator, now: int, effort: Effort, key: str, aim: Aim
) -> tuple[str, Investigator]:
    """`use_skill` with no move around it. Passing CON × 5 ends a faint (【発狂ルール】)."""
    verdict, state = use_skill(t, state, effort, key, aim, lambda it: it)
    if key == "con" and verdict.passed and "fainting" in state.symptoms(now):
        t.warn("That ends the faint.", "気絶から目覚めました。")
        state = state.roused()
    return verdict.outcome, state


def warn_if_plain(t: Table, skill: str) -> None:
    """Say what a plain roll leaves out, if the skill has a move of its own."""
    if skill in SKILLS:
        t.warn(
            "A plain roll heals nobody. To heal, use Treat.",
            "判定だけなので回復はしません。回復は「手当て」で行います。",
        )
    elif skill == "dodge" or skill in FIGHTING:
        t.warn("A plain roll: the rules of a fight are not applied.", "判定だけです。戦闘ルールは適用していません。")
    elif skill in COVERS:
        t.warn(
            "A plain roll: whoever passes takes the blow. Enter it under Damage.",
            "判定だけです。成功したら攻撃を代わりに受けるので、「ダメージ」で入力してください。",
        )


def _options(state: Investigator) -> dict[str, Text]:
    return {key: aim.name + f" {aim.target}%" for key, aim in capped(state).items()}


class SkillRoll(NamedTuple):
    outcome: Outcome
    target: RolledAt
    state: Investigator


@rule("Roll a skill", "技能を振る")
def roll_skill(
    t: Table,
    *,
    state: Investigator,
    now: int,
    skill: Annotated[str, Text("Skill", "技能"), Among(_options)],
    effort: Effort,
) -> SkillRoll:
    """A check under the investigator's caps and symptoms, with tickets on offer, remembered for growth."""
    aim = effort.aims(state, now, only=skill)[skill]
    t.caption(aim.name + f" {target_of(t, aim, 'skill')}")
    outcome, state = plain_check(t, state, now, effort, skill, aim)
    warn_if_plain(t, skill)
    return SkillRoll(outcome, aim.target, state)
