"""The tiles of the play screen. Each figure is the target that a tap will roll against."""

from collections.abc import Iterator, Sequence

from rules_py.core import COLON, Text, Tile

from ..abilities import STANDARD_ROLLS
from ..caps import is_over_cap
from ..defence import FULL_DODGE, METHODS, parry_target
from ..settings import SKILL_CAP
from ..wounds import KIT_BONUS, SKILLS, TREATMENTS, skills_of
from .moves.combat import FULL_DODGE_NAME, GUNS, UNARMED, means_of, method_of
from .state import Investigator
from .summary import symptom_name
from .targets import COVERS, Aim, aims

_LOSSES = (
    "0/1", "0/1d2", "0/1d3", "0/1d4", "0/1d6", "1/1d2", "1/1d3", "1/1d4", "1/1d4+1", "1/1d6", "1/1d8", "1/1d10",
    "1d3/1d6", "1d3/1d10", "1d6/1d20", "1d10/1d100",
)  # fmt: skip
LOSSES = tuple(Tile(loss, {"loss": loss}) for loss in _LOSSES)
AMOUNTS = tuple(Tile(str(amount), {"amount": amount}) for amount in range(1, 13))
# A sheet need not list these for them to be rolled all evening.
_ALWAYS_SHOWN = ("spot_hidden", "listen", "library_use", *STANDARD_ROLLS, "mythos")


def _figure(aim: Aim) -> int | str:
    return "—" if aim.barred else aim.target


def _trained(state: Investigator) -> set[str]:
    return {it.id for it in state.skills if it.value != state.base(it.skill)}


def skill_tiles(
    state: Investigator, now: int, modifier: int = 0, needs: Sequence[str] = (), sleepless: bool = False
) -> list[Tile]:
    """Trained skills and the commonest rolls. The rest are folded away."""
    marks, shown = state.marks(), {*_trained(state), *_ALWAYS_SHOWN}
    tiles = [
        Tile(aim.name, {"skill": key}, _figure(aim), marked=key in marks, barred=aim.barred, minor=key not in shown)
        for key, aim in aims(state, now, modifier, needs, sleepless).items()
    ]
    return sorted(tiles, key=lambda tile: tile.minor)


def defence_tiles(
    state: Investigator,
    now: int,
    modifier: int = 0,
    attempt: int = 1,
    needs: Sequence[str] = (),
    sleepless: bool = False,
) -> Iterator[Tile]:
    """Dodging, parrying with each skill that one can fight with, and covering."""
    every = aims(state, now, modifier, needs, sleepless)
    dodge = every["dodge"]
    for label, bonus in ((METHODS["dodge"], 0), (FULL_DODGE_NAME, FULL_DODGE)):
        figure = _figure(dodge._replace(target=dodge.target + bonus))
        yield Tile(label, {"using": "dodge", "full_dodge": bool(bonus)}, figure, barred=dodge.barred)
    means = means_of(state).values()
    at_hand = {"fist", *_trained(state), *(it.skill for it in means if it.damage)} - {*GUNS, "throw"}
    for key in dict.fromkeys(it.skill for it in means if it.skill and method_of(it.skill) == "parry"):
        aim = every[key]._replace(target=parry_target(every[key].target, attempt))
        label, inputs = METHODS["parry"] + COLON + aim.name, {"using": key, "full_dodge": False}
        yield Tile(label, inputs, _figure(aim), barred=aim.barred, minor=key not in at_hand)
    for key, name in COVERS.items():
        yield Tile(name, {"skill": key, "modifier": modifier}, every[key].target, move="roll_skill")


def attack_tiles(
    state: Investigator,
    now: int,
    modifier: int = 0,
    using: str | None = None,
    needs: Sequence[str] = (),
    sleepless: bool = False,
) -> Iterator[Tile]:
    """The weapons with their damage, then bare hands and the trained skills that no weapon stands for."""
    every, means = aims(state, now, modifier, needs, sleepless), means_of(state)
    shown = {*UNARMED, *_trained(state)} - {it.skill for it in means.values() if it.damage}
    for key, it in means.items():
        aim = every.get(using or it.skill or "")
        label = it.name + f" {it.damage}" if it.damage else it.name
        minor = not it.damage and key not in shown
        yield Tile(label, {"weapon": key}, _figure(aim) if aim else "?", barred=bool(aim and aim.barred), minor=minor)


def treatment_tiles(
    state: Investigator,
    now: int,
    kit: str = "none",
    modifier: int = 0,
    needs: Sequence[str] = (),
    sleepless: bool = False,
) -> Iterator[Tile]:
    """First Aid, Medicine, and the two together."""
    every, bonus = aims(state, now, modifier, needs, sleepless), KIT_BONUS * (kit == "bonus_skill")
    for method, label in TREATMENTS.items():
        used = [every[key]._replace(target=every[key].target + bonus) for key in skills_of(method)]
        figure = " / ".join(str(_figure(aim)) for aim in used)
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
