"""Changing one member's HP, extra HP or Luck outside an attack."""

from typing import Annotated, NamedTuple

from rules_py.core import COLON, COMMA, MINOR, Between, InputError, OneOf, Table, Text, rule

from ...hit_points import heal, take_damage
from ...resources import pay_cost
from ...settings import HP_COST
from ...terms import MOST_POINTS, Dead, IgnoresMitigation, LuckCost, Reduction
from ..lending import heal_inputs, wound_inputs
from ..state import Member, Roster, Who, by_id, changed, require_alive

__all__ = ["Adjusted", "Changed", "adjust", "hurt", "pay", "restore"]

POINTS = {"hp": Text("HP"), "extra_hp": Text("Extra HP", "追加HP"), "luck": Text("Luck", "ラック")}
Amount = Annotated[int, Text("Amount", "点数"), Between(1, MOST_POINTS)]


def _wounded(t: Table, who: Member, damage: int, *, reduction: int = 0, ignores_mitigation: bool) -> Member:
    wound = take_damage.on(t)(
        **wound_inputs(who), damage=damage, reduction=reduction, ignores_mitigation=ignores_mitigation
    )
    return who._replace(hp=wound.hp, extra_hp=wound.extra_hp)


def _restored(t: Table, who: Member, amount: int, points: str) -> Member:
    if points == "hp":
        return who._replace(hp=heal.on(t)(**heal_inputs(who), amount=amount).hp)
    extra_hp = who.extra_hp + amount
    if extra_hp > MOST_POINTS:
        raise InputError(
            "amount",
            f"The roster holds at most {MOST_POINTS} extra HP.",
            f"名簿に記録できる追加HPは{MOST_POINTS}までです。",
        )
    t.note(POINTS["extra_hp"] + f" {who.extra_hp} + {amount} = {extra_hp}")
    return who._replace(extra_hp=extra_hp)


def _extra_to_pay_with(who: Member) -> int:
    # Ruling: a cost in HP comes from the character's own HP, unless the table lets extra HP pay it.
    return who.extra_hp if HP_COST.value == "extra_first" else 0


def can_pay(who: Member, points: str) -> int:
    """Return the largest cost that a member can pay in `luck` or in `hp`."""
    return who.luck if points == "luck" else who.hp + _extra_to_pay_with(who)


def _paid(t: Table, who: Member, cost: int, points: str) -> Member:
    if points == "luck":
        return who._replace(luck=pay_cost.on(t)(held=who.luck, cost=cost).left)
    from_extra = min(cost, _extra_to_pay_with(who)) if cost <= can_pay(who, "hp") else 0
    if from_extra:
        t.note(POINTS["extra_hp"] + f" {who.extra_hp} − {from_extra} = {who.extra_hp - from_extra}")
    hp = pay_cost.on(t)(held=who.hp, cost=cost - from_extra).left if cost > from_extra else who.hp
    if not hp:
        t.warn(f"Paying the last HP kills {who.name}.", f"HPをすべて支払ったため、{who.name}は死亡します。")
    return who._replace(hp=hp, extra_hp=who.extra_hp - from_extra)


def _require_enough(who: Member, cost: int, points: str, blamed: str) -> None:
    if cost > (held := can_pay(who, points)):
        raise InputError(
            blamed,
            f"{who.name} has {held} {POINTS[points].en}, and cannot pay {cost}.",
            f"{who.name}の{POINTS[points].ja}は{held}なので、{cost}点は支払えません。",
        )


class Changed(NamedTuple):
    change: Annotated[Text, Text("Result", "結果")]
    state: Roster


def _changed(state: Roster, before: Member, after: Member) -> Changed:
    moved = [
        label + f" {getattr(before, name)} → {getattr(after, name)}"
        for name, label in POINTS.items()
        if getattr(before, name) != getattr(after, name)
    ]
    return Changed(COMMA.join(moved) if moved else Text("No change", "変化なし"), changed(state, after))


@rule("Damage to a character", "キャラクターへのダメージ")
def hurt(
    t: Table,
    *,
    state: Roster,
    member: Who,
    damage: Annotated[Amount, Text("Damage", "ダメージ")],
    reduction: Reduction = 0,
    luck_cost: LuckCost = 0,
    ignores_mitigation: IgnoresMitigation = False,
) -> Changed:
    """Deal damage that no attack here has rolled. The member's mitigation comes off it."""
    who = by_id(state)[member]
    t.caption(f"{who.name}: {damage} damage", f"{who.name}：{damage}点のダメージ")
    require_alive(who)
    _require_enough(who, luck_cost, "luck", "luck_cost")
    after = _paid(t, who, luck_cost, "luck") if luck_cost else who
    return _changed(state, who, _wounded(t, after, damage, reduction=reduction, ignores_mitigation=ignores_mitigation))


@rule("Healing a character", "キャラクターの回復")
def restore(
    t: Table,
    *,
    state: Roster,
    member: Who,
    points: Annotated[str, Text("Gains", "増やすもの"), OneOf({it: POINTS[it] for it in ("hp", "extra_hp")})] = "hp",
    amount: Amount,
) -> Changed:
    """Heal a living member up to their maximum HP, or give them extra HP."""
    who = by_id(state)[member]
    if points == "hp":
        t.caption(f"{who.name}: heals {amount}", f"{who.name}：{amount}点回復")
    else:
        t.caption(f"{who.name}: gains {amount} extra HP", f"{who.name}：追加HPを{amount}点獲得")
    require_alive(who)
    return _changed(state, who, _restored(t, who, amount, points))


@rule("A character pays a cost", "キャラクターのコスト消費")
def pay(
    t: Table,
    *,
    state: Roster,
    member: Who,
    points: Annotated[str, Text("Pays in", "支払うもの"), OneOf({it: POINTS[it] for it in ("luck", "hp")})] = "luck",
    cost: Annotated[Amount, Text("Cost", "コスト")],
) -> Changed:
    """Pay a cost in Luck or HP. One that the member cannot pay in full is refused."""
    who = by_id(state)[member]
    t.caption(f"{who.name}: pays {cost} {POINTS[points].en}", f"{who.name}：{POINTS[points].ja}を{cost}点消費")
    require_alive(who)
    _require_enough(who, cost, points, "cost")
    return _changed(state, who, _paid(t, who, cost, points))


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
    member: Who,
    change: Annotated[str, Text("What happens", "内容"), OneOf(CHANGES)],
    amount: Amount,
) -> Adjusted:
    """Change one character's HP, extra HP or Luck outside an attack. Nothing here changes the dead."""
    who = by_id(state)[member]
    t.caption(who.name + COLON + CHANGES[change] + Text(f" ({amount})", f"（{amount}点）"))
    if not who.hp:
        t.warn(
            f"{who.name} is dead: only special means can raise their HP.",
            f"{who.name}は死亡しています。HPは特殊な手段でしか戻りません。",
        )
    elif change in ("heal", "extra_hp"):
        who = _restored(t, who, amount, "hp" if change == "heal" else "extra_hp")
    elif change in ("pay_luck", "pay_hp"):
        who = _paid(t, who, amount, "luck" if change == "pay_luck" else "hp")
    else:
        who = _wounded(t, who, amount, ignores_mitigation=change == "unmitigated")
    return Adjusted(who.hp, who.extra_hp, who.luck, not who.hp, changed(state, who))
