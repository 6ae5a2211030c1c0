"""The sheet: a book's saves, and a form that stores each valid change to the chosen one."""

from collections.abc import Mapping
from typing import Any

from rules_py.core.errors import InputError, ReadError
from rules_py.core.fields import plain
from rules_py.core.saves import read_export, write_export
from rules_py.core.text import Text
from rules_py.views.html.calculators import live_body
from rules_py.views.html.controls import Controls
from rules_py.views.html.markup import Child, Frame, Html, join, tag
from rules_py.views.live.drafts import Drafts, Event, change, draft, draft_all
from rules_py.views.live.store import Save, Store, fingerprint

MOST_IMPORTED = 10_000_000


class Sheet:
    """One exchange with the sheet.

    An edit is laid over the save as it is stored now, one field at a time, so another tab's changes survive. What the
    reader typed is remembered beside the stored value that it belongs to, and is dropped when that value changes.
    """

    def __init__(self, store: Store, memory: Mapping[str, Any] | None, example: object = None) -> None:
        self.store = store
        self.download: dict[str, str] | None = None
        self._example = example
        self._message: tuple[Text, bool] | None = None
        self._showing: str = (memory or {}).get("showing", "")
        self._typed: dict[str, list[Any]] = (memory or {}).get("typed", {})

    @property
    def memory(self) -> dict[str, Any]:
        """Everything that the next exchange needs."""
        chosen = self.store.chosen()
        showing = chosen.id if chosen else ""
        return {"showing": showing, "typed": self._typed if showing == self._showing else {}}

    def handle(self, event: Event) -> None:
        """Apply one of the page's events."""
        store, argument = self.store, event.get("argument") or ""
        match event["action"]:
            case "choose":
                store.put("chosen", event["value"] or None)
            case "new":
                store.create(store.tracker.state.parse(self._example if argument else {}))
            case "delete":
                store.move(argument, "save", "deleted")
            case "restore":
                store.move(argument, "deleted", "save")
                if store.readable(argument):
                    store.put("chosen", argument)
            case "forget":
                store.put(f"deleted:{argument}", None)
                store.put(f"undo:{argument}", None)
            case "take-back":
                if (save := store.readable(self._showing)) and fingerprint(save.text) == argument:
                    store.undo(save)
                    self._typed = {}
            case "export":
                text = write_export(store.book.id, store.under("save").values(), store.switches())
                self.download = {"name": f"{store.book.id}-saves.json", "text": text}
            case "download":
                self.download = {
                    "name": f"{store.book.id}-{argument}.json",
                    "text": store.under("save").get(argument, ""),
                }
            case "import":
                self._import(event["value"])
            case _:
                self._edit(event)

    def _import(self, text: str | None) -> None:
        """Add a file's saves beside those already here. The page sends None for a file past the limit."""
        try:
            if text is None:
                raise ReadError("It is larger than the limit of 10 MB.", "上限の10 MBを超えています。")
            saves, switches = read_export(self.store.book.id, text)
        except ReadError as error:
            self._message = (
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
        self._message = (
            Text(f"Imported: {new}. Already here: {old}.", f"{new}件を読み込みました（登録済み{old}件）。"),
            False,
        )

    def _drafts(self, save: Save) -> Drafts:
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
        drafts = self._drafts(save)
        name = change(fields, drafts, event)
        if name is None:
            return
        field, value = fields[name], getattr(save.state, name)
        try:
            value = field.read(drafts[name], save.state)
        except InputError:
            pass  # It stays in the form, where `html` marks it.
        else:
            what = Text(f"edit of {field.label.en}", f"{field.label.ja}の編集")
            continues = event["action"] != "remove" and name == next(reversed(self._typed), None)
            self.store.change(save, save.state._replace(**{name: value}), what, continues=continues)
        self._typed.pop(name, None)
        self._typed[name] = [drafts[name], draft(field, plain(value))]

    def html(self, frame: Frame) -> Html:
        """Make the sheet's contents."""
        store, chosen = self.store, self.store.chosen()
        message: Child = None
        if self._message:
            text, failed = self._message
            message = frame.alert(text) if failed else frame.say(text)
        return live_body(
            tag("div.rc-head", tag("span.rc-title", frame.say(store.tracker.noun)), self._files(frame)),
            tag("div.rc-actions", save_menu(frame, store), self._buttons(frame, chosen)),
            tag("div.rc-problems", message, role="status"),
            tag("ul.rc-kept", self._set_aside(frame)),
            tag("div.rc-inputs", self._form(frame, chosen) if chosen else tag("p.rc-hint", frame.say(_NONE_CHOSEN))),
        )

    def _files(self, frame: Frame) -> Html:
        picker = tag("input", type="file", accept=".json,application/json", data_import=MOST_IMPORTED)
        return tag(
            "span.rc-tools",
            frame.button("export", Text("Export", "書き出し"), look="quiet"),
            tag("label.rc-button.rc-quiet.rc-file", picker, frame.say("Import", "読み込み")),
        )

    def _buttons(self, frame: Frame, chosen: Save | None) -> Html:
        undo: Child = None
        if chosen and (last := self.store.last_change(chosen)):
            undo = frame.button(
                "take-back", Text("Undo: ", "取り消す：") + last, fingerprint(chosen.text), look="quiet"
            )
        return join(
            frame.button("new", Text("New", "新規作成"), look="" if chosen else "main"),
            self._example is not None and frame.button("new", Text("New from the example", "例から作成"), "example"),
            chosen and frame.button("delete", Text("Delete", "削除"), chosen.id),
            tag("span.rc-last", undo),
        )

    def _set_aside(self, frame: Frame) -> Html:
        kept = Text(
            "A save could not be opened, and has been kept as it is. ", "開けないデータを、そのまま保管しています。"
        )
        unreadable = (
            tag(
                "li",
                frame.alert(kept + save.problem),
                frame.button("download", Text("Download it", "ダウンロード"), save.id),
                frame.button("delete", Text("Delete", "削除"), save.id, look="quiet"),
            )
            for save in self.store.saves()
            if save.problem
        )
        deleted = (
            tag(
                "li",
                tag("span", frame.say(Text("Deleted: ", "削除済み：") + save.name)),
                frame.button("restore", Text("Restore", "元に戻す"), save.id),
                frame.button("forget", Text("Remove for good", "完全に削除"), save.id, look="quiet"),
            )
            for save in self.store.saves("deleted")
        )
        return join(unreadable, deleted)

    def _form(self, frame: Frame, save: Save) -> Html:
        fields, drafts = self.store.tracker.state.fields, self._drafts(save)
        errors = []
        for name in self._typed:
            try:
                fields[name].read(drafts[name], save.state)
            except InputError as error:
                errors.append(InputError(name, error.message + _NOT_YET, path=error.path))
        controls = Controls(frame, errors, save.state)
        return join(controls.group(fields.values(), drafts), controls.unplaced_errors())


_NOT_YET = Text(" Not saved yet.", "（まだ保存されていません）")
_NONE_CHOSEN = Text(
    "Make or choose one, and this book's calculators use its numbers. It is saved in this browser as you type.",
    "作成または選択すると、このルールブックの計算機にその数値が入ります。入力した内容は、このブラウザに自動で保存されます。",
)


def save_menu(frame: Frame, store: Store) -> Html:
    """Make the menu that chooses whose numbers the calculators show."""
    chosen = store.chosen()
    return tag(
        "select.rc-saves",
        tag("option", frame.say("Examples", "例の値"), value="", selected=not chosen),
        (
            tag("option", frame.say(it.name), value=it.id, selected=it == chosen)
            for it in store.saves()
            if not it.problem
        ),
        data_choose=True,
        aria_label=frame.say(store.tracker.noun),
    )
