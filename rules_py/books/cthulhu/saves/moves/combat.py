"""An investigator's attacks, dodges and parries."""

from typing import Annotated, NamedTuple

from rules_py.core import COLON, Among, Hint, InputError, OneOf, Table, Text, rule

from ...abilities import damage_bonus
from ...checks import Verdict
from ...combat import RESULTS, AttackChoices, Bullets, Enemy, EnemyArmour, EnemyDefence, MythosDefender, attack_after
from ...defence import (
    METHODS,
    Avoided,
    DefenceChoices,
    Guard,
    Stance,
    damage_taken,
    defence_effect,
    defence_target,
    guard_after,
)
from ...terms import Blow, Damage, Modifier
from ...weapons import FIGHTING, GUNS
from ..condition import MARKS, Anyway, refuse
from ..state import Investigator
from .counters import hurt
from .skills import Effort, RolledAt, target_of, use_skill

__all__ = ["AttackRoll", "DefenceRoll", "roll_attack", "roll_defence"]

ATTACK = Text("Attack", "攻撃")
_USING = Text("Skill", "使う技能")


def _skills(state: Investigator) -> dict[str, Text]:
    return {key: skill.name for key, skill in state.every_skill().items()}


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


class AttackRoll(NamedTuple):
    result: Annotated[str, Text("The attack", "攻撃"), OneOf(RESULTS)]
    damage: Annotated[int | None, Text("Damage dealt", "与えたダメージ")]
    defender_effect: Annotated[Text | None, Text("The defender", "防衛側")]
    target: RolledAt
    state: Investigator


@rule("Make an attack", "攻撃する", odds=())
def roll_attack(
    t: Table,
    *,
    state: Investigator,
    now: int,
    weapon: Annotated[
        str, Text("Weapon", "武器"), Among(lambda state: {key: it.name for key, it in means_of(state).items()})
    ],
    modifier: Modifier = 0,
    damage: Annotated[
        Damage | None, Hint("Blank: the weapon's own, if it has any", "空欄なら、武器に登録したダメージ")
    ] = None,
    using: Annotated[str | None, _USING, Hint("Blank: the weapon's own", "空欄なら武器の技能"), Among(_skills)] = None,
    defence: EnemyDefence = 0,
    armour: EnemyArmour = 0,
    mythos_defender: MythosDefender = False,
    bullets: Bullets = 1,
    anyway: Anyway = False,
    effort: Effort,
    choices: AttackChoices,
) -> AttackRoll:
    """The attack rule with the investigator's own skill and weapon. Damage that is not known is left to the reader."""
    means = means_of(state)[weapon]
    if not (skill := using or means.skill):
        raise InputError(
            "using",
            means.name
            + Text(
                " has no skill. Choose one here, or give it one on the sheet.",
                "の技能が決まっていません。ここで選ぶか、シートで設定してください。",
            ),
        )
    refuse("weapon", ATTACK, None if anyway else state.bars("attack", now))
    aim = effort.aims(state, now, modifier, anyway=True)[skill]
    t.heading("The attack", "攻撃")
    t.caption(ATTACK + COLON + means.name + f" {target_of(t, aim, 'weapon')}")
    dice, enemy = damage or means.damage, Enemy(defence, armour, mythos_defender)
    blow, state = use_skill(
        t, state, effort, skill, aim, lambda it: attack_after(t, it, dice, enemy, choices, bullets=bullets)
    )
    hit = blow.result == "hit"
    if blow.verdict.one:
        t.warn("A 1: a sure hit, for double damage.", "1クリ：必中で、ダメージは2倍です。")
    if hit and means.lacks_bonus and not damage:
        t.warn("Add the damage bonus from the rulebook.", "ルールブックのダメージボーナスを足してください。")
    if hit and not dice and blow.damage:
        t.warn(f"Add {blow.damage} for the fumbled defence.", f"防衛のファンブルで、さらに{blow.damage}ダメージです。")
    after = hurt(t, state._replace(fight=state.fight.after_attack(fell=blow.prone)), blow.self_damage or 0)
    return AttackRoll(blow.result, blow.damage if hit and dice else None, blow.defender_effect, aim.target, after)


class DefenceRoll(NamedTuple):
    avoided: Avoided
    damage: Annotated[int | None, Text("Damage taken", "受けたダメージ")]
    effect: Annotated[Text | None, Text("Also", "追加効果")]
    target: RolledAt
    state: Investigator


def method_of(skill: str) -> str:
    """Return the kind of defence that a skill makes: any but Dodge is a parry."""
    return "dodge" if skill.partition(":")[0] == "dodge" else "parry"


@rule("Dodge or parry", "回避・受け流しをする", odds=())
def roll_defence(
    t: Table,
    *,
    state: Investigator,
    now: int,
    using: Annotated[str, _USING, Among(_skills)] = "dodge",
    damage: Annotated[Blow | None, Hint("If known", "分かれば入力")] = None,
    modifier: Modifier = 0,
    stance: Stance,
    anyway: Anyway = False,
    effort: Effort,
    choices: DefenceChoices,
) -> DefenceRoll:
    """The defence roll with the investigator's own skill. Without the attack's damage, only a fumble's is taken."""
    aim, method = effort.aims(state, now, modifier, anyway=True)[using], method_of(using)
    if not anyway:
        refuse("using", METHODS[method], state.bars(method, now))
        if stance.full_dodge and not state.fight.full_dodge:
            refuse("using", MARKS["full_dodge"], state.bars("full_dodge", now))
    stance = state.fight.stance(stance, method, anyway=anyway)
    skill = target_of(t, aim, "using")
    aim = aim._replace(target=defence_target(t, method, skill, stance))
    dodge = MARKS["full_dodge"] if stance.full_dodge else aim.name
    name = METHODS["parry"] + COLON + aim.name if method == "parry" else dodge
    t.caption(name + f" {aim.target}")

    def effect(verdict: Verdict) -> tuple[Guard, int]:
        guard = guard_after(t, verdict, choices)
        return guard, damage_taken(t, guard, damage, stance.armour) if damage else guard.extra_damage

    (guard, taken), state = use_skill(t, state, effort, using, aim, effect)
    state, avoided = state._replace(fight=state.fight.after_defence(method, stance, guard)), guard.verdict.passed
    if not avoided and not damage:
        t.warn("Take the blow under Damage.", "攻撃のダメージは「ダメージ」で入力してください。")
    shown = taken if taken or (damage and not avoided) else None
    return DefenceRoll(avoided, shown, defence_effect(guard), aim.target, hurt(t, state, taken))
