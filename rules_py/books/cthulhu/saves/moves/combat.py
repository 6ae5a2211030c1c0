"""An attack, which both screens play, and the defence against one that was rolled somewhere else."""

from typing import Annotated, NamedTuple

from rules_py.core import COLON, HIDDEN, Among, DiceText, Hint, InputError, OneOf, Table, Text, Words, group, rule

from ...checks import OUTCOMES, Outcome
from ...combat import (
    RESULTS,
    AttackChoices,
    Bullets,
    Enemy,
    EnemyArmour,
    EnemyDefence,
    MythosDefender,
    follow_attack,
    strike_enemy,
)
from ...defence import Avoided, DefenceChoices, Guard, Stance, defence_effect
from ...terms import DB, Blow, Damage, IgnoreArmour, Target
from ..condition import Anyway, refuse
from ..keeper.exchange import TAKE_IT, Fight, Incoming, aims_of, weapons_of
from ..keeper.fight_moves import with_bonus
from ..keeper.skills import skill_names
from ..keeper.state import ALONE, WHO, Anyone, Member, Person, Scene
from ..means import ATTACK, Means
from ..state import Investigator
from ..targets import COVERS, Aim
from .skills import Effort, RolledAt, target_of

__all__ = ["DefenceRoll", "Exchange", "roll_defence", "strike"]

_USING = Text("Skill", "使う技能")
_WEAPON = Text("Weapon", "武器")
_OWN_SKILL = Hint("Blank: the weapon's own", "空欄なら武器の技能")
_IF_NOT_SAVED = Hint("If they are not saved", "保存していない相手のとき")

OwnDamage = Annotated[Damage | None, Hint("Blank: the weapon's own", "空欄なら武器のダメージ")]


def _skills(state: Investigator) -> dict[str, Text]:
    return {key: skill.name for key, skill in state.every_skill().items()}


@group
class Stranger(NamedTuple):
    """What the keeper has said of an enemy who is not in the scene."""

    defence: Annotated[EnemyDefence, _IF_NOT_SAVED] = 0
    armour: Annotated[EnemyArmour, _IF_NOT_SAVED] = 0
    mythos_defender: Annotated[MythosDefender, _IF_NOT_SAVED] = False


class Exchange(NamedTuple):
    attack: Annotated[Outcome, Text("Attack roll", "攻撃ロール")]
    defence: Annotated[Outcome | None, Text("Defence roll", "防衛ロール")]
    result: Annotated[str | None, Text("The attack", "攻撃"), OneOf(RESULTS)]
    damage: Annotated[int | None, Text("Damage", "ダメージ")]
    defender_effect: Annotated[Text | None, Text("The defender", "防衛側")]
    wound: Annotated[Text | None, Text("Wounded", "負傷")]
    rolled_at: RolledAt
    state: Scene


def _aim(attacker: Person, means: Means, now: int, effort: Effort, skill: int | None) -> Aim:
    if skill:
        return Aim(means.name, skill).modified(effort.modifier)
    if aim := aims_of(attacker, now, effort).get(means.skill or ""):
        return aim
    if not isinstance(attacker, Member):
        raise InputError("skill", "Give the skill for this attack.", "この攻撃の技能値を入力してください。")
    words = Text(
        " has no skill that the attacker can roll. Choose one here, or give it one on the sheet.",
        "に使える技能がありません。ここで選ぶか、シートで設定してください。",
    )
    raise InputError("using", means.name + words)


@rule("Attack someone", "対象を攻撃する", odds=())
def strike(
    t: Table,
    *,
    state: Scene,
    now: int,
    who: Annotated[Anyone, Text("Attacker", "攻撃側")],
    target: Annotated[
        str | None, WHO, Hint("Blank: someone not saved", "空欄なら保存していない相手"), Among(Scene.names)
    ] = None,
    weapon: Annotated[str, _WEAPON, Words(), HIDDEN] = "",
    damage: Annotated[OwnDamage, DiceText(name=DB, keeps_name=True)] = None,
    effort: Effort,
    bullets: Bullets = 1,
    using: Annotated[str | None, _USING, _OWN_SKILL, Among(skill_names)] = None,
    skill: Annotated[
        Target | None, Text("Skill value", "技能値"), Hint("Blank: the attacker's own", "空欄なら本人の値")
    ] = None,
    stranger: Stranger,
    ignore_armour: IgnoreArmour = False,
    anyway: Anyway = False,
    met_with: Annotated[str, Text("Defence", "防ぎ方"), Words(), HIDDEN] = "dodge",
    choices: AttackChoices,
) -> Exchange:
    """An investigator or a foe attacks. `weapon` is a skill's id, `weapon:1` for a sheet's, or `attack:1` for a foe's.

    A `target` in the scene is asked what it is `met_with`: a skill's id, `cover`, `none` or `own_screen`.
    """
    attacker, names = state.people()[who], state.names()
    weapons = weapons_of(attacker)
    if who == target:
        raise InputError("target", "Choose someone else as the target.", "攻撃側とは別の対象を選んでください。")
    if not (means := weapons.get(weapon or next(iter(weapons)))):
        raise InputError("weapon", "The attacker has no such weapon.", "攻撃側はその武器を持っていません。")
    means = means._replace(skill=using or means.skill)
    aim, dice = _aim(attacker, means, now, effort, skill), damage or means.damage
    refuse("weapon", ATTACK, None if anyway else state.bars(attacker, "attack", now))
    if target and not dice:
        words = Text(" has no damage yet: give it here.", "のダメージを入力してください。")
        raise InputError("damage", means.name + words)
    dice = dice and with_bonus(state, dice, who)

    # The modifier is the attacker's alone.
    picks = DefenceChoices(choices.on_defence_critical, choices.on_defence_fumble)
    fight = Fight(t, state, now, effort._replace(modifier=0), picks, anyway=anyway, named=bool(target))
    seat, rolled = fight.seat(who, announced=True), list[Guard]()
    if target:
        lead = names[who] + " → " + names[target]
    else:
        lead = ATTACK if len(names) == 1 else names[who] + Text(" attacks", "の攻撃")
        t.heading("The attack", "攻撃")
    t.caption(lead + COLON + means.name + f" {target_of(seat, aim, 'weapon')}")

    def meet(doubled: bool, sure: bool) -> tuple[int, Guard | None]:
        if target:
            blow = Incoming(dice, doubled, bullets, 0 if ignore_armour else None)
            dealt, guard = fight.meet(who, target, blow, met_with, sure=sure)
        else:
            enemy = Enemy(stranger.defence, 0 if ignore_armour else stranger.armour, stranger.mythos_defender)
            dealt, guard = strike_enemy(t, dice, enemy, choices, doubled, sure, bullets)
        rolled.extend([guard] if guard else [])
        return dealt, guard

    attack = fight.roll(who, means.skill, aim, lambda verdict: follow_attack(seat, verdict, choices, meet))
    if attack.verdict.one:
        t.warn("A 1: a sure hit, for double damage.", "1クリ：必中で、ダメージは2倍です。")
    result = None if fight.is_left_to_target else attack.result
    if hit := result == "hit":
        _say_what_is_left(
            t, attack.damage, saved=bool(target), known=bool(dice), lacks_bonus=means.lacks_bonus and not damage
        )
    if target and stranger != Stranger():
        words = Text(
            "’s own defences and armour count, not the enemy’s in the options.",
            "自身の回避と装甲を使いました。オプションの「相手の」値は使っていません。",
        )
        t.warn(names[target] + words)
    stood = state.condition(attacker).after_attack(fell=attack.prone)
    fight.scene = fight.scene.with_condition(fight.scene.people()[who], stood)
    fight.hurt(who, attack.self_damage or 0)
    return Exchange(
        attack.verdict.outcome, rolled[0].verdict.outcome if rolled else None, result,
        attack.damage if hit and dice else None, attack.defender_effect, fight.wound, aim.target, fight.scene,
    )  # fmt: skip


def _say_what_is_left(t: Table, dealt: int, *, saved: bool, known: bool, lacks_bonus: bool) -> None:
    """Name what a hit leaves for the table to do."""
    if lacks_bonus:
        t.warn("Add the damage bonus from the rulebook.", "ルールブックのダメージボーナスを足してください。")
    if dealt and not known:
        t.warn(f"Add {dealt} for the fumbled defence.", f"防衛のファンブルで、さらに{dealt}ダメージです。")
    elif dealt and not saved:
        t.warn(
            "The enemy is not saved, so the keeper takes this off their HP.",
            "相手は保存されていないので、HPはKPが減らしてください。",
        )


class DefenceRoll(NamedTuple):
    avoided: Avoided | None
    damage: Annotated[int | None, Text("Damage taken", "受けたダメージ")]
    effect: Annotated[Text | None, Text("Also", "追加効果")]
    target: RolledAt | None
    state: Investigator


def _with_verdict(guard: Guard) -> Text | None:
    """Name a critical or a fumble, before what came of it."""
    if guard.verdict.outcome not in ("critical", "fumble"):
        return None
    verdict, effect = OUTCOMES[guard.verdict.outcome], defence_effect(guard)
    words = verdict + COLON + effect if effect else verdict
    return type(verdict)(words.en, words.ja)


@rule("Dodge or parry", "回避・受け流しをする", odds=())
def roll_defence(
    t: Table,
    *,
    state: Investigator,
    now: int,
    using: Annotated[str, _USING, Among(lambda state: _skills(state) | COVERS | {"none": TAKE_IT})] = "dodge",
    damage: Annotated[Blow | None, Hint("If known", "分かれば入力")] = None,
    doubled: Annotated[bool, Text("Doubled by a critical", "クリティカルで2倍")] = False,
    bullets: Bullets = 1,
    effort: Effort,
    stance: Stance,
    ignore_armour: IgnoreArmour = False,
    anyway: Anyway = False,
    choices: DefenceChoices,
) -> DefenceRoll:
    """The second half of `strike`, for an attacker who is not saved: dodge, parry, cover a friend, or take the blow.

    An `armour` of 0 means the sheet's. Without the attack's damage, only a fumble's is taken.
    """
    fight = Fight(t, Scene.of(state), now, effort, choices, anyway=anyway, named=False)
    blow = Incoming(damage, doubled, bullets, 0 if ignore_armour else stance.armour or None)
    avoided = effect = target = None
    if using in COVERS:
        taken, target = fight.cover(ALONE, using, blow), effort.aims(state, now, only=using)[using].target
        effect = Text("The cover fails", "かばえなかった") if taken is None else None
    elif using != "none":
        target, taken, guard = fight.defend(ALONE, using, blow, stance)
        avoided, effect = guard.verdict.passed, _with_verdict(guard)
    elif damage:
        t.caption(TAKE_IT + COLON + damage)
        avoided, taken = False, fight.land(ALONE, blow)
    else:
        raise InputError("damage", "Give the attack's damage.", "攻撃のダメージを入力してください。")
    shown = taken if taken or (damage and not avoided) else None
    return DefenceRoll(avoided, shown, effect, target, fight.scene.member(ALONE).character)
