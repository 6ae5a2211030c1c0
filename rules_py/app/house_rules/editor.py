"""The table's page in use: settings are turned, words are written, and rules are sent and received."""

from rules_py.app.house_rules import boxes as editors
from rules_py.app.house_rules import settings, sharing, steps
from rules_py.app.house_rules.boxes import Sections, Typing
from rules_py.app.house_rules.changes import row_title
from rules_py.app.house_rules.rolling import Rolled, find_table, roll_on
from rules_py.app.house_rules.rules import MOST_BYTES, TOO_LARGE, HouseRules, unreadable
from rules_py.app.house_rules.settings import TABLE_NAME, SettingControl, keep_table, settings_of
from rules_py.app.kit.events import Event, Memory
from rules_py.app.storage.links import CANNOT_OPEN
from rules_py.app.storage.store import NOT_SAVED, Store
from rules_py.core.errors import InputError, ReadError
from rules_py.core.fields import spell
from rules_py.core.text import COMMA, Lang, Text
from rules_py.core.typed import one_line

NAME = "table-name"
_CANNOT_IMPORT = Text("This file cannot be opened. ", "このファイルは開けません。")
_NOT_TEXT = Text("It is not UTF-8 text, as this site writes it.", "このサイトが書き出すUTF-8のテキストではありません。")


class HouseRulesEditor:
    """One exchange with the table's page.

    `said` is the news of the last press, and `failed` whether it is bad. `errors` are by editor. `offered` is the text
    of a file that waits for the reader's word, and `shown` has the tables whose rows are in view.
    """

    def __init__(self, store: Store, lang: Lang, sections: Sections, memory: Memory | None = None) -> None:
        memory = memory or {}
        self.store = store
        self.sections = sections
        self._lang = lang
        self.typing = Typing(store.get(editors.KEY))
        self.said = Text(*memory["said"]) if memory.get("said") else None
        self.failed: bool = memory.get("failed", False)
        self.errors = {
            key: InputError(name, en, ja, path=tuple(path))
            for key, (name, en, ja, path) in memory.get("errors", {}).items()
        }
        self.offered: str = memory.get("offered", "")
        self.shown: list[str] = list(memory.get("shown", ()))
        self.oversize: list[str] = list(memory.get("oversize", ()))
        self.rolled = Rolled(*memory["rolled"]) if memory.get("rolled") else None
        self._name: str = memory.get("name", "")
        self.link = self.copied = ""
        self.download: dict[str, str] | None = None

    @property
    def memory(self) -> Memory:
        """Everything that the next exchange needs, beside what is stored."""
        return {
            "said": self.said and [self.said.en, self.said.ja],
            "failed": self.failed,
            "errors": {key: [it.name, it.message.en, it.message.ja, it.path] for key, it in self.errors.items()},
            "offered": self.offered,
            "shown": self.shown,
            "oversize": self.oversize,
            "rolled": self.rolled,
            "name": self._name,
        }

    @property
    def rules(self) -> HouseRules:
        """What is stored just now."""
        return HouseRules.of(self.store)

    @property
    def name(self) -> str:
        """What the name's box holds: the stored name, perhaps with a space that has just been typed."""
        stored = settings_of(self.store).name
        return self._name if one_line(self._name) == stored else stored

    def control(self, name: str) -> SettingControl:
        """Return the control of a setting."""
        return SettingControl(self.store, name, self.typing.settings.get(name))

    def handle(self, event: Event) -> None:
        """Apply one of the page's events. One that fails changes nothing."""
        if event.action != "type":
            self.said, self.failed = None, False
        try:
            with self.store.all_or_nothing():
                self._dispatch(event)
        except ReadError as error:
            self.said, self.failed = error.message, True
        if event.action in ("type", "edit", "up", "down", "reset", "change", "cancel", "save", "undo", "accept"):
            self.store.put(editors.KEY, self.typing.text())

    def _dispatch(self, event: Event) -> None:
        store, key = self.store, event.argument
        match event.action:
            case "edit" | "up" | "down" if key in store.book.settings:
                self._turn(event)
            case "reset" if key in store.book.settings:
                self._turn(Event("edit", key, spell(store.book.settings[key].default)), is_reset=True)
            case "type" | "edit":
                self._type(key, event.value)
            case "change" | "cancel" | "save" | "delete":
                self._edit(event.action, key)
            case "undo" if step := steps.undo(store, key):
                self.typing.settings = {}
                self.said = Text("Undone: ", "取り消しました：") + step.what
            case "roll":
                self.rolled = roll_on(store, key)
            case "show" | "hide":
                self.shown = [it for it in self.shown if it != key] + [key] * (event.action == "show")
            case "find":
                self.shown = [it.id for it in self.rules.tables if it.title == key]
            case "copy" if find_table(store, key):
                self.copied = key
            case _:
                self._exchange(event)

    def _exchange(self, event: Event) -> None:
        store, book, key = self.store, self.store.book, event.argument
        match event.action:
            case "link":
                self.link = key + sharing.write_token(book, self.rules)
            case "export":
                self.download = {"name": f"{book.id}-table-rules.json", "text": sharing.write_file(book, self.rules)}
            case "open" | "file" | "bad-file":
                self._consider(event)
            case "accept" if self.offered:
                rules = sharing.read_file(book, self.offered).rules
                name = rules.settings.name
                what = (
                    Text(f"taking up “{name}”", f"「{name}」の適用")
                    if name
                    else Text("taking up rules", "ルールの適用")
                )
                self._replace(rules, what)
                self.offered, self.said = "", Text("These rules are now in use.", "このルールを適用しました。")
            case "decline":
                self.offered, self.said = "", Text("Nothing was changed.", "何も変更していません。")
            case "clear":
                self._replace(HouseRules(), Text("going back to the book", "本のルールへの切り替え"))
            case "download" if key in unreadable(store):
                self.download = {"name": f"{book.id}-{key.replace(':', '-')}.json", "text": store.get(key) or ""}
            case "discard" if key in unreadable(store):
                steps.commit(store, {key: None}, Text("deleting unreadable data", "読み込めないデータの削除"))

    def _replace(self, rules: HouseRules, what: Text) -> None:
        texts = rules.texts()
        try:
            steps.require_readable(self.store, texts)
        except ReadError as error:
            raise ReadError(NOT_SAVED + error.message) from None
        steps.commit(self.store, texts, what)
        self.typing.settings = {}

    def _consider(self, event: Event) -> None:
        self.offered = ""
        try:
            if event.action == "bad-file":
                raise ReadError(TOO_LARGE if event.value == "large" else _NOT_TEXT)
            text = sharing.file_in(event.argument) if event.action == "open" else event.value
            text = text.encode(errors="replace").decode()
            offer = sharing.read_file(self.store.book, text)
        except ReadError as error:
            raise ReadError((CANNOT_OPEN if event.action == "open" else _CANNOT_IMPORT) + error.message) from None
        if offer.rules == self.rules and not offer.problems:
            self.said = Text("You already have these rules.", "このルールはすでに適用されています。")
        else:
            self.offered = text

    def _turn(self, event: Event, *, is_reset: bool = False) -> None:
        name, before = event.argument, {settings.KEY: self.store.get(settings.KEY)}
        steps.require_readable(self.store, before)
        control = self.control(name)
        control.handle(event)
        self.typing.settings.pop(name, None)
        if control.typed is not None:
            self.typing.settings[name] = control.typed
        steps.record(self.store, before, control.setting.label, "" if is_reset else name)

    def _type(self, path: str, value: object) -> None:
        text = str(value).encode(errors="replace").decode()
        if path == NAME:
            before = {settings.KEY: self.store.get(settings.KEY)}
            steps.require_readable(self.store, before)
            self._name = text[: TABLE_NAME.most]
            keep_table(self.store, settings_of(self.store)._replace(name=one_line(self._name)))
            steps.record(self.store, before, Text("the table's name", "卓の名前"), NAME)
            return
        key, _, box = path.rpartition(".")
        self.errors.pop(key, None)
        self.oversize = [it for it in self.oversize if it != path]
        if len(text.encode()) > MOST_BYTES:
            self.oversize.append(path)
            self.errors[key] = InputError(box, TOO_LARGE)
        elif key in ("note", "table") or key in self.typing.editors:
            self.typing.editors.setdefault(key, {})[box] = text

    def _edit(self, action: str, key: str) -> None:
        if action == "change":
            if typed := editors.opened(self.store.book, self.rules, key, self._lang):
                self.typing.editors.setdefault(key, typed)
            return
        if action == "delete":
            self._keep(editors.without(self.rules, key), self._deletion(key))
        elif action == "save":
            try:
                self._save(key)
            except (InputError, ReadError) as error:
                box = error.name if isinstance(error, InputError) else "text"
                self.errors[key] = InputError(box, error.message, path=error.path)
                return
        self.typing.editors.pop(key, None)
        self.errors.pop(key, None)
        self.oversize = [it for it in self.oversize if not it.startswith(f"{key}.")]

    def _save(self, key: str) -> None:
        rules, typed = self.rules, self.typing.editors.get(key, {})
        if any(it.startswith(f"{key}.") for it in self.oversize):
            raise ReadError(TOO_LARGE)
        if found := editors.row_at(self.store.book, key):
            self._keep(editors.with_row(rules, *found, typed), row_title(found[0].title, found[1]))
        elif key.startswith("note"):
            self._keep(editors.with_note(rules, key, typed, self.sections), Text("the note", "メモ"))
        else:
            after = editors.with_tables(rules, key, typed, self._lang)
            new = [it for it in after.tables if it not in rules.tables]
            self._keep(after, COMMA.join(f"{it.title} ({it.die})" for it in new[:3]) + "…" * (len(new) > 3))
            if key == "table" and not new:
                self.said = Text("You already have this table.", "この表は登録済みです。")

    def _deletion(self, key: str) -> Text:
        if found := editors.row_at(self.store.book, key):
            row = row_title(found[0].title, found[1])
            return Text(f"putting back {row.en}", f"{row.ja}を本の内容に戻す操作")
        if table := find_table(self.store, key.removeprefix("table-")):
            return Text(f"deleting “{table.title}”", f"「{table.title}」の削除")
        return Text("deleting a note", "メモの削除") if key.startswith("note") else Text("deleting a row", "行の削除")

    def _keep(self, rules: HouseRules, what: Text) -> None:
        """Store whichever of the table's words have changed."""
        now = self.rules.texts()
        texts = {key: text for key, text in rules.texts().items() if text != now[key]}
        steps.require_readable(self.store, texts)
        steps.commit(self.store, texts, what)
