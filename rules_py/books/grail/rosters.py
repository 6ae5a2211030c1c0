"""The roster: everyone in the war, and which two are fighting now."""

from typing import Annotated, Any, NamedTuple

from rules_py.core import HIDDEN, MINOR, AnyRule, Between, InputError, Rows, Table, Text, Tracker, Words, rule

from .attacks import Attack, AttackScore, DefenceScore, attack, damage
from .checks import check, opposed
from .hit_points import Healed, Wound, heal, take_damage
from .own_numbers import best_critical
from .terms import (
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

__all__ = ["TRACKER", "Member", "Roster", "overview"]

MOST_MEMBERS = 200
Place = Annotated[int, Between(1, MOST_MEMBERS), HIDDEN]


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


class Roster(NamedTuple):
    """`attacker` and `defender` are places among the members, counting from 1."""

    name: Annotated[str, Text("Roster name", "名簿の名前"), Words(80)] = ""
    members: Annotated[tuple[Member, ...], Text("Characters", "キャラクター"), Rows(Member, MOST_MEMBERS)] = ()
    attacker: Place = 1
    defender: Place = 2


def matched(state: Roster) -> bool:
    """Tell whether the attacker and the defender are two members. Removing a row can leave one of them out."""
    return state.attacker != state.defender and max(state.attacker, state.defender) <= len(state.members)


def fighters(state: Roster) -> tuple[Member, Member]:
    """Return the attacker and the defender, or say what is needed first."""
    if len(state.members) < 2:
        raise InputError(
            "state", "Add at least two characters to the roster.", "名簿にキャラクターを2人以上追加してください。"
        )
    if not matched(state):
        raise InputError("state", "Pick an attacker and a defender first.", "先に攻撃側と防御側を選んでください。")
    return state.members[state.attacker - 1], state.members[state.defender - 1]


def matchup(state: Roster) -> Text:
    """Say who attacks whom."""
    attacker, defender = fighters(state)
    return Text(f"{attacker.name} → {defender.name}")


def changed(state: Roster, place: int, **changes: Any) -> Roster:
    """Return the roster with one member changed."""
    members = list(state.members)
    members[place - 1] = members[place - 1]._replace(**changes)
    return state._replace(members=tuple(members))


def attack_inputs(attacker: Member, defender: Member) -> dict[str, Any]:
    """Return the inputs of `attack` that two members supply."""
    return {
        "active_score": attacker.attack,
        "active_critical": attacker.critical,
        "active_fumble": attacker.fumble,
        "strength": attacker.strength,
        "magic": attacker.magic,
        "fortune": attacker.fortune,
        "passive_score": defender.defence,
        "passive_critical": defender.critical,
        "passive_fumble": defender.fumble,
        "hp": defender.hp,
        "extra_hp": defender.extra_hp,
        "mitigation": defender.mitigation,
    }


def _fills(state: Roster, filled: AnyRule) -> dict[str, object]:
    """Give the attacker's numbers to the rules that roll, and the defender's to those that change HP."""
    if filled.id == "grail.strike":
        # A reduction belongs to one blow: it must not be waiting in the form for the next.
        return {"reduction": 0, "luck_cost": 0}
    if filled.id == "grail.face_off" and matched(state):
        return {"attacker": state.attacker, "defender": state.defender}
    if not state.members:
        return {}
    attacker = fighters(state)[0] if matched(state) else state.members[0]
    if filled in (check, damage, best_critical):
        score = attacker.strength if filled is damage else attacker.attack
        return {"score": score, "critical": attacker.critical, "fumble": attacker.fumble}
    if matched(state) and filled in (attack, opposed, take_damage, heal):
        defender = fighters(state)[1]
        if defender.hp or filled in (opposed, heal):
            return attack_inputs(attacker, defender) | {"max_hp": defender.max_hp}
    return {}


TRACKER = Tracker(Roster, Text("Roster", "名簿"), fills=_fills)


def require_alive(member: Member) -> None:
    """Refuse a dead character, who can take no part."""
    if not member.hp:
        raise InputError(
            "state",
            f"{member.name} is dead. Pick someone else, or edit their HP if something has revived them.",
            f"{member.name}は死亡しています。別のキャラクターを選ぶか、蘇生したなら名簿のHPを書き換えてください。",
        )


@TRACKER.applies(attack)
@TRACKER.applies(take_damage)
def _wound_defender(state: Roster, result: Attack | Wound) -> Roster:
    require_alive(fighters(state)[1])
    return changed(state, state.defender, hp=result.hp, extra_hp=result.extra_hp)


@TRACKER.applies(heal)
def _heal_defender(state: Roster, result: Healed) -> Roster:
    defender = fighters(state)[1]
    require_alive(defender)
    return changed(state, state.defender, hp=min(result.hp, defender.max_hp))


class Line(NamedTuple):
    name: Annotated[Text, Text("Name", "名前")]
    hp: Annotated[str, Text("HP")]
    extra_hp: Annotated[int, Text("Extra HP", "追加")]
    luck: Annotated[int, Text("Luck", "ラック")]
    values: Annotated[str, Text("Crit / fumble", "C/F値")]


class Overview(NamedTuple):
    matchup: Annotated[Text | None, Text("Attacker → defender", "攻撃側 → 防御側")]
    members: Annotated[tuple[Line, ...], Text("Characters", "キャラクター"), Rows(Line, MOST_MEMBERS)]
    alive: Annotated[int, Text("Alive", "生存者"), MINOR]


@rule("The roster now", "名簿の現在の状態")
def overview(t: Table, *, state: Roster) -> Overview:
    """Sum up the roster, and point out numbers that break a rule."""
    if not state.members:
        t.note(
            "The roster is empty: add characters in its form.",
            "名簿は空です。入力欄からキャラクターを追加してください。",
        )
    lines = []
    for member in state.members:
        name, hp, max_hp = member.name, member.hp, member.max_hp
        if hp > max_hp:
            t.warn(
                f"{name}'s HP of {hp} is above the maximum of {max_hp}.",
                f"{name}のHP{hp}が、最大HP{max_hp}を超えています。",
            )
        if member.critical == member.fumble:
            t.warn(
                f"{name}'s critical and fumble values must differ.", f"{name}のクリティカル値とファンブル値が同じです。"
            )
        shown = Text(name) if hp else Text(f"{name} (dead)", f"{name}（死亡）")
        lines.append(Line(shown, f"{hp}/{max_hp}", member.extra_hp, member.luck, f"{member.critical}/{member.fumble}"))
    alive = sum(member.hp > 0 for member in state.members)
    return Overview(matchup(state) if matched(state) else None, tuple(lines), alive)
