"""Using supernatural powers (11-4, 11-7, 11-8)."""

from collections.abc import Container, Sequence
from typing import Annotated, NamedTuple

from rules_py.core import Between, Grid, SomeOf, Table, Text, lookup, number, rule

from .casting import GM_DECIDES
from .settings import COMBINED_LIMIT, RATING_MOVES
from .spells import Enhanced, TargetRating, enhance
from .terms import JOKER, RANK_CARDS, RANKS, TOP_RATING, FieldRank, FieldSuit, PowerRating, ToolRating

__all__ = ["Combined", "Reach", "combined_rating", "combined_table", "enhancing_power", "reach"]


class Reach(NamedTuple):
    """The numbers that the field card can count as. Under a joker there are none to give."""

    numbers: Annotated[
        Sequence[str] | None, Text("The field card can count as", "場札として扱える数値"), SomeOf(RANK_CARDS)
    ]
    gm_call: Annotated[Text | None, Text("Joker on the field", "場札がジョーカー")]
    past_the_end: Annotated[Text | None, Text("Past A or K", "AやKを越える分")]


@rule("Moving the field card", "場札を動かせる範囲")
def reach(
    t: Table,
    *,
    rating: Annotated[int, Text("Rating", "性能値"), Between(0, 100)],
    field_suit: FieldSuit,
    field_rank: FieldRank,
) -> Reach:
    """A rating lets the field card's number count as up to that much higher or lower (11-4)."""
    if field_suit == JOKER:
        t.warn(
            "A joker has no number to move. Ask the GM what it counts as.",
            "ジョーカーには動かす数値がありません。どう扱うかはGMに確認してください。",
        )
        return Reach(None, GM_DECIDES, None)
    field = RANKS.index(field_rank) + 1
    low, high = field - rating, field + rating
    if not field_rank.isdigit():
        t.note(f"{field_rank} counts as {field}.", f"{field_rank}は{field}として数えます。")
    down, up = f"{field} − {rating} = {number(low)}", f"{field} + {rating} = {high}"
    # Ruling: it may be moved part of the way, unless the table says otherwise.
    if t.setting(RATING_MOVES) == "up_to":
        reached: Container[int] = range(low, high + 1)
        t.note(f"From {down} up to {up}.", f"{down} から {up} まで。")
    else:
        reached = (low, field, high)
        t.note(f"Either {down}, or {up}, or {field} as it is.", f"{down}、{up}、またはそのままの{field}。")
    past = low < 1 or high > len(RANKS)
    if past:
        t.warn(
            "Cards run from A (1) to K (13). Whether a number can go past either end is the GM's call.",
            "カードはA（1）からK（13）までです。その先へ動かせるかどうかはGMが判断します。",
        )
    numbers = tuple(rank for value, rank in enumerate(RANKS, 1) if value in reached)
    return Reach(numbers, None, GM_DECIDES if past else None)


class Combined(NamedTuple):
    """The one rating that a check uses."""

    rating: Annotated[int, Text("Rating for the check", "判定に使う性能値")]


@rule("A power with a tool", "超常能力と道具の併用")
def combined_rating(t: Table, *, power: PowerRating, tool: ToolRating = 0) -> Combined:
    """With a tool of rating 1 or more, use the higher of the two ratings plus 1; otherwise the power's own (11-8)."""
    t.light(combined_table, power, tool + 1)
    if tool == 0:
        t.note(
            f"With no tool, or one of rating 0, use the power's own {power}.",
            f"道具がないか性能値0なので、超常能力の{power}をそのまま使います。",
        )
        return Combined(power)
    higher = max(power, tool)
    t.note(
        f"The higher of power {power} and tool {tool} is {higher}, and {higher} + 1 = {higher + 1}.",
        f"超常能力{power}と道具{tool}のうち高いほうは{higher}。{higher} + 1 = {higher + 1}。",
    )
    # Ruling: the cap of 4 is on the power itself, unless the table puts it on this too.
    if higher >= TOP_RATING and t.setting(COMBINED_LIMIT) == "four":
        t.note(
            f"The + 1 cannot pass 4, so it stays at {higher}.",
            f"＋1で4を超えることはできないので、{higher}のままです。",
        )
        return Combined(higher)
    return Combined(higher + 1)


@lookup("Power and tool together", "併用したときの性能値")
def combined_table() -> Grid:
    """The combined rating for each power, with tools up to rating 4."""
    tools = range(5)
    return Grid(
        [Text("Power ＼ tool", "超常能力＼道具"), *tools],
        {
            power: [power, *(combined_rating(power=power, tool=tool).rating for tool in tools)]
            for power in range(1, TOP_RATING + 1)
        },
    )


@rule("Enhancing power", "強化能力")
def enhancing_power(t: Table, *, power: PowerRating, rating: TargetRating) -> Enhanced:
    """An enhancing power adds its own rating to its target's (11-7, 3)."""
    return enhance(t, rating, power)
