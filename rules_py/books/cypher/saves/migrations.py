"""How each stored version of a character becomes the next."""

from typing import Any


def _write_first_level(state: dict[str, Any]) -> dict[str, Any]:
    """In version 1 a blank level at creation meant the present level. It now means 1, so write the old one down."""
    level, progress = state.get("level", 1), {**state.get("progress", {})}
    # A link holds its state as text.
    if level in (1, "1") or progress.get("first_level"):
        return state
    return state | {"progress": progress | {"first_level": level}}


MIGRATIONS = (_write_first_level,)
