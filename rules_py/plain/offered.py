"""The numbers that any book's character offers to a table's formulas, by the labels that a reader sees."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, cast

from rules_py.core import HIDDEN, AnyRule, Between, Flag, InputError, Number, OneOf, Rows, Text, Words, narrow
from rules_py.core.fields import Field, Prominence, Record, call_with, read_all
from rules_py.core.library import Book
from rules_py.core.lookup import Diagram
from rules_py.core.play import Play
from rules_py.core.screen import Screen
from rules_py.core.tape import ScriptedTape
from rules_py.core.text import as_text
from rules_py.plain.words import LARGEST, bare, is_name

Fields = Mapping[str, Field]


class Offered(NamedTuple):
    """A number, which has no `value` if this character lacks it. One that a player has named `is_own`."""

    label: Text
    value: int | None
    low: int = -LARGEST
    high: int = LARGEST
    is_own: bool = False


def offered_by(book: Book, state: Any, now: int, switches: Mapping[str, object]) -> Iterator[Offered]:
    """Yield a character's numbers. Of two with one label, the first is the one that counts in play."""
    for it in _every(book, state, {**switches, "state": state, "now": now}):
        label = Text(_as_name(it.label.en), _as_name(it.label.ja))
        if is_name(label.en) and is_name(label.ja):
            yield it._replace(label=label)


def _every(book: Book, state: Any, known: Mapping[str, object]) -> Iterator[Offered]:
    assert book.tracker
    fields, screen = book.tracker.state.fields, book.screens.get("play") or Screen()
    sheet = {it.label.en: value for it, value in _cells(fields, state) if isinstance(it.kind, Number | Rows)}
    if screen.vitals:
        yield from _worked_out(screen.vitals, known, sheet, screen.pinned)
    # A label that the sheet has twice, such as a score and a change to it, says nothing until a rule has summed it.
    counts = Counter(it.label.en for it in _numbers(fields, state))
    yield from (it for it in _numbers(fields, state) if counts[it.label.en] == 1)
    for field, rows in _cells(fields, state):
        if isinstance(field.kind, Rows) and field.kind.has_ids:
            yield from _of_member(field.kind, rows or (), fields, state)
    yield from _tiles(screen, known)
    for rule in book.rules.values():
        if rule is not screen.vitals and _only_reads(rule, known, book):
            yield from _worked_out(rule, known, sheet)
    vitals = screen.vitals.values.values() if screen.vitals else ()
    summed = {it.label.en for it in vitals if isinstance(it.kind, Rows)}
    for field, rows in _cells(fields, state):
        if isinstance(field.kind, Rows) and field.label.en not in summed:
            yield from _of_rows(field.kind, rows or ())


def _as_name(words: str) -> str:
    return " ".join(re.sub(r"[()（）]", " ", bare(words)).split())


def _cells(fields: Fields, record: Any) -> Iterator[tuple[Field, Any]]:
    """Yield each field that a reader sees, with its value, and those of the records within."""
    for name, field in fields.items():
        if field.prominence is not HIDDEN and getattr(field.kind, "record", None) is not Diagram:
            value = getattr(record, name, None)
            yield from _cells(field.kind.fields, value) if isinstance(field.kind, Record) else [(field, value)]


def _number(field: Field, value: object, label: Text | None = None) -> Offered:
    ends = (field.kind.low, field.kind.high) if isinstance(field.kind, Between) else (-LARGEST, LARGEST)
    return Offered(label or field.label, value if isinstance(value, int) else None, *ends)


def _numbers(fields: Fields, record: Any) -> Iterator[Offered]:
    return (_number(field, value) for field, value in _cells(fields, record) if isinstance(field.kind, Number))


def _only_reads(rule: AnyRule, known: Mapping[str, object], book: Book) -> bool:
    """Tell whether a rule needs nothing but a character, and leaves them as they are."""
    takes_state = book.tracker_of(rule.inputs.get("state")) is book.tracker
    return takes_state and rule.inputs.keys() <= known.keys() and "state" not in rule.values


def _worked_out(
    rule: AnyRule, known: Mapping[str, object], sheet: Mapping[str, Any], pinned: Sequence[str] = ()
) -> Iterator[Offered]:
    """Yield a rule's values. Words that stand for a number, such as "8 / 12" or "15 (+1)", give their first figure."""
    values = None
    with suppress(InputError):
        values = rule.function(
            Play(ScriptedTape(())), **{it: known.get(it, rule.inputs[it].default) for it in rule.inputs}
        )
    for field, value in _cells(rule.values, values):
        if isinstance(field.kind, Number):
            yield _number(field, value)
        elif isinstance(field.kind, Rows):
            yield from _of_rows(field.kind, value or (), sheet.get(field.label.en))
        elif isinstance(field.kind, Words) and (field.name in pinned or field.label.en in sheet):
            figure = re.match(r"-?[0-9]{1,7}(?= ?[/(]|$)", narrow(value or ""))
            if figure or not re.search(r"\w", value or ""):
                yield Offered(field.label, int(figure[0]) if figure else None)


def _tiles(screen: Screen, known: Mapping[str, object]) -> Iterator[Offered]:
    """Yield what the main move is rolled against, which includes each skill that the sheet leaves at its base."""
    if move := screen.main:
        start = call_with(move.start, known) if callable(move.start) else move.start
        inputs = move.rule.with_groups(read_all(move.rule.inputs, {**start, **move.given}, known)[0])
        tiles = call_with(move.tiles, {**known, **inputs, "opened": ()}) if callable(move.tiles) else move.tiles
        yield from (Offered(as_text(it.label), it.figure) for it in tiles if isinstance(it.figure, int))


def _of_member(kind: Rows, rows: Sequence[Any], fields: Fields, state: Any) -> Iterator[Offered]:
    """In a party, yield the numbers of the member whom it points at or has ticked, or of its only one."""
    pointed = [getattr(state, name) for name, it in fields.items() if it.is_id][:1]
    ticks = [
        it.name for it in kind.row.fields.values() if isinstance(it.kind, Flag) and it.prominence is Prominence.MAIN
    ]
    chosen = [it for it in rows if it.id in pointed or any(getattr(it, name) for name in ticks)] or rows
    yield from _numbers(kind.row.fields, chosen[0] if len(chosen) == 1 else None)


def _of_rows(kind: Rows, rows: Sequence[Any], written: object = None) -> Iterator[Offered]:
    """Yield numbers by their row's name, followed by their column's if it has several.

    A rule may add remarks to the names in the rows that were `written` on the sheet, so those are used.
    """
    first, *rest = kind.row.fields.values()
    columns = [it for it in rest if isinstance(it.kind, Number) and it.prominence is not HIDDEN]
    options = first.kind.options if isinstance(first.kind, OneOf) else {}
    is_alike = not options and isinstance(written, tuple) and len(written) == len(rows)
    keys = [it[0] for it in (cast("tuple[Any, ...]", written) if is_alike else rows)]
    for key in options or [it for it in keys if isinstance(it, str | Text)]:
        name, row = as_text(options.get(key, key)), rows[keys.index(key)] if key in keys else None
        for it in columns:
            label = name + " " + Text(bare(it.label.en), bare(it.label.ja)) if columns[1:] else name
            yield _number(it, getattr(row, it.name, None), label)._replace(is_own=not options)
