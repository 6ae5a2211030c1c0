"""A rule's values: the answer, in HTML and in one line of words."""

from collections.abc import Collection, Mapping
from typing import Any

from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.app.kit.html.pictures import card, diagram
from rules_py.app.kit.words import is_block, is_shown
from rules_py.core import Card, Diagram, Text
from rules_py.core.fields import MINOR, Field, Record, Rows, plain
from rules_py.core.kinds import NONE, Copyable, Countdown, Number, OneOf
from rules_py.core.saves import compact

_SHORT = 24
_NO_FIGURE = Text("—")


def value_html(frame: Frame, field: Field, value: Any, state: object = None) -> Html:
    """Show one clean value."""
    kind = field.kind.given(state)
    if value is None:
        return join("—")
    if isinstance(value, Diagram):
        return diagram(frame, value)
    if isinstance(kind, Rows):
        return _table(frame, kind.row.fields, value, state)
    if isinstance(kind, Record):
        return tag("div.rc-values", (_tile(frame, it, getattr(value, it.name), state) for it in kind.fields.values()))
    if isinstance(kind, Copyable):
        return frame.copyable(frame.say(value))
    if isinstance(kind, Countdown):
        return countdown(frame, value)
    if faces := _cards(kind, value):
        return tag("span.rc-hand", (card(frame, face) for face in faces))
    if isinstance(value, tuple) and value and all(isinstance(item, Text) for item in value):
        return tag("ul.rc-list", (tag("li", frame.words(item)) for item in value))
    unit = frame.say(kind.unit) if isinstance(kind, Number) else ""
    return join(frame.words(kind.show(value)), bool(unit) and tag("small.rc-unit", unit))


def _cards(kind: object, value: Any) -> list[Card]:
    keys = value if isinstance(value, tuple) else (value,)
    labels = [kind.options.get(key) for key in keys] if isinstance(kind, OneOf) else keys
    return [label for label in labels if isinstance(label, Card)]


def countdown(frame: Frame, until: int) -> Html:
    """Show the time that is left."""
    over = frame.say("over", "終了")
    left = "{}:{:02}".format(*divmod(until - frame.now, 60)) if until > frame.now else over
    return tag(
        "rule-countdown",
        left,
        data_until=until if frame.ticking and until > frame.now else None,
        data_over=over,
        aria_live="off",
    )


def _fills_a_cell(field: Field, value: object) -> bool:
    return is_shown(field, value) and value != ""


def _table(frame: Frame, fields: Mapping[str, Field], rows: tuple[Any, ...], state: object) -> Html:
    if not rows:
        return join(frame.say(NONE))
    columns = [it for it in fields.values() if any(_fills_a_cell(it, getattr(row, it.name)) for row in rows)]
    labels = [frame.say(field.label) for field in columns]
    body = (
        tag(
            "tr",
            (
                tag("td", value_html(frame, field, getattr(row, field.name), state), data_label=label)
                for field, label in zip(columns, labels, strict=True)
            ),
        )
        for row in rows
    )
    head = tag("tr", (tag("th", label, scope="col") for label in labels))
    wordy = any(len(frame.say(it.show(getattr(row, it.name), state))) > 2 * _SHORT for row in rows for it in columns)
    stacks = ".rc-stacks" if len(columns) > 5 or (wordy and len(columns) > 2) else ""
    return tag("table.rc-rows-table" + stacks, tag("thead", head), tag("tbody", body))


def output(frame: Frame, field: Field, value: object, state: object = None) -> Html:
    """Make a value's `<output>`. One that readers do not see is still there for programs."""
    shown = is_shown(field, value)
    contents = shown and value_html(frame, field, value, state)
    return tag("output", contents, name=field.name, data_value=compact(plain(value)), hidden=not shown)


def remainder(frame: Frame, field: Field, values: Any, state: object, meanwhile: Text = _NO_FIGURE) -> Html:
    """Show what is left to spend, as bad if it is overspent. Until there are `values`, show `meanwhile`."""
    if values is None:
        figure = tag("span", tag("output", frame.say(meanwhile), name=field.name))
    else:
        value = getattr(values, field.name)
        figure = tag("span" + ".rc-bad" * (isinstance(value, int) and value < 0), output(frame, field, value, state))
    return tag("div.rc-vital", tag("span.rc-label", frame.say(field.label)), figure)


def _tile(frame: Frame, field: Field, value: object, state: object, *, named: bool = False) -> Child:
    if not is_shown(field, value):
        return named and output(frame, field, value)
    return tag(
        "div.rc-value" + _size(frame, field, value, state) + (".rc-minor" if field.prominence is MINOR else ""),
        tag("span.rc-label", frame.say(field.label)),
        output(frame, field, value, state) if named else tag("div", value_html(frame, field, value, state)),
        aria_atomic="true" if named else None,
    )


def _size(frame: Frame, field: Field, value: object, state: object) -> str:
    if not is_shown(field, value):
        return ""
    if is_block(field, value):
        return ".rc-block"
    if not _cards(field.kind, value) and width(frame.say(field.show(value, state))) > _SHORT:
        return ".rc-prose"
    return ".rc-figures" if isinstance(field.kind, Number) else ""


def width(words: str) -> int:
    """Estimate the room that a line of words takes, in Latin letters. Beyond any phone's width it stops counting."""
    return sum(1 if letter.isascii() else 2 for letter in words[:60])


def in_front(fields: Mapping[str, Field], values: Any) -> list[str]:
    """Name the values that make the answer: the main ones, less tables and diagrams unless there is nothing else."""
    shown = [it for it in fields.values() if is_shown(it, getattr(values, it.name))]
    main = [it for it in shown if it.prominence is not MINOR] or shown
    small = [it for it in main if not isinstance(it.kind, Rows) and not isinstance(getattr(values, it.name), Diagram)]
    return [it.name for it in small or main]


def answer(
    frame: Frame, fields: Mapping[str, Field], values: Any, state: object = None, *, without: Collection[str] = ()
) -> Html:
    """Show every value under its label: the main ones, then the minor ones, then those that need a whole line."""

    def rank(field: Field) -> tuple[bool, bool]:
        size = _size(frame, field, getattr(values, field.name), state)
        leads = size == ".rc-prose" and field.name == next(iter(fields))
        return size in (".rc-block", ".rc-prose") and not leads, field.prominence is MINOR

    ordered = sorted((field for name, field in fields.items() if name not in without), key=rank)
    return tag("div.rc-values", (_tile(frame, it, getattr(values, it.name), state, named=True) for it in ordered))
