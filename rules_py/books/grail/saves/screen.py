"""The play screen: the attack between the two fighters, and a board of everyone."""

from collections.abc import Iterator

from rules_py.core import Bad, Board, Move, Row, Screen, Status, Text, Tile

from ..attacks import KINDS, attack
from ..checks import check
from ..hit_points import heal, take_damage
from ..resources import pay_cost
from ..terms import TYPES
from .moves.fighting import SCORES, member_check, strike
from .moves.points import adjust, can_pay, hurt, pay, restore
from .moves.sides import SIDE_NAMES, face_off, swap, take_side
from .state import Member, Roster, by_id, sides
from .summary import vitals

__all__ = ["SCREEN"]

_AMOUNTS = range(1, 13)


def _statuses(state: Roster, type: int) -> Iterator[Status]:
    yield Status(Text(TYPES[type]))
    if len(state.members) < 2:
        yield Status(Text("A fight needs two: add characters on the roster.", "名簿に2人以上追加すると戦えます。"))
        return
    for side, member in zip(SIDE_NAMES, sides(state), strict=True):
        if not (member and member.hp):
            yield Status(Text(f"Pick a new {side} below.", f"下の一覧から{SIDE_NAMES[side].ja}を選んでください。"))


def _attacks(state: Roster, type: int) -> list[Tile]:
    attacker, defender = sides(state)
    barred = not (attacker and defender and attacker.hp and defender.hp)
    if type == 1:
        return [Tile(Text("Attack", "攻撃する"), {"kind": "physical"}, barred=barred)]
    return [Tile(label + Text(" attack", "攻撃"), {"kind": kind}, barred=barred) for kind, label in KINDS.items()]


def _scores(state: Roster, member: int = 0, score: int | None = None) -> list[Tile]:
    if score:
        return [Tile(Text("Roll", "判定する"), {"ability": "attack"}, score)]
    who = by_id(state).get(member)
    return [Tile(label, {"ability": name}, getattr(who, name) if who else "") for name, label in SCORES.items()]


def _amounts(name: str) -> list[Tile]:
    return [Tile(str(amount), {name: amount}) for amount in _AMOUNTS]


def _costs(state: Roster, member: int = 0, points: str = "luck") -> list[Tile]:
    who = by_id(state).get(member)
    return [Tile(str(cost), {"cost": cost}, barred=bool(who and cost > can_pay(who, points))) for cost in _AMOUNTS]


def _changed_scores(state: Roster, active_score: int = 0, passive_score: int = 0) -> dict[str, object]:
    """Carry a calculator's two scores where they are not the roster's own."""
    attacker, defender = sides(state)
    return {
        "attack_score": active_score if attacker and active_score not in (0, attacker.attack) else None,
        "defence_score": passive_score if defender and passive_score not in (0, defender.defence) else None,
    }


def _the_attacker(state: Roster) -> dict[str, object]:
    attacker, _ = sides(state)
    return {"member": attacker.id} if attacker else {}


def _the_defender(state: Roster) -> dict[str, object]:
    _, defender = sides(state)
    return {"member": defender.id} if defender else {}


_STRIKE = Move(
    strike,
    Text("Attack", "攻撃"),
    fold=(
        "attack_score", "defence_score", "damage_bonus", "skill_dice", "active_forced", "passive_forced",
        "damage_forced", "waived", "ignores_mitigation",
    ),
    late=("reduction", "luck_cost"),
    late_when=lambda result: result.damage,
    tiles=_attacks,
    matches=(attack,),
    carry=_changed_scores,
    totals="total",
    typed_for=lambda state: (state.attacker, state.defender),
)  # fmt: skip
_HURT = Move(
    hurt,
    Text("Damage", "ダメージ"),
    fold=("reduction", "luck_cost", "ignores_mitigation"),
    tiles=_amounts("damage"),
    matches=(take_damage,),
    carry=_the_defender,
)
_RESTORE = Move(restore, Text("Heal", "回復"), tiles=_amounts("amount"), matches=(heal,), carry=_the_defender)
_PAY = Move(pay, Text("Pay", "消費"), tiles=_costs, matches=(pay_cost,))
_CHECK = Move(
    member_check, Text("Check", "判定"), fold=("forced",), tiles=_scores, matches=(check,), carry=_the_attacker
)
_SIDE_TILES = {"attacker": Text("Atk", "攻"), "defender": Text("Def", "防")}


def _row(member: Member, side: str | None) -> Row:
    figures = (f"{member.hp}/{member.max_hp}", member.extra_hp, member.luck)
    if not member.hp:
        return Row(member.name, figures, [Status(Bad("Dead", "死亡"))], tone="dark")
    who = {"member": member.id}
    tiles = [
        *(Tile(label, who | {"side": it}, move="take_side", marked=it == side) for it, label in _SIDE_TILES.items()),
        *(Tile(move.title, who, move=move.id, opens=True) for move in (_HURT, _RESTORE, _PAY, _CHECK)),
    ]
    return Row(member.name, figures, tiles=tiles, tone="accent" if side else "")


def _board(state: Roster) -> Board:
    fighting = {state.defender: "defender", state.attacker: "attacker"}
    head = (Text("HP"), Text("Extra", "追加HP"), Text("Luck", "ラック"))
    return Board(head, [_row(member, fighting.get(member.id)) for member in state.members])


SCREEN = Screen(
    vitals,
    pinned=("attacker", "defender"),
    statuses=_statuses,
    board=_board,
    main=_STRIKE,
    front=(Move(swap, Text("Swap", "攻守交代"), when=lambda state: all(sides(state))),),
    tiled=(_HURT, _RESTORE, _PAY, _CHECK, Move(take_side), Move(face_off), Move(adjust)),
)
