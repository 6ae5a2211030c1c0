"""The sheet: a book's saves, and a form that stores each valid change to the chosen one."""

from typing import Any

from rules_py.core.errors import InputError, ReadError
from rules_py.core.fields import Rows, plain
from rules_py.core.saves import read_export, write_export
from rules_py.core.text import Text
from rules_py.core.tracker import Tracker
from rules_py.core.typed import read_whole
from rules_py.views.live import history
from rules_py.views.live.drafts import Drafts, change, draft, draft_all
from rules_py.views.live.events import Event, Memory
from rules_py.views.live.store import Save, Store


class Sheet:
    """One exchange with the sheet.

    An edit is laid over the save as it is stored now, one field at a time, so another tab's changes survive. What the
    reader typed is remembered beside the stored value that it belongs to, and is dropped when that value changes.
    """

    def __init__(self, store: Store, memory: Memory | None, example: object = None) -> None:
        self.store = store
        self.download: dict[str, str] | None = None
        self.example = example
        self.message: tuple[Text, bool] | None = None
        self._showing: str = (memory or {}).get("showing", "")
        self._typed: dict[str, list[Any]] = (memory or {}).get("typed", {})

    @property
    def memory(self) -> Memory:
        """Everything that the next exchange needs."""
        chosen = self.store.chosen()
        showing = chosen.id if chosen else ""
        return {"showing": showing, "typed": self._typed if showing == self._showing else {}}

    def handle(self, event: Event) -> None:
        """Apply one of the page's events."""
        store, argument = self.store, event.argument
        match event.action:
            case "choose":
                store.put("chosen", event.value or None)
            case "new":
                store.create(store.tracker.state.parse(self.example if argument else {}))
            case "delete":
                store.move(argument, "save", "deleted")
            case "restore":
                store.move(argument, "deleted", "save")
                if store.readable(argument):
                    store.put("chosen", argument)
            case "forget":
                store.put(f"deleted:{argument}", None)
                store.put(f"undo:{argument}", None)
                store.remove(f"screen:play:{argument}")
            case "take-back":
                self._undo(argument)
            case "export":
                text = write_export(store.book.id, store.under("save").values(), store.switches())
                self.download = {"name": f"{store.book.id}-saves.json", "text": text}
            case "download":
                self.download = {
                    "name": f"{store.book.id}-{argument}.json",
                    "text": store.under("save").get(argument, ""),
                }
            case "import":
                self._import(event.value)
            case _:
                self._edit(event)

    def _undo(self, step_id: str) -> None:
        try:
            if history.undo(self.store, f"save:{self._showing}", step_id):
                self._typed = {}
        except ReadError as error:
            self.message = (error.message, True)

    def _import(self, text: str | None) -> None:
        """Add a file's saves beside those already here. The page sends None for a file past the limit."""
        try:
            if text is None:
                raise ReadError("It is larger than the limit of 10 MB.", "上限の10 MBを超えています。")
            saves, switches = read_export(self.store.book.id, text)
        except ReadError as error:
            self.message = (
                Text("That file was not imported. ", "ファイルを読み込めませんでした。") + error.message,
                True,
            )
            return
        present = set(self.store.under("save").values())
        added = [self.store.add(save) for save in saves if save not in present]
        for name, position in (switches | self.store.switches()).items():
            self.store.put(f"switch:{name}", position)
        if added and not self.store.chosen():
            self.store.put("chosen", added[0])
        new, old = len(added), len(saves) - len(added)
        self.message = (
            Text(f"Imported: {new}. Already here: {old}.", f"{new}件を読み込みました（登録済み{old}件）。"),
            False,
        )

    def drafts(self, save: Save) -> Drafts:
        """Return a save as its form shows it."""
        drafts = draft_all(self.store.tracker.state.fields, save.state)
        if save.id == self._showing:
            for name, (typed, stored) in self._typed.items():
                if stored == drafts[name]:
                    drafts[name] = draft(self.store.tracker.state.fields[name], typed)
        return drafts

    def _edit(self, event: Event) -> None:
        save, fields = self.store.readable(self._showing), self.store.tracker.state.fields
        if save is None:
            return
        drafts = self.drafts(save)
        name = change(fields, drafts, event)
        if name is None:
            return
        field, value = fields[name], getattr(save.state, name)
        if event.action == "add" and isinstance(field.kind, Rows) and field.kind.has_ids and event.argument == name:
            drafts[name][-1]["id"] = str(max(read_whole(row["id"]) or 0 for row in drafts[name]) + 1)
        try:
            value = field.read(drafts[name])
        except InputError:
            pass  # It stays in the form, which marks it.
        else:
            what = Text(f"edit of {field.label.en}", f"{field.label.ja}の編集")
            continues = event.action != "remove" and name == next(reversed(self._typed), None)
            if (text := self.store.text_of(save, _edited(self.store.tracker, save.state, name, value))) != save.text:
                step = history.Step(self.store.new_id(), what)
                history.commit(self.store, {f"save:{save.id}": text}, step, continues=continues)
        self._typed.pop(name, None)
        self._typed[name] = [drafts[name], draft(field, plain(value))]

    def unsaved(self, save: Save) -> list[InputError]:
        """Return what is wrong with each field that has been typed into but not stored."""
        fields, drafts, errors = self.store.tracker.state.fields, self.drafts(save), []
        for name in self._typed:
            try:
                fields[name].read(drafts[name])
            except InputError as error:
                errors.append(error)
        return errors


def _edited(tracker: Tracker[Any], state: Any, name: str, value: Any) -> Any:
    """Set one field. An `Id` that referred to a row now gone becomes 0, lest it come to mean the next row added."""
    before, fields = state, tracker.state.fields
    kind = fields[name].kind
    if isinstance(kind, Rows) and kind.has_ids:
        gone = {row.id for row in getattr(state, name)} - {row.id for row in value}
        state = state._replace(**{key: 0 for key, it in fields.items() if it.is_id and getattr(state, key) in gone})
    return tracker.follow(before, state._replace(**{name: value}))
