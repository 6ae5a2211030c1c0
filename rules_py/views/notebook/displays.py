"""What `show` displays: a result, odds or a diagram."""

from collections.abc import Iterable
from itertools import accumulate
from typing import overload

from rules_py.app.calculator.html.results import result_html
from rules_py.app.kit.html.charts import chart_html
from rules_py.app.kit.html.markup import Frame, Html, tag
from rules_py.app.kit.html.pictures import diagram
from rules_py.core import AnyRule, Diagram, Odds, Result
from rules_py.core.text import Lang, as_text
from rules_py.views.notebook.display import BOOK, Display
from rules_py.views.terminal import odds_text, result_text


class Shown(Display):
    """One run of a rule, displayed with its working. `values` is what the rule returned."""

    def __init__(self, result: Result, lang: Lang) -> None:
        self.values = result.values
        self._result = result
        self._lang = lang

    def __repr__(self) -> str:
        return result_text(self._result, self._lang)

    def still(self) -> Html:
        return result_html(Frame(self._lang), self._result)

    def _repr_html_(self) -> str:
        return str(result_html(Frame(self._lang, base=BOOK), self._result))


class Charted(Display):
    """The odds of one value."""

    def __init__(self, odds: Odds, lang: Lang) -> None:
        self._odds = odds
        self._lang = lang

    def __repr__(self) -> str:
        return odds_text(self._odds, self._lang)

    def still(self) -> Html:
        chart = tag("div.rc-charts", chart_html(Frame(self._lang), self._odds))
        return tag("div.rc", chart, data_search_exclude=True)


class Pictured(Display):
    """A diagram, such as a story's map."""

    def __init__(self, picture: Diagram, lang: Lang) -> None:
        self._picture = picture
        self._lang = lang

    def __repr__(self) -> str:
        rows: dict[int, list[str]] = {}
        cells, columns = self._picture.cells, self._picture.columns
        for cell, start in zip(cells, accumulate((it.across for it in cells), initial=0), strict=False):
            rows.setdefault(start // columns, []).append(as_text(cell.label).say(self._lang).center(5 * cell.across))
        return "\n".join("".join(row).rstrip() for row in rows.values())

    def still(self) -> Html:
        return tag("div.rc", Html(self._repr_html_()))

    def _repr_html_(self) -> str:
        return str(tag("figure.rc-figure", diagram(Frame(self._lang), self._picture)))


@overload
def show(rule: AnyRule, /, *, lang: Lang = "en", dice: Iterable[int] | None = None, **inputs: object) -> Shown: ...
@overload
def show(picture: Diagram | Odds, /, *, lang: Lang = "en") -> Display: ...
def show(
    rule: AnyRule | Diagram | Odds, /, *, lang: Lang = "en", dice: Iterable[int] | None = None, **inputs: object
) -> Display:
    """Display odds, a diagram, or one result with its working. Dice are random unless given. Raises `InputError`."""
    if isinstance(rule, Odds):
        return Charted(rule, lang)
    return Pictured(rule, lang) if isinstance(rule, Diagram) else Shown(rule.run(inputs, dice), lang)
