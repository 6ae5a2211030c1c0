"""Odds as small SVG charts, each with its figures in text."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import isclose

from rules_py.app.kit.html.markup import Frame, Html, join, tag
from rules_py.core.odds import Bars, Chart, Odds
from rules_py.core.text import Text, as_text, decimal, number, percentage

_MOST_COLUMNS = 48
_LEAST_FLAT = 4
_MOST_STEPS = 6
_MOST_TABLED = 50
_TAIL = 0.0005


def is_flat(chart: Chart) -> bool:
    """Tell whether a chart only says that each face of a die is as likely as the next."""
    return isinstance(chart, Odds) and len(chart) >= _LEAST_FLAT and isclose(min(chart.values()), max(chart.values()))


def chart_html(frame: Frame, chart: Chart) -> Html:
    """Draw one chart."""
    if isinstance(chart, Bars):
        body = _bars(frame, chart)
    elif is_flat(chart):
        each = percentage(1 / len(chart))
        body = tag("p", frame.say(f"Each of the {len(chart)} results: {each}", f"{len(chart)}通り、どれも{each}"))
    elif chart.is_amount and len(chart) > 1:
        body = _amounts(frame, chart)
    else:
        labels = [Text("—") if value is None else chart.kind.show(value) for value in chart]
        body = _bars(frame, Bars(chart.title, list(zip(labels, chart.values(), strict=True))))
    return tag("figure.rc-chart", tag("figcaption", frame.say(chart.title)), body)


def _bars(frame: Frame, chart: Bars) -> Html:
    amounts = [amount for _, amount in chart.bars]
    full = 1 if chart.chances else max(map(abs, amounts), default=0) or 1
    rows = (
        tag(
            "tr",
            tag("th", frame.say(label), place in chart.best and _best(frame), scope="row"),
            tag("td", tag("svg", tag("rect", width=f"{abs(amount) / full:.1%}", height="100%"), aria_hidden="true")),
            tag("td", percentage(amount) if chart.chances else decimal(amount)),
            data_tone=as_text(label).tone or ("faint" if chart.best and place not in chart.best else None),
        )
        for place, (label, amount) in enumerate(chart.bars)
    )
    return join(tag("table.rc-bars", tag("tbody", rows)), tag("p", frame.say(chart.verdict)) if chart.verdict else None)


def _best(frame: Frame) -> Html:
    return tag("span.rc-best", "★", role="img", aria_label=frame.say("best", "最良"))


def _amounts(frame: Frame, odds: Odds) -> Html:
    values = list(odds)
    at_least = dict(zip(values[::-1], accumulate(odds[value] for value in values[::-1]), strict=True))
    likely = [value for value in values if at_least[value] > _TAIL and at_least[value] - odds[value] < 1 - _TAIL]
    mean = decimal(odds.mean)
    low = number(likely[0]) if likely[0] == values[0] else "… " + number(likely[0])
    high = number(likely[-1]) if likely[-1] == values[-1] else number(likely[-1]) + " …"
    steps = _spaced(likely[1:] or values[1:], _MOST_STEPS)
    return join(
        _histogram(odds, likely[0], likely[-1]),
        tag("div.rc-axis", tag("span", low), tag("b", frame.say(f"mean {mean}", f"平均 {mean}")), tag("span", high)),
        tag(
            "table.rc-steps",
            tag(
                "tbody",
                tag("tr", (tag("th", frame.say(f"{number(it)}+", f"{number(it)}以上"), scope="col") for it in steps)),
                tag("tr", (tag("td", percentage(at_least[it])) for it in steps)),
            ),
            aria_label=frame.say("Chance of at least", "その値以上になる確率"),
        ),
        _figures(frame, odds, at_least, _spaced(values if len(values) <= _MOST_TABLED else likely, _MOST_TABLED)),
    )


def _spaced(values: Sequence[int], most: int) -> Sequence[int]:
    """Return at most `most` of the values, at round numbers where they must be thinned."""
    for gap in (size * 10**power for power in range(9) for size in (1, 2, 3, 5)):
        kept = [value for value in values if value % gap == 0]
        if len(kept) <= most:
            break
    return kept or values[:most]


def _histogram(odds: Odds, low: int, high: int) -> Html:
    width = (high - low) // _MOST_COLUMNS + 1
    columns = [0.0] * ((high - low) // width + 1)
    for value, chance in odds.items():
        if low <= value <= high:
            columns[(value - low) // width] += chance
    tallest = max(columns)
    outline = "".join(
        f"M{place}.08 40v-{max(0.6, 38 * it / tallest):.1f}h.84V40z" for place, it in enumerate(columns) if it
    )
    return tag(
        "svg.rc-histogram",
        tag("path", d=outline),
        tag("path.rc-mean", d=f"M{(odds.mean - low + 0.5) / width:.2f} 0V40"),
        viewBox=f"0 0 {len(columns)} 40",
        preserveAspectRatio="none",
        aria_hidden="true",
    )


def _figures(frame: Frame, odds: Odds, at_least: Mapping[int, float], values: Sequence[int]) -> Html:
    heads = (odds.title, Text("Exactly", "ちょうど"), Text("At least", "以上"))
    rows = (
        tag(
            "tr",
            tag("th", number(it), scope="row"),
            tag("td", percentage(odds[it])),
            tag("td", percentage(at_least[it])),
        )
        for it in values
    )
    head = tag("tr", (tag("th", frame.say(it), scope="col") for it in heads))
    table = tag("table.rc-rows-table", tag("thead", head), tag("tbody", rows))
    return tag("details.rc-fold", tag("summary", frame.say("As a table", "表で見る")), table)
