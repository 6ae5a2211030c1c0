"""The table's own random tables, wherever they are rolled."""

from collections.abc import Sequence
from typing import Any

from rules_py.app.house_rules.rolling import Rolled
from rules_py.app.house_rules.rules import TABLES
from rules_py.app.house_rules.tables import RandomTable, pool_of
from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.app.storage.store import Store
from rules_py.core.text import Link, Text


def rolled_html(frame: Frame, table: RandomTable, rolled: Rolled | None) -> Child:
    """Show the last roll, if it was on this table."""
    if not rolled or rolled.table != table.id:
        return None
    sides = (pool := pool_of(table.die)) and pool.sides
    dice = tag("span.rc-dice", (tag("span.rc-die", face, data_sides=sides) for face in rolled.faces))
    total = len(rolled.faces) > 1 and tag("b", f"→ {rolled.total}")
    words = tag("output.rc-own-words", table.text_at(rolled.total), name="row", data_value=rolled.total)
    return tag("div.rc-drawn", dice, total, words, id=f"{frame.id}-drawn-{rolled.id}")


def rows_html(table: RandomTable, rolled: Rolled | None = None) -> Html:
    """Show every row, with the one that was rolled lit."""
    total = rolled.total if rolled and rolled.table == table.id else 0
    rows = (
        tag(
            "tr",
            tag("th", row.span, scope="row"),
            tag("td.rc-own-words", row.text),
            aria_current="true" if row.low <= total <= row.high else None,
        )
        for row in table.rows
    )
    return tag("table.rc-lookup.rc-own-rows", tag("tbody", rows), aria_label=table.title)


def tables_panel(frame: Frame, store: Store, drawn: Sequence[Any] | None) -> Html:
    """Offer each table on a play screen, under the last roll."""
    tables, problem = store.open(TABLES)
    rolled = Rolled(*drawn) if drawn else None
    buttons = (
        frame.button(
            "draw",
            Text(it.title),
            it.id,
            data_changes=True,
            aria_pressed="true" if rolled and rolled.table == it.id else None,
        )
        for it in tables
    )
    return join(
        frame.alert(problem),
        (rolled_html(frame, it, rolled) for it in tables),
        tag("div.rc-moves", buttons),
        tag("p.rc-house-way", frame.words(Link("See their rows", "表の内容を見る", to="table/#random-tables"))),
    )
