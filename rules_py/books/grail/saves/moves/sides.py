"""Choosing who attacks and who defends."""

from typing import Annotated, NamedTuple

from rules_py.core import InputError, OneOf, Table, Text, rule

from ..state import Roster, Who, by_id, fighters, matchup, sides

__all__ = ["FaceOff", "Swap", "face_off", "swap", "take_side"]

SIDE_NAMES = {"attacker": Text("Attacker", "攻撃側"), "defender": Text("Defender", "防御側")}


class FaceOff(NamedTuple):
    matchup: Annotated[Text, Text("Attacker → defender", "攻撃側 → 防御側")]
    state: Roster


def _paired(t: Table, state: Roster, attacker: int, defender: int) -> FaceOff:
    state = state._replace(attacker=attacker, defender=defender)
    for member in sides(state):
        if member and not member.hp:
            t.warn(
                f"{member.name} is dead, and can neither attack nor be attacked.",
                f"{member.name}は死亡しているため、攻撃にも防御にも参加できません。",
            )
    return FaceOff(matchup(state), state)


@rule("Pick attacker and defender", "攻撃側と防御側を選ぶ")
def face_off(
    t: Table,
    *,
    state: Roster,
    attacker: Annotated[Who, SIDE_NAMES["attacker"]],
    defender: Annotated[Who, SIDE_NAMES["defender"]],
) -> FaceOff:
    """Choose who attacks whom."""
    t.caption("New matchup", "対戦の変更")
    if attacker == defender:
        raise InputError(
            "defender", "Choose someone other than the attacker.", "攻撃側とは別のキャラクターを選んでください。"
        )
    return _paired(t, state, attacker, defender)


@rule("Pick one fighter", "攻撃側か防御側を選ぶ")
def take_side(
    t: Table, *, state: Roster, member: Who, side: Annotated[str, Text("Side", "立場"), OneOf(SIDE_NAMES)]
) -> FaceOff:
    """Make one member the attacker or the defender. If they were on the other side, the two change places."""
    name = by_id(state)[member].name
    t.caption(f"{name} is the {side}", f"{name}が{SIDE_NAMES[side].ja}")
    attacker, defender = state.attacker, state.defender
    if side == "attacker":
        return _paired(t, state, member, attacker if member == defender else defender)
    return _paired(t, state, defender if member == attacker else attacker, member)


class Swap(NamedTuple):
    matchup: Annotated[Text, Text("Attacker → defender", "攻撃側 → 防御側")]
    state: Roster


@rule("Swap attacker and defender", "攻守を入れ替える")
def swap(t: Table, *, state: Roster) -> Swap:
    """Let the defender strike back."""
    t.caption("Swap", "攻守交代")
    attacker, defender = fighters(state)
    return Swap(*_paired(t, state, defender.id, attacker.id))
