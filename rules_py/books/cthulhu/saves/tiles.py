"""The tiles of the play screen. Each figure is the target that a tap will roll against."""

from collections.abc import Iterator

from rules_py.core import COLON, Text, Tile

from ..abilities import STANDARD_ROLLS
from ..caps import is_over_cap
from ..defence import FULL_DODGE
from ..settings import SKILL_CAP
from ..weapons import FIGHTING
from ..wounds import KIT_BONUS, SKILLS, TREATMENTS, skills_of
from .condition import MARKS, Condition
from .keeper.exchange import TAKE_IT
from .means import guards, means_of, method_of, parrying_skills, trained
from .moves.skills import Effort
from .state import Investigator
from .summary import symptom_name
from .targets import COVERS, Aim

_LOSSES = (
    "0/1", "0/1d2", "0/1d3", "0/1d4", "0/1d6", "1/1d2", "1/1d3", "1/1d4", "1/1d4+1", "1/1d6", "1/1d8", "1/1d10",
    "1d3/1d6", "1d3/1d10", "1d6/1d20", "1d10/1d100",
)  # fmt: skip
LOSSES = tuple(Tile(loss, {"loss": loss}) for loss in _LOSSES)
AMOUNTS = tuple(Tile(str(amount), {"amount": amount}) for amount in range(1, 13))
# A sheet need not list these for them to be rolled all evening.
_ALWAYS_SHOWN = ("spot_hidden", "listen", "library_use", *STANDARD_ROLLS, "mythos")


def figure_of(aim: Aim) -> int | str:
    """Return what a tile shows of a target."""
    return "—" if aim.barred else aim.target


def ruled_out(tile: Tile, why: Text | None) -> Tile:
    """Bar a tile if there is a reason `why`, and show that in place of its figure."""
    return tile._replace(figure=why, barred=True) if why else tile


def way_on(fight: Condition) -> Iterator[Tile]:
    """Offer what gives someone their actions back."""
    if fight.rising:
        yield Tile(Text("Get up", "起き上がる"), move="get_up")
    elif fight.is_fighting:
        yield Tile(Text("Next round", "次のラウンド"), move="next_round")


def _own_moves(state: Investigator) -> dict[str, tuple[str, dict[str, object]]]:
    """Return the move of each skill that has one, with the inputs that choose that skill in it."""
    moves: dict[str, tuple[str, dict[str, object]]] = {it: ("roll_defence", {"using": it}) for it in ("dodge", *COVERS)}
    moves |= {key: ("give_aid", {"method": key}) for key in SKILLS}
    for key, it in means_of(state).items():
        if it.skill and (it.damage or it.skill in FIGHTING):
            moves.setdefault(it.skill, ("roll_attack", {"weapon": key}))
    return moves


def skill_tiles(state: Investigator, now: int, effort: Effort) -> list[Tile]:
    """Trained skills and the commonest rolls. The rest are folded away. A skill with a move of its own opens that."""
    marks, shown, moves, tiles = state.marks(), {*trained(state), *_ALWAYS_SHOWN}, _own_moves(state), []
    for key, aim in effort.aims(state, now).items():
        tile = Tile(
            aim.name, {"skill": key}, figure_of(aim), marked=key in marks, barred=aim.barred, minor=key not in shown
        )
        if key in moves:
            move, inputs = moves[key]
            barred = aim.barred and not aim.hindrance
            tile = tile._replace(inputs=inputs | effort.typed, move=move, opens=True, barred=barred)
        tiles.append(tile)
    return sorted(tiles, key=lambda tile: (tile.minor, tile.opens))


def plain_roll(state: Investigator, now: int, skill: str, effort: Effort) -> Tile:
    """Offer a skill without its move's rules, for use outside a fight."""
    aim = effort.aims(state, now, only=skill)[skill]
    label = Text("Plain roll", "判定のみ") + COLON + aim.name
    return Tile(label, {"skill": skill} | effort.typed, figure_of(aim), "roll_skill", barred=aim.barred)


def defence_tiles(
    state: Investigator, now: int, effort: Effort, attempt: int = 1, anyway: bool = False
) -> Iterator[Tile]:
    """Dodging, parrying with each skill that one can fight with, and covering, as far as the round has left them."""
    every, fight, at_hand = effort.aims(state, now, anyway=True), state.fight, parrying_skills(state)

    def tile(using: str, aim: Aim, action: str) -> Tile:
        inputs = {"using": using, "full_dodge": action == "full_dodge"}
        tile = Tile(aim.name, inputs, figure_of(aim), barred=aim.barred, minor=not at_hand.get(using, True))
        return ruled_out(tile, None if anyway else state.bars(action, now))

    for key, aim in guards(every, at_hand, fight, attempt).items():
        yield tile(key, aim, method_of(key))
        if key == "dodge" and not fight.full_dodge:
            yield tile(key, aim._replace(name=MARKS["full_dodge"], target=aim.target + FULL_DODGE), "full_dodge")
    for key in COVERS:
        yield tile(key, effort.aims(state, now, only=key, anyway=anyway)[key], "cover")
    yield Tile(TAKE_IT, {"using": "none", "full_dodge": False})
    yield plain_roll(state, now, "dodge", effort)
    yield from way_on(fight)


def treatment_tiles(state: Investigator, now: int, effort: Effort, kit: str = "none") -> Iterator[Tile]:
    """First Aid, Medicine, and the two together."""
    every, bonus = effort.aims(state, now, anyway=True), KIT_BONUS * (kit == "bonus_skill")
    for method, label in TREATMENTS.items():
        used = [every[key]._replace(target=every[key].target + bonus) for key in skills_of(method)]
        figure = " / ".join(str(figure_of(aim)) for aim in used)
        yield Tile(label, {"method": method}, figure, barred=any(aim.barred for aim in used))


def revival_tiles(state: Investigator, now: int, effort: Effort, kit: str = "none") -> list[Tile]:
    """Revival takes one skill, never both."""
    return [it for it in treatment_tiles(state, now, effort, kit) if it.inputs["method"] in SKILLS]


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
