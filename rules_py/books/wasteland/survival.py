"""The survival layer: the night check, how long supplies last, and recovery in the ending phase."""

from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Bad, Between, Flag, Formula, Good, Grid, Hint, InputError, Table, Text, lookup, rule

from .character import actions_held, usable_actions
from .layers import AddOn1
from .settings import DRINKING
from .terms import (
    ACTIONS,
    COLLAPSE,
    DAMAGE,
    LARGEST_PARTY,
    WEAKNESS,
    Damage,
    Food,
    Incapacitated,
    Spent,
    Water,
    Weakness,
)

__all__ = ["Night", "Recovery", "Supplies", "going_without", "night", "recovery", "supplies"]

Enough = Annotated[bool, Text("Enough water and food", "十分な水と食料がある")]


def damage_limit(damage: int, unique_action: bool) -> int:
    """Return the number of actions, which is the most damage there can be. Raises `InputError` if `damage` is more."""
    actions = len(actions_held(unique_action))
    if damage > actions:
        raise InputError(
            "damage",
            f"Enter a whole number from 0 to {actions}: without add-on 1 there are only {actions} actions.",
            f"0〜{actions}の整数を入力してください。追加1なしでは、アクションは{actions}つです。",
        )
    return actions


class Night(NamedTuple):
    weakness: Annotated[int, WEAKNESS]
    damage: Annotated[int, DAMAGE]
    incapacitated: Incapacitated


def after_drinking(weakness: int) -> int:
    """Return weakness after a day with water. Ruling: it is no lower, unless the table says so."""
    return weakness - 1 if weakness and DRINKING.value == "lowers" else weakness


def go_through_night(t: Table, weakness: int, damage: int, actions: int, *, drank: bool, ate: bool) -> Night:
    """Make the night check for one character, who holds this many `actions`."""
    # Ruling: both tracks stop at incapacitated.
    weaker = after_drinking(weakness) if drank else min(weakness + 1, COLLAPSE)
    hurt = damage if ate else min(damage + 1, actions)
    with t.tagged("weakness"):
        if weaker < weakness:
            t.note(f"Drank: weakness {weakness} → {weaker}", f"水を飲んだ：衰弱レベル {weakness} → {weaker}")
        elif drank:
            t.note(f"Drank: weakness stays at {weakness}.", f"水を飲んだので、衰弱レベルは{weakness}のままです。")
        else:
            t.note(f"No water: weakness {weakness} → {weaker}", f"水なし：衰弱レベル {weakness} → {weaker}")
    with t.tagged("damage"):
        if ate:
            t.note(f"Ate: damage stays at {damage}.", f"食事をしたので、ダメージは{damage}のままです。")
        else:
            t.note(f"No food: damage {damage} → {hurt}", f"食事なし：ダメージ {damage} → {hurt}")
    return Night(weaker, hurt, weaker == COLLAPSE or hurt == actions)


@rule("The night check", "夜のチェック")
def night(
    t: Table,
    *,
    weakness: Weakness = 0,
    damage: Damage = 0,
    drank: Annotated[bool, Text("Drank today", "今日、水を飲んだ")],
    ate: Annotated[bool, Text("Ate today", "今日、食事をした")],
    unique_action: AddOn1 = False,
    spent: Spent = False,
) -> Night:
    """終了処理: a day without water adds a level of weakness, and a day without food 1 damage."""
    damage_limit(damage, unique_action)
    # Damage beyond the basic actions fell on the unique one, so being spent takes nothing more.
    actions = max(damage, len(usable_actions((), unique_action, spent)))
    after = go_through_night(t, weakness, damage, actions, drank=drank, ate=ate)
    with t.tagged("incapacitated"):
        if after.weakness == COLLAPSE:
            t.warn(f"Weakness is at {COLLAPSE}: incapacitated.", f"衰弱レベルが{COLLAPSE}なので、行動不能です。")
        if after.damage == actions:
            t.warn(
                f"All {actions} actions are disabled: incapacitated.",
                f"{actions}つのアクションがすべて使用不可なので、行動不能です。",
            )
    return after


@lookup("Night after night with nothing", "飲まず食わずで過ごすと")
def going_without() -> Grid:
    """What each missed day does to a character who began unharmed."""

    def after(days: int, *, drank: bool, ate: bool, unique_action: bool = False) -> Text | str:
        now = Night(0, 0, incapacitated=False)
        for _ in range(days):
            if now.incapacitated:
                return "—"
            now = night(weakness=now.weakness, damage=now.damage, drank=drank, ate=ate, unique_action=unique_action)
        amount = str(now.damage if drank else now.weakness)
        return Bad(f"{amount}, out", f"{amount}（行動不能）") if now.incapacitated else amount

    head = (
        Text("After cycle", "サイクル"),
        Text("No water: weakness", "水なし：衰弱"),
        Text("No food: damage", "食事なし：ダメージ"),
        Text("No food, add-on 1", "食事なし（追加1）"),
    )
    rows = {
        days: (
            2 * days,
            after(days, drank=False, ate=True),
            after(days, drank=True, ate=False),
            after(days, drank=True, ate=False, unique_action=True),
        )
        for days in range(1, len(ACTIONS) + 1)
    }
    return Grid(head, rows)


_DAYS = Formula("【stock】 ÷ 【party】", rounding="down")
_CYCLES, _LAST_CYCLE = Formula("【days】 × 2"), Formula("(【days】 + 【more】) × 2")


class Supplies(NamedTuple):
    cycles: Annotated[int, Text("Cycles fully supplied", "全員に行き渡るサイクル数")]
    out_after: Annotated[int, Text("First collapse after cycle", "最初の行動不能（サイクル）")]
    by_thirst: Annotated[int, Text("By thirst alone", "渇きだけなら"), MINOR]
    by_hunger: Annotated[int, Text("By hunger alone", "飢えだけなら"), MINOR]


@rule("How long supplies last", "水と食料がもつ期間")
def supplies(
    t: Table,
    *,
    characters: Annotated[
        int,
        Text("Characters", "人数"),
        Between(1, LARGEST_PARTY),
        Hint("Unhurt at dawn, sharing evenly and finding no more.", "無傷で朝に出発し、均等に分け、補給なしとします。"),
    ],
    water: Water,
    food: Food,
    unique_action: AddOn1 = False,
) -> Supplies:
    """The night check repeated, for an unharmed party that sets out at dawn and shares evenly.

    Ruling: each character needs one water and one food a day.
    """
    watered = t.work(_DAYS, Text("Days of water for everyone", "全員が水を飲める日数"), stock=water, party=characters)
    fed = t.work(_DAYS, Text("Days of food for everyone", "全員が食事をとれる日数"), stock=food, party=characters)
    lasts = t.work(_CYCLES, Text("The shorter, in cycles", "短いほうをサイクルに直すと"), days=min(watered, fed))
    actions = len(actions_held(unique_action))
    with t.tagged("collapse"):
        why = Text(f"Thirst takes {COLLAPSE} more days, to cycle", f"水が尽きて{COLLAPSE}日で行動不能になるサイクル")
        by_thirst = t.work(_LAST_CYCLE, why, days=watered, more=COLLAPSE)
        why = Text(f"Hunger takes {actions} more days, to cycle", f"食料が尽きて{actions}日で行動不能になるサイクル")
        by_hunger = t.work(_LAST_CYCLE, why, days=fed, more=actions)
    return Supplies(lasts, min(by_thirst, by_hunger), by_thirst, by_hunger)


Recovered = Annotated[
    bool, Text("Recovery", "回復"), Flag(Good("Full recovery", "全回復"), Bad("Up to the GM", "GMの判断"))
]


class Recovery(NamedTuple):
    recovered: Recovered
    weakness: Annotated[int | None, WEAKNESS]
    damage: Annotated[int | None, DAMAGE]


def warn_unfinished(t: Table) -> None:
    """Say that the source stops short of an ending without supplies."""
    t.warn(
        "The source leaves an ending without enough water and food unfinished. The GM decides.",
        "水と食料が足りない場合の処理は、原典では未完成です。GMが決めてください。",
    )


@rule("Recovery in the ending phase", "終了フェイズの回復")
def recovery(
    t: Table, *, weakness: Weakness, damage: Damage, enough: Enough, unique_action: AddOn1 = False
) -> Recovery:
    """終了フェイズ: with enough water and food, weakness and damage return to 0. Otherwise they are left unanswered."""
    damage_limit(damage, unique_action)
    if not enough:
        warn_unfinished(t)
        return Recovery(recovered=False, weakness=None, damage=None)
    t.note(f"Weakness {weakness} → 0, damage {damage} → 0", f"衰弱レベル {weakness} → 0、ダメージ {damage} → 0")
    return Recovery(recovered=True, weakness=0, damage=0)
