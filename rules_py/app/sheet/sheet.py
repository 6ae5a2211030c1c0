"""The sheet: a book's saves, and a form that stores each finished, valid change to the chosen one."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from rules_py.app.kit.events import Event, Memory
from rules_py.app.sheet.editing import FormRecord, Marks, edit
from rules_py.app.sheet.incoming import IncomingSave, admit, import_file, sort_out, switch_notes
from rules_py.app.storage import history
from rules_py.app.storage.links import CANNOT_OPEN, read_save_link, write_save_link
from rules_py.app.storage.store import Save, Store
from rules_py.core.errors import ReadError
from rules_py.core.fields import Field, Rows, spell
from rules_py.core.saves import FORMAT, compact, write_export
from rules_py.core.text import COLON, Link, Text
from rules_py.core.typed import one_line, read_json

_EDITS = ("type", "edit", "finish", "discard", "up", "down", "add", "remove")
_NOT_IMPORTED = Text("That file was not imported. ", "ファイルを読み込めませんでした。")
_NO_SUCH_BOOK = Text("This site has no such book, so it is left out.", "このサイトにない本のため、除きました。")
_NOTHING_NEW = Text("That file holds nothing new.", "新しく読み込むものはありませんでした。")


class Sheet:
    """One exchange with the sheet.

    An edit is laid over the save as it is stored now, one cell at a time, so another tab's changes survive. `said`
    tells what came of the last event, and `failed` whether it was refused. `incoming` wait for the reader's word, and
    with `linked` came by a link. `typing` is the path of the box that this tab is in the middle of.
    Of an imported file, `elsewhere` has the part for each other of the site's `books`.
    """

    def __init__(
        self, store: Store, memory: Memory | None, example: object = None, books: Collection[str] = ()
    ) -> None:
        memory = memory or {}
        self.store = store
        self.example = example
        self.download: dict[str, str] | None = None
        self.link = ""
        self.elsewhere: dict[str, str] = {}
        self._books = books
        self.said = _recalled(memory)
        self.failed: bool = memory.get("failed", False)
        self.incoming = [IncomingSave(*it) for it in memory.get("arrivals", ())]
        self.linked: bool = memory.get("linked", False)
        self.typing: str = memory.get("typing", "")
        self._stepping: str = memory.get("stepping", "")
        self._showing: str = memory.get("showing", "")
        self._marks: Marks = memory.get("marks", {})
        self._forms: dict[str, FormRecord] = {}

    @property
    def memory(self) -> Memory:
        """Everything that the next exchange needs."""
        chosen = self.store.chosen()
        return {
            "showing": chosen.id if chosen else "",
            "marks": {path: rows.marks() for path, rows in self.form(chosen).lists()} if chosen else {},
            **remembered(self.said),
            "failed": self.failed,
            "arrivals": self.incoming,
            "linked": self.linked,
            "typing": self.typing,
            "stepping": self._stepping,
        }

    def form(self, save: Save) -> FormRecord:
        """Return a save with its drafts."""
        if save.id not in self._forms:
            form = self._forms[save.id] = _with_drafts(self.store, save)
            for path, rows in form.lists() if save.id == self._showing else ():
                if path in self._marks:
                    rows.aim(self._marks[path])
        return self._forms[save.id]

    def handle(self, event: Event) -> None:
        """Apply one of the page's events."""
        if event.action == "report":
            self.said += _recalled(json.loads(event.value))
            return
        self.typing = event.argument if event.action == "type" else ""
        if event.action in _EDITS:
            self._edit(event)
            return
        self.said, self.failed, self._stepping = [], False, ""
        try:
            self._press(event)
        except ReadError as error:
            lead = {"import": _NOT_IMPORTED, "open": CANNOT_OPEN}.get(event.action, Text())
            self.said, self.failed = [lead + error.message], True
        self._forms.clear()

    def _press(self, event: Event) -> None:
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
            case "forget" if store.get(f"deleted:{argument}") is not None:
                for kind in ("deleted", "undo", "draft", "screen:play"):
                    store.remove(f"{kind}:{argument}")
            case "take-back":
                history.undo(store, f"save:{self._showing}", argument)
            case "export":
                text = write_export(store.book.id, store.under("save").values(), store.switches())
                self.download = {"name": f"{store.book.id}-saves.json", "text": text}
            case "download":
                self.download = {
                    "name": f"{store.book.id}-{argument}.json",
                    "text": store.get(f"save:{argument}") or "",
                }
            case "link" if save := store.readable(self._showing):
                switches = {
                    name: spell(it) for name, it in store.positions().items() if store.book.switches[name].options
                }
                self.link = argument + write_save_link(save.text, switches)
            case "import":
                self._import(event.value, json.loads(argument or "{}"))
            case "open":
                self._open_link(argument)
            case "admit" | "replace" | "decline":
                self._answer(event.action, [it for it in self.incoming if argument in ("", it.key)])

    def _import(self, text: str | None, titles: Mapping[str, str]) -> None:
        # It needs all that the table's page does, which few visits would use.
        from rules_py.app.sheet.backup import read_backup, restore

        books = read_backup(text)
        if books is None:
            self.said, self.incoming = import_file(self.store, text)
        else:
            self.incoming = []
            for book, items in books.items():
                title = titles.get(book) or one_line(book)[:40]
                if book == self.store.book.id:
                    said, self.incoming = restore(self.store, items, title, is_open=True)
                    self.said += said
                elif book in self._books:
                    self.elsewhere[book] = json.dumps([items, title])
                else:
                    self.said.append(Text(title) + COLON + _NO_SUCH_BOOK)
            if not self.said and not self.elsewhere and not self.incoming:
                self.said = [_NOTHING_NEW]
        self.linked = False

    def _open_link(self, token: str) -> None:
        self.incoming = []
        text, switches = read_save_link(token)
        self.incoming, known, problems = sort_out(self.store, [text])
        if problems:
            raise ReadError(problems[0])
        self.linked, self.said = True, list(switch_notes(self.store, switches))
        if known:
            self.store.put("chosen", known[0])
            name = self.store.open(text).name
            words = Text(f"{name.en} is already here, just as in the link.", f"「{name.ja}」は同じ内容で登録済みです。")
            self.said.insert(0, words)

    def _answer(self, action: str, answered: list[IncomingSave]) -> None:
        self.incoming = [it for it in self.incoming if it not in answered]
        if action == "decline" or not answered:
            return
        for incoming_save in answered:
            save = admit(self.store, incoming_save, replacing=action == "replace")
            self.store.put("chosen", save.id)
            done = (
                Text("Replaced", "置き換えました")
                if save.id == incoming_save.same_name
                else Text("Added", "追加しました")
            )
            self.said.append(done + COLON + save.name)
        groups = ((name, it.group.noun) for name, it in self.store.book.screens.items() if it.group)
        self.said += [Link(f"{noun.en} →", f"{noun.ja}へ →", to=f"{name}/") for name, noun in groups]

    def _edit(self, event: Event) -> None:
        store = self.store
        save = store.readable(self._showing)
        if save is None:
            return
        form = self.form(save)
        fields = edit(form, event, store.new_id())
        stepping = event.argument if event.action in ("up", "down") else ""
        if (state := form.clean()) != save.state:
            state = _without_lost_ids(store.tracker.state.fields, save.state, state)
            form.value = state
            if (followed := store.tracker.follow(save.state, state)) != state:
                # The form holds only what was edited, so it is made again from the save.
                state = store.tracker.state.recheck(followed, state)
                del self._forms[save.id]
            what = Text(": ", "の").join(it.label for it in fields)
            step = history.Step(store.new_id(), Text(f"edit of {what.en}", f"「{what.ja}」の編集"))
            continues = bool(stepping) and stepping == self._stepping
            history.commit(store, {f"save:{save.id}": store.text_of_clean(state)}, step, continues=continues)
            self._stepping = stepping
        kept = form.kept()
        store.put(f"draft:{save.id}", compact({"format": FORMAT, "typed": kept}) if kept else None)


def remembered(said: list[Text]) -> Memory:
    """Return news as a sheet's memory holds it, and as the event `report` brings it from another book."""
    return {"said": [(it.en, it.ja, it.to if isinstance(it, Link) else "") for it in said]}


def _recalled(memory: Memory) -> list[Text]:
    return [Link(en, ja, to=to) if to else Text(en, ja) for en, ja, to in memory.get("said", ())]


def _with_drafts(store: Store, save: Save) -> FormRecord:
    form = FormRecord(store.tracker.state, save.state)
    try:
        if (text := store.get(f"draft:{save.id}")) and (kept := read_json(text))["format"] == FORMAT:
            form.restore(kept["typed"])
    except (ReadError, LookupError, TypeError, AttributeError, OverflowError):
        return FormRecord(store.tracker.state, save.state)
    return form


def _without_lost_ids(fields: Mapping[str, Field], before: Any, state: Any) -> Any:
    """An `Id` that referred to a row now gone becomes 0, lest it come to mean the next row added."""
    for name, field in fields.items():
        if isinstance(field.kind, Rows) and field.kind.has_ids:
            gone = {row.id for row in getattr(before, name)} - {row.id for row in getattr(state, name)}
            state = state._replace(**{key: 0 for key, it in fields.items() if it.is_id and getattr(state, key) in gone})
    return state
