"""The keeper's table of everyone in the scene, in the order in which they act."""

from collections.abc import Sequence

from rules_py.core import Bad, Board, Row, Status, Text, Tile, number

from ...abilities import max_hp
from ..summary import statuses
from ..targets import Aim
from .fight_moves import DODGED, PRONE, armour_of
from .skills import aims_of, skill_names
from .state import Foe, Person, Scene

_UNTIL_THEIR_TURN = Text("Prone till turn", "手番まで転倒")


def _hp(left: int, most: int) -> Text:
    return (Bad if left <= 0 else Text)(f"{number(left)}/{most}")


def _target(aim: Aim | None) -> Text | int:
    return Text("—") if aim is None else Bad("×") if aim.barred else aim.target


def _in_the_round(person: Person, state: Scene) -> list[Status]:
    prone = [PRONE if person.fell_in == state.round else _UNTIL_THEIR_TURN] if person.fell_in else []
    return [Status(it) for it in (*prone, *[DODGED] * person.dodged)]


def _tiles(person: Person) -> list[Tile]:
    who, prone = {"who": person.key}, bool(person.fell_in)
    if isinstance(person, Foe) and person.hp_left <= 0:
        return [
            Tile(Text("Heal", "回復"), who, move="restore_hp", opens=True),
            Tile(Text("Remove", "外す"), who, move="remove_foe"),
        ]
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
            armour = [Status(armour_of(it))] if it.armour else []
            hp = _hp(it.hp_left, it.hp)
            rows.append(
                Row(name, (it.dex, "", hp, "", ""), [*armour, *held], tiles, "dark" if it.hp_left <= 0 else "soft")
            )
        else:
            character = it.character
            aim = aims_of(character, now, modifier, needs, sleepless).get(skill)
            hp = _hp(character.hp, max_hp(character.abilities))
            figures = (it.dex, character.san, hp, character.tickets, _target(aim))
            rows.append(Row(name, figures, [*statuses(character, now), *held], tiles, save=it.save))
    return Board(("DEX", "SAN", "HP", Text("Tickets", "CT"), skill_names(state)[skill]), rows)
