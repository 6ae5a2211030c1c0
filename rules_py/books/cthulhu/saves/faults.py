"""What on an investigator's sheet breaks a rule."""

from collections.abc import Iterator

from rules_py.core import Text

from ..abilities import max_hp
from ..caps import highest_dodge, in_the_running, is_over_cap, targets
from ..paste.sheet import Split
from ..points import budgets
from ..settings import MOST_TICKETS, SKILL_CAP
from ..skills import spelling
from .state import TRACKER, Investigator

__all__: list[str] = []


@TRACKER.checks
def maxima(state: Investigator) -> Iterator[tuple[str, Text]]:
    """SAN is held to 99 − Mythos, HP to the mean of CON and SIZ, and MP to POW."""
    for name, most in (("san", state.max_san), ("hp", max_hp(state.abilities)), ("mp", state.abilities.pow)):
        if (value := getattr(state, name)) > most:
            label = f"{name.upper()} {value}"
            yield name, Text(f"{label} is above its maximum of {most}.", f"{label}が、最大値の{most}を超えています。")


@TRACKER.checks
def tickets(state: Investigator) -> Iterator[tuple[str, Text]]:
    """Nobody holds more tickets than the table allows."""
    if (held := state.tickets) > (most := MOST_TICKETS.value):
        yield (
            "tickets",
            Text(
                f"Tickets {held} is above the limit of {most}.", f"チケット{held}枚が、上限の{most}枚を超えています。"
            ),
        )


@TRACKER.checks
def caps(state: Investigator) -> Iterator[tuple[str, Text]]:
    """A new investigator may not pass a cap. One who returns keeps the value, and rolls at the cap."""
    standing, edu = state.standing, state.abilities.edu
    dodge = highest_dodge(state.abilities.dex, occupational=standing.dodge_occupational, returning=False)
    rolled_at = targets(in_the_running(state.skills, edu, standing), edu, standing)
    for place, (skill, target) in enumerate(zip(state.skills, rolled_at, strict=False)):
        if standing.returning:
            over = target < skill.value
            words = Text(f" rolls at its cap of {target} this session.", f"は、今回は上限の{target}で振ります。")
        else:
            cap = dodge if skill.skill == "dodge" else SKILL_CAP.value
            over = skill.value > cap if skill.skill == "dodge" else is_over_cap(skill.skill, skill.value, edu, standing)
            words = Text(f" is above a new investigator's cap of {cap}.", f"が、新規探索者の上限{cap}を超えています。")
        if over:
            yield f"skills.{place}", skill.name + f" {skill.value}" + words


@TRACKER.checks
def repeats(state: Investigator) -> Iterator[tuple[str, Text]]:
    """A skill has one value."""
    seen = set()
    for place, skill in enumerate(state.skills):
        if (key := spelling(skill.id)) in seen:
            yield f"skills.{place}", skill.name + Text(" is listed more than once.", "が重複しています。")
        seen.add(key)


@TRACKER.checks
def overspent(state: Investigator) -> Iterator[tuple[str, Text]]:
    """A new investigator's points must still fit once EDU or INT has been lowered."""
    splits = [Split(it.start(state.abilities), it.occupation, it.hobby) for it in state.purchases]
    for finding in budgets(splits, state.abilities._asdict()):
        if finding.verdict == "broken" and not state.standing.returning:
            yield "abilities", finding.detail
