"""The table's settings as a browser keeps them: the item `settings`, which goes with every request."""

from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from rules_py.app.house_rules.words import ILL_FORMED
from rules_py.app.kit.drafts import change
from rules_py.app.kit.events import Event
from rules_py.app.storage.store import NOT_SAVED, Store
from rules_py.core.errors import InputError, ReadError
from rules_py.core.fields import spell
from rules_py.core.kinds import Words
from rules_py.core.library import Book
from rules_py.core.saves import NEWER, compact, require_version
from rules_py.core.settings import Values, by_name, read_settings
from rules_py.core.text import Text
from rules_py.core.typed import read_json

KEY = "settings"
FORMAT = 1
TABLE_NAME = Words(60)
_UNREADABLE = Text(
    "The table's settings cannot be read, so the book's are in use. ",
    "卓の設定を読み込めないため、本の値を使っています。",
)


class TableSettings(NamedTuple):
    """The table's name, and its values that are not the book's. `problems` tell of what could not be loaded.

    If none of it could, `unreadable` says why.
    """

    name: str = ""
    values: Values = MappingProxyType({})
    problems: tuple[Text, ...] = ()
    unreadable: Text | None = None

    @property
    def text(self) -> str | None:
        """The item as it is stored, or None if there is nothing to store."""
        item = {"format": FORMAT, "name": self.name, "values": by_name(self.values)}
        return compact(item) if self.name or self.values else None


@lru_cache(maxsize=8)
def read_table(book: Book, text: str | None) -> TableSettings:
    """Read the stored item. A setting that is unknown or out of range is reported, and the rest still load."""
    if text is None:
        return TableSettings()
    try:
        item = read_json(text)
        if not isinstance(item, dict):
            raise ReadError(ILL_FORMED)
        require_version(item.get("format"), FORMAT)
        name = TABLE_NAME.parse(item.get("name", ""))
    except ReadError as error:
        why = NEWER if error.message == NEWER else ILL_FORMED
        return TableSettings(problems=(_UNREADABLE + why,), unreadable=why)
    values, errors = read_settings(book.settings, item.get("values", {}))
    return TableSettings(name, values, tuple(it.message for it in errors))


def settings_of(store: Store) -> TableSettings:
    """Return the settings of the reader's table."""
    return read_table(store.book, store.get(KEY))


def keep_table(store: Store, table: TableSettings) -> None:
    """Store the table's settings. Raises `ReadError` rather than write over any that cannot be read."""
    if why := settings_of(store).unreadable:
        raise ReadError(_UNREADABLE + why)
    store.put(KEY, table.text)


def change_setting(store: Store, name: str, raw: object) -> None:
    """Store one setting as it was typed. Raises `InputError`, named after the setting, if that is no value of it."""
    table, settings = settings_of(store), store.book.settings
    values, _ = read_settings(settings, by_name(table.values) | {name: settings[name].field.read(raw)})
    keep_table(store, table._replace(values=values))


def change_asked(store: Store, name: str, raw: object) -> bool:
    """Store an input as the setting that it starts from, if it has one and `raw` is a value of it. Tell whether."""
    if name not in store.book.settings or not store.book.settings[name].asked:
        return False
    try:
        change_setting(store, name, raw)
    except (InputError, ReadError):
        return False
    return True


class SettingControl:
    """One exchange with the control of one setting. `typed` is what its box holds if that is no value of it."""

    def __init__(self, store: Store, name: str, typed: str | None = None) -> None:
        self.setting = store.book.settings[name]
        self.error: InputError | None = None
        self.typed: str | None = None
        self._store = store
        if typed is not None:
            self._keep(typed)

    @property
    def draft(self) -> str:
        """What the control shows."""
        stored = settings_of(self._store).values.get(self.setting, self.setting.default)
        return spell(stored) if self.typed is None else self.typed

    def handle(self, event: Event) -> None:
        """Apply one of the page's events."""
        name = self.setting.name
        drafts = {name: self.draft}
        if change({name: self.setting.field}, drafts, event):
            self._keep(drafts[name])

    def _keep(self, typed: str) -> None:
        self.error = self.typed = None
        try:
            change_setting(self._store, self.setting.name, typed)
        except InputError as error:
            self.error, self.typed = error, typed
        except ReadError as error:
            self.error = InputError(self.setting.name, NOT_SAVED + error.message)
