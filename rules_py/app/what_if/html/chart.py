"""The chart of a sweep, with its table: the same on a calculator, in a page and in a notebook."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from math import ceil, floor, log10

from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.app.kit.html.values import width
from rules_py.app.what_if.tables import gaps_of, given_of, rows_of, tab_separated
from rules_py.core import Text
from rules_py.core.sweep.figures import Cell, Figures
from rules_py.core.sweep.goal import Goal, verdicts

_MOST_LINES = 6
_MOST_BARS = 48
_MOST_DOTS = 25
_MOST_LEVELS = 12
_MOST_GAPS = 5
_WIDEST_TICK = 14
_YOURS = Text("Your numbers", "いまの値")


def sweep_html(
    frame: Frame, figures: Figures, goal: Goal | None = None, *, own: int | None = None, loads: bool = False
) -> Html:
    """Draw a sweep. `own` is the place of the reader's own point. If it `loads`, its points can be chosen."""
    if all(it.gap for it in figures.cells):
        reasons = dict.fromkeys(frame.say(it.gap) for it in figures.cells if it.gap)
        nothing = frame.say("None of these has an answer.", "どの値でも答えが出ません。")
        return tag("p.rc-prompt", " ".join([nothing, *list(reasons)[:_MOST_GAPS]]))
    drawing = _Lines if _is_line(figures) else _Bars
    gaps = gaps_of(figures)
    return tag(
        "figure.rc-chart.rw-chart",
        goal and tag("div.rw-verdict", (tag("p", frame.say(it)) for it in verdicts(figures, goal)), role="status"),
        tag("figcaption", frame.say(figures.title), not loads and frame.say(given_of(figures))),
        drawing(frame, figures, goal, own, loads).html(),
        bool(gaps)
        and tag(
            "ul.rw-gaps",
            (tag("li", frame.say(it)) for it in gaps[:_MOST_GAPS]),
            len(gaps) > _MOST_GAPS and tag("li", "…"),
            aria_label=frame.say("Gaps", "計算できない値"),
        ),
        _table(frame, figures, goal, own),
    )


def _is_line(figures: Figures) -> bool:
    along = figures.along
    return along.is_number and len(set(map(along.clean, along.values))) > 3 and not figures.measure.is_words


def _table(frame: Frame, figures: Figures, goal: Goal | None, own: int | None) -> Html:
    rows, lang = rows_of(figures), frame.lang

    def cell(it: Cell, words: Text) -> Html:
        is_met = goal is not None and goal.is_met(it)
        return _cell(words.say(lang), it.gap.say(lang) if it.gap else None, is_met, it.place == own)

    head = tag("tr", (tag("th", frame.say(it), scope="col") for it in rows[0]))
    body = (
        tag("tr", tag("th", frame.say(name), scope="row"), map(cell, cells, words))
        for (name, *words), cells in zip(rows[1:], figures.grid, strict=True)
    )
    title = frame.say(figures.title)
    table = tag("table.rc-rows-table", tag("thead", head), tag("tbody", body), aria_label=title)
    return tag(
        "details.rc-fold.rw-table",
        tag("summary", frame.say("As a table", "表で見る")),
        tag("div.rw-scroll", table, tabindex=0, role="group", aria_label=title),
        frame.copy_button(
            frame.say("Copy for a spreadsheet", "表計算ソフト用にコピー"), text=tab_separated(rows, frame.lang)
        ),
    )


@lru_cache(maxsize=512)
def _cell(words: str, gap: str | None, is_met: bool, is_own: bool) -> Html:
    return tag("td", words, data_met=is_met, aria_current="true" if is_own else None, title=gap)


class _Drawing:
    def __init__(self, frame: Frame, figures: Figures, goal: Goal | None, own: int | None, loads: bool) -> None:
        self.frame = frame
        self.figures = figures
        self.goal = goal
        self.own = own
        self.loads = loads
        self.amounts = [it.amount for it in figures.cells if it.amount is not None]


class _Bars(_Drawing):
    """A labelled bar for each point, for choices and for a few numbers."""

    def html(self) -> Child:
        figures, say = self.figures, self.frame.say
        if len(figures.cells) > _MOST_BARS:
            return tag("p", say("There are too many to draw. See the table.", "数が多いため、表で見てください。"))
        along, across = figures.along, figures.across
        if across is None:
            rows = [self._row(along.show(it), row[0]) for it, row in zip(along.values, figures.grid, strict=True)]
            return tag("div.rw-bars", tag("b.rw-axis", say(along.field.label)), rows)
        groups = (
            (tag("b.rw-axis", say(along.named(it))), map(self._row, map(across.named, across.values), row))
            for it, row in zip(along.values, figures.grid, strict=True)
        )
        return tag("div.rw-bars", groups)

    def _row(self, label: Text, cell: Cell) -> Html:
        figures, say = self.figures, self.frame.say
        low, high = (0, 1) if figures.scale == "chance" else (min([0, *self.amounts]), max([0, *self.amounts]))
        bar: Child = None
        if cell.amount is not None and figures.scale != "level":
            span = (high - low) or 1
            start, length = (min(0, cell.amount) - low) / span, abs(cell.amount) / span
            bar = tag("svg", tag("rect", x=f"{start:.1%}", width=f"{length:.1%}", height="100%"), aria_hidden="true")
        is_own, loads = cell.place == self.own, self.loads and cell.amount is not None
        return tag(
            "button.rw-bar" if loads else "div.rw-bar",
            tag("span", say(label), is_own and tag("small.rw-yours", say(_YOURS))),
            bar,
            tag("b", say(figures.show(cell.amount)), data_met=self.goal is not None and self.goal.is_met(cell)),
            type="button" if loads else None,
            data_action="load" if loads else None,
            data_argument=str(cell.place) if loads else None,
            aria_current="true" if is_own else None,
        )


class _Lines(_Drawing):
    """A line for each value of the second axis. Places are in percent, so that it fits any width without a script."""

    def html(self) -> Html:
        figures, say = self.figures, self.frame.say
        along, across = figures.along, figures.across
        self.xs: list[int] = list(map(along.clean, along.values))
        self.left, self.right = min(self.xs), max(self.xs)
        ticks = self._ticks()
        self.low, self.high = ticks[0], ticks[-1]
        columns = list(zip(*figures.grid, strict=True))
        drawn = self._chosen(columns)
        lines = [sorted(zip(self.xs, columns[it], strict=True), key=lambda it: it[0]) for it in drawn]
        labels = {it: _cut(say(figures.show(it))) for it in ticks[:: ceil(len(ticks) / _MOST_LEVELS)]}
        plot = tag(
            "svg",
            (self._rule(it, "rw-grid", words) for it, words in labels.items()),
            (
                tag("text.rw-x", say(along.show(it)), x=f"{self._x(it)}%", y="100%", dy=17)
                for it in map(int, _round_numbers(self.left, self.right, whole=True))
                if self.left <= it <= self.right
            ),
            self.goal and self.low <= self.goal.amount <= self.high and self._rule(self.goal.amount, "rw-goal"),
            (self._line(style, line) for style, line in enumerate(lines)),
            [self._mark(x, cell) for line in lines for x, cell in line if cell.place == self.own],
            aria_hidden="true",
        )
        about = say(figures.title + Text(" by ", "と") + along.field.label + Text(". ", "のグラフ。"))
        about += say("The table below has its figures.", "数値は下の表にあります。")
        keys: Child = across and [self._key(at, across.named(across.values[it])) for at, it in enumerate(drawn)]
        left_out = len(columns) - len(drawn)
        return join(
            across and tag("div.rw-keys", keys, left_out > 0 and tag("span", say(_in_the_table(left_out)))),
            tag(
                "div.rw-plot",
                plot,
                style=f"--gutter:{max(map(width, labels.values()))}ch",
                role="application" if self.loads else "img",
                tabindex=0 if self.loads else None,
                aria_label=about + say(_KEYS) * self.loads,
                data_points=self._points(drawn, columns) if self.loads else None,
            ),
            tag("b.rw-axis.rw-under", say(along.field.label)),
            self._reading(),
            self._beside(drawn),
        )

    def _chosen(self, columns: Sequence[Sequence[Cell]]) -> list[int]:
        """Choose evenly among too many lines, and keep the reader's own."""
        count = min(len(columns), _MOST_LINES)
        chosen = [round(it * (len(columns) - 1) / max(1, count - 1)) for it in range(count)]
        for own in (at for at, column in enumerate(columns) if any(it.place == self.own for it in column)):
            chosen[min(range(count), key=lambda at: abs(chosen[at] - own))] = own
        return chosen

    def _ticks(self) -> Sequence[float]:
        if self.figures.scale == "level":
            return range(len(self.figures.levels))
        low, high = min(self.amounts, default=0), max(self.amounts, default=1)
        if self.figures.scale == "chance":
            return [it / 100 for it in _round_numbers(0, 100 if high > 0.5 else max(1, high * 100))]
        # An axis starts from zero, unless that would flatten the line.
        low = 0 if 0 < low <= 0.6 * high or 0 < low == high else low
        high = 0 if low == high < 0 else high
        return _round_numbers(
            low, high if high > low else low + 1, whole=not self.figures.is_rolled and high - low >= 1
        )

    def _x(self, value: float) -> float:
        return round(100 * (value - self.left) / (self.right - self.left), 2)

    def _y(self, amount: float | None) -> float:
        if amount is None:
            return 100
        return round(100 * (self.high - amount) / (self.high - self.low), 2) if self.high > self.low else 50

    def _rule(self, amount: float, look: str, words: str = "") -> Html:
        y = f"{self._y(amount)}%"
        return join(tag(f"line.{look}", x2="100%", y1=y, y2=y), bool(words) and tag("text.rw-y", words, x=-8, y=y))

    def _line(self, style: int, line: Sequence[tuple[int, Cell]]) -> Html:
        path, dots = "", []
        for is_gap, alike in groupby(line, lambda it: it[1].amount is None):
            spots = [(self._x(x), self._y(cell.amount), cell) for x, cell in alike]
            if is_gap:
                crossed = spots[:: ceil(len(line) / _MOST_DOTS)]
                dots += [tag("text.rw-gap", "×", x=f"{x}%", y="100%", dy=-3) for x, _, _ in crossed]
                continue
            joint = "H{0}V{1}" if self.figures.scale == "level" else "L{0} {1}"
            path += "".join((joint if at else "M{0} {1}").format(*it) for at, it in enumerate(spots))
            if len(line) <= _MOST_DOTS or len(spots) == 1:
                dots += [tag("circle", cx=f"{x}%", cy=f"{y}%", r=2.5) for x, y, _ in spots]
        stretched = tag(
            "svg", self._reach(line), tag("path", d=path), viewBox="0 0 100 100", preserveAspectRatio="none"
        )
        return tag(f"g.rw-line.rw-line-{style}", stretched, dots)

    def _reach(self, line: Sequence[tuple[int, Cell]]) -> Child:
        """Thicken the line where it reaches the goal."""
        if not (goal := self.goal):
            return None
        stretches = (list(alike) for is_met, alike in groupby(line, lambda it: goal.is_met(it[1])) if is_met)
        spots = ("L".join(f"{self._x(x)} {self._y(cell.amount)}" for x, cell in it) for it in stretches)
        return tag("path.rw-reach", d="".join(f"M{it}h0" for it in spots))

    def _mark(self, x: int, cell: Cell) -> Html:
        across, down = f"{self._x(x)}%", f"{self._y(cell.amount)}%"
        return tag(
            "g.rw-own", tag("line", x1=across, x2=across, y1=down, y2="100%"), tag("circle", cx=across, cy=down, r=6)
        )

    def _key(self, style: int, name: Text) -> Html:
        sample = tag(f"svg.rw-line.rw-line-{style}", tag("path", d="M0 5H28"), viewBox="0 0 28 10", aria_hidden="true")
        return tag("span", sample, self.frame.say(name))

    def _points(self, drawn: Sequence[int], columns: Sequence[Sequence[Cell]]) -> str:
        """Tell the script of each point drawn: its place in the sweep, its row and column in the table, x and y."""

        def line(column: int) -> Iterator[str]:
            for row in sorted(range(len(self.xs)), key=self.xs.__getitem__):
                cell = columns[column][row]
                yield f"[{cell.place},{row},{column},{self._x(self.xs[row])},{self._y(cell.amount)}]"

        return "[" + ",".join("[" + ",".join(line(it)) + "]" for it in drawn) + "]"

    def _reading(self) -> Child:
        """Give the reader's own point in words. The script puts here any other that is pointed at."""
        figures, say = self.figures, self.frame.say
        own: Child = None
        if self.own is not None:
            cell = figures.cells[self.own]
            words = say(figures.where(cell)) + " → "
            own = tag("small.rw-yours", say(_YOURS)), " ", words, tag("b", say(figures.show(cell.amount)))
        return (self.loads or bool(own)) and tag("p.rw-reading", tag("span", own), tag("span", aria_live="polite"))

    def _beside(self, drawn: Sequence[int]) -> Child:
        """Give in words where the other lines stand at the reader's own point."""
        figures, say, across = self.figures, self.frame.say, self.figures.across
        row = next((row for row in figures.grid if any(it.place == self.own for it in row)), None)
        if not (across and row):
            return None
        others = ((across.named(across.values[it]), row[it]) for it in drawn if row[it].place != self.own)
        items = (tag("li", say(name), " → ", tag("b", say(figures.show(cell.amount)))) for name, cell in others)
        return tag("ul.rw-beside", items)


_KEYS = Text(" Arrow keys move between points, and Enter loads one.", "矢印キーで点を選び、Enterで計算機に入れます。")


def _in_the_table(count: int) -> Text:
    return Text(f"{count} more in the table", f"ほか{count}本は表に掲載")


def _cut(words: str) -> str:
    while width(words) > _WIDEST_TICK:
        words = words[:-2] + "…"
    return words


def _round_numbers(low: float, high: float, *, whole: bool = False) -> list[float]:
    """Return at most six or seven round numbers that span a range."""
    power = 10.0 ** floor(log10((high - low) / 5))
    step = next(
        it * power for it in (1, 2, 2.5, 5, 10) if it * power * 5.5 >= high - low and (it != 2.5 or power >= 10)
    )
    step = max(1, step) if whole else max(0.01, step)
    return [round(it * step, 9) for it in range(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)]
