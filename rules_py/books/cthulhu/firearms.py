"""Gunfire, bullet by bullet, and guns used as clubs (【射撃ルール】)."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Chart, DiceText, Hint, OneOf, Part, Table, Text, dice_command, rule

from .checks import roll_amount
from .combat import Bullets, EnemyHp, HpLeft, hp_left, kill_chart
from .defence import EXTRA_DAMAGE, past_armour
from .terms import DB, Armour

__all__ = ["GunAsClub", "Gunfire", "gun_as_club", "gunfire"]

GUNS = {"handgun": Text("Handgun", "拳銃"), "larger": Text("Larger firearm", "大型火器")}
AS_CLUB = {"handgun": (Text("Fist", "こぶし"), "1d3"), "larger": (Text("Large Club", "大きな棍棒"), "1d4")}

Dealt = Annotated[int, Text("Damage dealt", "与えるダメージ")]


class Gunfire(NamedTuple):
    damage: Dealt
    enemy_hp: HpLeft


def _bullet(t: Table, damage: str, armour: int) -> int:
    return past_armour(t, t.total(damage, Text("Bullet", "弾丸")), armour)


@rule("Gunfire", "射撃のダメージ")
def gunfire(
    t: Table,
    *,
    damage: Annotated[str, Text("Damage a bullet", "1発のダメージ"), DiceText(name=DB)],
    hits: Bullets = 1,
    armour: Annotated[Armour, Text("Enemy armour", "相手の装甲")] = 0,
    enemy_hp: EnemyHp = None,
) -> Gunfire:
    """Roll each bullet's damage on its own, and take armour off each."""
    if offered := dice_command(damage):
        t.command(f"x{hits} " * (hits > 1) + offered)
    dealt = t.repeat(hits, Part(_bullet, damage, armour))
    if hits > 1:
        t.note(f"The {hits} bullets add up to {dealt}.", f"{hits}発の合計は{dealt}です。")
    return Gunfire(dealt, hp_left(t, enemy_hp, dealt))


@gunfire.chart
def _will_it_kill(*, damage: str, hits: int, armour: int, enemy_hp: int | None) -> Iterator[Chart]:
    if enemy_hp:
        dealt = gunfire.odds("damage", damage=damage, hits=hits, armour=armour)
        yield kill_chart(dealt.at_least(enemy_hp), enemy_hp, [(Text("Any damage", "1ダメージ以上"), dealt.at_least(1))])


class GunAsClub(NamedTuple):
    damage: Dealt
    skill: Annotated[Text, Text("Attack with", "使う技能"), MINOR]


@rule("A gun as a club", "銃で殴る")
def gun_as_club(
    t: Table,
    *,
    gun: Annotated[str, Text("Gun", "銃"), OneOf(GUNS)],
    damage: Annotated[
        str,
        Text("The skill's usual damage", "技能本来のダメージ"),
        Hint("From the rulebook, with any damage bonus", "ルールブックの値。ダメージボーナス込み"),
        DiceText(name=DB),
    ],
    armour: Annotated[Armour, Text("Enemy armour", "相手の装甲")] = 0,
) -> GunAsClub:
    """The damage of a hit: a handgun is a Fist blow with 1d3 more, and a larger gun a Large Club with 1d4 more."""
    skill, extra_dice = AS_CLUB[gun]
    # Ruling: the die is extra to the skill's usual damage.
    blow = roll_amount(t, damage, skill)
    extra = roll_amount(t, extra_dice, EXTRA_DAMAGE)
    t.note(f"{blow} + {extra} = {blow + extra}")
    return GunAsClub(past_armour(t, blow + extra, armour), skill)
