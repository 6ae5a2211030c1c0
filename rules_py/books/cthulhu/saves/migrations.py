"""How a save written by an earlier version becomes one of today's."""

from typing import Any


def _add_weapons(state: dict[str, Any]) -> dict[str, Any]:
    return {"weapons": []} | state


def _add_the_fight(state: dict[str, Any]) -> dict[str, Any]:
    """What the keeper's view held about a fight is in another item: see `Scene.handed_over`."""
    return {"fight": {}, "unplaced": 0, "notes": {}} | state


def _add_armour(state: dict[str, Any]) -> dict[str, Any]:
    return {"armour": 0} | state


def _arm_the_foes(scene: dict[str, Any]) -> dict[str, Any]:
    return scene | {"foes": [{"dodge": 0, "attacks": [], "mythos": False} | it for it in scene.get("foes", [])]}


MIGRATIONS = (_add_weapons, _add_the_fight, _add_armour)
SCENE_MIGRATIONS = (_arm_the_foes,)
