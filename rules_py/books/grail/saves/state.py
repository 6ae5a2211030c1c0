"""The roster: everyone in the war, and which two are fighting now."""

from typing import Annotated, NamedTuple

from rules_py.core import Among, Id, InputError, Rows, Text, Tracker, Words

from ..attacks import AttackScore, DefenceScore
from ..terms import (
    GM_CRITICAL,
    GM_FUMBLE,
    Critical,
    ExtraHp,
    Fortune,
    Fumble,
    Hp,
    Luck,
    Magic,
    MaxHp,
    Mitigation,
    Strength,
)
from .migrations import MIGRATIONS

__all__ = ["TRACKER", "Member", "Roster"]

MOST_MEMBERS = 200


class Member(NamedTuple):
    """A character, with the critical and fumble values of whoever plays them."""

    name: Annotated[str, Text("Name", "名前"), Words(40, required=True)]
    hp: Hp
    max_hp: MaxHp
    extra_hp: ExtraHp = 0
    luck: Luck = 0
    critical: Critical = GM_CRITICAL
    fumble: Fumble = GM_FUMBLE
    attack: AttackScore = 1
    defence: DefenceScore = 1
    strength: Strength = 1
    magic: Magic = 1
    fortune: Fortune = 1
    mitigation: Mitigation = 0
    id: Id = 0


class Roster(NamedTuple):
    """`attacker` and `defender` are members' ids. Members given without ids are numbered from 1."""

    name: Annotated[str, Text("Roster name", "名簿の名前"), Words(80)] = ""
    members: Annotated[tuple[Member, ...], Text("Characters", "キャラクター"), Rows(Member, MOST_MEMBERS)] = ()
    attacker: Annotated[Id, Text("Attacker", "攻撃側")] = 1
    defender: Annotated[Id, Text("Defender", "防御側")] = 2


TRACKER = Tracker(Roster, Text("Roster", "名簿"), migrations=MIGRATIONS)


def by_id(state: Roster) -> dict[int, Member]:
    """Return the members by id."""
    return {member.id: member for member in state.members}


Who = Annotated[
    int, Text("Character", "キャラクター"), Among(lambda state: {id: it.name for id, it in by_id(state).items()})
]


def sides(state: Roster) -> tuple[Member | None, Member | None]:
    """Return the attacker and the defender. Removing a fighter's row leaves that side empty."""
    members = by_id(state)
    return members.get(state.attacker), members.get(state.defender) if state.defender != state.attacker else None


def fighters(state: Roster) -> tuple[Member, Member]:
    """Return the attacker and the defender, or say what is needed first."""
    if len(state.members) < 2:
        raise InputError(
            "state", "Add at least two characters to the roster.", "名簿にキャラクターを2人以上追加してください。"
        )
    attacker, defender = sides(state)
    if not (attacker and defender):
        raise InputError("state", "Pick an attacker and a defender first.", "先に攻撃側と防御側を選んでください。")
    return attacker, defender


def matchup(state: Roster) -> Text:
    """Say who attacks whom."""
    return Text(" → ").join(member.name if member else Text("?", "？") for member in sides(state))


def changed(state: Roster, member: Member) -> Roster:
    """Return the roster with `member` in place of the one who has their id."""
    return state._replace(members=tuple(member if it.id == member.id else it for it in state.members))


def require_alive(member: Member) -> None:
    """Refuse a dead character, who can take no part."""
    if not member.hp:
        raise InputError(
            "state",
            f"{member.name} is dead. Pick someone else, or edit their HP if something has revived them.",
            f"{member.name}は死亡しています。別のキャラクターを選ぶか、蘇生したなら名簿のHPを書き換えてください。",
        )
