"""How a save written by an earlier version becomes one of today's."""

from typing import Any


def _add_weapons(state: dict[str, Any]) -> dict[str, Any]:
    return {"weapons": []} | state


MIGRATIONS = (_add_weapons,)
