"""The party's play screen: a row for each member, whose tiles are their actions."""

from collections.abc import Iterator

from rules_py.core import Board, Move, Row, Screen, Status, Text, Tile, number

from ..character import actions_held, actions_left
from ..checks import check, hazard, object_check
from ..session import is_night, move_range
from ..survival import night, recovery
from ..terms import ACTIONS, DAMAGE, FOOD, WATER
from .moves import act, end_cycle, end_session, finish_turn, join_party, lose_supplies, stock, take_damage, travel
from .moves.actions import rate_for
from .state import ALL, EVERYONE, Member, Party
from .summary import party_board, standing, tone_of

__all__ = ["SCREEN"]

_DISABLED = "×"
_AMOUNTS = (1, 2, 3)


def _is_spent(member: Member, action: str) -> bool:
    return action == "unique" and member.spent


def _figure(member: Member, action: str, modifier: int, rate: int | None) -> Text | str:
    if action in member.disabled:
        return _DISABLED
    return Text("used", "済") if _is_spent(member, action) else number(rate_for(member, action, modifier, rate))


def _actions(member: Member, modifier: int, rate: int | None, unique_action: bool) -> Iterator[Tile]:
    for action in () if member.is_out(unique_action) else actions_held(unique_action):
        yield Tile(
            (action == "unique" and member.unique) or ACTIONS[action],
            {"who": member.id, "action": action},
            _figure(member, action, modifier, rate),
            barred=action in member.disabled or _is_spent(member, action),
        )


def _board(state: Party, unique_action: bool, modifier: int = 0, rate: int | None = None) -> Board:
    rows = [
        Row(
            member.name,
            statuses=[Status(fact) for fact in standing(state, member, unique_action)],
            tiles=list(_actions(member, modifier, rate, unique_action)),
            tone=tone_of(member, unique_action),
        )
        for member in state.members
    ]
    return Board((), rows)


def _who_checks(
    state: Party, unique_action: bool, action: str = "luck", modifier: int = 0, rate: int | None = None
) -> Iterator[Tile]:
    """An event may call for a disabled action, so that tile stays open: it fails, and the damage follows."""
    for member in state.members:
        barred = member.is_out(unique_action) or _is_spent(member, action)
        yield Tile(member.name, {"who": member.id}, _figure(member, action, modifier, rate), barred=barred)


def _who_is_waiting(state: Party, unique_action: bool) -> Iterator[Tile]:
    for member in state.members:
        yield Tile(member.name, {"who": member.id}, barred=not member.is_waiting(unique_action))
    yield Tile(ALL, {"who": EVERYONE})


def _who_is_hurt(state: Party, unique_action: bool, harm: int) -> Iterator[Tile]:
    for points in range(1, len(actions_held(unique_action)) + 1):
        yield Tile(Text(f"{points} damage", f"ダメージ{points}"), {"harm": points}, opens=True, marked=points == harm)
    for member in state.members:
        yield Tile(member.name, {"who": member.id}, barred=not member.usable(unique_action))


def _places_to_meet(state: Party, who: int = EVERYONE) -> Iterator[Tile]:
    member = state.by_id.get(who)
    here = member.apart if member and state.is_apart(member) else state.place
    return (Tile(place, {"to": place}) for place in state.places().values() if place != here)


def _supplies_found() -> list[Tile]:
    supplies = ((WATER, "water_found"), (FOOD, "food_found"))
    return [Tile(label, {name: amount}, f"+{amount}") for label, name in supplies for amount in _AMOUNTS]


def _supplies_lost(state: Party) -> Iterator[Tile]:
    for label, name, held in ((WATER, "water_lost", state.water), (FOOD, "food_lost", state.food)):
        yield from (Tile(label, {name: amount}, number(-amount), barred=amount > held) for amount in _AMOUNTS)


def _endings(state: Party, survival: bool) -> list[Tile]:
    if not survival:
        return [Tile(end_session.title, {"enough": False})]
    return [
        Tile(Text("Enough supplies", "水と食料は十分"), {"enough": True}, barred=not state.has_supplies),
        Tile(Text("Not enough", "足りない"), {"enough": False}),
    ]


def _anyone_able(state: Party, unique_action: bool) -> bool:
    return not all(member.is_out(unique_action) for member in state.members)


def _anyone(state: Party) -> bool:
    return bool(state.members)


def _surviving(survival: bool) -> bool:
    return survival


_JOIN = Move(join_party, Text("Add a character", "キャラクター追加"), fold=("sixth", "unique"))

SCREEN = Screen(
    vitals=party_board,
    pinned=("cycle", "time", "water", "food"),
    shown=("place", "tonight"),
    board=_board,
    main=Move(act, fold=("ends_turn", "rate", "harm", "skip_roll"), when=_anyone_able, matches=(check, object_check)),
    front=(
        _JOIN._replace(name="first_member", when=lambda state: not state.members),
        Move(take_damage, DAMAGE, given={"harm": 1}, tiles=_who_is_hurt, when=_anyone, matches=(actions_left,)),
        Move(finish_turn, Text("Mark acted", "行動済"), tiles=_who_is_waiting, when=_anyone),
        Move(end_cycle, Text("End cycle", "終了処理"), given={"ration": False}, when=_anyone, matches=(night,)),
        Move(
            travel,
            Text("Move", "移動"),
            start={"who": EVERYONE},
            tiles=_places_to_meet,
            when=_anyone,
            matches=(move_range,),
        ),
        Move(
            act,
            Text("Event", "イベント"),
            name="event",
            given={"ends_turn": False},
            start={"action": "run", "harm": 1},
            kept=("action", "harm"),
            fold=("rate", "skip_roll"),
            tiles=_who_checks,
            when=_anyone,
            matches=(hazard,),
        ),
        Move(stock, Text("Supplies +", "物資＋"), tiles=_supplies_found(), when=_surviving),
        Move(lose_supplies, Text("Supplies −", "物資−"), tiles=_supplies_lost, when=_surviving),
    ),
    more=(
        Move(
            act,
            Text("Luck", "幸運判定"),
            name="luck",
            given={"action": "luck", "rate": None},
            start={"ends_turn": False},
            fold=("ends_turn", "harm", "skip_roll"),
            tiles=_who_checks,
            when=_anyone,
        ),
        Move(
            end_cycle,
            Text("End cycle, rationing", "節約して終了処理"),
            name="ration",
            given={"ration": True},
            when=lambda state, survival: survival and state.members and is_night(state.cycle),
        ),
        _JOIN,
        Move(end_session, Text("End session", "セッション終了"), tiles=_endings, matches=(recovery,)),
    ),
)
