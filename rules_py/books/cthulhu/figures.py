"""The figures in the book's prose that are worked out from its settings."""

from rules_py.core import Text, figure

from .bot import COMBINED, caveat, command_for, span
from .settings import CHECK_FUMBLE_FROM, CRITICAL_UP_TO, EDGES, FUMBLE_FROM, INDEFINITE_PERCENT, MOST_TICKETS, SKILL_CAP

__all__ = [
    "bot_judges", "check_name", "combined_name", "critical_range", "edu_over_cap", "fumble_range", "indefinite_share",
    "lesser_criticals", "sanity_fumbles", "tickets_held",
]  # fmt: skip

_COUNTS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SHARES = {10: "a tenth", 20: "a fifth", 25: "a quarter", 50: "half"}


@figure
def critical_range() -> Text:
    """The dice that are criticals."""
    return span(1, CRITICAL_UP_TO.value)


@figure
def lesser_criticals() -> Text:
    """The criticals other than a 1."""
    return span(2, CRITICAL_UP_TO.value) if CRITICAL_UP_TO.value > 1 else Text("No die", "該当なし")


@figure
def fumble_range() -> Text:
    """The dice that are fumbles."""
    return span(CHECK_FUMBLE_FROM.value, 100)


@figure
def sanity_fumbles() -> Text:
    """A sanity check's fumbles other than a 100."""
    return span(FUMBLE_FROM.value, 99)


@figure
def check_name() -> str:
    """The dice-bot command for a check."""
    return command_for(CRITICAL_UP_TO.value, CHECK_FUMBLE_FROM.value)


@figure
def combined_name() -> str:
    """The dice-bot command for two targets on one die."""
    return COMBINED[check_name().en]


@figure
def bot_judges() -> Text:
    """Whether the dice bot's criticals and fumbles are the table's."""
    name = check_name().en
    agrees = Text(
        f"The dice command is {name}.",
        f"ダイスコマンドは{name}です。",
    )
    return caveat(CRITICAL_UP_TO.value, CHECK_FUMBLE_FROM.value, EDGES.value) or agrees


@figure
def tickets_held() -> Text:
    """The most tickets that anyone holds."""
    return Text(_COUNTS[MOST_TICKETS.value], f"{MOST_TICKETS.value}枚")


@figure
def indefinite_share() -> Text:
    """The share of SAN that brings indefinite madness, as a fraction where there is a common one."""
    percent = INDEFINITE_PERCENT.value
    return Text(_SHARES[percent], f"{100 // percent}分の1") if percent in _SHARES else Text(f"{percent}%")


@figure
def edu_over_cap() -> int:
    """The lowest EDU at which Own Language starts above the skill cap."""
    return SKILL_CAP.value // 5 + 1
