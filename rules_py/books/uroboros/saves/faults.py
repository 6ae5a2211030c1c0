"""What on a caster's sheet breaks a rule."""

from collections.abc import Iterator

from rules_py.core import Text, squeeze

from .state import TRACKER, Caster
from .summary import hand_trouble


@TRACKER.checks
def upkeep(state: Caster) -> Iterator[tuple[str, Text]]:
    """What is maintained must leave a card in hand."""
    if state.maintained and (trouble := hand_trouble(state)):
        yield "maintained", trouble


@TRACKER.checks
def repeats(state: Caster) -> Iterator[tuple[str, Text]]:
    """A power has one rating."""
    seen = set()
    for place, power in enumerate(state.powers):
        if (key := squeeze(power.name)) in seen:
            words = Text(f"“{power.name}” is listed more than once.", f"「{power.name}」が重複しています。")
            yield f"powers.{place}", words
        seen.add(key)
