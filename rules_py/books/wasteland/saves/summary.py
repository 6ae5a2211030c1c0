"""The party board at a glance."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from rules_py.core import COMMA, MINOR, Bad, Cell, Diagram, Good, Table, Text, rule

from ..character import action_box, actions_held
from ..layers import TableAddOn1, TableSurvival
from ..session import DAYTIME, NIGHT, day_of, is_night
from ..terms import COLLAPSE, FOOD, WATER
from .faults import misspent_points
from .state import Member, Party

__all__ = ["Board", "party_board"]


def when(cycle: int) -> Text:
    """Name a cycle by its day and time."""
    day, time = day_of(cycle), NIGHT if is_night(cycle) else DAYTIME
    return Text(f"Day {day}, {time.en.lower()}", f"{day}日目の{time.ja}")


def standing(state: Party, member: Member, unique_action: bool, *, even_at_0: bool = False) -> list[Text]:
    """Say whether a member may still act, any weakness, and where they are if apart."""
    if member.is_out(unique_action):
        facts: list[Text] = [Bad("Incapacitated", "行動不能")]
    else:
        facts = [Text("Has acted", "行動済") if member.acted else Text("Yet to act", "未行動")]
    if member.weakness or even_at_0:
        facts.append(Text("Weakness ", "衰弱 ") + f"{member.weakness}/{COLLAPSE}")
    if state.is_apart(member):
        facts.append(Text(f"Apart: {member.apart}", f"別行動：{member.apart}"))
    return facts


def tone_of(member: Member, unique_action: bool) -> Literal["accent", "soft", "dark"]:
    """Set those whom the cycle waits for apart from those who have acted, and from the incapacitated."""
    return "dark" if member.is_out(unique_action) else "soft" if member.acted else "accent"


def _boxes(state: Party, member: Member, unique_action: bool, survival: bool) -> Iterator[Cell]:
    held = actions_held(unique_action)
    facts = Text(" · ").join(standing(state, member, unique_action, even_at_0=survival))
    yield Cell(member.name, facts, tone_of(member, unique_action), len(held))
    for action in held:
        score = str(member.ability_for(action))
        if action == "unique":
            note = Text("spent", "使用済") if member.spent else f"{member.sixth} {score}".strip()
            yield action_box(action, member.disabled, note, member.unique)
        else:
            yield action_box(action, member.disabled, score)


class Board(NamedTuple):
    cycle: Annotated[int, Text("Cycle", "サイクル")]
    time: Annotated[Text, Text("Time", "時間帯")]
    water: Annotated[int | None, WATER]
    food: Annotated[int | None, FOOD]
    place: Annotated[str | None, Text("Place", "現在地"), MINOR]
    waiting: Annotated[Text | None, Text("Yet to act", "未行動"), MINOR]
    tonight: Annotated[Text | None, Text("Tonight", "今夜の分"), MINOR]
    picture: Annotated[Diagram | None, Text("Characters", "キャラクター")]


@rule("Party board", "パーティボード")
def party_board(t: Table, *, state: Party, unique_action: TableAddOn1 = False, survival: TableSurvival = True) -> Board:
    """Where and when the party is, whom the cycle waits for, and what each character can still do."""
    water, food = (state.water, state.food) if survival else (None, None)
    board = Board(state.cycle, when(state.cycle), water, food, state.place or None, None, None, None)
    if not state.members:
        t.warn(
            "Nobody is in the party yet. Add a character.",
            "まだ誰もいません。キャラクターを追加してください。",
        )
        return board
    for _, fault in misspent_points(state):
        t.warn(fault)
    if all(member.is_out(unique_action) for member in state.members):
        t.warn("Everyone is incapacitated.", "全員が行動不能です。")
    waiting = [member.name for member in state.members if member.is_waiting(unique_action)]
    cells = tuple(cell for member in state.members for cell in _boxes(state, member, unique_action, survival))
    return board._replace(
        waiting=COMMA.join(waiting) if waiting else Good("Nobody: end the cycle", "なし（終了処理へ）"),
        tonight=_tonight(state) if survival else None,
        picture=Diagram(len(actions_held(unique_action)), cells),
    )


def _tonight(state: Party) -> Text:
    dry, hungry = len(state.members) - state.water, len(state.members) - state.food
    short = [Text(f"{dry} water short", f"水が{dry}不足")] if dry > 0 else []
    short += [Text(f"{hungry} food short", f"食料が{hungry}不足")] if hungry > 0 else []
    words = COMMA.join(short)
    return Bad(words.en, words.ja) if short else Good("Enough for all", "全員分あります")
