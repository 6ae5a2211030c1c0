"""The keeper's table of everyone in the scene, in the order in which they act, and tiles that choose one of them."""

from collections.abc import Sequence
from typing import Literal

from rules_py.core import Bad, Board, Row, Status, Text, Tile

from ...settings import MOST_TICKETS
from ..condition import DOWN
from ..moves.skills import Effort
from ..summary import symptom_name
from ..targets import Aim
from .fight_moves import armour_of
from .state import Foe, Member, Person, Scene
from .tiles import hp_of
from .turns import ACTIONS

_MYTHOS = Status(Text("Mythos creature", "神話生物"))


def _target(aim: Aim | None) -> Text | int:
    return Text("—") if aim is None else Bad("×") if aim.barred else aim.target


def _tiles(person: Person, state: Scene, now: int) -> list[Tile]:
    who = {"who": person.key}
    if isinstance(person, Foe) and person.hp_left <= 0:
        return [Tile(Text("Remove", "外す"), who, move="remove_foe")]
    # What the round rules out still opens, because the panel is where the keeper allows it.
    first = Tile(Text("Attack", "攻撃"), who, move="strike", opens=True)
    if state.condition(person).rising and not state.helpless(person, now):
        first = Tile(ACTIONS["get_up"], who | {"action": "get_up"}, move="declare", marked=True)
    treat = [Tile(Text("Treat", "手当て"), who, move="give_aid", opens=True)] if isinstance(person, Member) else []
    return [
        first,
        *treat,
        Tile(Text("Damage", "ダメージ"), who, move="deal_damage", opens=True),
        Tile(Text("Status", "宣言・状態"), who, move="declare", opens=True),
    ]


def _whose_turn(state: Scene, order: Sequence[Person], now: int) -> str:
    """Return the first who has yet to act or get up. Those who delay come when nobody else is left."""

    def is_due(it: Person) -> bool:
        return (state.condition(it).rising and not state.helpless(it, now)) or not state.bars(it, "turn", now)

    due = sorted(filter(is_due, order), key=lambda it: state.condition(it).delayed) if state.is_fighting else []
    return due[0].key if due else ""


def board(state: Scene, now: int, effort: Effort, skill: str = "spot_hidden") -> Board:
    """List everyone, with what the investigators would roll the chosen `skill` against."""
    names, order, rows = state.names(), state.in_order(now), []
    due = _whose_turn(state, order, now)
    for it in order:
        name, held, tiles = names[it.key], state.condition(it).statuses(), _tiles(it, state, now)
        tone: Literal["", "accent", "soft", "dark"] = "dark" if it.hp_left <= 0 else "accent" if it.key == due else ""
        held = [*[Status(armour_of(it))] * bool(it.armour), *held]
        if isinstance(it, Foe):
            held = [*[_MYTHOS] * it.mythos, *held]
            rows.append(Row(name, (it.dex, "", hp_of(it), "", ""), held, tiles, tone or "soft"))
        else:
            aim = effort.aims(it.character, now, only=skill).get(skill)
            figures = (it.dex, it.character.san, hp_of(it), it.character.tickets, _target(aim))
            symptoms = [Status(symptom_name(one), one.until, one.effect) for one in it.character.current(now).values()]
            held = [*[Status(DOWN)] * (it.hp_left <= 0), *held, *symptoms]
            rows.append(Row(name, figures, held, tiles, tone, it.save))
    # The menu above names the skill. A long name here would leave a phone no room for the investigators'.
    return Board(("DEX", "SAN", "HP", Text("Tickets", "CT"), Text("Skill", "技能")), rows)


def patient_tiles(state: Scene, now: int) -> list[Tile]:
    """Offer everyone to be healed."""
    names = state.names()
    return [Tile(names[it.key], {"who": it.key}, hp_of(it), barred=it.hp_left >= it.hp) for it in state.in_order(now)]


def foe_tiles(state: Scene) -> list[Tile]:
    """Offer each foe."""
    names = state.names()
    return [Tile(names[it.key], {"who": it.key}, hp_of(it)) for it in state.foes]


def ticket_tiles(state: Scene, spent: bool) -> list[Tile]:
    """Offer each investigator, with the tickets that they hold."""
    names, most = state.names(), MOST_TICKETS.value
    return [
        Tile(names[it.key], {"who": it.key}, held, barred=not held if spent else held >= most)
        for it, held in ((it, it.character.tickets) for it in state.members)
    ]
