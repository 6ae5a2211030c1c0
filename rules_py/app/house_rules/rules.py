"""All of a table's own rules together, and the limits on them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rules_py.app.house_rules.items import (
    CALCULATORS,
    ROWS,
    SETTINGS,
    TableSettings,
    house_list,
    of_type,
    read_rewording,
    within,
)
from rules_py.app.house_rules.tables import LONGEST_TITLE, RandomTable, TableRow
from rules_py.app.storage.items import StoredItem
from rules_py.app.storage.store import KEPT_AS_IT_IS, Store, fingerprint
from rules_py.core import COLON, ReadError, Text
from rules_py.core.rewording import Rewording
from rules_py.core.typed import one_line

MOST_BYTES = 200_000
MOST_TABLES = 50
TOO_LARGE = Text(
    "A table's rules may come to 200 KB in all, and this is more.",
    "卓のルールは合計200 KBまでです。上限を超えています。",
)
TOO_MANY = Text(
    f"There may be up to {MOST_TABLES} random tables, and this is more.",
    f"ランダム表は{MOST_TABLES}個までです。上限を超えています。",
)
WRITE_SOMETHING = Text("Write something first.", "内容を入力してください。")
_LONGEST_ADDRESS = 200


class Note(NamedTuple):
    """Words to show under a `section`, which is `PAGE#HEADING-ID`, or `PAGE` for the top of a page."""

    section: str
    text: str

    @property
    def id(self) -> str:
        """What it is known by."""
        return fingerprint(self)


def paragraphs(text: object) -> str:
    """Tidy words of several lines. Raises `ReadError` if they are not words, or there are none."""
    tidy = "\n".join(map(one_line, of_type(text, str).splitlines())).strip()
    if not tidy:
        raise ReadError(WRITE_SOMETHING)
    return tidy


def _note(entry: Any) -> Note:
    return Note(within(one_line(of_type(entry["section"], str)), _LONGEST_ADDRESS), paragraphs(entry["text"]))


def _table(entry: Any) -> RandomTable:
    rows = tuple(TableRow(of_type(low, int), of_type(high, int), paragraphs(text)) for low, high, text in entry["rows"])
    table = RandomTable(within(one_line(paragraphs(entry["title"])), LONGEST_TITLE), of_type(entry["die"], str), rows)
    if not table.is_whole:
        raise ReadError("Its rows do not match its die.", "行がダイスの出目と合っていません。")
    return table


NOTES = house_list("house:notes", _note)
TABLES = house_list("house:tables", _table)
TITLES: Mapping[StoredItem[Any], Text] = {
    SETTINGS: Text("Settings", "設定"),
    ROWS: Text("Reworded rows", "書き換えた行"),
    NOTES: Text("Notes", "メモ"),
    TABLES: Text("Random tables", "ランダム表"),
    CALCULATORS: Text("Calculators", "計算機"),
}
"""Each part's item, in the order of `HouseRules`."""
READERS: Mapping[StoredItem[Any], Callable[[Any], Any]] = {ROWS: read_rewording, NOTES: _note, TABLES: _table}
"""What makes one entry of each list."""


class HouseRules(NamedTuple):
    """What a table has made its own. With nothing given, these are the book's rules."""

    settings: TableSettings = TableSettings()
    rows: tuple[Rewording, ...] = ()
    notes: tuple[Note, ...] = ()
    tables: tuple[RandomTable, ...] = ()
    calculators: str = ""

    @classmethod
    def of(cls, store: Store) -> "HouseRules":
        """Return all that is stored and can be read."""
        return cls(*map(store.read, TITLES))

    @property
    def is_own(self) -> bool:
        """Whether there is anything here but the book."""
        return bool(SETTINGS.text(self.settings) or any(self[1:]))

    def texts(self) -> dict[str, str | None]:
        """Return each item as it is stored. Raises `ReadError` past a limit."""
        if len(self.tables) > MOST_TABLES:
            raise ReadError(TOO_MANY)
        words = {
            item.key: item.text(entries) for item, entries in zip(TITLES, self, strict=True) if item is not SETTINGS
        }
        if sum(len(text.encode()) for text in words.values() if text) > MOST_BYTES:
            raise ReadError(TOO_LARGE)
        return {SETTINGS.key: SETTINGS.text(self.settings), **words}


def unreadable(store: Store) -> Mapping[str, Text]:
    """Say by its key why each item that cannot be read is not in use. None of these may be written over."""
    problems = ((item, store.open(item).problem) for item in TITLES)
    return {item.key: TITLES[item] + COLON + KEPT_AS_IT_IS + problem for item, problem in problems if problem}
