"""What happens to a roster in play."""

from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Among, Between, Hint, InputError, OneOf, Table, Text, rule

from .attacks import (
    AttackBonus,
    AttackForced,
    AttackScore,
    DamageBonus,
    DamageForced,
    Dealt,
    DefenceBonus,
    DefenceForced,
    DefenceScore,
    DefenderDead,
    Hit,
    Kind,
    LateReduction,
    SkillDice,
    Waived,
    attack,
)
from .hit_points import ExtraHpLeft, HpLeft, Taken, heal, take_damage
from .resources import pay_cost
from .rosters import Member, Roster, attack_inputs, changed, fighters, matchup, require_alive
from .terms import MOST_POINTS, Dead, IgnoresMitigation, Luck, Type, require_values

__all__ = ["adjust", "face_off", "strike", "swap"]

Who = Annotated[int, Among(lambda state: {place: member.name for place, member in enumerate(state.members, 1)})]
FROM_ROSTER = Hint("Blank uses the roster's.", "空欄なら名簿の値を使います。")


class FaceOff(NamedTuple):
    matchup: Annotated[Text, Text("Attacker → defender", "攻撃側 → 防御側")]
    state: Roster


@rule("Pick attacker and defender", "攻撃側と防御側を選ぶ")
def face_off(
    t: Table,
    *,
    state: Roster,
    attacker: Annotated[Who, Text("Attacker", "攻撃側")],
    defender: Annotated[Who, Text("Defender", "防御側")],
) -> FaceOff:
    """Choose who attacks whom."""
    if attacker == defender:
        raise InputError(
            "defender", "Choose someone other than the attacker.", "攻撃側とは別のキャラクターを選んでください。"
        )
    state = state._replace(attacker=attacker, defender=defender)
    for member in fighters(state):
        if not member.hp:
            t.warn(
                f"{member.name} is dead, and can neither attack nor be attacked.",
                f"{member.name}は死亡しているため、攻撃にも防御にも参加できません。",
            )
    return FaceOff(matchup(state), state)


class Swap(NamedTuple):
    matchup: Annotated[Text, Text("After the swap", "入れ替え後")]
    state: Roster


@rule("Swap attacker and defender", "攻守を入れ替える")
def swap(t: Table, *, state: Roster) -> Swap:
    """Let the defender strike back."""
    fighters(state)
    return Swap(*face_off.on(t)(state=state, attacker=state.defender, defender=state.attacker))


class Strike(NamedTuple):
    hit: Hit
    damage: Dealt
    hp: HpLeft
    dead: DefenderDead
    taken: Annotated[Taken, MINOR]
    extra_hp: Annotated[ExtraHpLeft, MINOR]
    luck: Annotated[int, Text("Luck left", "残りラック"), MINOR]
    state: Roster


def _require_ready(type: int, member: Member) -> None:
    require_alive(member)
    try:
        require_values(type, {"": (member.critical, member.fumble)})
    except InputError as error:
        whose = Text(
            f"Correct {member.name}'s two values. ", f"{member.name}のクリティカル値・ファンブル値を直してください。"
        )
        raise InputError("state", whose + error.message) from None


@rule("Attack", "攻撃する", odds=("hit", "dead", "taken"))
def strike(
    t: Table,
    *,
    state: Roster,
    type: Type,
    kind: Kind = "physical",
    active_bonus: AttackBonus = 0,
    passive_bonus: DefenceBonus = 0,
    reduction: LateReduction = 0,
    luck_cost: Annotated[Luck, Text("Luck paid for it", "減少に使うラック")] = 0,
    attack_score: Annotated[AttackScore | None, FROM_ROSTER] = None,
    defence_score: Annotated[DefenceScore | None, FROM_ROSTER] = None,
    damage_bonus: DamageBonus = 0,
    skill_dice: SkillDice | None = None,
    active_forced: AttackForced = "none",
    passive_forced: DefenceForced = "none",
    damage_forced: DamageForced = "none",
    waived: Waived = False,
    ignores_mitigation: IgnoresMitigation = False,
) -> Strike:
    """Play the chosen attacker's attack on the chosen defender. Luck is paid only when there is damage to reduce."""
    attacker, defender = fighters(state)
    _require_ready(type, attacker)
    _require_ready(type, defender)
    t.note(f"{attacker.name} attacks {defender.name}.", f"{attacker.name}が{defender.name}を攻撃します。")
    attacker = attacker._replace(attack=attack_score or attacker.attack)
    defender = defender._replace(defence=defence_score or defender.defence)
    blow = attack.on(t)(
        **attack_inputs(attacker, defender),
        type=type,
        kind=kind,
        active_bonus=active_bonus,
        passive_bonus=passive_bonus,
        reduction=reduction if luck_cost <= defender.luck else 0,
        damage_bonus=damage_bonus,
        skill_dice=skill_dice,
        active_forced=active_forced,
        passive_forced=passive_forced,
        damage_forced=damage_forced,
        waived=waived,
        ignores_mitigation=ignores_mitigation,
    )
    luck = defender.luck
    if blow.damage and luck_cost:
        t.heading("Luck for the reduction", "減少に使うラック")
        luck = pay_cost.on(t)(held=luck, cost=luck_cost).left
    return Strike(*blow, luck, changed(state, state.defender, hp=blow.hp, extra_hp=blow.extra_hp, luck=luck))


CHANGES = {
    "heal": Text("Heal HP", "HPを回復する"),
    "damage": Text("Take damage", "ダメージを受ける"),
    "unmitigated": Text("Take damage, no mitigation", "軽減無効のダメージを受ける"),
    "extra_hp": Text("Gain extra HP", "追加HPを得る"),
    "pay_luck": Text("Pay Luck", "ラックを消費する"),
    "pay_hp": Text("Pay HP as a cost", "HPをコストとして払う"),
}


class Adjusted(NamedTuple):
    hp: Annotated[int, Text("HP")]
    extra_hp: Annotated[int, Text("Extra HP", "追加HP")]
    luck: Annotated[int, Text("Luck", "ラック")]
    dead: Annotated[Dead, MINOR]
    state: Roster


@rule("Heal, hurt or pay", "回復・ダメージ・消費")
def adjust(
    t: Table,
    *,
    state: Roster,
    member: Annotated[Who, Text("Character", "キャラクター")],
    change: Annotated[str, Text("What happens", "内容"), OneOf(CHANGES)],
    amount: Annotated[int, Text("Amount", "点数"), Between(1, MOST_POINTS)],
) -> Adjusted:
    """Change one character's HP, extra HP or Luck outside an attack. Nothing here changes the dead."""
    who = state.members[member - 1]
    hp, extra_hp, luck = who.hp, who.extra_hp, who.luck
    if not hp:
        t.warn(
            f"{who.name} is dead: only special means can raise their HP.",
            f"{who.name}は死亡しています。HPは特殊な手段でしか戻りません。",
        )
    elif change == "heal":
        hp = heal.on(t)(hp=hp, max_hp=max(hp, who.max_hp), amount=amount).hp
    elif change == "extra_hp":
        if extra_hp + amount > MOST_POINTS:
            raise InputError(
                "amount",
                f"The roster holds at most {MOST_POINTS} extra HP.",
                f"名簿に記録できる追加HPは{MOST_POINTS}までです。",
            )
        working = f"{extra_hp} + {amount} = {extra_hp + amount}"
        t.note(f"Extra HP {working}", f"追加HP {working}")
        extra_hp += amount
    elif change == "pay_luck":
        luck = pay_cost.on(t)(held=luck, cost=amount).left
    elif change == "pay_hp":
        # Ruling: a cost in HP comes from the character's own HP, never from extra HP.
        hp = pay_cost.on(t)(held=hp, cost=amount).left
        if not hp:
            t.warn(f"Paying the last HP kills {who.name}.", f"HPをすべて支払ったため、{who.name}は死亡します。")
    else:
        hp, extra_hp, _, _ = take_damage.on(t)(
            hp=hp,
            extra_hp=extra_hp,
            damage=amount,
            mitigation=who.mitigation,
            ignores_mitigation=change == "unmitigated",
        )
    return Adjusted(hp, extra_hp, luck, not hp, changed(state, member, hp=hp, extra_hp=extra_hp, luck=luck))
