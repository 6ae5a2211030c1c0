"""A calculator's odds: one line that gives the main figure, and behind it the charts that say something."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rules_py.app.kit.html.charts import chart_html, compared_html, is_alike, is_flat
from rules_py.app.kit.html.layout import Layout
from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.core import AnyRule, Bars, Chart, Flag, InputError, Odds
from rules_py.core.fields import spell
from rules_py.core.randomness import OwnRandomness
from rules_py.core.rewording import REWORDED
from rules_py.core.settings import changed, in_force
from rules_py.core.solver import current_solver
from rules_py.core.text import COLON, Text, as_text, decimal, percentage

FIGURE = re.compile(r"\{(\w+)(?:(>=|<=|=)([^{}]+))?\}")
"""In an odds line: `{loss}` is a mean or a chance, as are `{loss>=5}`, `{loss<=0}` and `{outcome=success,critical}`."""

_ODDS = Text("Odds", "確率")
_TABLE_AND_BOOK = Text("Your table", "この卓"), Text("The book", "本のルール")
_PASSING = {"success", "special", "critical", "成功", "スペシャル", "クリティカル", "大成功"}


def odds_fold(frame: Frame, contents: Child = None, key: str = "") -> Html:
    """Make the fold. The page fills it apart from the rest of the form, whenever `key` is out of date."""
    return tag("details.rc-fold.rc-odds", contents, id=f"{frame.id}--odds", data_fold="odds", data_odds=key)


class Reckoning(NamedTuple):
    """The `charts` that say something, and the `line` that stands for them."""

    line: str
    charts: Sequence[Chart]


def reckon(frame: Frame, rule: AnyRule, inputs: Mapping[str, Any], layout: Layout, *, rolled: bool) -> Reckoning:
    """Work out a calculator's odds for clean inputs. Raises `InputError` if they are too large."""
    with current_solver().working():
        every = rule.charts(inputs, rolled=rolled)
        line = FIGURE.sub(lambda it: _figure(rule.odds(it[1], **inputs), it[2], it[3]), layout.odds)
    dropped = {frame.say(rule.values[it].label) if it in rule.values else it for it in layout.drop}
    charts = [it for it in every if frame.say(it.title) not in dropped]
    telling = [it for it in charts if not is_flat(it)] or (charts if line else [])
    return Reckoning((line or frame.say(main_figure(telling[0]))) if telling else "", telling)


def odds_html(frame: Frame, rule: AnyRule, inputs: Mapping[str, Any], layout: Layout, *, rolled: bool) -> Html:
    """Fill the fold for clean inputs, with the book's odds too if a table's differ, or say that they are too large."""
    try:
        own = reckon(frame, rule, inputs, layout, rolled=rolled)
    except InputError as error:
        why = "not exact" if isinstance(error, OwnRandomness) else "too many to count"
        return _note(frame, Text(why, "計算できません"), error.message)
    if not own.charts:
        return join()
    books = _by_the_book(frame, rule, inputs, layout, rolled=rolled) or own
    if books.line == own.line and len(books.charts) == len(own.charts) and all(map(is_alike, own.charts, books.charts)):
        return join(_summary(frame, own.line), tag("div.rc-charts", (chart_html(frame, it) for it in own.charts)))
    aside = Text(f" (book: {books.line})", f"（本のルールでは{books.line}）")
    aside = Text(" (differs from the book)", "（本のルールと違いあり）") if books.line == own.line else aside
    drawn = tag("div.rc-charts", compared_html(frame, _TABLE_AND_BOOK, own.charts, books.charts))
    return join(_summary(frame, own.line, frame.say(aside)), drawn)


def _by_the_book(
    frame: Frame, rule: AnyRule, inputs: Mapping[str, Any], layout: Layout, *, rolled: bool
) -> Reckoning | None:
    """Return the odds without the table's settings, if it has any and the book allows these inputs."""
    if not changed():
        return None
    usual = {it.name: it.default for it, value in changed().items() if it.asked and inputs.get(it.name) == value}
    with suppress(InputError), in_force({}, REWORDED.get()):
        return reckon(frame, rule, {**inputs, **usual}, layout, rolled=rolled)
    return None


def odds_delay_html(frame: Frame) -> Html:
    """Say that the odds are slow in coming."""
    words = Text(
        "There are a great many outcomes, and the odds may prove too large to work out. The roll itself still works.",
        "組み合わせがとても多く、確率を計算しきれない場合があります。ダイスはそのまま振れます。",
    )
    return _note(frame, Text("still counting…", "計算中…"), words)


def _note(frame: Frame, line: Text, words: Text) -> Html:
    return join(_summary(frame, frame.say(line)), tag("p.rc-odds-note", frame.say(words), role="status"))


def _summary(frame: Frame, line: str, aside: str = "") -> Html:
    return tag("summary", tag("span", frame.say(_ODDS + COLON), tag("b", line), aside))


def _figure(odds: Odds, test: str | None, operand: str) -> str:
    if test:
        return percentage(odds.chance_that(test, operand))
    if all(type(value) in (int, float) for value in odds):
        return decimal(odds.mean)
    return percentage(odds.chance(lambda value: value is not None and value is not False))


def main_figure(chart: Chart) -> Text:
    """Give the one figure that stands for a chart, unless a page chooses another."""
    if isinstance(chart, Bars):
        return _main_bar(chart)
    if chart.is_amount:
        mean = decimal(chart.mean)
        return chart.title + Text(f", mean {mean}", f" 平均{mean}")
    bars = [(Text("—") if value is None else chart.kind.show(value), chance) for value, chance in chart.items()]
    if any(label.tone == "good" for label, _ in bars) and all(label.tone for label, _ in bars):
        return _main_outcome(bars)
    # The book has not said of each outcome whether it is good, so the line names just what it counts.
    passing = [bar for value, bar in zip(chart, bars, strict=True) if _is_passing(value, bar[0])]
    if passing:
        labels = Text(" or ", "か").join(label for label, _ in passing)
        return labels + f" {percentage(sum(chance for _, chance in passing))}"
    if not all(isinstance(value, bool) for value in chart) or any(label.tone for label, _ in bars):
        return chart.title + COLON + _main_outcome(bars)
    yes = chart.kind.show(True)
    return chart.title + ("" if yes == Flag().show(True) else COLON + yes) + f" {percentage(chart.mean)}"


def _is_passing(value: object, label: Text) -> bool:
    words = {it.lower() for it in (spell(value), label.en, label.ja)}
    return label.tone == "good" or (not label.tone and bool(words & _PASSING))


def _main_bar(chart: Bars) -> Text:
    bars = [(as_text(label), amount) for label, amount in chart.bars]
    if not bars:
        return chart.title
    if chart.chances and not chart.best and sum(amount for _, amount in bars) <= 1 + 1e-9:
        return _main_outcome(bars)
    label, amount = bars[chart.best[0] if chart.best else 0]
    return label + COLON + (percentage(amount) if chart.chances else decimal(amount))


def _main_outcome(bars: Sequence[tuple[Text, float]]) -> Text:
    """Give the chance of a good outcome, or failing that of the likeliest."""
    good = [bar for bar in bars if bar[0].tone == "good"]
    if len(good) > 1:
        chance = percentage(sum(chance for _, chance in good))
        return Text(f"{chance} to go well", f"良い結果 {chance}")
    label, most = max(good or bars, key=lambda bar: bar[1])
    return label + f" {percentage(most)}"
