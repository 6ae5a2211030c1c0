"""A save as a document: what the sheet's page prints, and what a link shows of the save that it holds."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rules_py.app.kit.form import Form
from rules_py.app.kit.html.markup import Child, Frame, Html, join, live_body, tag
from rules_py.app.kit.html.values import value_html
from rules_py.app.kit.words import is_shown
from rules_py.app.storage.store import Save, Store
from rules_py.core.fields import Field, Record, Rows
from rules_py.core.rule import AnyRule


def printout_body(frame: Frame, store: Store, rule: AnyRule | None = None) -> Html:
    """Make the print-out of the chosen save."""
    save = store.chosen()
    return live_body(save and join(tag("p.rc-paper-name", frame.say(save.name)), document(frame, store, save, rule)))


def document(frame: Frame, store: Store, save: Save, rule: AnyRule | None = None) -> Html:
    """Show a save's faults, and then its fields, or else the values that `rule` works out from it."""
    switches = store.positions()
    faults = [tag("li.rc-fault", frame.words(words)) for _, words in store.tracker.faults(save.state, **switches)]
    worked = rule and Form(rule, {}, {}, switches | {"state": save.state, "now": store.now}).outcome().values
    if rule and worked:
        sections = _sections(frame, rule.values.values(), worked, save.state)
    else:
        fields = (it for it in store.tracker.state.fields.values() if it.name != "name")
        sections = _sections(frame, fields, save.state, save.state)
    return join(bool(faults) and tag("ul.rc-faults", faults), tag("div.rc-paper", sections))


def _sections(frame: Frame, fields: Iterable[Field], record: Any, state: object) -> Iterator[Child]:
    for field in fields:
        value, kind, label = getattr(record, field.name), field.kind, frame.say(field.label)
        if not is_shown(field, value) or value in ("", ()):
            continue
        if isinstance(kind, Record):
            if inner := join(_sections(frame, kind.fields.values(), value, state)):
                yield tag("section", tag("b", label), tag("div.rc-paper", inner))
        elif isinstance(kind, Rows):
            yield tag("section", tag("b", label), _table(frame, kind.row.fields, value, state))
        else:
            yield tag("div.rc-entry", tag("small", label), tag("div", value_html(frame, field, value, state)))


def _table(frame: Frame, fields: Mapping[str, Field], rows: Iterable[Any], state: object) -> Html:
    def words(field: Field, row: Any) -> str:
        value = getattr(row, field.name)
        is_blank = not is_shown(field, value) or value is False or value == ()
        return "" if is_blank else frame.say(field.show(value, state))

    cells = ((frame.say(it.label), [words(it, row) for row in rows]) for it in fields.values())
    columns = [(label, column) for label, column in cells if any(column)]
    body = (tag("tr", [tag("td", it) for it in row]) for row in zip(*(column for _, column in columns), strict=True))
    head = tag("tr", (tag("th", label, scope="col") for label, _ in columns))
    return tag("table.rc-paper-rows", tag("thead", head), tag("tbody", body))
