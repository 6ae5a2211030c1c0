"""A save as its form holds it: the stored values, and over them what has been typed but is not stored.

Each cell and each row is settled on its own, so nothing unfinished stands in the way of the rest.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from dataclasses import field as attribute
from functools import cache
from typing import Any, NamedTuple

from rules_py.app.kit.drafts import change, draft
from rules_py.app.kit.events import Event
from rules_py.app.kit.shapes import MISSHAPEN
from rules_py.app.storage.items import StoredItem
from rules_py.app.storage.store import Save, Store, fingerprint
from rules_py.core import InputError, ReadError, Text
from rules_py.core.fields import Field, Record, Rows

Marks = Mapping[str, Sequence[str]]
"""For each list's path, what its rows are known by, in the order in which they were shown."""


class Typed(NamedTuple):
    """A cell's draft. It is dropped once the stored value is no longer the one that it was typed `over`."""

    draft: Any
    over: Any
    finished: bool


@cache
def _nested(kind: Record) -> list[tuple[str, Record | Rows]]:
    fields = (it for it in kind.fields.values() if not it.optional)
    return [(it.name, it.kind) for it in fields if isinstance(it.kind, Record | Rows)]


class FormRecord(Mapping[str, Any]):
    """A state, a record within it, or a row, giving each field's draft by name.

    `value` is None for a row that is not finished. Such a row is known by its `token`, and all its cells are `typed`.
    """

    def __init__(self, kind: Record, value: Any, token: str = "") -> None:
        self.kind = kind
        self.value = value
        self.token = token
        self.typed: dict[str, Typed] = {}
        self.inner: dict[str, FormRecord | FormRows] = {}
        if value is not None:
            self._unfold()

    def _unfold(self) -> None:
        for name, kind in _nested(self.kind):
            held = getattr(self.value, name)
            self.inner[name] = FormRows(kind, held) if isinstance(kind, Rows) else FormRecord(kind, held)

    def __getitem__(self, name: str) -> Any:
        if name in self.typed:
            return self.typed[name].draft
        return self.inner[name] if name in self.inner else self.stored(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.kind.fields)

    def __len__(self) -> int:
        return len(self.kind.fields)

    def stored(self, name: str) -> Any:
        """Return the draft of what a cell holds when nothing is typed over it."""
        field = self.kind.fields[name]
        return draft(field) if self.value is None else draft(field, getattr(self.value, name))

    def clean(self) -> Any:
        """Return the value that may be stored."""
        return (
            self.value._replace(**{name: it.clean() for name, it in self.inner.items()}) if self.inner else self.value
        )

    def change(self, event: Event, *, finished: bool) -> None:
        """Apply an event whose path starts at a cell of this part, and take the cell's value if it now has one."""
        name = event.argument.partition(".")[0]
        field = self.kind.fields[name]
        drafts = {name: draft(field, self[name])}
        change(self.kind.fields, drafts, event)
        self.typed[name] = Typed(drafts[name], self.stored(name), finished)
        if finished and self.value is not None:
            with suppress(InputError):
                self.value = self.value._replace(**{name: field.read(drafts[name])})
                del self.typed[name]
        if self[name] == self.stored(name):
            self.typed.pop(name, None)

    def error(self, name: str) -> InputError | None:
        """Return what is wrong with a cell's draft."""
        try:
            self.kind.fields[name].read(self[name])
        except InputError as error:
            return error
        return None

    def lacking(self) -> list[Field]:
        """Return the fields that an unfinished row waits for."""
        required = (it for it in self.kind.fields.values() if it.required)
        return [it for it in required if self.error(it.name) or not self._is_finished(it.name)]

    def _is_finished(self, name: str) -> bool:
        return name not in self.typed or self.typed[name].finished

    def complete(self, rows: Rows, **more: object) -> None:
        """Give an unfinished row its value, if it lacks nothing. Other cells that are bad or half typed stay drafts."""
        waiting = [name for name in self.typed if self.error(name) or not self._is_finished(name)]
        with suppress(ReadError):
            for row in rows.parse([{name: self[name] for name in self if name not in waiting} | more]):
                self.value, self.token = row, ""
                self._unfold()
                self.typed = {it: self.typed[it] for it in waiting if it not in self.inner}

    def kept(self) -> dict[str, Any]:
        """Return the JSON of all that is typed here and within."""
        return self.typed | {name: kept for name, it in self.inner.items() if (kept := it.kept())}

    def restore(self, kept: Mapping[str, Any]) -> None:
        """Lay over the stored values what `kept` returned."""
        for name in kept.keys() & self.kind.fields.keys():
            if name in self.inner:
                self.inner[name].restore(kept[name])
            elif (typed := Typed(*kept[name])).over == self.stored(name):
                self.typed[name] = typed._replace(draft=draft(self.kind.fields[name], typed.draft))

    def walk(self, within: str = "") -> Iterator[tuple[str, "FormRecord"]]:
        """Yield this part and each within it, after what the paths of its cells begin with."""
        yield within, self
        for name, inner in self.inner.items():
            if isinstance(inner, FormRecord):
                yield from inner.walk(f"{within}{name}.")
            else:
                for place, row in enumerate(inner):
                    yield from row.walk(f"{within}{name}.{place}.")

    def lists(self) -> Iterator[tuple[str, "FormRows"]]:
        """Yield each list of rows, after its path."""
        for within, part in self.walk():
            yield from ((within + name, it) for name, it in part.inner.items() if isinstance(it, FormRows))

    def shown_at(self, path: str) -> str:
        """Turn a path in the stored state into one in the form, where unfinished rows have places too."""
        steps: list[str] = []
        node: FormRecord | FormRows | None = self
        for step in path.split("."):
            if isinstance(node, FormRows):
                place = [place for place, row in enumerate(node) if row.value is not None][int(step)]
                steps.append(str(place))
                node = node[place]
            elif node is not None:
                steps.append(step)
                node = node.inner.get(step)
        return ".".join(steps)


class FormRows(list[FormRecord]):
    """A list's rows, stored or not. `aimed` has the row that each place on the reader's page meant, if it is left."""

    def __init__(self, kind: Rows, values: Sequence[Any]) -> None:
        super().__init__(FormRecord(kind.row, it) for it in values)
        self.kind = kind
        self.aimed: list[FormRecord | None] = list(self)

    def clean(self) -> tuple[Any, ...]:
        """Return the rows that may be stored."""
        return tuple(row.clean() for row in self if row.value is not None)

    def marks(self) -> list[str]:
        """Return what each row is known by: its token, its id, or failing those what it holds."""
        if self.kind.has_ids:
            return [row.token or str(row.value.id) for row in self]
        seen: Counter[str] = Counter()
        marks = []
        for row in self:
            mark = row.token or fingerprint(row.clean())
            seen[mark] += 1
            marks.append(f"{mark}.{seen[mark]}")
        return marks

    def aim(self, shown: Sequence[str]) -> None:
        """Find the rows that the page shows, which another tab may since have moved, changed or removed."""
        marks = self.marks()
        rows = dict(zip(marks, self, strict=True))
        self.aimed = [rows.get(mark) for mark in shown]
        if len(marks) == len(shown) and not self.kind.has_ids:
            for place, mark in enumerate(marks):
                if self.aimed[place] is None and mark not in shown:
                    self.aimed[place] = self[place]

    def add(self, token: str, cells: Mapping[str, Any]) -> None:
        """Add a row with these drafts, unless the list is full."""
        if len(self) < self.kind.most:
            row = FormRecord(self.kind.row, None, token)
            row.typed = {name: Typed(it, row[name], True) for name, it in cells.items() if it != row[name]}
            self.append(row)
            self.aimed.append(row)
            self.settle(row)

    def settle(self, row: FormRecord) -> None:
        """Count a row among the stored ones if it is now finished, and there is room."""
        stored = self.clean() if row.value is None else None
        if stored is not None and len(stored) < self.kind.most and not row.lacking():
            ids = {"id": max((it.id for it in stored), default=0) + 1} if self.kind.has_ids else {}
            row.complete(self.kind, **ids)

    def drop(self, row: FormRecord) -> None:
        """Remove this very row, and not one that is like it."""
        self[:] = [it for it in self if it is not row]

    def kept(self) -> dict[str, Any]:
        """Return the JSON of the unfinished rows with their places, and of what is typed over the others."""
        rows = [(place, row, row.kept()) for place, row in enumerate(self) if row.token or row.typed or row.inner]
        marks = self.marks() if rows else []
        new = [[place, row.token, kept] for place, row, kept in rows if row.token]
        over = {marks[place]: kept for place, row, kept in rows if kept and not row.token}
        return {"new": new, "over": over} if new or over else {}

    def restore(self, kept: Mapping[str, Any]) -> None:
        """Put back what `kept` returned."""
        for mark, row in zip(self.marks(), self, strict=True):
            if mark in kept["over"]:
                row.restore(kept["over"][mark])
        for place, token, cells in kept["new"]:
            row = FormRecord(self.kind.row, None, str(token) or "new")
            row.restore(cells)
            self.insert(place, row)
        self.aimed = list(self)


@dataclass
class SheetDraft:
    """What is `typed` over a save and not stored in it, as `FormRecord.kept` gives it."""

    typed: dict[str, Any] = attribute(default_factory=dict)


DRAFT = StoredItem("draft:", SheetDraft)


def with_drafts(store: Store, save: Save) -> FormRecord:
    """Return a save's form. A draft that does not fit the save is dropped."""
    form = FormRecord(store.tracker.state, save.state)
    try:
        if typed := store.read(DRAFT, save.id).typed:
            form.restore(typed)
    except MISSHAPEN:
        return FormRecord(store.tracker.state, save.state)
    return form


def unsaved_typing(store: Store, save: Save) -> Text | None:
    """Say so if something typed on a save's sheet is not yet part of it."""
    if not (store.get(DRAFT.key + save.id) and with_drafts(store, save).kept()):
        return None
    return Text(f"{save.name.en} has typing that is not saved yet.", f"「{save.name.ja}」に未保存の入力があります。")


def edit(whole: FormRecord, event: Event, token: str) -> list[Field]:
    """Apply an event at its path, and return the fields that lead there. One for a row that has gone is dropped.

    `type` leaves a cell half typed, `finish` takes it as it stands, and `discard` forgets it. A new row is `token`.
    """
    path, equals, picked = event.argument.partition("=")
    steps, part, lines, fields = path.split("."), whole, None, []
    while steps and steps[0] in part.kind.fields:
        name, *rest = steps
        fields.append(part.kind.fields[name])
        inner = part.inner.get(name)
        if inner is None:
            _edit_cell(part, name, event._replace(argument=".".join(steps) + equals + picked))
            if lines is not None:
                lines.settle(part)
            break
        if isinstance(inner, FormRecord):
            part, steps, lines = inner, rest, None
        elif not rest:
            if event.action == "add":
                added: dict[str, list[Any]] = {name: []}
                change(part.kind.fields, added, event._replace(argument=name + equals + picked))
                for cells in added[name]:
                    inner.add(token, cells)
            break
        else:
            row = dict(enumerate(inner.aimed)).get(int(rest[0]))
            if row is None:
                break
            if event.action == "remove" and len(rest) == 1:
                inner.drop(row)
            part, steps, lines = row, rest[1:], inner
    return fields


def _edit_cell(part: FormRecord, name: str, event: Event) -> None:
    match event.action:
        case "discard":
            part.typed.pop(name, None)
        case "finish":
            part.change(Event("edit", name, part[name]), finished=True)
        case "type":
            part.change(event._replace(action="edit"), finished=False)
        case _:
            part.change(event, finished=True)
