"""Putting armour on and taking it off (1.10)."""

from typing import Annotated, NamedTuple

from rules_py.core import InputError, Table, Text, rule, signed

from ...scores import ArmourPenalty, armoured_agi
from ...terms import Modifier
from ..state import Character

__all__ = ["Armoured", "wear_armour"]


class Armoured(NamedTuple):
    armoured: Annotated[int, Text("AGI", "敏捷力")]
    modifier: Modifier
    state: Character


@rule("Change armour", "防具を着替える")
def wear_armour(t: Table, *, state: Character, armour: ArmourPenalty = 0) -> Armoured:
    """Put on armour that lowers AGI, or with 0 take it off (1.10)."""
    if (agi := state.score("AGI", armoured=False)) is None:
        raise InputError("state", "Fill in AGI on the sheet first.", "先にシートの敏捷力を記入してください。")
    t.caption(Text("Armour ", "防具 ") + signed(armour))
    worn = armoured_agi.on(t)(agi=agi, armour=armour)
    return Armoured(worn.armoured, worn.modifier, state._replace(armour=armour))
