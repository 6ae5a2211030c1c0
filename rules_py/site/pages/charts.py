"""The embed `::: chart`: a sweep, drawn as the page is built."""

from typing import Any

from rules_py.app.house_rules.html.control import differs_slot
from rules_py.app.kit.html.markup import Html, tag
from rules_py.app.what_if.html.chart import sweep_html
from rules_py.core import AuthorError, InputError
from rules_py.core.sweep.axes import named, pairs
from rules_py.core.sweep.figures import Figures
from rules_py.core.sweep.goal import read_goal
from rules_py.core.sweep.measure import read_measure
from rules_py.core.sweep.points import Sweep
from rules_py.site.pages.book_embeds import RULE, Place


def chart_embed(
    place: Place, rule_id: str, *, vary: Any = (), inputs: Any = (), show: str = "", goal: str = "", title: str = ""
) -> Html:
    """Draw a figure of a rule as one or two inputs or settings vary. Each option has `NAME=VALUES`."""
    book, rule = place.find(RULE, rule_id, lambda book: book.rules)
    try:
        given = {named(rule.inputs, name) or name: value for name, value in pairs(inputs).items()}
        measure = read_measure(rule, show)
        figures = Figures(Sweep(rule, measure.field.name, given, pairs(vary)), measure)
        figures.sweep.require_an_answer()
        wanted = read_goal(figures, goal) if goal else None
    except InputError as error:
        raise AuthorError(str(error)) from None
    frame = place.frame(book, "chart")
    return tag(
        "div.rc",
        tag("div.rc-head", tag("span.rc-title", title or frame.say(rule.title))),
        sweep_html(frame, figures, wanted),
        differs_slot(figures.sweep.read - {it.setting for it in figures.sweep.axes}),
        data_chart=rule.id,
        data_search_exclude=True,
    )
