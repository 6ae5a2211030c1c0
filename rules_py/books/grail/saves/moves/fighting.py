"""What members roll for: an attack, or a check of their own."""

from typing import Annotated, NamedTuple

from rules_py.core import COLON, MINOR, Hint, InputError, OneOf, Table, Text, rule, signed

from ...attacks import (
    AttackBonus,
    AttackScore,
    Dealt,
    DefenceBonus,
    DefenceScore,
    DefenderDead,
    Hit,
    Kind,
    Skills,
    attack,
)
from ...checks import Roller, Total, check, fumble_cost
from ...hit_points import ExtraHpLeft, HpLeft, Taken
from ...resources import pay_cost
from ...terms import Bonus, Forced, LuckCost, Reduction, Score, Type, require_values
from ..lending import attack_inputs
from ..state import Member, Roster, Who, by_id, changed, fighters, matchup, require_alive

__all__ = ["MemberCheck", "Strike", "member_check", "strike"]

FROM_ROSTER = Hint("Blank uses the roster's.", "空欄なら名簿の値を使います。")
SCORES = {
    "strength": Text("Strength", "筋力"),
    "magic": Text("Magic", "魔力"),
    "fortune": Text("Fortune", "幸運"),
    "attack": Text("Attack", "攻撃判定"),
    "defence": Text("Defence", "防御判定"),
}


class Strike(NamedTuple):
    hit: Hit
    damage: Dealt
    hp: HpLeft
    dead: Annotated[DefenderDead, MINOR]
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
    reduction: Reduction = 0,
    luck_cost: LuckCost = 0,
    attack_score: Annotated[AttackScore | None, FROM_ROSTER] = None,
    defence_score: Annotated[DefenceScore | None, FROM_ROSTER] = None,
    skills: Skills,
) -> Strike:
    """Play the chosen attacker's attack on the chosen defender. Luck is paid only when there is damage to reduce."""
    attacker, defender = fighters(state)
    t.caption(matchup(state))
    _require_ready(type, attacker)
    _require_ready(type, defender)
    t.note(f"{attacker.name} attacks {defender.name}.", f"{attacker.name}が{defender.name}を攻撃します。")
    active = attacker._replace(attack=attack_score or attacker.attack)
    passive = defender._replace(defence=defence_score or defender.defence)
    lent = attack_inputs(active, passive)
    lent |= {"kind": kind, "reduction": reduction if luck_cost <= defender.luck else 0}
    blow = attack.on(t)(**lent, type=type, active_bonus=active_bonus, passive_bonus=passive_bonus, skills=skills)
    luck = defender.luck
    if blow.damage and luck_cost:
        t.heading("Luck for the reduction", "減少に使うラック")
        luck = pay_cost.on(t)(held=luck, cost=luck_cost).left
    after = changed(state, defender._replace(hp=blow.hp, extra_hp=blow.extra_hp, luck=luck))
    return Strike(**blow._asdict(), luck=luck, state=after)


class MemberCheck(NamedTuple):
    total: Total
    state: Roster


@rule("A character's check", "キャラクターの判定")
def member_check(
    t: Table,
    *,
    state: Roster,
    type: Type,
    member: Who,
    ability: Annotated[str, Text("Checked with", "使う能力値"), OneOf(SCORES)] = "attack",
    bonus: Bonus = 0,
    score: Annotated[Score | None, Text("Another score", "ほかの能力値")] = None,
    forced: Forced = "none",
) -> MemberCheck:
    """Make a check with a member's own critical and fumble values. `score` is for an ability that the roster lacks."""
    who = by_id(state)[member]
    used = Text("Score", "能力値") if score else SCORES[ability]
    score = score or getattr(who, ability)
    t.caption(who.name + COLON + used + f" {score}" + f" {signed(bonus)}" * bool(bonus))
    _require_ready(type, who)
    total, criticals, fumbled = check.on(t)(type=type, roller=Roller(score, bonus, who.critical, who.fumble, forced))
    if criticals:
        t.warn("Critical!", "クリティカル！")
    if fumbled:
        t.warn(f"Fumble: −{fumble_cost(type)}.", f"ファンブル（−{fumble_cost(type)}）")
    if used in (SCORES["attack"], SCORES["defence"]):
        t.warn(
            "This is the check alone, and nobody is hit. For a whole attack, pick the two sides and tap an attack.",
            "判定だけなので、命中やダメージは処理しません。攻撃するには、攻撃側と防御側を選んで攻撃のボタンを押します。",
        )
    return MemberCheck(total, state)
