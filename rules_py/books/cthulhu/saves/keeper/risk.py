"""A scenario's sanity checks, for all the investigators at once."""

from typing import Annotated, NamedTuple

from rules_py.core import COLON, COMMA, Bad, InputError, Rows, Table, Text, decimal, percentage, rule

from ...abilities import IDEA
from ...paste.losses import read_losses, shortened
from ...scenario import AnyMadness, CheckName, Checks, ExpectedSan, Indefinite, Reading, checks_in, forecast
from .group_moves import Name
from .state import Scene

__all__ = ["GroupRisk", "group_scenario_risk"]

MOST_FORECAST = 12


class MemberRisk(NamedTuple):
    name: Name
    san: ExpectedSan
    indefinite: Indefinite
    either: AnyMadness


class GroupStep(NamedTuple):
    check: CheckName
    each: Annotated[tuple[Text, ...], Text("Mean SAN, indefinite", "平均SAN、不定")]


class GroupRisk(NamedTuple):
    doubtful: Annotated[Text | None, Text("Lines not fully counted", "数えていない内容がある行")]
    members: Annotated[tuple[MemberRisk, ...], Text("At the end", "最後のSANチェックの後"), Rows(MemberRisk)]
    steps: Annotated[tuple[GroupStep, ...], Text("Check by check", "各SANチェックの後"), Rows(GroupStep)]


@rule("A scenario's risk for several", "全員の発狂リスク", odds=())
def group_scenario_risk(t: Table, *, state: Scene, checks: Checks, reading: Reading) -> GroupRisk:
    """`scenario_risk` for everyone who is ticked, each with their own SAN and Idea."""
    names, ticked = state.names(), [it for it in state.members if it.ticked]
    if not 0 < len(ticked) <= MOST_FORECAST:
        raise InputError(
            "state", f"Tick 1 to {MOST_FORECAST} investigators.", f"探索者を1〜{MOST_FORECAST}人選んでください。"
        )
    each = checks_in(t, checks)
    risks = [
        (names[it.key], forecast(it.character.san, each, IDEA(**it.character.abilities._asdict()), reading))
        for it in ticked
    ]

    def after(place: int) -> tuple[Text, ...]:
        steps = ((name, it[place]) for name, it in risks)
        return tuple(name + COLON + decimal(it.san) + COMMA + percentage(it.indefinite) for name, it in steps)

    # The warnings that name these come under every check of every investigator.
    read = read_losses(checks)
    doubtful = ", ".join(str(it.number) for it in sorted([*read.unread, *(line for line, _ in read.crowded)]))
    return GroupRisk(
        Bad(shortened(doubtful)) if doubtful else None,
        tuple(MemberRisk(name, *steps[-1][1:]) for name, steps in risks),
        tuple(GroupStep(check.name, after(place)) for place, check in enumerate(each)),
    )
