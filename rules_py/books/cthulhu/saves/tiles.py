"""The tiles of the play screen. Each figure is the target that a tap will roll against."""

from collections.abc import Collection, Iterator, Sequence

from rules_py.core import COLON, Text, Tile

from ..abilities import STANDARD_ROLLS
from ..caps import is_over_cap
from ..defence import FULL_DODGE, METHODS, parry_target
from ..settings import SKILL_CAP
from ..weapons import FIGHTING, UNARMED
from ..wounds import KIT_BONUS, SKILLS, TREATMENTS, skills_of
from .condition import MARKS
from .moves.combat import means_of, parrying_skills, trained
from .state import Investigator
from .summary import symptom_name
from .targets import COVERS, Aim, aims

_LOSSES = (
    "0/1", "0/1d2", "0/1d3", "0/1d4", "0/1d6", "1/1d2", "1/1d3", "1/1d4", "1/1d4+1", "1/1d6", "1/1d8", "1/1d10",
    "1d3/1d6", "1d3/1d10", "1d6/1d20", "1d10/1d100",
)  # fmt: skip
LOSSES = tuple(Tile(loss, {"loss": loss}) for loss in _LOSSES)
AMOUNTS = tuple(Tile(str(amount), {"amount": amount}) for amount in range(1, 13))
_NEXT_ROUND = Tile(Text("Next round", "次のラウンド"), move="end_round")
# A sheet need not list these for them to be rolled all evening.
_ALWAYS_SHOWN = ("spot_hidden", "listen", "library_use", *STANDARD_ROLLS, "mythos")


def figure_of(aim: Aim) -> int | str:
    """Return what a tile shows of a target."""
    return "—" if aim.barred else aim.target


def _own_moves(state: Investigator) -> dict[str, tuple[str, dict[str, object]]]:
    """Return the move of each skill that has one, with the inputs that choose that skill in it."""
    moves: dict[str, tuple[str, dict[str, object]]] = {"dodge": ("roll_defence", {"using": "dodge"})}
    moves |= {key: ("give_aid", {"method": key}) for key in SKILLS}
    for key, it in means_of(state).items():
        if it.skill and (it.damage or it.skill in FIGHTING):
            moves.setdefault(it.skill, ("roll_attack", {"weapon": key}))
    return moves


def _circumstances(modifier: int, needs: Sequence[str], sleepless: bool) -> dict[str, object]:
    """Return what has been typed in one panel, for a tile that leads to another move."""
    return {name: it for name, it in {"modifier": modifier, "needs": needs, "sleepless": sleepless}.items() if it}


def skill_tiles(
    state: Investigator, now: int, modifier: int = 0, needs: Sequence[str] = (), sleepless: bool = False
) -> list[Tile]:
    """Trained skills and the commonest rolls. The rest are folded away. A skill with a move of its own opens that."""
    marks, shown, moves, tiles = state.marks(), {*trained(state), *_ALWAYS_SHOWN}, _own_moves(state), []
    for key, aim in aims(state, now, modifier, needs, sleepless).items():
        tile = Tile(
            aim.name, {"skill": key}, figure_of(aim), marked=key in marks, barred=aim.barred, minor=key not in shown
        )
        if key in moves:
            move, inputs = moves[key]
            inputs = inputs | _circumstances(modifier, needs, sleepless)
            tile = tile._replace(inputs=inputs, move=move, opens=True, barred=aim.barred and not aim.hindrance)
        tiles.append(tile)
    return sorted(tiles, key=lambda tile: (tile.minor, tile.opens))


def plain_roll(state: Investigator, now: int, skill: str, modifier: int, needs: Sequence[str], sleepless: bool) -> Tile:
    """Offer a skill without its move's rules, for use outside a fight."""
    aim = aims(state, now, modifier, needs, sleepless, only=skill)[skill]
    inputs = {"skill": skill} | _circumstances(modifier, needs, sleepless)
    return Tile(
        Text("Plain roll", "判定のみ") + COLON + aim.name, inputs, figure_of(aim), "roll_skill", barred=aim.barred
    )


def defence_tiles(
    state: Investigator,
    now: int,
    modifier: int = 0,
    attempt: int = 1,
    anyway: bool = False,
    needs: Sequence[str] = (),
    sleepless: bool = False,
) -> Iterator[Tile]:
    """Dodging, parrying with each skill that one can fight with, and covering, as far as the round has left them."""
    every, fight = aims(state, now, modifier, needs, sleepless, anyway=True), state.fight

    def tile(label: Text, using: str, target: int, action: str, *, full_dodge: bool = False) -> Tile:
        aim = every[using]._replace(target=target)
        aim = aim._replace(barred=True) if state.bars(action, now) and not anyway else aim
        return Tile(label, {"using": using, "full_dodge": full_dodge}, figure_of(aim), barred=aim.barred)

    dodge = every["dodge"].target
    yield tile(METHODS["dodge"], "dodge", dodge + FULL_DODGE * fight.full_dodge, "dodge")
    if not fight.full_dodge:
        yield tile(MARKS["full_dodge"], "dodge", dodge + FULL_DODGE, "full_dodge", full_dodge=True)
    for key, is_at_hand in parrying_skills(state).items():
        target = parry_target(every[key].target, max(attempt, fight.parries + 1))
        yield tile(METHODS["parry"] + COLON + every[key].name, key, target, "parry")._replace(minor=not is_at_hand)
    for key, name in COVERS.items():
        aim = aims(state, now, modifier, only=key)[key]
        yield Tile(name, {"skill": key, "modifier": modifier}, figure_of(aim), move="roll_skill", barred=aim.barred)
    yield plain_roll(state, now, "dodge", modifier, needs, sleepless)
    if fight.is_fighting:
        yield _NEXT_ROUND


def attack_tiles(
    state: Investigator,
    now: int,
    opened: Collection[str] = (),
    weapon: str = "",
    modifier: int = 0,
    using: str | None = None,
    anyway: bool = False,
    needs: Sequence[str] = (),
    sleepless: bool = False,
) -> Iterator[Tile]:
    """The weapons with their damage, then bare hands and the trained skills that no weapon stands for.

    Opened from a skill's tile, it has that skill's weapons, its parry and its plain roll.
    """
    every, means = aims(state, now, modifier, needs, sleepless, anyway=True), means_of(state)
    shown = {*UNARMED, *trained(state)} - {it.skill for it in means.values() if it.damage}
    only = means[weapon].skill if "weapon" in opened and weapon in means else None
    is_spent = bool(state.bars("attack", now)) and not anyway
    for key, it in means.items():
        aim = every.get(using or it.skill or "")
        label = it.name + f" {it.damage}" if it.damage else it.name
        minor = (it.skill != only or (not it.damage and key != weapon)) if only else not it.damage and key not in shown
        barred = is_spent or bool(aim and aim.barred)
        yield Tile(label, {"weapon": key}, figure_of(aim) if aim else "?", barred=barred, minor=minor)
    if only:
        typed = _circumstances(modifier, needs, sleepless)
        for parry in defence_tiles(state, now, modifier, needs=needs, sleepless=sleepless):
            if parry.inputs.get("using") == only:
                yield parry._replace(inputs={**parry.inputs, **typed}, move="roll_defence", minor=False)
        yield plain_roll(state, now, only, modifier, needs, sleepless)
    if state.fight.is_fighting:
        yield _NEXT_ROUND


def treatment_tiles(
    state: Investigator,
    now: int,
    kit: str = "none",
    modifier: int = 0,
    needs: Sequence[str] = (),
    sleepless: bool = False,
) -> Iterator[Tile]:
    """First Aid, Medicine, and the two together."""
    every, bonus = aims(state, now, modifier, needs, sleepless, anyway=True), KIT_BONUS * (kit == "bonus_skill")
    for method, label in TREATMENTS.items():
        used = [every[key]._replace(target=every[key].target + bonus) for key in skills_of(method)]
        figure = " / ".join(str(figure_of(aim)) for aim in used)
        yield Tile(label, {"method": method}, figure, barred=any(aim.barred for aim in used))


def revival_tiles(
    state: Investigator,
    now: int,
    kit: str = "none",
    modifier: int = 0,
    needs: Sequence[str] = (),
    sleepless: bool = False,
) -> list[Tile]:
    """Revival takes one skill, never both."""
    return [it for it in treatment_tiles(state, now, kit, modifier, needs, sleepless) if it.inputs["method"] in SKILLS]


def symptom_tiles(state: Investigator, now: int) -> Iterator[Tile]:
    """What can happen next to each symptom."""
    for key, it in state.current(now).items():
        changes = {"end": Text("End", "治す")}
        if it.until is None:
            changes |= {"return": Text("Bring back", "ぶり返す")} if it.quiet else {"quiet": Text("Quiet", "抑える")}
        for change, verb in changes.items():
            yield Tile(verb + COLON + symptom_name(it), {"which": key, "change": change})


def cap_tiles(state: Investigator) -> Iterator[Tile]:
    """Each changes one thing that decides the caps, and stands out while that thing holds."""
    standing = state.standing
    same = {name: it for name, it in standing._asdict().items() if name != "returning"}
    yield Tile(Text("Returning", "継続探索者"), same, marked=standing.returning)
    for name, label in (
        ("dodge_occupational", Text("Occupation Dodge", "回避が職業技能")),
        ("one_on_one", Text("One-on-one", "タイマン")),
    ):
        yield Tile(label, same | {name: not same[name]}, marked=same[name])
    targets = state.targets()
    for it in state.every_skill().values():
        if it.skill != "dodge" and is_over_cap(it.skill, it.value, state.abilities.edu, state.standing):
            label = Text(f"Keep above {SKILL_CAP.value}", f"{SKILL_CAP.value}超で使う") + COLON + it.name
            yield Tile(label, same | {"kept": it.skill}, it.value, marked=targets[it.id] == it.value)
