"""The sheet: a book's saves, and a form that stores each finished, valid change to the chosen one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules_py.app.kit.events import Event
from rules_py.app.kit.files import FILE_EVENTS, file_text
from rules_py.app.runtime.controller import Controller
from rules_py.app.sheet.editing import DRAFT, FormRecord, Marks, SheetDraft, edit, unsaved_typing, with_drafts
from rules_py.app.sheet.incoming import IncomingSave, admit, import_file, sort_out, switch_notes
from rules_py.app.storage import history
from rules_py.app.storage.links import CANNOT_OPEN, read_save_link, write_save_link
from rules_py.app.storage.store import CHOSEN, DELETED, SAVE, Save, Store
from rules_py.core import COLON, InputError, Link, ReadError, Text
from rules_py.core.fields import Field, Rows, spell
from rules_py.core.saves import write_export
from rules_py.core.typed import one_line

MOST_IMPORTED = 30_000_000
"""A browser's whole storage is about five million characters, and each may take four bytes in an exported file."""
_TOO_LARGE = Text("It is larger than the limit of 30 MB.", "上限の30 MBを超えています。")
_EDITS = ("type", "edit", "finish", "discard", "up", "down", "add", "remove")
_NOT_IMPORTED = Text("That file was not imported. ", "ファイルを読み込めませんでした。")
_NO_SUCH_BOOK = Text("This site has no such book, so it is left out.", "本サイトにない本のため、除きました。")
_NOTHING_NEW = Text("That file holds nothing new.", "新しく読み込むものはありませんでした。")
_PYTHON = Text("Notebooks and edited cells", "ノートブックと編集したセル")
_NOTHING_SAVED = Text("There are no saves to export yet.", "書き出せるデータがまだありません。")
_BESIDE_A_SAVE = ("screen:play:", "draft:", "undo:")


@dataclass
class SheetMemory:
    """The save that the page is `showing`, the `marks` of its rows, and the path of the box that it is `typing` in.

    `said` tells what came of the last press, and `failed` whether it was refused. The `incoming` wait for the reader's
    word, and with `linked` came by a link. `stepping` has the path of the stepper last tapped, and its step's id.
    """

    showing: str = ""
    marks: Marks = field(default_factory=dict)
    said: list[Text] = field(default_factory=list)
    failed: bool = False
    incoming: list[IncomingSave] = field(default_factory=list)
    linked: bool = False
    typing: str = ""
    stepping: tuple[str, str] = ("", "")


class Sheet(Controller[SheetMemory]):
    """The sheet. An edit is laid over the save as it is stored now, a cell at a time, so another tab's changes survive.

    A file may hold saves for any of the site's books, which have `titles`, and whose items are in `store_of`.
    """

    def __init__(
        self,
        store: Store,
        memory: SheetMemory | None = None,
        example: object = None,
        titles: Mapping[str, str] | None = None,
        store_of: Callable[[str], Store] | None = None,
    ) -> None:
        super().__init__(store, memory or SheetMemory())
        self.example = example
        self.download: dict[str, object] | None = None
        self.python: Mapping[str, Mapping[str, str]] | None = None
        self.link = ""
        self.holding = False
        self._titles = titles or {}
        self._store_of = store_of
        self._forms: dict[str, FormRecord] = {}

    @property
    def shown(self) -> Save | None:
        """The save on the page: the chosen one, unless the reader is `holding` a box of another."""
        return (self.store.readable(self.memory.showing) if self.holding else None) or self.store.chosen()

    def has_moved(self) -> bool:
        """Tell whether some place on the page would be for another save or row if it were drawn again."""
        if not (save := self.shown) or save.id != self.memory.showing:
            return True
        return any(list(map(id, rows)) != list(map(id, rows.aimed)) for _, rows in self.form(save).lists())

    def remember_layout(self) -> None:
        """Note the save and the rows that the page is about to show."""
        save = self.shown
        lists = self.form(save).lists() if save else ()
        self.memory.showing, self.memory.marks = save.id if save else "", {path: rows.marks() for path, rows in lists}

    def form(self, save: Save) -> FormRecord:
        """Return a save with its drafts."""
        if save.id not in self._forms:
            form = self._forms[save.id] = with_drafts(self.store, save)
            for path, rows in form.lists() if save.id == self.memory.showing else ():
                if path in self.memory.marks:
                    rows.aim(self.memory.marks[path])
        return self._forms[save.id]

    def apply(self, event: Event) -> None:
        self.memory.typing = event.argument if event.action == "type" else ""
        if event.action in _EDITS:
            self._edit(event)
        elif event.action == "python-imported":
            self.memory.said.append(_PYTHON + COLON + Text(str(event.value)))
        else:
            self.holding = False
            self.memory.said, self.memory.failed, self.memory.stepping = [], False, ("", "")
            self._forms.clear()
            self._press(event)

    def refuse(self, event: Event, error: InputError | ReadError) -> None:
        lead = _NOT_IMPORTED if event.action in FILE_EVENTS else CANNOT_OPEN if event.action == "open" else Text()
        self.memory.said, self.memory.failed = [lead + error.message], True
        self._forms.clear()

    def _press(self, event: Event) -> None:
        store, argument = self.store, event.argument
        match event.action:
            case "choose":
                store.choose(event.value)
            case "new":
                store.create(store.tracker.state.parse(self.example if argument else {}))
            case "delete":
                self._move(SAVE.key + argument, DELETED.key + argument)
                beside = [key + argument for key in _BESIDE_A_SAVE] + [CHOSEN.key] * (store.read(CHOSEN) == argument)
                store.spare += [*beside, DELETED.key + argument]
            case "restore":
                self._move(DELETED.key + argument, SAVE.key + argument)
                if store.readable(argument):
                    store.choose(argument)
            case "forget" if store.get(DELETED.key + argument) is not None:
                for key in (DELETED.key, *_BESIDE_A_SAVE):
                    store.remove(key + argument)
            case "take-back":
                history.undo(store, SAVE.key + self.memory.showing, argument)
            case "export":
                self._export()
            case "download":
                self.download = {
                    "name": f"{store.book.id}-{argument}.json",
                    "text": store.get(SAVE.key + argument) or "",
                }
            case "link" if save := store.readable(self.memory.showing):
                switches = {
                    name: spell(it) for name, it in store.positions().items() if store.book.switches[name].options
                }
                self.link = argument + write_save_link(save.text, switches)
                self._mention_drafts([save.id])
            case "file" | "bad-file":
                self._import(file_text(event, _TOO_LARGE))
            case "open":
                self._open_link(argument)
            case "admit" | "replace" | "decline":
                self._answer(event.action, [it for it in self.memory.incoming if argument in ("", it.key)])

    def _move(self, source: str, target: str) -> None:
        if (text := self.store.get(source)) is not None:
            self.store.put(target, text)
            self.store.remove(source)

    def _export(self) -> None:
        store, saves = self.store, self.store.under(SAVE)
        if not saves:
            # An empty file would pass for a backup, and might replace one.
            raise ReadError(_NOTHING_SAVED)
        text = write_export(store.book.id, saves.values(), store.switches())
        self.download = {"name": f"{store.book.id}-saves.json", "text": text, "books": [store.book.id]}
        self._mention_drafts(list(store.under(DRAFT)))

    def _mention_drafts(self, save_ids: list[str]) -> None:
        typed = (unsaved_typing(self.store, save) for it in save_ids if (save := self.store.readable(it)))
        self.memory.said += [
            it + Text(" This copy does not hold it.", "この控えには含まれていません。") for it in typed if it
        ]

    def _import(self, text: str) -> None:
        # It needs all that the table's page does, which few visits would use.
        from rules_py.app.sheet.backup import read_backup, restore, way_to_rules

        backup = read_backup(text)
        if link := way_to_rules(text, self.store.book.id, self._titles):
            self.memory.said, self.memory.incoming = [link], []
        elif backup is None:
            self.memory.said, self.memory.incoming = import_file(self.store, text)
        else:
            self.memory.incoming = []
            for book, items in backup.books.items():
                title = self._titles.get(book) or one_line(book)[:40]
                if book == self.store.book.id:
                    said, self.memory.incoming = restore(self.store, items, title, is_open=True)
                    self.memory.said += said
                elif self._store_of and book in self._titles:
                    self.memory.said += restore(self._store_of(book), items, title, is_open=False)[0]
                else:
                    self.memory.said.append(Text(title) + COLON + _NO_SUCH_BOOK)
            self.python = backup.python if any(backup.python.values()) else None
            if not (self.memory.said or self.memory.incoming or self.python):
                self.memory.said = [_NOTHING_NEW]
        self.memory.linked = False

    def _open_link(self, token: str) -> None:
        self.memory.incoming = []
        text, switches = read_save_link(token)
        self.memory.incoming, known, problems = sort_out(self.store, [text])
        if problems:
            raise ReadError(problems[0])
        self.memory.linked, self.memory.said = True, list(switch_notes(self.store, switches))
        if known:
            self.store.choose(known[0])
            name = self.store.listing(text).name
            words = Text(f"{name.en} is already here, just as in the link.", f"「{name.ja}」は同じ内容で登録済みです。")
            self.memory.said.insert(0, words)

    def _answer(self, action: str, answered: list[IncomingSave]) -> None:
        self.memory.incoming = [it for it in self.memory.incoming if it not in answered]
        if action == "decline" or not answered:
            return
        for incoming_save in answered:
            save = admit(self.store, incoming_save, replacing=action == "replace")
            self.store.choose(save.id)
            done = (
                Text("Replaced", "置き換えました")
                if save.id == incoming_save.same_name
                else Text("Added", "追加しました")
            )
            self.memory.said.append(done + COLON + save.name)
        groups = ((name, it.group.noun) for name, it in self.store.book.screens.items() if it.group)
        self.memory.said += [Link(f"{noun.en} →", f"{noun.ja}へ →", to=f"{name}/") for name, noun in groups]

    def _edit(self, event: Event) -> None:
        store = self.store
        save = store.readable(self.memory.showing)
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
            texts = {SAVE.key + save.id: store.text_of(save, state, is_clean=True)}
            continues = self.memory.stepping[1] if stepping and stepping == self.memory.stepping[0] else ""
            what = Text(f"edit of {what.en}", f"「{what.ja}」の編集")
            step = history.commit(store, texts, what, continues=continues, deletes=event.action == "remove")
            self.memory.stepping = stepping, step.id
        store.write(DRAFT, SheetDraft(form.kept()), save.id)


def _without_lost_ids(fields: Mapping[str, Field], before: Any, state: Any) -> Any:
    """An `Id` that referred to a row now gone becomes 0, lest it come to mean the next row added."""
    for name, rows in fields.items():
        if isinstance(rows.kind, Rows) and rows.kind.has_ids:
            gone = {row.id for row in getattr(before, name)} - {row.id for row in getattr(state, name)}
            state = state._replace(**{key: 0 for key, it in fields.items() if it.is_id and getattr(state, key) in gone})
    return state
