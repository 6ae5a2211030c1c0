"""What an investigator attacks with, and the defences that anyone has left."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules_py.core import COLON, Text

from ..abilities import damage_bonus
from ..defence import FULL_DODGE, METHODS, parry_target
from ..weapons import FIGHTING, GUNS
from .condition import Condition
from .state import Investigator
from .targets import Aim

ATTACK = Text("Attack", "攻撃")


class Means(NamedTuple):
    """Something to attack with. Its skill and its damage are None where the sheet does not give them."""

    name: Text
    skill: str | None
    damage: str | None = None
    lacks_bonus: bool = False


def means_of(state: Investigator) -> dict[str, Means]:
    """Return the sheet's weapons, and then the skills that one can fight with."""
    skills, means = state.every_skill(), {}
    for it in state.weapons:
        skill = next((key for key in (it.skill_id, it.skill) if key in skills), None)
        lacks_bonus = it.takes_bonus and damage_bonus(state.abilities) is None
        means[f"weapon:{it.id}"] = Means(it.label, skill, it.dice(state.abilities), lacks_bonus)
    fighting = (*FIGHTING, "custom")
    return means | {key: Means(it.name, key) for key, it in skills.items() if it.skill in fighting}


def trained(state: Investigator) -> set[str]:
    """Return the ids of the skills that are not at their base values."""
    return {it.id for it in state.skills if it.value != state.base(it.skill)}


def parrying_skills(state: Investigator) -> dict[str, bool]:
    """Return each skill that one can fight with, and whether it is at hand for a parry."""
    means = means_of(state).values()
    at_hand = {"fist", *trained(state), *(it.skill for it in means if it.damage)} - {*GUNS, "throw"}
    return {it.skill: it.skill in at_hand for it in means if it.skill and method_of(it.skill) == "parry"}


def method_of(skill: str) -> str:
    """Return the kind of defence that a skill makes: any but Dodge is a parry."""
    return "dodge" if skill.partition(":")[0] == "dodge" else "parry"


def guards(every: Mapping[str, Aim], skills: Iterable[str], fight: Condition, attempt: int = 1) -> dict[str, Aim]:
    """Return the dodge, and a parry with each of these skills, at the targets that the round has left."""

    def guard(key: str, aim: Aim) -> Aim:
        if method_of(key) == "dodge":
            return aim._replace(target=aim.target + FULL_DODGE * fight.full_dodge)
        target = parry_target(aim.target, max(attempt, fight.parries + 1))
        return aim._replace(name=METHODS["parry"] + COLON + aim.name, target=target)

    return {key: guard(key, every[key]) for key in ("dodge", *skills) if key in every}
