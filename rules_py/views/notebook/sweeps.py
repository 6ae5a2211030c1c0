"""A sweep for a notebook or a terminal: a chart, a table of text, or CSV."""

import csv
import io
from collections.abc import Mapping
from unicodedata import east_asian_width

from rules_py.app.kit.html.markup import Frame, Html, tag
from rules_py.app.what_if.html.chart import sweep_html
from rules_py.app.what_if.tables import as_cell, gaps_of, rows_of
from rules_py.core import AnyRule
from rules_py.core.fields import spell
from rules_py.core.sweep.figures import Figures
from rules_py.core.sweep.goal import Goal, read_goal, verdicts
from rules_py.core.sweep.measure import read_measure
from rules_py.core.sweep.points import Sweep
from rules_py.core.text import Lang
from rules_py.views.notebook.display import Display


class Swept(Display):
    """A sweep, displayed as a chart. Each of its `points` has the varied `inputs`, and its `odds` or an `error`."""

    def __init__(self, figures: Figures, lang: Lang, goal: Goal | None = None) -> None:
        self._figures = figures
        self._lang = lang
        self._goal = goal
        cells = (it for it in figures.cells if goal is None or goal.is_met(it))
        self.points = [figures.sweep.points[it.place] for it in cells]

    def reach(self, goal: object) -> "Swept":
        """Work backwards: say which points reach a goal such as `30`, `"<=5"` or `"75%"`, and keep those `points`."""
        return Swept(self._figures, self._lang, read_goal(self._figures, goal))

    def csv(self) -> str:
        """Return a row for each point. A chance is from 0 to 1, and a gap has its reason."""
        figures, lang, out = self._figures, self._lang, io.StringIO()
        goal, axes = self._goal, figures.sweep.axes
        rows = [[*(it.name for it in axes), str(figures.measure), *["reached"] * bool(goal), "error"]]
        for point, cell in zip(figures.sweep.points, figures.cells, strict=True):
            if cell.amount is None:
                figure = ""
            elif figures.scale == "level":
                figure = spell(figures.levels[int(cell.amount)])
            else:
                figure = f"{round(cell.amount, 12) + 0.0:.12f}".rstrip("0").removesuffix(".")
            varied = (spell(it.clean(point.inputs[it.name])) for it in axes)
            reached = [spell(goal.is_met(cell))] if goal else []
            rows.append([*varied, figure, *reached, cell.gap.say(lang) if cell.gap else ""])
        csv.writer(out, lineterminator="\n").writerows(map(as_cell, row) for row in rows)
        return out.getvalue()

    def __repr__(self) -> str:
        figures, lang = self._figures, self._lang
        rows = [[it.say(lang) for it in row] for row in rows_of(figures)]
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        table = (
            "  ".join(" " * (room - _width(it)) + it for it, room in zip(row, widths, strict=True)) for row in rows
        )
        title = [figures.title.say(lang)] if figures.across else []
        notes = [*("× " + it for it in gaps_of(figures)), *(verdicts(figures, self._goal) if self._goal else ())]
        return "\n".join([*title, *table, *(it.say(lang) for it in notes)])

    def still(self) -> Html:
        return tag("div.rc", sweep_html(Frame(self._lang), self._figures, self._goal), data_search_exclude=True)


def _width(words: str) -> int:
    return sum(2 if east_asian_width(it) in "WF" else 1 for it in words)


def what_if(
    rule: AnyRule, vary: Mapping[str, object], figure: str = "", /, *, lang: Lang = "en", **inputs: object
) -> Swept:
    """Display a `figure` as one or two inputs or settings `vary`, as in `{"level": "1..21", "vit": [8, 12, 18]}`.

    The figure is a value's name or a chance such as `loss>=5`, and by default the rule's first. Raises `InputError`.
    """
    measure = read_measure(rule, figure)
    with rule.under(rule.settings_among(inputs)):
        return Swept(Figures(Sweep(rule, measure.field.name, inputs, vary), measure), lang)
