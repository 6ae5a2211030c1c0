"""The keeper's moves for several investigators at once. Each follows the code of their own move."""

from typing import Annotated, NamedTuple

from rules_py.core import (
    COLON,
    COMMA,
    MINOR,
    Among,
    Hint,
    InputError,
    Number,
    OneOf,
    Rows,
    Table,
    Text,
    number,
    rule,
    signed,
)

from ...bta import MythosCause, refusal
from ...checks import OUTCOMES, Outcome
from ...madness_rows import SYMPTOMS
from ...sanity import Bta, Loss, SanChoices
from ...sanity_scene import MADNESS
from ..moves.sanity import roll_san
from ..moves.skills import Effort, plain_check, target_of, warn_if_plain
from ..moves.upkeep import new_hour
from .seat import Seat
from .skills import skill_names
from .state import INVESTIGATOR, Member, Scene

__all__ = ["GroupNewHour", "GroupSanRoll", "GroupSkillRoll", "group_new_hour", "group_roll_san", "group_roll_skill"]

_BETWEEN = Text(" · ", "／")
_UNBROKEN = Text("\N{NO-BREAK SPACE}")
_EACH = Text("Each investigator", "探索者ごとの結果")
_UNABLE = Text("Cannot roll", "振れない")

Name = Annotated[Text, INVESTIGATOR]


def _ticked(state: Scene, now: int) -> list[Member]:
    """Return those who roll, in the order in which they are listed."""
    if ticked := [it for it in state.in_order(now) if isinstance(it, Member) and it.ticked]:
        return ticked
    raise InputError("state", "Tick at least one investigator.", "探索者を1人以上選んでください。")


def _pass_over(t: Table, name: Text, why: Text | None) -> None:
    t.warn(name + COLON + _UNABLE + (Text(f" ({why.en})", f"（{why.ja}）") if why else ""))


class SkillRolled(NamedTuple):
    name: Name
    target: Annotated[int, Text("Target", "目標値"), Number(percent=True)]
    outcome: Outcome


class GroupSkillRoll(NamedTuple):
    results: Annotated[Text, Text("Results", "判定結果"), MINOR]
    rolls: Annotated[tuple[SkillRolled, ...], _EACH, Rows(SkillRolled)]
    state: Scene


@rule("Roll a skill for several", "まとめて技能を振る", odds=())
def group_roll_skill(
    t: Table,
    *,
    state: Scene,
    now: int,
    skill: Annotated[str, Text("Skill", "技能"), Among(skill_names)] = "spot_hidden",
    effort: Effort,
) -> GroupSkillRoll:
    """Everyone who is ticked rolls one skill. Whoever lacks it, or is barred from it, is passed over."""
    names, name, ticked = state.names(), skill_names(state)[skill], _ticked(state, now)
    found = {it.key: effort.aims(it.character, now, only=skill).get(skill) for it in ticked}
    able = {key: aim for key, aim in found.items() if aim and not aim.barred}
    if not able:
        raise InputError(
            "skill", name + Text(": nobody who is ticked can roll it.", "を振れる探索者が選ばれていません。")
        )
    t.caption(name + (f" {signed(effort.modifier)}" if effort.modifier else ""))
    rolls = []
    for member in (it for it in ticked if it.key in able):
        seat, aim = Seat(t, names[member.key]), able[member.key]
        target = target_of(seat, aim, "skill")
        outcome, character = plain_check(seat, member.character, now, effort, skill, aim)
        state = state.updated(member._replace(character=character))
        rolls.append(SkillRolled(names[member.key], target, outcome))
    warn_if_plain(t, skill)
    for key in (key for key in found if key not in able):
        _pass_over(t, names[key], barred.hindrance if (barred := found[key]) else None)
    groups = {
        label: [it.name + f" {it.target}%" for it in rolls if it.outcome == outcome]
        for outcome, label in OUTCOMES.items()
    } | {_UNABLE: [names[key] for key in found if key not in able]}
    results = _BETWEEN.join(label + COLON + COMMA.join(who) for label, who in groups.items() if who)
    return GroupSkillRoll(results, tuple(rolls), state)


class SanRolled(NamedTuple):
    name: Name
    loss: Annotated[int, Text("SAN lost", "減少")]
    san: Annotated[int, Text("SAN left", "残りのSAN")]
    madness: Annotated[str, Text("Madness", "発狂"), OneOf(MADNESS)]


class GroupSanRoll(NamedTuple):
    results: Annotated[Text, Text("SAN")]
    checks: Annotated[tuple[SanRolled, ...], _EACH, Rows(SanRolled), MINOR]
    state: Scene


@rule("A sanity check for several", "まとめてSANチェック", odds=())
def group_roll_san(
    t: Table,
    *,
    state: Scene,
    now: int,
    loss: Loss,
    bta: Annotated[Bta, Hint("For everyone who is ticked", "選んだ全員が宣言します")] = False,
    mythos_cause: MythosCause = True,
    choices: SanChoices,
) -> GroupSanRoll:
    """Everyone who is ticked makes the same sanity check, each through to any madness."""
    names, called = state.names(), _ticked(state, now)
    if not (ticked := [it for it in called if not it.character.senseless]):
        raise InputError("state", "Nobody who is ticked is conscious.", "意識のある探索者が選ばれていません。")
    for member in ticked if bta else ():
        if reason := refusal(member.character.mythos, mythos_cause):
            raise InputError("bta", names[member.key] + COLON + reason)
    t.caption(Text("Sanity check", "SANチェック") + f" {loss}" + (Text(", BTA", "、BTA") if bta else ""))
    checks, changes = [], []
    for member in ticked:
        name = names[member.key]
        check = roll_san.on(Seat(t, name))(
            state=member.character, now=now, loss=loss, bta=bta, mythos_cause=mythos_cause, choices=choices
        )
        if check.self_harm:
            hp = f"HP {number(member.hp_left)} → {number(check.state.hp)}"
            t.warn(name + COLON + SYMPTOMS["self_harm"] + COMMA + hp)
        state = state.updated(member._replace(character=check.state))
        checks.append(SanRolled(name, check.loss, check.san, check.madness))
        changes.append(_UNBROKEN.join([name, signed(-check.loss), "→", str(check.san)]))
    for member in (it for it in called if it.character.senseless):
        _pass_over(t, names[member.key], member.character.senseless)
    return GroupSanRoll(COMMA.join(changes), tuple(checks), state)


class GroupNewHour(NamedTuple):
    to_madness: Annotated[Text, Text("Loss that brings indefinite madness", "不定の狂気になるSAN値減少")]
    state: Scene


@rule("A new hour for all", "全員で次の1時間へ")
def group_new_hour(t: Table, *, state: Scene) -> GroupNewHour:
    """Begin a new game hour. Time passes for every investigator in the scene, ticked or not."""
    if not state.members:
        raise InputError("state", "There is no investigator here.", "探索者がいません。")
    t.caption("New hour", "次の1時間へ")
    names, limits = state.names(), []
    for member in state.members:
        hour = new_hour.on(Seat(t, names[member.key]))(state=member.character)
        state = state.updated(member._replace(character=hour.state))
        limits.append(names[member.key] + f" {hour.to_madness}")
    return GroupNewHour(COMMA.join(limits), state)
