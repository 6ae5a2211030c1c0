"""Inputs, values and working as plain words, for the terminal, the log and every other view."""

from collections.abc import Mapping
from typing import Any

from rules_py.core import COLON, COMMA, Copyable, Countdown, Diagram, EitherOr, Number, Text
from rules_py.core.fields import HIDDEN, MINOR, Field, Record, Rows
from rules_py.core.play import Choice, Entry, Line


def is_asked(field: Field) -> bool:
    """Tell whether a form has a control for a field."""
    return field.prominence is not HIDDEN and not isinstance(field.kind, EitherOr)


def is_shown(field: Field, value: object) -> bool:
    """Tell whether readers see a value."""
    return value is not None and field.prominence is not HIDDEN


def is_block(field: Field, value: object) -> bool:
    """Tell whether a value needs a block of its own, and so has no place in a line of words."""
    return isinstance(field.kind, Rows | Record | Copyable) or isinstance(value, Diagram)


def in_words(field: Field, value: object, state: object = None) -> Text:
    """Put a value into words, with its unit."""
    words = field.show(value, state)
    if value is None or not isinstance(field.kind, Number) or not (unit := field.kind.unit).en:
        return words
    return words + Text(f" {unit.en}" if unit.en[:1].isalpha() else unit.en, unit.ja)


def summary(fields: Mapping[str, Field], values: Any, state: object = None) -> Text:
    """Put the main values into one line. If they are all rows, which have no place in one, the minor ones stand in."""
    main = [it for it in fields.values() if it.prominence not in (MINOR, HIDDEN)]
    told = fields.values() if main and all(isinstance(it.kind, Rows) for it in main) else main
    pairs = ((field, getattr(values, field.name)) for field in told)
    return COMMA.join(
        field.label + COLON + in_words(field, value, state)
        for field, value in pairs
        if is_shown(field, value) and not is_block(field, value) and not isinstance(field.kind, Countdown)
    )


def entry_words(entry: Entry) -> Text:
    """Put one entry of a working into words."""
    if isinstance(entry, Line):
        return entry.text
    if isinstance(entry, Choice):
        return entry.question.question + " → " + entry.question.show(entry.chosen)
    if entry.deck:
        return entry.label + " → " + entry.deck[entry.faces[0] - 1]
    dropped = entry.dropped
    faces = (f"({face})" if place in dropped else str(face) for place, face in enumerate(entry.faces))
    return entry.label + f" {entry.size} → {', '.join(faces)}"
