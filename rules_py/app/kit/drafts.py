"""Drafts: values as a form holds them, before they are read. Text for one value, lists and dicts for the rest."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rules_py.app.kit.events import Event
from rules_py.core import Among, Between, Flag, InputError, OneOf, SomeOf, read_whole
from rules_py.core.fields import REQUIRED, Field, Record, Rows, plain, spell

Drafts = dict[str, Any]


def draft(field: Field, value: object = REQUIRED) -> Any:
    """Return the draft of a clean or JSON value, or of the field's default. One of the wrong shape becomes empty."""
    value = field.default if value is REQUIRED else value
    value = None if value is REQUIRED else plain(value)
    kind = field.kind
    items = value if isinstance(value, list) else []
    if isinstance(kind, Rows):
        return [draft_all(kind.row.fields, row) for row in items]
    if isinstance(kind, Record):
        return draft_all(kind.fields, value)
    if isinstance(kind, SomeOf):
        return list(map(spell, items))
    return spell(False if value is None and isinstance(kind, Flag) and not field.optional else value)


def draft_all(fields: Mapping[str, Field], values: object) -> Drafts:
    """Return a draft of every field, from a mapping or a `NamedTuple`."""
    record = values._asdict() if hasattr(values, "_asdict") else values
    given = record if isinstance(record, Mapping) else {}
    return {name: draft(field, given.get(name, REQUIRED)) for name, field in fields.items()}


def new_row(kind: Rows, picked: str) -> Drafts:
    """Return a row as a form adds it."""
    return draft_all(kind.row.fields, {kind.picks: picked} if picked else {})


def keep_among_options(fields: Mapping[str, Field], drafts: Drafts, state: object) -> None:
    """Move each choice that the state no longer offers to the first that it does."""
    for name, field in fields.items():
        if isinstance(field.kind, Among) and isinstance(kind := field.kind.given(state), OneOf):
            offered = [""] * field.optional + list(map(spell, kind.options))
            if drafts[name] not in offered:
                drafts[name] = next(iter(offered), "")


def is_left_blank(drafts: Drafts, error: InputError) -> bool:
    """Tell whether an error is only that its control is still empty."""
    held: Any = drafts
    with suppress(LookupError, TypeError):
        for key in (error.name, *error.path):
            held = held[key]
    return held in ("", [])


def change(fields: Mapping[str, Field], drafts: Drafts, event: Event) -> str | None:
    """Apply an `edit`, `up`, `down`, `add` or `remove` event at its dotted path, and return the input that it changed.

    `add` and `remove` may follow the path of some rows with `=` and an option that they pick. An event for a row that
    has since gone is dropped.
    """
    action = event.action
    if action not in ("edit", "up", "down", "add", "remove"):
        return None
    place, _, picked = event.argument.partition("=")
    path = place.split(".")
    try:
        field, holder, key = _find(fields, drafts, path)
        kind = field.kind.given(None)
        if action == "edit":
            holder[key] = draft(field, event.value)
        elif action == "remove" and picked and isinstance(kind, Rows):
            holder[key] = [row for row in holder[key] if row != new_row(kind, picked)]
        elif action == "remove":
            del holder[key]
        elif isinstance(kind, Rows):
            holder[key].append(new_row(kind, picked))
        elif isinstance(kind, Between):
            now = read_whole(holder[key], percent=kind.percent)
            wanted = 0 if now is None else now + (kind.step if action == "up" else -kind.step)
            holder[key] = str(max(kind.low, min(kind.high, wanted)))
    except LookupError:
        return None
    return str(path[0])


def _find(fields: Mapping[str, Field], drafts: Drafts, path: list[str]) -> tuple[Field, Any, Any]:
    field = fields[path[0]]
    holder: Any = drafts
    key: Any = path[0]
    for step in path[1:]:
        holder = holder[key]
        if isinstance(field.kind, Rows):
            field, key = field._replace(kind=field.kind.row), int(step)
        elif isinstance(field.kind, Record):
            field, key = field.kind.fields[step], step
    return field, holder, key
