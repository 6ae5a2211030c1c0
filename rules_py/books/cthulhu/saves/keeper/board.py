"""The keeper's table of everyone in the scene, in the order in which they act, and tiles that choose one of them."""

from collections.abc import Sequence

from rules_py.core import Bad, Board, Row, Status, Text, Tile, number

from ...settings import MOST_TICKETS
from ..summary import statuses
from ..targets import Aim, aims
from .fight_moves import DODGED, PRONE, armour_of
from .state import Foe, Person, Scene

_DOWN = Status(Bad("Needs revival", "要蘇生"))
_UNTIL_THEIR_TURN = Text("Prone till turn", "ターンまで転倒")


def _hp(person: Person) -> Text:
    return (Bad if person.hp_left <= 0 else Text)(f"{number(person.hp_left)}/{person.hp}")


def _target(aim: Aim | None) -> Text | int:
    return Text("—") if aim is None else Bad("×") if aim.barred else aim.target


def _in_the_round(person: Person, state: Scene) -> list[Status]:
    prone = [PRONE if person.fell_in == state.round else _UNTIL_THEIR_TURN] if person.fell_in else []
    return [Status(it) for it in (*prone, *[DODGED] * person.dodged)]


def _tiles(person: Person) -> list[Tile]:
    who, prone = {"who": person.key}, bool(person.fell_in)
    if isinstance(person, Foe) and person.hp_left <= 0:
        return [Tile(Text("Remove", "外す"), who, move="remove_foe")]
    return [
        Tile(Text("Damage", "ダメージ"), who, move="deal_damage", opens=True),
        Tile(
            DODGED,
            who | {"dodged": not person.dodged},
            move="mark_dodged",
            marked=person.dodged,
            barred=prone and not person.dodged,
        ),
        Tile(
            Text("Get up", "起きる") if prone else PRONE,
            who | {"prone": not prone},
            move="mark_prone",
            marked=prone,
        ),
    ]


def board(
    state: Scene,
    now: int,
    skill: str = "spot_hidden",
    modifier: int = 0,
    needs: Sequence[str] = (),
    sleepless: bool = False,
) -> Board:
    """List everyone, with what the investigators would roll the chosen `skill` against."""
    names, rows = state.names(), []
    for it in state.in_order(now):
        name, held, tiles = names[it.key], _in_the_round(it, state), _tiles(it)
        if isinstance(it, Foe):
            held = [Status(armour_of(it)), *held] if it.armour else held
            rows.append(Row(name, (it.dex, "", _hp(it), "", ""), held, tiles, "soft" if it.hp_left > 0 else "dark"))
        else:
            aim = aims(it.character, now, modifier, needs, sleepless, only=skill).get(skill)
            figures = (it.dex, it.character.san, _hp(it), it.character.tickets, _target(aim))
            held = [*[_DOWN] * (it.hp_left <= 0), *statuses(it.character, now), *held]
            rows.append(Row(name, figures, held, tiles, "dark" if it.hp_left <= 0 else "", it.save))
    # The menu above names the skill. A long name here would leave a phone no room for the investigators'.
    return Board(("DEX", "SAN", "HP", Text("Tickets", "CT"), Text("Skill", "技能")), rows)


def patient_tiles(state: Scene, now: int) -> list[Tile]:
    """Offer everyone to be healed."""
    names = state.names()
    return [Tile(names[it.key], {"who": it.key}, _hp(it), barred=it.hp_left >= it.hp) for it in state.in_order(now)]


def foe_tiles(state: Scene) -> list[Tile]:
    """Offer each foe."""
    names = state.names()
    return [Tile(names[it.key], {"who": it.key}, _hp(it)) for it in state.foes]


def ticket_tiles(state: Scene, spent: bool) -> list[Tile]:
    """Offer each investigator, with the tickets that they hold."""
    names, most = state.names(), MOST_TICKETS.value
    return [
        Tile(names[it.key], {"who": it.key}, held, barred=not held if spent else held >= most)
        for it, held in ((it, it.character.tickets) for it in state.members)
    ]
