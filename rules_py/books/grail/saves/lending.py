"""The numbers that a roster's members bring to a rule. Calculators and moves both take them from here."""

from typing import Any

from ..attacks import attack, damage
from ..checks import check, opposed
from ..hit_points import heal, take_damage
from ..own_numbers import best_critical
from .state import TRACKER, Member, Roster, sides


def value_inputs(member: Member) -> dict[str, Any]:
    """Return the critical and fumble values that a member rolls with."""
    return {"critical": member.critical, "fumble": member.fumble}


def opposed_inputs(attacker: Member, defender: Member) -> dict[str, Any]:
    """Return the inputs of an attack check against a defence check."""
    return {
        "active_score": attacker.attack,
        "active_critical": attacker.critical,
        "active_fumble": attacker.fumble,
        "passive_score": defender.defence,
        "passive_critical": defender.critical,
        "passive_fumble": defender.fumble,
    }


def wound_inputs(member: Member) -> dict[str, Any]:
    """Return the inputs of `take_damage` that a member supplies."""
    return {"hp": member.hp, "extra_hp": member.extra_hp, "mitigation": member.mitigation}


def attack_inputs(attacker: Member, defender: Member) -> dict[str, Any]:
    """Return the inputs of `attack` that two members supply."""
    abilities = {"strength": attacker.strength, "magic": attacker.magic, "fortune": attacker.fortune}
    return opposed_inputs(attacker, defender) | abilities | wound_inputs(defender)


def heal_inputs(member: Member) -> dict[str, Any]:
    """Return the inputs of `heal` that a member supplies. HP that was written in above the maximum stays."""
    return {"hp": member.hp, "max_hp": max(member.hp, member.max_hp)}


@TRACKER.lends(best_critical)
def _values(state: Roster) -> dict[str, Any]:
    attacker, _ = sides(state)
    return value_inputs(attacker) if attacker else {}


@TRACKER.lends(check)
def _check(state: Roster) -> dict[str, Any]:
    attacker, _ = sides(state)
    return {"score": attacker.attack} | value_inputs(attacker) if attacker else {}


@TRACKER.lends(damage)
def _damage(state: Roster) -> dict[str, Any]:
    attacker, _ = sides(state)
    return {"score": attacker.strength} | value_inputs(attacker) if attacker else {}


@TRACKER.lends(opposed)
def _opposed(state: Roster) -> dict[str, Any]:
    attacker, defender = sides(state)
    return opposed_inputs(attacker, defender) if attacker and defender else {}


@TRACKER.lends(attack)
def _attack(state: Roster) -> dict[str, Any]:
    attacker, defender = sides(state)
    return attack_inputs(attacker, defender) if attacker and defender and defender.hp else {}


@TRACKER.lends(take_damage)
def _wound(state: Roster) -> dict[str, Any]:
    _, defender = sides(state)
    return wound_inputs(defender) if defender and defender.hp else {}


@TRACKER.lends(heal)
def _heal(state: Roster) -> dict[str, Any]:
    _, defender = sides(state)
    return heal_inputs(defender) if defender else {}
