"""Losing and regaining HP (◆ＨＰ, ◆追加ＨＰ, ◆軽減, ◆減少, ◆死亡)."""

from typing import Annotated, NamedTuple

from rules_py.core import MINOR, InputError, Table, Text, number, rule

from .settings import EXTRA_HP_LOST
from .terms import Dead, ExtraHp, Hp, IgnoresMitigation, LivingHp, MaxHp, Mitigation, Points, Reduction

__all__ = ["Healed", "Wound", "heal", "take_damage"]

HpLeft = Annotated[int, Text("HP left", "残りHP")]
ExtraHpLeft = Annotated[int, Text("Extra HP left", "残り追加HP")]
Taken = Annotated[int, Text("Damage taken", "受けたダメージ")]


class Wound(NamedTuple):
    hp: HpLeft
    extra_hp: ExtraHpLeft
    dead: Dead
    taken: Annotated[Taken, MINOR]


@rule("Taking damage", "ダメージの適用")
def take_damage(
    t: Table,
    *,
    hp: LivingHp,
    extra_hp: ExtraHp = 0,
    damage: Annotated[Points, Text("Damage", "ダメージ")],
    reduction: Reduction = 0,
    mitigation: Mitigation = 0,
    ignores_mitigation: IgnoresMitigation = False,
) -> Wound:
    """Take reduction and mitigation off the damage, and what is left off HP and extra HP. Ruling: extra HP first."""
    if ignores_mitigation and mitigation:
        t.note(
            f"This damage ignores mitigation, so the {mitigation} does nothing. Reduction still works.",
            f"軽減無効なので、軽減{mitigation}は働きません。減少は有効です。",
        )
        mitigation = 0
    left = damage - reduction - mitigation
    if reduction or mitigation:
        t.note(
            f"Damage {damage} − reduction {reduction} − mitigation {mitigation} = {number(left)}",
            f"ダメージ {damage} − 減少 {reduction} − 軽減 {mitigation} = {number(left)}",
        )
    if left <= 0:
        t.note("No HP is lost, so this does not count as damage.", "HPが減らないため、ダメージとしては扱いません。")
        return Wound(hp, extra_hp, False, 0)

    own_first = min(hp - 1, left) if extra_hp and t.setting(EXTRA_HP_LOST) == "last" else 0
    absorbed = min(extra_hp, left - own_first)
    working = f"{extra_hp} − {absorbed} = {extra_hp - absorbed}"
    if own_first:
        t.note(
            f"Own HP goes first, but not its last point: {own_first}",
            f"先に本来のHPで受けます（HP1まで）：{own_first}点",
        )
        if absorbed:
            t.note(f"Then extra HP: {working}", f"次に追加HPを減らします：{working}")
    elif absorbed:
        t.note(f"Extra HP goes first: {working}", f"先に追加HPを減らします：{working}")
    rest = left - absorbed
    if absorbed and rest:
        t.note(Text("Damage left: ", "残りのダメージ：") + f"{left} − {absorbed} = {rest}")
    if rest:
        t.note(f"HP {hp} − {rest} = {number(hp - rest)}" + " → 0" * (rest > hp))
    if rest >= hp:
        t.warn(
            "HP is 0: the character dies, and all their effects end.",
            "HPが0になり死亡します。発動していた効果はすべて解除されます。",
        )
    return Wound(max(0, hp - rest), extra_hp - absorbed, rest >= hp, left)


class Healed(NamedTuple):
    hp: Annotated[int, Text("HP after healing", "回復後のHP")]
    healed: Annotated[int, Text("HP regained", "回復した量"), MINOR]


@rule("Healing", "HPの回復")
def heal(t: Table, *, hp: Hp, max_hp: MaxHp, amount: Annotated[Points, Text("Healing", "回復量")]) -> Healed:
    """Heal by ordinary means: up to maximum HP, and never the dead."""
    if hp > max_hp:
        raise InputError(
            "hp",
            f"HP cannot be above its maximum: enter 0 to {max_hp}.",
            f"HPは最大HPを超えません。0〜{max_hp}で入力してください。",
        )
    if hp == 0:
        t.warn(
            "At 0 HP the character is dead, and ordinary healing does nothing.",
            "HPが0で死亡しているため、通常の手段では回復しません。",
        )
        return Healed(0, 0)
    t.note(f"HP {hp} + {amount} = {hp + amount}")
    if hp + amount > max_hp:
        t.note(f"HP stops at its maximum of {max_hp}.", f"最大HPの{max_hp}で止まります。")
    after = min(max_hp, hp + amount)
    return Healed(after, after - hp)
