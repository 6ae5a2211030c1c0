"""The sheet's form: its controls, and beside them what is not saved and what breaks a rule."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from rules_py.app.kit.html.controls import Controls
from rules_py.app.kit.html.markup import Frame, Html, join, tag
from rules_py.app.sheet.editing import FormRecord
from rules_py.app.sheet.sheet import Sheet
from rules_py.app.storage.store import Save, fingerprint
from rules_py.core import COLON, COMMA, Between, InputError, Text
from rules_py.core.fields import Field, Rows, has_among

_NOT_YET = Text("Not saved yet.", "まだ保存されていません。")
_Notes = dict[str, list[Html]]


def editor(frame: Frame, sheet: Sheet, save: Save, drawn: Collection[str]) -> Html:
    """Draw a save's form. A row whose stamp is among those already `drawn` is left for the page to keep."""
    store, form = sheet.store, sheet.form(save)
    notes: _Notes = {}
    errors = []
    for within, part in form.walk():
        for name, typed in part.typed.items():
            path = within + name
            if typed.finished and (error := part.error(name)):
                errors.append(InputError(path, error.message + Text(" " + _NOT_YET.en, _NOT_YET.ja), path=error.path))
                notes[path] = [_unsaved(frame, part, name, path, is_bad=True)]
            elif not typed.finished and path != sheet.memory.typing:
                notes[path] = [_unsaved(frame, part, name, path, is_bad=False)]
        if part.value is None:
            notes[within[:-1]] = [_unfinished(frame, part)]
    for path, words in store.tracker.faults(save.state, **store.positions()):
        notes.setdefault(form.shown_at(path), []).append(tag("span.rc-fault", frame.words(words)))
    # A row whose options come from the rest of the state may change while its own values do not.
    controls = _Noted(frame, errors, save.state, notes, () if has_among(store.tracker.state) else drawn)
    fields = controls.group(store.tracker.state.fields.values(), form)
    return join(fields, controls.unplaced_errors(), notes.values())


def _unsaved(frame: Frame, part: FormRecord, name: str, path: str, *, is_bad: bool) -> Html:
    # A note has a line to itself, so it names its field.
    label = part.kind.fields[name].label
    back = Text(f"Discard the change to {label.en}", f"{label.ja}の入力を破棄") if is_bad else Text("Discard", "破棄")
    if part.value is not None and isinstance(part.kind.fields[name].kind, Between) and (stored := part.stored(name)):
        back = Text(f"Put {label.en} back to {stored}", f"{label.ja}を{stored}に戻す")
    return tag(
        "span.rc-unsaved",
        not is_bad
        and join(tag("span", frame.say(label + COLON + _NOT_YET)), frame.button("finish", Text("Save", "保存"), path)),
        frame.button("discard", back, path, look="quiet"),
    )


def _unfinished(frame: Frame, row: FormRecord) -> Html:
    names = COMMA.join(field.label for field in row.lacking())
    words = Text(f"A draft until it has: {names.en}.", f"下書きです。「{names.ja}」を入力すると保存されます。")
    return tag("span.rc-unsaved", frame.say(words if names.en else _NOT_YET))


class _Noted(Controls):
    """Controls with `notes` by path. Each note is taken from there as it is drawn."""

    def __init__(
        self, frame: Frame, errors: Iterable[InputError], state: object, notes: _Notes, drawn: Collection[str]
    ) -> None:
        super().__init__(frame, errors, state)
        self._notes = notes
        self._drawn = frozenset(drawn)

    def _is_troubled(self, path: str) -> bool:
        return super()._is_troubled(path) or any(f"{it}.".startswith(f"{path}.") for it in self._notes)

    def _field(self, field: Field, draft: Any, path: str) -> Html:
        drawn, notes = super()._field(field, draft, path), self._notes.pop(path, None)
        return join(drawn, notes and tag("div.rc-notes", notes, id=f"{self._id(path)}-notes"))

    def _row(self, kind: Rows, row: Mapping[str, Any], within: str) -> Html:
        if not isinstance(row, FormRecord):
            return super()._row(kind, row, within)
        notes = {path: it for path, it in self._notes.items() if f"{path}.".startswith(within)}
        stamp = None if row.inner or kind.title else fingerprint([within, row.value, row.typed, notes])
        if stamp in self._drawn:
            for path in notes:
                del self._notes[path]
            self._errors = {path: it for path, it in self._errors.items() if not path.startswith(within)}
            return tag("div", data_same=True, id=self._id(within))
        cells = super()._row(kind, row, within)
        own = self._notes.pop(within[:-1], None)
        return tag("div", cells, own and tag("div.rc-notes", own), data_stamp=stamp, id=self._id(within))
