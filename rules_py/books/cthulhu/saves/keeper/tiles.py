"""The tiles of the moves that are played in a scene, on the keeper's view and on an investigator's own screen."""

from collections.abc import Collection, Iterator

from rules_py.core import COLON, Bad, Text, Tile, number

from ...weapons import UNARMED
from ...wounds import SKILLS
from ..condition import MARKS
from ..means import trained
from ..moves.skills import Effort
from ..tiles import defence_tiles, figure_of, plain_roll, ruled_out, symptom_tiles, treatment_tiles, way_on
from .exchange import aims_of, weapons_of
from .state import Foe, Member, Person, Scene
from .turns import ACTIONS, hindrance

_NOT_SAVED = Text("Someone not saved", "保存していない相手")


def hp_of(person: Person) -> Text:
    """Put someone's HP over their maximum."""
    return (Bad if person.hp_left <= 0 else Text)(f"{number(person.hp_left)}/{person.hp}")


def strike_tiles(
    state: Scene,
    now: int,
    effort: Effort,
    opened: Collection[str] = (),
    who: str = "",
    weapon: str = "",
    using: str | None = None,
    anyway: bool = False,
) -> Iterator[Tile]:
    """The attacker's weapons: those with damage, then bare hands and the trained skills that no weapon stands for.

    With no foe standing, a weapon attacks at once. Otherwise it is chosen, and the targets follow, with the attacker's
    own side folded away.
    """
    if not (attacker := state.people().get(who)):
        return
    weapons, names, aimed = weapons_of(attacker), state.names(), state.is_fighting
    every, chosen = aims_of(attacker, now, effort), weapon or next(iter(weapons))
    shown = {*UNARMED, *trained(attacker.character)} if isinstance(attacker, Member) else set(weapons)
    shown -= {*(it.skill for it in weapons.values() if it.damage), *(UNARMED[2:] if aimed else ())}
    # Opened from a skill's tile, it has just that skill's weapons.
    only = weapons[weapon].skill if "weapon" in opened and weapon in weapons and not aimed else None
    brought = {name: it for name, it in effort.typed.items() if name in opened}
    why_not = None if anyway else state.bars(attacker, "attack", now)
    for key, it in weapons.items():
        aim, label = every.get(using or it.skill or ""), it.name + f" {it.damage}" if it.damage else it.name
        usual = (it.damage and it.skill == only) if only else (it.damage or key in shown)
        tile = Tile(label, {"weapon": key}, figure_of(aim) if aim else "?", minor=not (usual or key == chosen))
        if aimed:
            yield tile._replace(inputs=brought | {"who": who, "weapon": key}, opens=True, marked=key == chosen)
        else:
            yield ruled_out(tile._replace(barred=bool(aim and aim.barred)), why_not)
    if aimed:
        for target in (it for it in state.in_order(now) if it.key != who):
            minor = type(target) is type(attacker)
            yield Tile("→ " + names[target.key], {"who": who, "target": target.key}, hp_of(target), minor=minor)
        yield Tile("→ " + _NOT_SAVED, {"who": who, "target": None}, minor=True)


def own_strike_tiles(
    state: Scene,
    now: int,
    effort: Effort,
    who: str,
    opened: Collection[str] = (),
    weapon: str = "",
    using: str | None = None,
    anyway: bool = False,
) -> Iterator[Tile]:
    """Add what only an investigator's own screen has: the chosen skill's parry and plain roll, and the round's end."""
    yield from strike_tiles(state, now, effort, opened, who, weapon, using, anyway)
    member = state.member(who)
    if "weapon" in opened and (means := weapons_of(member).get(weapon)) and means.skill:
        for parry in defence_tiles(member.character, now, effort):
            if parry.inputs.get("using") == means.skill:
                yield parry._replace(inputs={**parry.inputs, **effort.typed}, move="roll_defence", minor=False)
        yield plain_roll(member.character, now, means.skill, effort)
    yield from way_on(member.character.fight)


def aid_tiles(
    state: Scene, now: int, effort: Effort, who: str = "", method: str = "first_aid", kit: str = "none"
) -> Iterator[Tile]:
    """The ways to treat, of which one is chosen, and then the patients. The unhurt and foes are folded away."""
    if not isinstance(healer := state.people().get(who), Member):
        return
    names = state.names()
    for it in treatment_tiles(healer.character, now, effort, kit):
        yield it._replace(inputs={"who": who, **it.inputs}, opens=True, marked=it.inputs["method"] == method)
    for person in sorted(state.people().values(), key=lambda it: it.hp_left > 0):
        is_down, name = person.hp_left <= 0, names[person.key]
        yield Tile(
            Text("Revive", "蘇生") + COLON + name if is_down else "→ " + name,
            {"who": who, "method": method, "patient": person.key},
            hp_of(person),
            barred=is_down and method not in SKILLS,
            minor=isinstance(person, Foe) or (person.hp_left >= person.hp and not state.helpless(person, now)),
        )
    yield Tile(_NOT_SAVED, {"who": who, "method": method, "patient": None})


def own_aid_tiles(
    state: Scene, now: int, effort: Effort, who: str, method: str = "first_aid", kit: str = "none"
) -> Iterator[Tile]:
    """Add what only an investigator's own screen has: the plain roll, and a revival from typed figures."""
    yield from aid_tiles(state, now, effort, who, method, kit)
    if method in SKILLS:
        yield plain_roll(state.member(who).character, now, method, effort)
    yield Tile(Text("Revive someone not saved", "保存していない相手を蘇生"), move="revive_patient", opens=True)


def turn_tiles(state: Scene, now: int, who: str = "") -> Iterator[Tile]:
    """What someone can declare, and each mark that they have, to clear it. The rest are folded away."""
    if not (person := state.people().get(who)):
        return
    fight, names = state.condition(person), state.names()
    fallen = [it for it in state.people().values() if it.key != who and state.condition(it).prone]
    for action, label in ACTIONS.items():
        inputs, barred = {"who": who, "action": action, "other": None}, bool(hindrance(state, who, action, now))
        if action == "help_up":
            for it in fallen:
                minor = type(it) is not type(person)
                yield Tile(label + COLON + names[it.key], inputs | {"other": it.key}, barred=barred, minor=minor)
        elif action != "get_up" or fight.prone:
            yield Tile(label, inputs, barred=barred)
    for mark, label in MARKS.items():
        if holds := bool(getattr(fight, mark)):
            yield Tile(
                Text("Clear", "解除") + COLON + label,
                {"who": who, "mark": mark, "on": False},
                move="overrule",
                marked=True,
            )
        if not holds or mark == "parries":
            yield Tile(
                Text("Mark", "付ける") + COLON + label,
                {"who": who, "mark": mark, "on": True},
                move="overrule",
                minor=True,
            )


def row_turn_tiles(state: Scene, now: int, who: str = "") -> Iterator[Tile]:
    """Add an investigator's symptoms, for which their own screen has a button, or the way to edit a foe."""
    yield from turn_tiles(state, now, who)
    if isinstance(person := state.people().get(who), Member):
        for it in symptom_tiles(person.character, now):
            yield it._replace(inputs={"who": who, **it.inputs}, move="change_members_symptom")
    elif person:
        yield Tile(Text("Edit this foe", "この敵を編集"), {"who": who}, move="edit_foe", opens=True)
