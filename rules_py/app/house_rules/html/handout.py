"""A table's rules on one sheet of paper."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rules_py.app.house_rules.boxes import Sections
from rules_py.app.house_rules.calculators import compiled
from rules_py.app.house_rules.changes import BOOKS_RULES, reworded, section_title
from rules_py.app.house_rules.html.tables import rows_html
from rules_py.app.house_rules.items import CALCULATORS, ROWS, SETTINGS, is_in
from rules_py.app.house_rules.rules import MOST_TABLES, NOTES, TABLES, TITLES, HouseRules
from rules_py.app.house_rules.tables import RandomTable
from rules_py.app.kit.html.markup import Frame, Html, join, tag
from rules_py.core.library import Book
from rules_py.core.lookup import Grid
from rules_py.core.text import COMMA, Text

UNNAMED = Text("Your table's rules", "卓のルール")


class _Fit(NamedTuple):
    """A size of type, as the style sheet has it: the Latin letters in a column's line, and the lines on the sheet."""

    name: str
    letters: int
    lines: int


# What fits on both A4 and Letter, less a margin for words that wrap early.
_FITS = (_Fit("large", 47, 90), _Fit("small", 41, 175), _Fit("fine", 37, 285))


class _Block(NamedTuple):
    """Markup, with the words of each of its paragraphs."""

    html: Html
    words: tuple[str, ...]

    def lines(self, fit: _Fit) -> float:
        return _lines(self.words, fit.letters)


@lru_cache(maxsize=1024)
def _lines(words: tuple[str, ...], letters: int) -> float:
    # A Japanese letter takes three bytes, and the room of two Latin ones.
    widths = ((len(it) + len(it.encode())) / 2 for text in words for it in text.split("\n"))
    return 0.6 + sum(ceil(max(width, 1) / letters) + 0.15 for width in widths)


def handout_html(frame: Frame, book: Book, sections: Sections, rules: HouseRules) -> Html:
    """Set the rules in the largest type that fits. Random tables for which there is no room are only named."""
    blocks, tables = list(_blocks(frame, book, sections, rules)), list(rules.tables)
    drawn = {it: _table(it) for it in tables}
    blocks += [_heading(frame, TITLES[TABLES])] * bool(tables)
    whole = [*blocks, *drawn.values()]
    fit = next((it for it in _FITS if sum(block.lines(it) for block in whole) <= it.lines), None)
    if fit is None:
        fit = _FITS[-1]
        room = fit.lines - sum(it.lines(fit) for it in (*blocks, _named(frame, [it.title for it in tables])))
        left_out = []
        for table, block in drawn.items():
            if block.lines(fit) <= room:
                room -= block.lines(fit)
                blocks.append(block)
            else:
                left_out.append(table.title)
        whole = blocks + [_named(frame, left_out)] * bool(left_out)
    nothing = tag("p", frame.say("Nothing differs from the book.", "本のルールからの変更はありません。"))
    title = rules.settings.name or frame.say(UNNAMED if rules.is_own else BOOKS_RULES)
    columns = tag("div", [it.html for it in whole] or nothing)
    return tag("div.rc-handout", tag("p.rc-handout-name", title), columns, data_fit=fit.name)


def _heading(frame: Frame, title: Text) -> _Block:
    return _Block(tag("p.rc-handout-part", frame.say(title)), ("", ""))


def _entry(frame: Frame, title: Text, words: Text) -> _Block:
    said = frame.say(title), frame.say(words)
    return _Block(tag("p.rc-own-words", tag("b", said[0]), said[1]), said)


@lru_cache(maxsize=MOST_TABLES)
def _table(table: RandomTable) -> _Block:
    title = f"{table.title} ({table.die})"
    words = title, *(f"{row.span:3}  {row.text}" for row in table.rows)
    return _Block(join(tag("p", tag("b", title)), rows_html(table)), words)


def _named(frame: Frame, titles: list[str]) -> _Block:
    return _entry(
        frame,
        Text("Too long for this sheet: see the site", "紙面に入らない表（サイトで見られます）"),
        COMMA.join(titles),
    )


def _blocks(frame: Frame, book: Book, sections: Sections, rules: HouseRules) -> Iterator[_Block]:
    if values := rules.settings.values:
        yield _heading(frame, TITLES[SETTINGS])
    for setting, value in values.items():
        books = setting.field.show(setting.default)
        yield _entry(
            frame, setting.label, setting.field.show(value) + Text(f" (default: {books.en})", f"（標準：{books.ja}）")
        )
    if rows := [reworded(book, it) for it in rules.rows if is_in(book, it)]:
        yield _heading(frame, TITLES[ROWS])
    for title, wording in rows:
        yield _entry(frame, title + Text(": ", "：") + wording.name, wording.text)
    if rules.notes:
        yield _heading(frame, TITLES[NOTES])
    for note in rules.notes:
        yield _entry(frame, section_title(sections, note.section), Text(note.text))
    if rules.calculators:
        yield _heading(frame, TITLES[CALCULATORS])
        yield from _declared(frame, book, rules.calculators)


def _declared(frame: Frame, book: Book, text: str) -> Iterator[_Block]:
    for it in compiled(book, text).shown:
        grid = it.table and it.table.contents()
        rows = [grid.head, *grid.rows.values()] if isinstance(grid, Grid) else []
        if lines := [
            *it.lines,
            *(Text(" | ").join(Text() + cell for cell in row if not isinstance(cell, int)) for row in rows),
        ]:
            yield _entry(frame, Text(it.name), Text("\n").join(lines))
