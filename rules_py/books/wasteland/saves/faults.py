"""What on a party's sheet breaks a rule."""

from collections.abc import Iterator

from rules_py.core import Text

from ..terms import POINTS
from .state import TRACKER, Party


@TRACKER.checks
def misspent_points(state: Party) -> Iterator[tuple[str, Text]]:
    """【能力値】の決定: four abilities share 20 points."""
    for place, member in enumerate(state.members):
        if (total := member.body + member.agility + member.perception + member.mind) != POINTS:
            words = Text(
                f"{member.name}'s abilities add up to {total}, not {POINTS}.",
                f"{member.name}の能力値の合計が{POINTS}ではなく{total}になっています。",
            )
            yield f"members.{place}", words


@TRACKER.checks
def several_of_mine(state: Party) -> Iterator[tuple[str, Text]]:
    """The calculators borrow from one character."""
    mine = [(place, member.name) for place, member in enumerate(state.members) if member.mine]
    for place, name in mine[1:]:
        words = Text(
            f"{name} is also ticked as “My character”. The calculators use {mine[0][1]}.",
            f"{name}にも「自分のPC」のチェックがあります。計算に使うのは{mine[0][1]}です。",
        )
        yield f"members.{place}", words
