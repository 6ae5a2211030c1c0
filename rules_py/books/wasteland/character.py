"""キャラクター: abilities, actions, and what damage does to them."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from rules_py.core import (
    COMMA,
    MINOR,
    Bad,
    Bars,
    Between,
    Cell,
    Chart,
    Diagram,
    Flag,
    Good,
    Table,
    Text,
    number,
    rule,
)

from . import icons
from .checks import check
from .layers import AddOn1
from .session import move_range
from .settings import SPENT_UNIQUE
from .terms import (
    ACTIONS,
    AGILITY,
    BODY,
    LUCK,
    LUCK_NAME,
    MIND,
    PERCEPTION,
    POINTS,
    SIXTH_ABILITY,
    SIXTH_NAME,
    Disabled,
    Incapacitated,
    Spent,
)

__all__ = ["Abilities", "ActionsLeft", "abilities", "actions_left"]

_ICONS = {
    "strike": icons.HAMMER,
    "run": icons.CHEVRONS,
    "examine": icons.LENS,
    "think": icons.BULB,
    "unique": icons.STAR,
}

Points = Annotated[int, Between(0, POINTS)]


def actions_held(unique_action: bool) -> tuple[str, ...]:
    """Return the four basic actions, and under add-on 1 the unique one."""
    return tuple(action for action in ACTIONS if unique_action or action != "unique")


def usable_actions(disabled: Sequence[str], unique_action: bool, spent: bool) -> tuple[str, ...]:
    """Return the actions that are not disabled. Ruling: a spent unique action is one, unless the table says not."""
    lost = (*disabled, "unique") if spent and SPENT_UNIQUE.value == "lost" else disabled
    return tuple(action for action in actions_held(unique_action) if action not in lost)


def action_box(action: str, disabled: Sequence[str], note: Text | str = "", name: str = "") -> Cell:
    """Picture one action, struck out if it is disabled."""
    if action in disabled:
        return Cell(name or ACTIONS[action], Text("disabled", "使用不可"), "barred", icon=_ICONS[action])
    return Cell(name or ACTIONS[action], note, icon=_ICONS[action])


class Abilities(NamedTuple):
    points_left: Annotated[int, Text("Points left", "残りの点数")]
    valid: Annotated[bool, Text("Character", "割り振り"), Flag(Good("Ready", "完成"), Bad("Not ready", "未完成"))]
    luck: Annotated[int, LUCK_NAME, MINOR]
    sixth: Annotated[int | None, SIXTH_NAME, MINOR]


@rule("Sharing out abilities", "能力値の割り振り")
def abilities(
    t: Table,
    *,
    body: Annotated[Points, BODY],
    agility: Annotated[Points, AGILITY],
    perception: Annotated[Points, PERCEPTION],
    mind: Annotated[Points, MIND],
    unique_action: AddOn1 = False,
) -> Abilities:
    """【能力値】の決定: four abilities share 20 points, at least 1 each. Luck is 5, and add-on 1's sixth ability 8."""
    scores = {BODY: body, AGILITY: agility, PERCEPTION: perception, MIND: mind}
    left = POINTS - sum(scores.values())
    t.note(f"{POINTS} − ({body} + {agility} + {perception} + {mind}) = {number(left)}")
    if left > 0:
        t.warn(f"Spend {left} more.", f"あと{left}点を割り振ってください。")
    if left < 0:
        t.warn(f"Take back {-left}.", f"{-left}点多すぎます。")
    too_low = [ability for ability, score in scores.items() if score < 1]
    for ability in too_low:
        t.warn(ability + Text(" must be at least 1.", "には最低でも1点が必要です。"))
    return Abilities(left, left == 0 and not too_low, LUCK, SIXTH_ABILITY if unique_action else None)


@abilities.chart
def _chances(*, body: int, agility: int, perception: int, mind: int, unique_action: bool) -> Iterator[Chart]:
    scores = {BODY: body, AGILITY: agility, PERCEPTION: perception, MIND: mind, LUCK_NAME: LUCK}
    if unique_action:
        scores[SIXTH_NAME] = SIXTH_ABILITY
    yield Bars(
        Text("Chance of passing a check with no modifier", "修正なしの判定に成功する確率"),
        [(name, check.odds("success", ability=score).mean) for name, score in scores.items() if score],
    )


class ActionsLeft(NamedTuple):
    usable: Annotated[int, Text("Actions left", "残りのアクション")]
    incapacitated: Incapacitated
    areas: Annotated[int, Text("Areas in one move", "移動できるエリア数"), MINOR]
    picture: Annotated[Diagram, Text("Actions", "アクション")]


@rule("Damage and actions", "ダメージとアクション")
def actions_left(
    t: Table, *, disabled: Disabled = (), unique_action: AddOn1 = False, spent: Spent = False
) -> ActionsLeft:
    """《アクション》の取得: damage disables actions, and a character with none left is incapacitated."""
    held, usable = len(actions_held(unique_action)), usable_actions(disabled, unique_action, spent)
    lost = [action for action in actions_held(unique_action) if action not in usable]
    picture = Diagram(held, tuple(action_box(action, lost) for action in actions_held(unique_action)))
    if "unique" in disabled and not unique_action:
        t.warn(
            "Without add-on 1 there is no unique action to lose, so it is not counted.",
            "追加1なしでは《固有アクション》を持たないため、数に入れません。",
        )
    if "unique" in lost and "unique" not in disabled:
        t.note("The spent unique action counts as disabled.", "使用済の《固有アクション》は、使用不可として扱います。")
    with t.tagged("count"):
        t.note(
            f"{held} actions − {len(lost)} disabled = {len(usable)}",
            f"アクション{held}つ − 使用不可{len(lost)}つ = {len(usable)}",
        )
    if not usable:
        t.warn("Every action is disabled: incapacitated.", "すべてのアクションが使用不可になり、行動不能です。")
        return ActionsLeft(0, incapacitated=True, areas=0, picture=picture)
    t.note(Text("Still usable: ", "使用可能：") + COMMA.join(ACTIONS[action] for action in usable))
    areas = move_range.on(t)(can_run="run" in usable).areas
    return ActionsLeft(len(usable), incapacitated=False, areas=areas, picture=picture)
