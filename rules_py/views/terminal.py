"""Results as plain text."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rules_py.app.kit.words import entry_words, in_words, is_shown
from rules_py.core import Diagram, Odds, Result
from rules_py.core.fields import Field, Rows
from rules_py.core.play import Entry
from rules_py.core.text import COLON, Lang, Text, as_text, decimal, percentage

_MARKS = {"warning": "! ", "heading": "# ", "command": "BCDice: "}


def result_text(result: Result, lang: Lang) -> str:
    """Write the answer, and under it the working."""
    values = _values(result.rule.values, result.values, result.inputs.get("state"))
    return Text("\n").join([*values, *working_text(result.working)]).say(lang)


def working_text(working: Iterable[Entry]) -> Iterator[Text]:
    """Write each line of a working, indented."""
    return ("  " + _MARKS.get(getattr(entry, "role", ""), "") + entry_words(entry) for entry in working)


def _values(fields: Mapping[str, Field], values: Any, state: object) -> Iterator[Text]:
    for name, field in fields.items():
        value = getattr(values, name)
        label = field.label + COLON
        if not is_shown(field, value):
            continue
        if isinstance(value, Diagram):
            boxes = (("[" + as_text(it.label) + "]" if it.lit else it.label) for it in value.cells if it.label)
            yield label + Text(" | ").join(boxes)
        elif isinstance(field.kind, Rows) and value:
            yield label
            yield from ("- " + field.kind.row.show(row) for row in value)
        else:
            yield label + in_words(field, value, state)


def odds_text(odds: Odds, lang: Lang) -> str:
    """Write the chance of each value, and the mean of an amount."""
    lines = [odds.title, *(f"{percentage(chance):>7}  " + odds.kind.show(value) for value, chance in odds.items())]
    if odds.is_amount:
        lines.append(Text("Mean: ", "平均：") + decimal(odds.mean))
    return Text("\n").join(lines).say(lang)
