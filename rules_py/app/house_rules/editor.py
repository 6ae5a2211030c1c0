"""The table's page in use: settings are turned, words are written, and rules are sent and received."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules_py.app.house_rules import boxes as editors
from rules_py.app.house_rules import sharing
from rules_py.app.house_rules.boxes import DECLARING, TYPING, Sections
from rules_py.app.house_rules.calculators import sample
from rules_py.app.house_rules.changes import row_title
from rules_py.app.house_rules.items import SETTINGS, TABLE_NAME
from rules_py.app.house_rules.rolling import Rolled, find_table, roll_on
from rules_py.app.house_rules.rules import MOST_BYTES, TOO_LARGE, HouseRules, unreadable
from rules_py.app.house_rules.settings import SettingControl, SettingMemory, Turned, change_house_rules, change_setting
from rules_py.app.kit.events import Event
from rules_py.app.kit.files import file_text
from rules_py.app.runtime.controller import Controller
from rules_py.app.storage import history
from rules_py.app.storage.links import CANNOT_OPEN
from rules_py.app.storage.store import NOT_SAVED, Store
from rules_py.core.errors import InputError, ReadError
from rules_py.core.text import COMMA, Lang, Text
from rules_py.core.typed import one_line

NAME = "table-name"
_CALCULATORS = Text("the calculators", "計算機")
_CANNOT_IMPORT = Text("This file cannot be opened. ", "このファイルは開けません。")


@dataclass
class EditorMemory:
    """`said` is the news of the last press, and `failed` whether it is bad. `errors` are by editor. `offered` is the
    text of a file that waits for the reader's word, and `shown` has the tables whose rows are in view,
    and the calculators' editor if its names are.
    """

    said: Text | None = None
    failed: bool = False
    errors: dict[str, InputError] = field(default_factory=dict)
    offered: str = ""
    shown: list[str] = field(default_factory=list)
    oversize: list[str] = field(default_factory=list)
    rolled: Rolled | None = None
    name: str = ""
    turned: Turned = field(default_factory=Turned)


class HouseRulesEditor(Controller[EditorMemory]):
    """The table's page. `pages` has the address of each page that `sections` are on."""

    def __init__(
        self, store: Store, lang: Lang, sections: Sections, pages: Mapping[str, str], memory: EditorMemory | None = None
    ) -> None:
        super().__init__(store, memory or EditorMemory())
        self.sections = sections
        self.pages = pages
        self._lang = lang
        self.typing = store.read(TYPING)
        self.link = self.copied = ""
        self.download: dict[str, str] | None = None

    @property
    def rules(self) -> HouseRules:
        """What is stored just now."""
        return HouseRules.of(self.store)

    @property
    def name(self) -> str:
        """What the name's box holds: the stored name, perhaps with a space that has just been typed."""
        stored = self.store.read(SETTINGS).name
        return self.memory.name if one_line(self.memory.name) == stored else stored

    def control(self, name: str) -> SettingControl:
        """Return the control of a setting."""
        return SettingControl(self.store, name, SettingMemory(self.typing.settings.get(name), self.memory.turned))

    def apply(self, event: Event) -> None:
        if event.action != "type":
            self.memory.said, self.memory.failed = None, False
        self._dispatch(event)
        self.store.write(TYPING, self.typing)

    def refuse(self, event: Event, error: InputError | ReadError) -> None:
        lead = {"open": CANNOT_OPEN, "file": _CANNOT_IMPORT, "bad-file": _CANNOT_IMPORT}.get(event.action, NOT_SAVED)
        self.memory.said, self.memory.failed = lead + error.message, True

    def _dispatch(self, event: Event) -> None:
        store, key = self.store, event.argument
        match event.action:
            case "edit" | "up" | "down" | "finish" if key in store.book.settings:
                self._turn(event)
            case "reset" if key in store.book.settings:
                setting = store.book.settings[key]
                what = Text(f"putting back “{setting.label.en}”", f"「{setting.label.ja}」を標準に戻す操作")
                change_setting(store, key, setting.default, what)
                self.typing.settings.pop(key, None)
            case "type" | "edit":
                self._type(key, event.value)
            case "change" | "cancel" | "save" | "delete":
                self._edit(event.action, key)
            case "undo":
                self._undo(key)
            case "sample":
                typed = self.typing.editors.get(DECLARING, {}).get("text", "").rstrip()
                if (words := sample(store.book).say(self._lang)) not in typed:
                    self._type(f"{DECLARING}.text", f"{typed}\n\n{words}" if typed else words)
            case "roll":
                self.memory.rolled = roll_on(store, key)
            case "show" | "hide":
                self.memory.shown = [it for it in self.memory.shown if it != key] + [key] * (event.action == "show")
            case "find":
                self.memory.shown = [it.id for it in self.rules.tables if it.title == key]
            case "copy" if find_table(store, key):
                self.copied = key
            case _:
                self._exchange(event)

    def _undo(self, step_id: str) -> None:
        """Take a step back. Declarations that it saved go back to their box, so that no typing is lost."""
        declared = self.rules.calculators
        if step := history.undo(self.store, SETTINGS.key, step_id):
            self.typing.settings = {}
            self.memory.said = Text("Undone: ", "取り消しました：") + step.what
            if step.what == _CALCULATORS:
                self.typing.editors.setdefault(DECLARING, {"text": declared})

    def _exchange(self, event: Event) -> None:
        store, book, key = self.store, self.store.book, event.argument
        match event.action:
            case "link":
                self.link = key + sharing.write_token(book, self.rules)
            case "export":
                self.download = {"name": f"{book.id}-table-rules.json", "text": sharing.write_file(book, self.rules)}
            case "open" | "file" | "bad-file":
                self._consider(event)
            case "accept" if self.memory.offered:
                rules = sharing.read_file(book, self.memory.offered).rules
                name = rules.settings.name
                what = (
                    Text(f"taking up “{name}”", f"「{name}」の適用")
                    if name
                    else Text("taking up rules", "ルールの適用")
                )
                self._replace(rules, what)
                self.memory.offered, self.memory.said = (
                    "",
                    Text("These rules are now in use.", "このルールを適用しました。"),
                )
            case "decline":
                self.memory.offered, self.memory.said = "", Text("Nothing was changed.", "何も変更していません。")
            case "clear":
                self._replace(HouseRules(), Text("going back to the book", "本のルールへの切り替え"), deletes=True)
            case "download" if key in unreadable(store):
                self.download = {"name": f"{book.id}-{key.replace(':', '-')}.json", "text": store.get(key) or ""}
            case "discard" if key in unreadable(store):
                what = Text("deleting unreadable data", "読み込めないデータの削除")
                history.commit(store, {key: None}, what, deletes=True, discards=True)

    def _replace(self, rules: HouseRules, what: Text, *, deletes: bool = False) -> None:
        change_house_rules(self.store, rules.texts(), what, deletes=deletes)
        self.typing.settings = {}

    def _consider(self, event: Event) -> None:
        self.memory.offered = ""
        text = sharing.file_in(event.argument) if event.action == "open" else file_text(event, TOO_LARGE)
        offer = sharing.read_file(self.store.book, text)
        if offer.rules == self.rules and not offer.problems:
            self.memory.said = Text("You already have these rules.", "このルールはすでに適用されています。")
        else:
            self.memory.offered = text

    def _turn(self, event: Event) -> None:
        control = self.control(event.argument)
        control.apply(event)
        self.memory.turned = control.memory.turned
        self.typing.settings.pop(event.argument, None)
        if control.error:
            self.typing.settings[event.argument] = control.draft

    def _type(self, path: str, value: object) -> None:
        text = str(value).encode(errors="replace").decode()
        if path == NAME:
            self.memory.name = text[: TABLE_NAME.most]
            named = SETTINGS.text(self.store.read(SETTINGS)._replace(name=one_line(self.memory.name)))
            what, last = Text("the table's name", "卓の名前"), self.memory.turned
            step = change_house_rules(
                self.store, {SETTINGS.key: named}, what, continues=last.step * (last.name == NAME)
            )
            self.memory.turned = Turned(NAME, step)
            return
        key, _, box = path.rpartition(".")
        # A list of mistakes is needed while they are being mended.
        if key != DECLARING or path in self.memory.oversize:
            self.memory.errors.pop(key, None)
        self.memory.oversize = [it for it in self.memory.oversize if it != path]
        if len(text.encode()) > MOST_BYTES:
            self.memory.oversize.append(path)
            self.memory.errors[key] = InputError(box, TOO_LARGE)
        elif key in ("note", "table", DECLARING) or key in self.typing.editors:
            self.typing.editors.setdefault(key, {})[box] = text

    def _edit(self, action: str, key: str) -> None:
        if action == "change":
            if typed := editors.opened(self.store.book, self.rules, key, self._lang):
                self.typing.editors.setdefault(key, typed)
            return
        if action == "delete":
            self._keep(editors.without(self.rules, key), self._deletion(key), deletes=True)
        elif action == "save":
            try:
                self._save(key)
            except (InputError, ReadError) as error:
                box = error.name if isinstance(error, InputError) else "text"
                self.memory.errors[key] = InputError(box, error.message, path=error.path)
                return
        self.typing.editors.pop(key, None)
        self.memory.errors.pop(key, None)
        self.memory.oversize = [it for it in self.memory.oversize if not it.startswith(f"{key}.")]

    def _save(self, key: str) -> None:
        rules, typed = self.rules, self.typing.editors.get(key, {})
        if any(it.startswith(f"{key}.") for it in self.memory.oversize):
            raise ReadError(TOO_LARGE)
        if found := editors.row_at(self.store.book, key):
            self._keep(editors.with_row(rules, *found, typed), row_title(found[0].title, found[1]))
        elif key == DECLARING:
            self._keep(editors.with_calculators(rules, typed, self.store), _CALCULATORS)
        elif key.startswith("note"):
            self._keep(editors.with_note(rules, key, typed, self.sections), Text("the note", "メモ"))
        else:
            after = editors.with_tables(rules, key, typed, self._lang)
            new = [it for it in after.tables if it not in rules.tables]
            self._keep(after, COMMA.join(f"{it.title} ({it.die})" for it in new[:3]) + "…" * (len(new) > 3))
            if key == "table" and not new:
                self.memory.said = Text("You already have this table.", "この表は登録済みです。")

    def _deletion(self, key: str) -> Text:
        if found := editors.row_at(self.store.book, key):
            row = row_title(found[0].title, found[1])
            return Text(f"putting back {row.en}", f"{row.ja}を本の内容に戻す操作")
        if key == DECLARING:
            return Text("deleting the calculators", "計算機の削除")
        if table := find_table(self.store, key.removeprefix("table-")):
            return Text(f"deleting “{table.title}”", f"「{table.title}」の削除")
        return Text("deleting a note", "メモの削除") if key.startswith("note") else Text("deleting a row", "行の削除")

    def _keep(self, rules: HouseRules, what: Text, *, deletes: bool = False) -> None:
        """Store whichever of the table's words have changed."""
        now = self.rules.texts()
        texts = {key: text for key, text in rules.texts().items() if text != now[key]}
        change_house_rules(self.store, texts, what, deletes=deletes)
