"""A reference of a book's rules for programmers, made from their definitions."""

from collections.abc import Iterator, Mapping
from inspect import getdoc
from typing import get_type_hints

from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.core.fields import Field, Record, Rows, plain
from rules_py.core.kinds import Between, Kind, OneOf, SomeOf
from rules_py.core.library import Book
from rules_py.core.rule import AnyRule
from rules_py.core.saves import compact


def reference_html(frame: Frame, book: Book) -> Html:
    """List every rule, each folded under its id and title, and then the book's settings and the fields of its state."""
    parts = [_rule(frame, rule) for _, rule in sorted(book.rules.items())]
    if book.settings:
        fields = {name: it.field for name, it in book.settings.items()}
        parts.append(tag("details", tag("summary", tag("code", "settings")), _inputs(frame, fields)))
    for tracker in book.trackers:
        summary = tag("summary", tag("code", "state"), " ", frame.say(tracker.noun), _class_of(tracker.state))
        parts.append(tag("details", summary, _inputs(frame, tracker.state.fields)))
    return tag("div.rc-reference", parts, data_search_exclude=True)


def _rule(frame: Frame, rule: AnyRule) -> Html:
    return tag(
        "details",
        tag("summary", tag("code", rule.id), " ", frame.say(rule.title)),
        (tag("p", _with_code(paragraph)) for paragraph in (getdoc(rule.definition) or "").split("\n\n")),
        bool(rule.inputs) and (tag("b", "Inputs"), _inputs(frame, rule.inputs)),
        tag("b", "Values"),
        " in ",
        tag("code", get_type_hints(rule.definition)["return"].__name__),
        tag("ul", (_value(frame, field) for field in rule.values.values())),
        id=rule.id,
    )


def _with_code(text: str) -> Iterator[Child]:
    return (tag("code", part) if place % 2 else part for place, part in enumerate(" ".join(text.split()).split("`")))


def _inputs(frame: Frame, fields: Mapping[str, Field]) -> Html:
    return tag("ul", (_input(frame, field) for field in fields.values()))


def _input(frame: Frame, field: Field) -> Html:
    kind, inner = field.kind, _inner(field)
    named = bool(inner) and _class_of(kind.row if isinstance(kind, Rows) else kind)
    default = not field.required and not inner and ("=", compact(plain(field.default)))
    if isinstance(kind, Between):
        accepts = join(f"{kind.low} to {kind.high}")
    elif isinstance(kind, OneOf) and kind.options:
        accepts = join(isinstance(kind, SomeOf) and f"{kind.least} to {kind.most} of ", _keys(kind))
    elif isinstance(kind, OneOf):
        accepts = join("one that the state offers")
    elif field.name == "state":
        accepts = join("see the end of this list")
    else:
        accepts = join(
            isinstance(kind, Rows) and f"up to {kind.most} rows",
            _inputs(frame, inner) if inner else frame.say(kind.expected()),
        )
    return tag("li", tag("code", field.name, default), " ", frame.say(field.label), named, ": ", accepts)


def _value(frame: Frame, field: Field) -> Html:
    keys = isinstance(field.kind, OneOf) and bool(field.kind.options) and (": ", _keys(field.kind))
    inner = _inner(field)
    nested = bool(inner) and tag("ul", (_value(frame, it) for it in inner.values()))
    return tag("li", tag("code", field.name), " ", frame.say(field.label), keys, nested)


def _class_of(kind: Kind) -> Html:
    return join(isinstance(kind, Record) and (" (", tag("code", kind.record.__name__), ")"))


def _keys(kind: OneOf) -> Html:
    return tag("code", " ".join(map(compact, kind.options)))


def _inner(field: Field) -> Mapping[str, Field]:
    kind = field.kind.row if isinstance(field.kind, Rows) else field.kind
    return kind.fields if isinstance(kind, Record) and field.name != "state" else {}
