"""An attack from its roll to its damage, with the criticals and fumbles of both sides (【戦闘ルール】)."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Any, NamedTuple

from rules_py.core import (
    HIDDEN,
    MINOR,
    Bad,
    Bars,
    Between,
    Chart,
    EitherOr,
    Good,
    Hint,
    OneOf,
    Part,
    Table,
    Text,
    group,
    number,
    odds_of,
    percentage,
    rule,
)  # fmt: skip

from .checks import Verdict, roll_amount, roll_check
from .defence import (
    PRONE,
    DefenceChoices,
    Guard,
    OnDefenceCritical,
    OnDefenceFumble,
    Skill,
    defence_effect,
    roll_blows,
    roll_guard,
)
from .terms import Armour, Damage

__all__ = ["Attack", "attack"]

ON_CRITICAL = EitherOr(
    Text("A critical attack: which benefit?", "攻撃ロールがクリティカルです。どちらにしますか？"),
    {"double": Text("Double damage", "ダメージ2倍"), "sure_hit": Text("Sure hit", "必中")},
)
RESULTS = {"hit": Good("Hit", "命中"), "avoided": Text("Avoided", "防がれた"), "miss": Bad("Miss", "外れ")}
SURE_HIT = Text("A sure hit allows no defence roll.", "必中なので、相手は防衛ロールを振れません。")
_ROLL_DAMAGE = Text("Now roll its damage.", "続けてダメージを振ってください。")
_ROLL_DOUBLED = Text("Now roll its damage, and double it.", "続けてダメージを振り、2倍にしてください。")

EnemyDefence = Annotated[
    int,
    Text("Enemy dodge or parry", "相手の回避・受け流し"),
    Hint("0 if none", "しないなら0"),
    Between(0, 999, percent=True),
]
EnemyArmour = Annotated[Armour, Text("Enemy armour", "相手の装甲")]
MythosDefender = Annotated[bool, Text("The defender is a Mythos creature", "防衛側が神話生物")]
EnemyHp = Annotated[
    int | None,
    Text("Enemy HP", "相手のHP"),
    Hint("For the chance to bring them down", "倒せる確率が分かります"),
    Between(1, 999),
]
Bullets = Annotated[int, Text("Bullets that hit", "命中した弾数"), Between(1, 100)]
HpLeft = Annotated[int | None, Text("Enemy HP left", "相手の残りHP"), MINOR]


@group
class AttackChoices(NamedTuple):
    """What each side picks on a critical or a fumble."""

    on_critical: Annotated[str, Text("On a critical attack", "攻撃がクリティカルのとき"), ON_CRITICAL] = "double"
    on_defence_critical: OnDefenceCritical = DefenceChoices().on_critical
    on_defence_fumble: OnDefenceFumble = DefenceChoices().on_fumble


class Enemy(NamedTuple):
    """The defending side, whose `defence` is 0 if it neither dodges nor parries."""

    defence: int
    armour: int
    mythos_creature: bool


class Attack(NamedTuple):
    result: Annotated[str, Text("The attack", "攻撃"), OneOf(RESULTS)]
    damage: Annotated[int, Text("Damage dealt", "与えるダメージ")]
    attacker_effect: Annotated[Text | None, Text("The attacker", "攻撃側")]
    self_damage: Annotated[int | None, Text("Damage to the attacker", "攻撃側が受けるダメージ")]
    defender_effect: Annotated[Text | None, Text("The defender", "防衛側")]
    enemy_hp: HpLeft
    prone: Annotated[bool, Text("The attacker is prone", "攻撃側の転倒"), HIDDEN]
    verdict: Annotated[Verdict, Text("Roll", "判定"), HIDDEN]


def hp_left(t: Table, hp: int | None, damage: int) -> int | None:
    """Take damage off an enemy's HP, if that is known."""
    if hp is not None and damage:
        t.note(Text("Enemy HP: ", "相手のHP：") + f"{hp} − {damage} = {number(hp - damage)}")
    return None if hp is None else hp - damage


def strike_enemy(
    t: Table, damage: str | None, enemy: Enemy, choices: AttackChoices, doubled: bool, sure: bool, bullets: int = 1
) -> tuple[int, Guard | None]:
    """Follow a successful attack roll: the damage dealt, and the defence roll if there was one."""
    guard = None
    if enemy.defence and sure:
        t.note(SURE_HIT)
    elif enemy.defence:
        t.heading("The defence", "相手の防衛")
        picks = DefenceChoices(choices.on_defence_critical, choices.on_defence_fumble)
        guard = t.step(Part(roll_guard, enemy.defence, enemy.mythos_creature, picks))
        if guard.verdict.passed:
            return 0, guard
    if damage is None:
        t.warn(_ROLL_DOUBLED if doubled else _ROLL_DAMAGE)
        return guard.extra_damage if guard else 0, guard
    t.heading("The damage", "ダメージ")
    return roll_blows(t, damage, enemy.armour, doubled, guard.extra_damage if guard else 0, bullets), guard


def follow_attack(
    t: Table,
    verdict: Verdict,
    choices: AttackChoices,
    strike: Callable[[bool, bool], tuple[int, Guard | None]],
    enemy_hp: int | None = None,
) -> Attack:
    """Settle an attack roll's fumble or critical. `strike(doubled, sure)` gives the damage and any defence roll."""
    if not verdict.passed:
        prone = verdict.outcome == "fumble"
        if prone:
            t.warn(PRONE)
        # Ruling: the extra damage of a 100 falls on the attacker.
        hurt = roll_amount(t, "1d3", Text("Damage to the attacker", "自分へのダメージ")) if verdict.hundred else None
        return Attack("miss", 0, Bad("Prone", "転倒") if prone else None, hurt, None, enemy_hp, prone, verdict)

    doubled = sure = verdict.one
    if verdict.one:
        t.note("A 1 gives both: double damage and a sure hit.", "1クリなので、ダメージ2倍と必中の両方です。")
    elif verdict.outcome == "critical":
        doubled = t.choose(ON_CRITICAL, choices.on_critical) == "double"
        sure = not doubled
    dealt, guard = strike(doubled, sure)
    result = "avoided" if guard and guard.verdict.passed else "hit"
    effect = defence_effect(guard) if guard else None
    return Attack(result, dealt, None, None, effect, hp_left(t, enemy_hp, dealt), False, verdict)


@rule("Attack roll", "攻撃ロール", odds=())
def attack(
    t: Table,
    *,
    skill: Skill,
    damage: Damage,
    defence: EnemyDefence = 0,
    armour: EnemyArmour = 0,
    enemy_hp: EnemyHp = None,
    mythos_attacker: Annotated[bool, Text("The attacker is a Mythos creature", "攻撃側が神話生物")] = False,
    mythos_defender: MythosDefender = False,
    choices: AttackChoices,
) -> Attack:
    """The attack roll, the enemy's defence roll, and damage after armour."""
    t.heading("The attack", "攻撃")
    verdict = roll_check(t, skill, Text("Attack roll", "攻撃ロール"), criticals=not mythos_attacker)
    enemy = Enemy(defence, armour, mythos_defender)
    return follow_attack(t, verdict, choices, partial(strike_enemy, t, damage, enemy, choices), enemy_hp)


def _damage_after_critical(t: Table, damage: str, enemy: Enemy, choices: AttackChoices, benefit: str) -> int:
    return strike_enemy(t, damage, enemy, choices, benefit == "double", benefit == "sure_hit")[0]


def kill_chart(chance: float, hp: int, before: list[tuple[Text | str, float]]) -> Bars:
    """Chart the chance of dealing an enemy's whole HP, under the chances of what must come `before` that."""
    return Bars(
        Text("Will it kill?", "倒せる確率"),
        [*before, (Text(f"{hp} damage or more", f"{hp}ダメージ以上"), chance)],
        verdict=Text(
            f"The enemy falls to 0 HP or less: {percentage(chance)}.",
            f"相手のHPが0以下になる確率は{percentage(chance)}です。",
        ),
    )


@attack.chart
def _attack_charts(*, enemy_hp: int | None, choices: AttackChoices, **inputs: Any) -> Iterator[Chart]:
    results, dealt = attack.odds("result", **inputs), attack.odds("damage", **inputs)
    if enemy_hp:
        yield kill_chart(
            dealt.at_least(enemy_hp), enemy_hp, [(Text("The attack lands", "命中する"), results.get("hit", 0))]
        )
    else:
        yield results
    yield dealt
    enemy = Enemy(inputs["defence"], inputs["armour"], inputs["mythos_defender"])
    if enemy.defence and not inputs["mythos_attacker"]:
        each = [
            odds_of(Part(_damage_after_critical, inputs["damage"], enemy, choices, it)) for it in ON_CRITICAL.options
        ]
        kills = [odds.at_least(enemy_hp) for odds in each] if enemy_hp else []
        amounts = kills if any(kills) else [odds.mean for odds in each]
        yield Bars(
            Text("After a critical: chance to kill", "クリティカル時の選択：倒せる確率")
            if any(kills)
            else Text("After a critical: mean damage", "クリティカル時の選択：平均ダメージ"),
            list(zip(ON_CRITICAL.options.values(), amounts, strict=True)),
            chances=any(kills),
            best=[place for place, amount in enumerate(amounts) if amount > max(amounts) - 1e-9],
        )
