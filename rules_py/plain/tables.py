"""Tables: those that are rolled, and those that look a value up by a range or a word."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from rules_py.core import (
    COLON,
    COMMA,
    MINOR,
    Formula,
    Grid,
    InputError,
    Number,
    ReadError,
    Table,
    Text,
    narrow,
    number,
    squeeze,
)
from rules_py.core.expression import pools
from rules_py.core.fields import Field
from rules_py.core.grammar import parse
from rules_py.core.kinds import Kind
from rules_py.core.lookup import Lookup, Span, d66_for, spans
from rules_py.core.solver import Solver
from rules_py.core.typed import one_line
from rules_py.plain.blocks import Block, LeftOut, Line
from rules_py.plain.effects import EFFECTS, Effect, printed_effects, read_effects, stated
from rules_py.plain.numbers import former_names
from rules_py.plain.records import DeclaredRule
from rules_py.plain.scope import Column, Given, Scope
from rules_py.plain.words import ARROW, bare, match, says, unknown, with_remarks
from rules_py.plain.working import Working, require_throwable

_MOST_LISTED = 8


class Row(NamedTuple):
    """A line of cells, and what follows its arrow."""

    line: Line
    cells: Sequence[str]
    effects: str = ""


def read_rows(block: Block) -> tuple[Row, list[Row]]:
    """Return a table's heading and its rows, which have as many cells as that."""
    rows = [_row(it) for it in block.lines if not re.fullmatch(r"[-:|\s]+", narrow(it.text))]
    if len(rows) < 2 or len(rows[0].cells) < 2:
        raise ReadError(
            "A table has a row of headings and then its rows, with | or a tab between cells.",
            "表には、見出しの行と中身の行が必要です。列は「|」かタブで区切ってください。",
        )
    width = len(rows[0].cells)
    return rows[0], [it._replace(cells=[*it.cells, *[""] * (width - len(it.cells))]) for it in rows[1:]]


def _row(line: Line) -> Row:
    text = line.text.strip("|｜")
    text, effects = match(rf"(.*){ARROW}([^|\t]+)", text) or (text, "")
    cells = re.split(r"[|｜]|\t+", text) if re.search(r"[|｜\t]", line.text) else text.split(maxsplit=1)
    return Row(line, [one_line(it) for it in cells], effects)


def shown_table(scope: Scope, name: str, head: Sequence[Text], rows: Iterable[Sequence[Text]]) -> Lookup:
    """Return a table as pages show it. A row's key is its place."""
    grid = Grid(head, dict(enumerate(rows)))

    def contents() -> Grid:
        return grid

    contents.__module__, contents.__name__ = scope.module, name
    return Lookup(scope.label(name), contents)


def with_effects(words: Text, effects: Sequence[Effect]) -> Text:
    """Print a cell's words, and what they come to."""
    return (words + " → " if words.en and effects else words) + printed_effects(effects)


def _is_arithmetic(text: str) -> bool:
    with suppress(ReadError):
        parse(text, exact=True)
        return bool(re.search(r"[\d【]", text))
    return False


class DeclaredTable:
    """A `table` block. Its first heading is dice, a number of the book's, or a choice that its rows declare."""

    def __init__(self, scope: Scope, block: Block) -> None:
        self.scope = scope
        self.block = block
        self.head, self.rows = read_rows(block)
        self._key, remarks = with_remarks(self.head.cells[0], ["asked", "formerly"])
        self.is_rolled = bool(re.search(r"(?<![a-z])d[0-9%]|[0-9)】]d(?![a-z])", narrow(self._key), re.IGNORECASE))
        self.columns: dict[int, Column] = {}
        self.effects: list[Sequence[Effect]] = [()] * len(self.rows)
        self._spans = [spans(it.cells[0]) for it in self.rows]
        is_choice = not (self.is_rolled or any(self._spans))
        named = [with_remarks(it.cells[0], ["formerly"]) for it in self.rows] if is_choice else []
        self._words = [bare(word) for word, _ in named]
        for at, (word, _) in enumerate(named):
            self.rows[at] = self.rows[at]._replace(cells=[word, *self.rows[at].cells[1:]])
        if self._words and not scope.get(self._key):
            name, label = scope.claim(self._key, self.head.line)
            options = {it: scope.label(it) for it in self._words}
            scope.names[name] = Given(
                name,
                label,
                self.head.line,
                former_names(remarks),
                usual=self._words[0],
                asked="asked" in remarks,
                options=options,
                former_options={squeeze(old): bare(word) for word, said in named for old in former_names(said)},
            )
        for place, heading in enumerate(() if self.is_rolled else self.head.cells[1:], 1):
            if all(_is_arithmetic(it.cells[place]) for it in self.rows):
                column = Column(*scope.claim(heading, self.head.line), self.head.line, row_for=self._row_for)
                scope.names[column.name] = self.columns[place] = column
        # A table may be named after what it chooses or gives, and its title may repeat its dice.
        title, dice = match(r"(.+)\((.+)\)", block.head.text) or (block.head.text, self._key)
        title = title if squeeze(dice) == squeeze(self._key) else block.head.text
        own = scope.get(title)
        is_own = own is not None and own.line is self.head.line
        self.name = own.name if own and is_own else scope.claim(title, block.head)[0]

    def read(self) -> None:
        """Read the heading and the cells, and report each row that is out of place."""
        scope, count = self.scope, self.scope.mistakes.failures
        with scope.mistakes.at(self.head.line):
            self.dice = self._read_key()
            self._read_rows()
            if scope.mistakes.failures == count:
                return
        raise LeftOut

    def _read_key(self) -> Formula:
        if self._words:
            self._key = self.scope.find(self._key).name
            return Formula("0")
        every = [span for row in self._spans for span in row]
        dice = self.scope.formula(d66_for(every) if says("d66", self._key) else self._key)
        if not self.is_rolled:
            self._key = self.scope.find(self._key).name
        return dice

    def _read_rows(self) -> None:
        options = getattr(self.scope.get(self._key), "options", None)
        cells: dict[int, list[Formula]] = {place: [] for place in self.columns}
        for row, held in zip(self.rows, self._spans, strict=True):
            with self.scope.mistakes.at(row.line):
                if len(row.cells) > len(self.head.cells):
                    raise ReadError(
                        "This row has more cells than the heading.", "この行は、見出しより列が多くなっています。"
                    )
                if self._words and options and bare(row.cells[0]) not in options:
                    raise unknown(row.cells[0], options)
                if not (self._words and options) and (not held or any(low > high for low, high in held)):
                    raise ReadError(
                        f'Write a number or a range, such as 2-5 or 10+, in place of "{row.cells[0]}".',
                        f"「{row.cells[0]}」のところには、「2～5」「10以上」のような数か範囲を書いてください。",
                    )
                for place, read in cells.items():
                    read.append(self.scope.formula(row.cells[place]))
        for place, column in self.columns.items():
            column.key, column.cells = self._key, cells[place]
        if options:
            self._require_each(options)
        elif all(self._spans):
            self._require_whole()

    def _require_each(self, options: Mapping[str, Text]) -> None:
        for place, word in enumerate(self._words):
            if word in self._words[:place]:
                self.scope.mistakes.add(self.rows[place].line, _twice(Text(word)))
        if missing := [label for word, label in options.items() if word not in self._words]:
            raise ReadError(_no_row(COMMA.join(missing)))

    def _require_whole(self) -> None:
        """Report each overlap and gap at the row after it. Where the values are known, only they must be covered."""
        held = sorted((*span, place) for place, row in enumerate(self._spans) for span in row)
        possible = self._possible()
        # Without them, nothing can be said about what lies past either end.
        ends: Span = (possible[0], possible[-1]) if possible else (held[0][0], held[-1][1])
        edges = [(ends[0] - 1, ends[0] - 1, 0), *held, (ends[1] + 1, ends[1] + 1, held[-1][2])]
        for at, ((_, before, _), (after, _, place)) in enumerate(pairwise(edges)):
            line = self.rows[place].line
            if after <= before and 0 < at < len(held):
                self.scope.mistakes.add(line, _twice(Text(self.rows[place].cells[0])))
            elif after > before + 1:
                gap = range(int(max(before + 1, ends[0])), int(min(after, ends[1] + 1)))
                if (
                    missed := gap
                    if possible is None or isinstance(possible, range)
                    else [it for it in possible if it in gap]
                ):
                    listed = COMMA.join(map(number, missed[:_MOST_LISTED])) + "…" * (len(missed) > _MOST_LISTED)
                    self.scope.mistakes.add(line, _no_row(listed))
        for low, high, place in held if self.is_rolled and possible else ():
            if not any(low <= it <= high for it in possible or ()):
                self.scope.mistakes.add(
                    self.rows[place].line,
                    Text("These dice never reach this row.", "このダイスでは、この行は出ません。"),
                )

    def _possible(self) -> Sequence[int] | None:
        key = self.scope.get(self._key)
        if isinstance(key, Given) and not key.maximum and not key.members:
            return range(key.low, key.high + 1)
        if (
            not self.is_rolled
            or self.dice.names
            or self.dice.rounding
            or any(it.explodes for it in pools(self.dice.tree))
        ):
            return None
        for pool in pools(self.dice.tree):
            require_throwable(pool)
        with suppress(InputError):
            return sorted(Solver().rolled(self.dice.tree))
        return None

    def read_effects(self, targets: Mapping[str, str]) -> None:
        """Read what each row does, and make the table that pages show."""
        for place, row in enumerate(self.rows):
            with self.scope.mistakes.at(row.line):
                if row.effects and not self.is_rolled:
                    raise ReadError(
                        "Only a table that is rolled has effects.", "効果を書けるのは、ダイスを振る表だけです。"
                    )
                self.effects[place] = read_effects(self.scope, targets, row.effects, row.line)
        label = self.scope.label
        rows = (
            [*map(label, row.cells[:-1]), with_effects(label(row.cells[-1]), effects)]
            for row, effects in zip(self.rows, self.effects, strict=True)
        )
        self.lookup = shown_table(self.scope, self.name, [label(self._key), *map(label, self.head.cells[1:])], rows)

    def _row_for(self, t: Table, value: Any) -> int:
        if self._words:
            place = self._words.index(value)
        else:
            places = (at for at, row in enumerate(self._spans) if any(low <= value <= high for low, high in row))
            if (place := next(places, -1)) < 0:
                raise InputError(self._key, self.scope.label(self.name) + COLON + _no_row(Text(number(value))))
        if lookup := getattr(self, "lookup", None):
            t.light(lookup, place)
        return place

    def roll(self, working: Working) -> tuple[int, int, Text]:
        """Roll on the table. Return the total, and the place and words of its row."""
        total = working.work(self.dice, self.scope.label(self.name))
        place = self._row_for(working.t, total)
        return total, place, Text(" / ", "／").join(map(self.scope.label, filter(None, self.rows[place].cells[1:])))

    def rule(self) -> DeclaredRule:
        """Return its calculator's rule."""
        scope, label = self.scope, self.scope.label(self.name)
        if self.is_rolled:
            values = [
                Field("result", label, Kind()),
                Field("roll", Text("Roll", "出目"), Number(), prominence=MINOR),
                EFFECTS,
            ]
            return scope.rule(
                self.name, label, scope.inputs(self.dice.names), values, self._rolled, odds=(), source=self.block.source
            )
        columns = [it.name for it in self.columns.values()]
        values = [
            scope.value_field(self.columns[at].name)
            if at in self.columns
            else Field(f"column_{at}", scope.label(it), Kind())
            for at, it in enumerate(self.head.cells[1:], 1)
        ]
        odds, inputs = tuple(filter(scope.rolls, columns))[:_MOST_LISTED], scope.inputs([self._key, *columns])
        return scope.rule(self.name, label, inputs, values, self._looked_up, odds=odds, source=self.block.source)

    def _rolled(self, t: Table, inputs: Mapping[str, Any]) -> dict[str, Any]:
        total, place, words = self.roll(Working(self.scope, inputs, t))
        return {"result": words, "roll": total, "effects": stated(self.effects[place])}

    def _looked_up(self, t: Table, inputs: Mapping[str, Any]) -> dict[str, Any]:
        working = Working(self.scope, inputs, t)
        cells = self.rows[self._row_for(t, working.value(self._key))].cells
        words = {f"column_{at}": self.scope.label(it) for at, it in enumerate(cells)}
        return words | {it.name: working.value(it.name) for it in self.columns.values()}


def _no_row(values: Text) -> Text:
    return Text(f"There is no row for {values.en}.", f"{values.ja} に当たる行がありません。")


def _twice(value: Text) -> Text:
    return Text(f"Two rows are for {value.en}.", f"{value.ja} に当たる行が2つあります。")
