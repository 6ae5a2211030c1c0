"""A finished sweep as figures: what every chart, table and goal is read from."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from rules_py.core.kinds import Chance, Flag, Number, OneOf
from rules_py.core.odds import Odds
from rules_py.core.sweep.axes import Axis
from rules_py.core.sweep.measure import Measure
from rules_py.core.sweep.points import Point, Sweep
from rules_py.core.text import COLON, Text, decimal, percentage

_MEAN = Text(" (mean)", "（平均）")
_NO_VALUE = Text("The rule gives no such value here.", "この場合、その値はありません。")


class Cell(NamedTuple):
    """A point, by its `place` in the sweep. It has an `amount`, or else the reason that it is a `gap`."""

    place: int
    amount: float | None
    gap: Text | None = None


class Figures:
    """One figure for each point of a sweep, which is worked out here if it is not finished.

    The `scale` is of chances from 0 to 1, of amounts, or of places among `levels`, such as ranks. In the `grid`, a row
    is a value of the axis `along`, and a column is a value of the axis `across`, if there is one.
    """

    def __init__(self, sweep: Sweep, measure: Measure) -> None:
        sweep.work()
        self.sweep = sweep
        self.measure = measure
        every = [it.odds for it in sweep.points if it.odds]
        kind, self.is_rolled = measure.field.kind, any(len(it) > 1 for it in every)
        seen = dict.fromkeys(value for odds in every for value in odds if value is not None)
        self.scale: Literal["chance", "amount", "level"] = "level"
        if measure.test or isinstance(kind, Chance) or (isinstance(kind, Flag) and self.is_rolled):
            self.scale = "chance"
        elif isinstance(kind, Number) and not any(isinstance(it, tuple) for it in seen):
            self.scale = "amount"
        order = [False, True] if isinstance(kind, Flag) else kind.options if isinstance(kind, OneOf) else ()
        self.levels: list[Any] = list(dict.fromkeys([*(it for it in order if it in seen), *seen]))
        self.title = self._title(is_partial=any(None in it and len(it) > 1 for it in every))
        self.cells = [self._cell(place, it) for place, it in enumerate(sweep.points)]
        first, *second = sweep.axes
        width = len(second[0].values) if second else 1
        self.grid: Sequence[Sequence[Cell]] = [self.cells[at : at + width] for at in range(0, sweep.size, width)]
        self.along, self.across = first, next(iter(second), None)
        if self.across and _length(self.across) > _length(first):
            self.along, self.across, self.grid = self.across, first, list(zip(*self.grid, strict=True))

    @classmethod
    def of(cls, sweep: Sweep, measure: Measure) -> "Figures":
        """Return a sweep's figures, made only once for each measure."""
        if str(measure) not in sweep.figures:
            sweep.figures[str(measure)] = cls(sweep, measure)
        return sweep.figures[str(measure)]

    def _title(self, *, is_partial: bool) -> Text:
        measure, label = self.measure, self.measure.field.label
        if self.scale == "chance" and not isinstance(measure.field.kind, Chance):
            return measure.event + Text(" (chance)", "（確率）")
        if not self.is_rolled:
            return label
        if self.scale == "level":
            return label + Text(" (likeliest)", "（最も出やすいもの）")
        return label + (Text(" (mean, when there is one)", "（ある場合の平均）") if is_partial else _MEAN)

    def _cell(self, place: int, point: Point) -> Cell:
        if point.error:
            field = None if point.error.name in point.inputs else self.sweep.rule.inputs.get(point.error.name)
            return Cell(place, None, field.label + COLON + point.error.message if field else point.error.message)
        assert point.odds is not None
        amount = self._amount(point.odds)
        return Cell(place, amount, _NO_VALUE if amount is None else None)

    def _amount(self, odds: Odds) -> float | None:
        if self.measure.test:
            return odds.chance_that(self.measure.test, self.measure.operand)
        there = {value: chance for value, chance in odds.items() if value is not None}
        if not there:
            return None
        if self.scale == "level":
            return self.levels.index(max(there, key=there.__getitem__))
        total = float(sum(value * chance for value, chance in there.items()))
        return total if isinstance(odds.kind, Flag) else total / sum(there.values())

    def show(self, amount: float | None) -> Text:
        """Put a figure into words."""
        if amount is None:
            return Text("—")
        if self.scale == "level":
            return self.measure.field.show(self.levels[int(amount)])
        if self.scale == "chance":
            return Text(percentage(amount))
        kind = self.measure.field.kind
        is_percent = isinstance(kind, Number) and kind.percent
        return (kind.show(int(amount)) if amount == int(amount) else Text(decimal(amount))) + "%" * is_percent

    def where(self, cell: Cell) -> Text:
        """Say which point a cell is."""
        inputs = self.sweep.points[cell.place].inputs
        return Text(", ", "・").join(it.named(inputs[it.name]) for it in (self.along, self.across) if it)


def _length(axis: Axis) -> tuple[bool, int]:
    """Numbers make a better line than choices do."""
    return axis.is_number and len(axis.values) > 3, len(axis.values) if axis.is_number else 0
