"""What differs between two states of a save, in words."""

from collections.abc import Iterator
from typing import Any

from rules_py.app.kit.words import is_asked
from rules_py.core.fields import Field, Record, Rows
from rules_py.core.text import COMMA, Text

_LONGEST_QUOTED = 30
_MOST_ROWS = 8


def changes(record: Record, ours: Any, theirs: Any) -> Iterator[Text]:
    """Name each field that differs, with both values where they are short."""
    hidden = False
    for name, field in record.fields.items():
        old, new = getattr(ours, name), getattr(theirs, name)
        if old == new:
            continue
        if not is_asked(field):
            hidden = True
        elif isinstance(field.kind, Record):
            yield _detailed(field, list(changes(field.kind, old, new)))
        elif isinstance(field.kind, Rows):
            yield _detailed(field, list(_rows(field.kind.row, old, new)))
        else:
            change = " " + field.show(old, ours) + " → " + field.show(new, theirs)
            yield field.label + (change if len(change.en) <= _LONGEST_QUOTED else "")
    if hidden:
        yield Text("what play has recorded", "プレイ中の記録")


def _detailed(field: Field, details: list[Text]) -> Text:
    listed = [*details[:_MOST_ROWS], *[Text("…")] * (len(details) > _MOST_ROWS)]
    return field.label + (Text(" (", "（") + COMMA.join(listed) + Text(")", "）") if details else "")


def _rows(row: Record, old: Any, new: Any) -> Iterator[Text]:
    """Compare rows by their `name`, if they have one."""
    before, after = ({Text() + it.name: it for it in rows if hasattr(it, "name")} for rows in (old, new))
    for name in before | after:
        if name not in after or name not in before:
            yield name + (Text(" added", "を追加") if name in after else Text(" removed", "を削除"))
        elif before[name] != after[name]:
            yield name + Text(": ", "：") + COMMA.join(changes(row, before[name], after[name]))
