"""セッション: cycles, days and nights, moving, and when a scenario ends."""

from typing import Annotated, NamedTuple

from rules_py.core import (
    Between,
    Cell,
    Diagram,
    Flag,
    Good,
    Hint,
    OneOf,
    Table,
    Text,
    lookup,
    rule,
)

from . import icons
from .layers import Survival
from .terms import LAST_CYCLE, Cycle

__all__ = ["MoveRange", "ScenarioEnd", "TimeOfDay", "cycle_steps", "move_range", "scenario_end", "time_of_day"]

DAYS_PICTURED = 3

DAYTIME = Text("Daytime", "昼")
NIGHT = Text("Night", "夜")


def day_of(cycle: int) -> int:
    """Return the day that a cycle falls on: there are two to a day."""
    return (cycle + 1) // 2


def is_night(cycle: int) -> bool:
    """Tell whether a cycle is a night: the even ones are."""
    return cycle % 2 == 0


def calendar(now: int, survival: bool) -> Diagram:
    """Picture the days around cycle `now`, one to a column, with that cycle lit."""
    first = day_of(now) - (day_of(now) - 1) % DAYS_PICTURED
    days = range(first, first + DAYS_PICTURED)

    def box(cycle: int) -> Cell:
        label = Text(f"Cycle {cycle}", f"サイクル{cycle}")
        if not is_night(cycle):
            return Cell(label, DAYTIME, "soft", icon=icons.SUN, lit=cycle == now)
        note = Text("Night check", "夜・水と食事") if survival else NIGHT
        return Cell(label, note, "dark", icon=icons.MOON, lit=cycle == now)

    heads = (Cell(Text(f"Day {day}", f"{day}日目"), tone="head") for day in days)
    return Diagram(DAYS_PICTURED, (*heads, *(box(2 * day - 1) for day in days), *(box(2 * day) for day in days)))


class TimeOfDay(NamedTuple):
    day: Annotated[int, Text("Day", "日数")]
    night: Annotated[bool, Text("Time", "時間帯"), Flag(NIGHT, DAYTIME)]
    night_check: Annotated[
        bool, Text("Night check", "水と食事のチェック"), Flag(Text("Due", "あり"), Text("None", "なし"))
    ]
    picture: Annotated[Diagram, Text("Days and nights", "昼と夜")]


@rule("Day and night", "昼と夜")
def time_of_day(t: Table, *, cycle: Cycle, survival: Survival = True) -> TimeOfDay:
    """サイクル and 終了処理: a day is two cycles, and under the survival layer a check ends each even one."""
    day, night = day_of(cycle), is_night(cycle)
    with t.tagged("day"):
        t.note(f"{cycle} ÷ 2, rounded up: day {day}", f"{cycle} ÷ 2（切り上げ）で{day}日目")
    if night:
        t.note(f"{cycle} is even, so it is night.", f"{cycle}は偶数なので夜です。")
    else:
        t.note(f"{cycle} is odd, so it is daytime.", f"{cycle}は奇数なので昼です。")
    return TimeOfDay(day, night, night and survival, calendar(cycle, survival))


@lookup("The four steps of a cycle", "1サイクルの流れ")
def cycle_steps() -> Diagram:
    """探索フェイズ: the order of play, which repeats until the scenario's end condition is met."""
    steps = (
        (Text("1. Move", "1. 移動"), Text("Take a path; resolve events", "道を進み、イベントを解決"), icons.SIGNPOST),
        (Text("2. Describe", "2. エリアの描写"), Text("Place, people, objects", "場所・NPC・オブジェクト"), icons.EYE),
        (Text("3. Free actions", "3. 自由行動"), Text("Until all have acted", "全員が行動済になるまで"), icons.LENS),
        (Text("4. Wrap up", "4. 終了処理"), Text("All may act again", "全員が未行動に戻る"), icons.HOURGLASS),
    )
    return Diagram(2, tuple(Cell(label, note, "soft", icon=icon) for label, note, icon in steps))


class MoveRange(NamedTuple):
    areas: Annotated[int, Text("Areas, at most", "最大エリア数")]


@rule("How far you can move", "移動できる距離")
def move_range(
    t: Table,
    *,
    can_run: Annotated[bool, Text("Run is usable", "《走る》が使用可能")],
) -> MoveRange:
    """移動: to an adjacent area, or up to two areas while Run is usable."""
    if can_run:
        t.note("Run is usable: up to 2 areas.", "《走る》が使用可能なので、2エリアまで移動できます。")
        return MoveRange(2)
    t.note("Run is disabled: 1 area.", "《走る》が使用不可なので、移動は1エリアです。")
    return MoveRange(1)


SCENARIOS = {
    "survival": Text("Survival", "サバイバル"),
    "exploration": Text("Exploration", "探索"),
    "combat": Text("Combat", "戦闘"),
}


class ScenarioEnd(NamedTuple):
    over: Annotated[
        bool,
        Text("Next", "次は"),
        Flag(Good("Ending phase", "終了フェイズへ"), Text("Keep exploring", "探索フェイズを続行")),
    ]
    cycles_left: Annotated[int | None, Text("Cycles to go", "残りサイクル")]


@rule("Is the scenario over?", "シナリオの終了条件")
def scenario_end(
    t: Table,
    *,
    scenario: Annotated[str, Text("Scenario type", "シナリオ傾向"), OneOf(SCENARIOS)],
    finished: Annotated[int, Text("Cycles finished", "経過したサイクル"), Between(0, LAST_CYCLE)] = 0,
    length: Annotated[
        Cycle, Text("Cycles to survive", "生き延びるサイクル"), Hint("Survival only.", "サバイバルのみ。")
    ] = 1,
    achieved: Annotated[bool, Text("Target found or enemy defeated", "目標を入手した／敵を撃破した")] = False,
) -> ScenarioEnd:
    """シナリオの流れ: each of the three types of scenario has its own end condition."""
    if scenario == "survival":
        t.note(
            f"{finished} of {length} cycles have passed.", f"{length}サイクルのうち{finished}サイクルが経過しました。"
        )
        return ScenarioEnd(finished >= length, max(0, length - finished))
    if scenario == "exploration":
        t.note(
            "It ends when the target is found, in whatever cycle.", "サイクル数に関係なく、目標を見つけたら終了です。"
        )
    else:
        t.note(
            "It ends when the enemy is defeated, in whatever cycle.", "サイクル数に関係なく、敵を撃破したら終了です。"
        )
    return ScenarioEnd(achieved, None)
