"""What in a roster breaks a rule."""

from collections.abc import Iterator

from rules_py.core import Text

from .state import TRACKER, Roster


@TRACKER.checks
def broken_numbers(state: Roster) -> Iterator[tuple[str, Text]]:
    """HP cannot pass its maximum, and one value cannot be both a critical and a fumble."""
    for place, member in enumerate(state.members):
        name, hp, max_hp = member.name, member.hp, member.max_hp
        if hp > max_hp:
            words = Text(
                f"{name}'s HP of {hp} is above the maximum of {max_hp}.",
                f"{name}のHP{hp}が、最大HP{max_hp}を超えています。",
            )
            yield f"members.{place}.hp", words
        if member.critical == member.fumble:
            words = Text(
                f"{name}'s critical and fumble values must differ.", f"{name}のクリティカル値とファンブル値が同じです。"
            )
            yield f"members.{place}.fumble", words
