"""Tiles, and the board of people whose rows hold them."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.app.kit.html.values import countdown
from rules_py.core import Board, Row, Status, Tile, squeeze
from rules_py.core.fields import plain
from rules_py.core.saves import compact
from rules_py.core.text import Text, as_text, number

_FOUND_BY_EYE = 12
_SIMPLE = frozenset({str, int, bool})


def tiles_html(frame: Frame, tiles: Iterable[Tile], move: str) -> Html:
    """Draw tiles, which play `move` unless they name another."""
    tiles = list(tiles)
    figured = ".rc-figured" * any(tile.figure != "" for tile in tiles)
    return tag("div.rc-tiles" + figured, [_tile(frame, tile, move) for tile in tiles])


def _tile(frame: Frame, tile: Tile, move: str) -> Html:
    label, inputs = frame.words(tile.label), tile.inputs
    is_simple = _SIMPLE.issuperset(map(type, inputs.values()))
    argument = _simple_argument(**inputs) if is_simple else compact(plain(inputs))
    figure = None if tile.figure == "" else _figure(frame, tile.figure)
    return _button(label, figure, tile.move or move, argument, tile.opens, tile.marked, tile.barred)


@lru_cache(maxsize=1024, typed=True)
def _simple_argument(**inputs: object) -> str:
    return compact(inputs)


# A tap changes few of a screen's tiles.
@lru_cache(maxsize=1024)
def _button(
    label: Html, figure: Html | None, move: str, argument: str, opens: bool, marked: bool, barred: bool
) -> Html:
    return tag(
        "button.rc-tile",
        tag("span", label),
        figure is not None and join(" ", tag("b", figure)),
        type="button",
        data_action="move" if opens else "play",
        data_move=move,
        data_argument=argument,
        data_changes=not opens,
        data_marked=marked,
        disabled=barred,
    )


def _figure(frame: Frame, figure: Text | str | int) -> Html:
    return frame.words(number(figure) if isinstance(figure, int) else figure)


def needs_finding(tiles: Sequence[Tile]) -> bool:
    """Tell whether there are enough tiles to be worth a search box."""
    return len(tiles) > _FOUND_BY_EYE and any(tile.minor for tile in tiles)


def found_tiles(frame: Frame, tiles: Sequence[Tile], move: str, find: str = "", *, every: bool = False) -> Html:
    """Draw the tiles whose names hold `find` in either language. Without it, minor ones wait behind a button."""
    if wanted := squeeze(find):
        names = ((tile, as_text(tile.label)) for tile in tiles)
        found = [tile for tile, name in names if wanted in squeeze(name.en) or wanted in squeeze(name.ja)]
        nothing = tag("p.rc-hint", frame.say("Nothing here has that name.", "その名前のものはありません。"))
        return tiles_html(frame, found, move) if found else nothing
    usual, minor = [it for it in tiles if not it.minor], [it for it in tiles if it.minor]
    words = Text("Fewer", "閉じる") if every else Text(f"{len(minor)} others", f"ほか{len(minor)}件")
    return join(
        (tiles_html(frame, run, move) for _, run in groupby(usual, lambda tile: tile.opens)),
        bool(minor) and frame.button("all", words, look="quiet", aria_expanded=str(every).lower()),
        every and bool(minor) and tiles_html(frame, minor, move),
    )


def statuses_html(frame: Frame, statuses: Iterable[Status]) -> Child:
    """Draw what holds for now, each with its timer."""
    items = [
        tag(
            "li",
            frame.words(it.text),
            it.until is not None and join(" ", countdown(frame, it.until)),
            it.effect is not None and tag("small", frame.words(it.effect)),
        )
        for it in statuses
    ]
    return bool(items) and tag("ul.rc-statuses", items)


def board_html(frame: Frame, board: Board, move: str, unticked: Collection[str]) -> Html:
    """Draw a board. Its tiles play `move` unless they name another."""
    labels = [frame.say(label) for label in board.head]
    head = tag("div.rc-board-head", tag("span"), (tag("span", it) for it in labels), aria_hidden="true")
    rows = [_row(frame, row, labels, move, unticked) for row in board.rows]
    return tag(
        "div.rc-board" + ".rc-unfigured" * (not labels),
        bool(labels and rows) and head,
        rows,
        style=f"--figures:{len(labels)}",
    )


@lru_cache(maxsize=512)
def _count(label: str, figure: Html) -> Html:
    return tag("span.rc-count", figure, data_label=label)


def _row(frame: Frame, row: Row, labels: Sequence[str], move: str, unticked: Collection[str]) -> Html:
    name = tag("b", frame.words(row.name))
    if row.save:
        name = tag(
            "label",
            tag("input", type="checkbox", name="ticked", value=row.save, checked=row.save not in unticked),
            name,
        )
    statuses = statuses_html(frame, row.statuses)
    figures = [_count(label, _figure(frame, figure)) for label, figure in zip(labels, row.figures, strict=False)]
    return tag(
        "div.rc-person",
        tag("div.rc-name", name, not labels and statuses),
        figures,
        tag("div.rc-doings", bool(labels) and statuses, bool(row.tiles) and tiles_html(frame, row.tiles, move)),
        role="group",
        aria_label=frame.say(row.name),
        data_tone=row.tone or None,
    )
