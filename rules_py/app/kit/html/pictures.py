"""Cards, diagrams and lookup tables."""

from collections.abc import Sequence

from rules_py.app.kit.figures import names_of
from rules_py.app.kit.html.markup import Frame, Html, icon, tag
from rules_py.core.lookup import Cell, Diagram, Grid, Lookup
from rules_py.core.settings import watching
from rules_py.core.text import Card, Text, as_text, number


def card(frame: Frame, face: Card) -> Html:
    """Draw a card. One with its own art also bears its name."""
    return tag(
        "span.rc-card" + (".rc-red" if face.red else "") + (".rc-picture" if face.art else ""),
        tag("span.rc-corner", face.corner),
        tag("span.rc-pip", icon(face.art) if face.art else face.symbol),
        bool(face.art) and tag("span.rc-card-name", frame.say(face)),
        role="img",
        aria_label=frame.say(face),
    )


def menu_label(frame: Frame, label: Text) -> str:
    """Name an option in a menu, where a card cannot be drawn."""
    return frame.say(label.in_full if isinstance(label, Card) else label)


def diagram(frame: Frame, picture: Diagram) -> Html:
    """Draw boxes on a grid."""
    boxes = (_box(frame, cell) for cell in picture.cells)
    return tag("div.rc-diagram", boxes, style=f"--columns:{int(picture.columns)}")


def _box(frame: Frame, cell: Cell) -> Html:
    note = frame.say(cell.note)
    return tag(
        "div.rc-box",
        bool(cell.icon) and icon(cell.icon),
        tag("span", frame.words(cell.label)),
        bool(note) and tag("small", note),
        data_tone=cell.tone,
        aria_current="true" if cell.lit else None,
        style=f"grid-area:span {int(cell.down)}/span {int(cell.across)}" if cell.down * cell.across > 1 else None,
    )


def lookup_table(frame: Frame, table: Lookup, lit: Sequence[tuple[str, str, int | None]] = ()) -> Html:
    """Show a lookup table or diagram under its title, with the rows and cells in use lit."""
    with watching() as read:
        contents = table.contents()
    title, attributes = frame.say(table.title), {"data_table": table.id, "data_follows": names_of(read)}
    attributes["data_reworded"] = table.shows.name if table.shows else None
    if isinstance(contents, Diagram):
        return tag("figure.rc-figure", tag("figcaption", title), diagram(frame, contents), **attributes)
    marks = {(row, column) for table_id, row, column in lit if table_id == table.id}
    head = tag("tr", (tag("th", _cell(frame, cell), scope="col") for cell in contents.head))
    rows = (_row(frame, str(key), cells, marks) for key, cells in contents.rows.items())
    grid = tag("table.rc-lookup" + _density(frame, contents), tag("thead", head), tag("tbody", rows))
    scroller = tag("div.rc-scroll", grid, tabindex=0, role="group", aria_label=title)
    return tag("figure.rc-figure", tag("figcaption", title), scroller, **attributes)


def _density(frame: Frame, grid: Grid) -> str:
    cells = [cell for row in grid.rows.values() for cell in row]
    wordy = any(len(frame.say(cell)) > 16 for cell in cells if not isinstance(cell, int))
    return ".rc-wordy" if wordy else ".rc-dense" if len(grid.head) > 8 else ""


def _cell(frame: Frame, cell: Text | str | int) -> Html:
    return frame.words(number(cell) if isinstance(cell, int) else as_text(cell))


def _row(frame: Frame, key: str, cells: Sequence[Text | str | int], marks: set[tuple[str, int | None]]) -> Html:
    return tag(
        "tr",
        (
            tag(
                "td" if place else "th",
                _cell(frame, cell),
                scope=None if place else "row",
                data_lit=(key, place) in marks,
            )
            for place, cell in enumerate(cells)
        ),
        data_row=key,
        aria_current="true" if any(row == key for row, _ in marks) else None,
    )
