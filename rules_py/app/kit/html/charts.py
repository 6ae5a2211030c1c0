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
        body = _bars(frame, _as_bars(chart))
    return tag("figure.rc-chart", tag("figcaption", frame.say(chart.title)), body)


def is_alike(first: Chart, second: Chart) -> bool:
    """Tell whether two charts have the same figures."""
    one, other = (dict(it.bars if isinstance(it, Bars) else it) for it in (first, second))
    return one.keys() == other.keys() and all(isclose(one[it], other[it], abs_tol=1e-9) for it in one)


def compared_html(frame: Frame, names: Sequence[Text], charts: Sequence[Chart], others: Sequence[Chart]) -> Html:
    """Draw each chart solid, and on it in outline the other of the same title. `names` says whose the two are."""
    rest, drawn = {it.title: it for it in others}, []
    keys = tag("p.rc-keys", tag("span", frame.say(names[0])), tag("span.rc-other", frame.say(names[1])))
    for chart in charts:
        other = rest.pop(chart.title, None)
        if other is None or is_alike(chart, other):
            whose = Text("The same for both", "どちらも同じ") if other else names[0]
            drawn.append(tag("div", chart_html(frame, chart), tag("p.rc-odds-note", frame.say(whose))))
            continue
        if isinstance(chart, Odds) and isinstance(other, Odds) and chart.is_amount and other.is_amount:
            body = _both_amounts(frame, names, chart, other)
        elif isinstance(chart, Odds) and isinstance(other, Odds):
            never = dict.fromkeys([*chart, *other], 0.0)
            body = _both_bars(
                frame, names, *(_as_bars(Odds(it.title, it.kind, {**never, **it})) for it in (chart, other))
            )
        else:
            body = _both_bars(frame, names, _as_bars(chart), _as_bars(other))
        drawn.append(tag("figure.rc-chart", tag("figcaption", frame.say(chart.title)), keys, body))
    lone = (tag("div", chart_html(frame, it), tag("p.rc-odds-note", frame.say(names[1]))) for it in rest.values())
    return join(drawn, lone)


def _as_bars(chart: Chart) -> Bars:
    if isinstance(chart, Bars):
        return chart
    return Bars(chart.title, [(Text("—") if it is None else chart.kind.show(it), chart[it]) for it in chart])


def _both_bars(frame: Frame, names: Sequence[Text], first: Bars, second: Bars) -> Html:
    sides = dict(first.bars), dict(second.bars)
    full = 1 if first.chances else max(abs(it) for side in sides for it in side.values()) or 1
    write = percentage if first.chances else decimal

    def row(label: Text | str) -> Html:
        bars = (
            tag(
                "svg" + look,
                tag("rect", width=f"{abs(it.get(label, 0)) / full:.1%}", height="100%"),
                aria_hidden="true",
            )
            for it, look in zip(sides, ("", ".rc-other"), strict=True)
        )
        figures = (tag("td", write(it[label]) if label in it else "—") for it in sides)
        name = tag("th", frame.say(label), scope="row")
        return tag("tr", name, tag("td", bars), figures, data_tone=as_text(label).tone or None)

    head = tag("tr", tag("td"), tag("td"), (tag("th", frame.say(it), scope="col") for it in names))
    return tag("table.rc-bars.rc-both", tag("tbody", head, map(row, sides[0] | sides[1])))


def _both_amounts(frame: Frame, names: Sequence[Text], *both: Odds) -> Html:
    likely = sorted({it for odds in both for it in _likely(odds)})
    steps = _spaced(likely[1:] or likely, _MOST_STEPS - 2)
    heads = (Text("Mean", "平均"), *(Text(f"{number(it)}+", f"{number(it)}以上") for it in steps))
    rows = (
        tag(
            "tr",
            tag("th", frame.say(name), scope="row"),
            tag("td", tag("b", decimal(odds.mean))),
            (tag("td", percentage(odds.at_least(it))) for it in steps),
        )
        for name, odds in zip(names, both, strict=True)
    )
    head = tag("tr", tag("td"), (tag("th", frame.say(it), scope="col") for it in heads))
    return join(
        _histogram(likely[0], likely[-1], *both),
        tag("div.rc-axis", tag("span", number(likely[0])), tag("span", number(likely[-1]))),
        tag("table.rc-steps", tag("tbody", head, rows)),
    )


def _likely(odds: Odds) -> list[int]:
    """Return the amounts without their far tails."""
    pairs = zip(odds.items(), accumulate(odds.values()), strict=True)
    return [value for (value, chance), so_far in pairs if so_far > _TAIL and so_far - chance < 1 - _TAIL]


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
    likely = _likely(odds)
    mean = decimal(odds.mean)
    low = number(likely[0]) if likely[0] == values[0] else "… " + number(likely[0])
    high = number(likely[-1]) if likely[-1] == values[-1] else number(likely[-1]) + " …"
    steps = _spaced(likely[1:] or values[1:], _MOST_STEPS)
    return join(
        _histogram(likely[0], likely[-1], odds),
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


def _histogram(low: int, high: int, odds: Odds, other: Odds | None = None) -> Html:
    width = (high - low) // _MOST_COLUMNS + 1
    columns, others = ([0.0] * ((high - low) // width + 1) for _ in range(2))
    for heights, chances in zip((columns, others), filter(None, (odds, other)), strict=False):
        for value, chance in chances.items():
            if low <= value <= high:
                heights[(value - low) // width] += chance
    tallest = max(*columns, *others)
    solid = "".join(
        f"M{place}.08 40v-{max(0.6, 38 * it / tallest):.1f}h.84V40z" for place, it in enumerate(columns) if it
    )
    return tag(
        "svg.rc-histogram",
        tag("path", d=solid),
        tag("path.rc-other", d="M0 40" + "".join(f"V{40 - 38 * it / tallest:.1f}h1" for it in others) + "V40")
        if other
        else tag("path.rc-mean", d=f"M{(odds.mean - low + 0.5) / width:.2f} 0V40"),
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
