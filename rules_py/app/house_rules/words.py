"""The stored items that hold a table's own words, and the reworded rows, which go with every request."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from rules_py.app.storage.store import Store
from rules_py.core.errors import ReadError
from rules_py.core.library import Book
from rules_py.core.rewording import Rewording
from rules_py.core.saves import NEWER, compact, require_version
from rules_py.core.text import Text
from rules_py.core.typed import one_line, read_json

T = TypeVar("T")

FORMAT = 1
NOTES, TABLES = "house:notes", "house:tables"
LONGEST_NAME, LONGEST_ROW = 60, 600
ILL_FORMED = Text("It is not in the form that this site writes.", "このサイトの形式ではありません。")


class Shelved(NamedTuple, Generic[T]):
    """What an item holds. If it cannot be read, it holds nothing and `problem` says why."""

    entries: tuple[T, ...] = ()
    problem: Text | None = None


class Item(Generic[T]):
    """One stored list. `read` makes an entry from its JSON, or raises `ValueError`, `TypeError` or `LookupError`."""

    def __init__(self, key: str, title: Text, read: Callable[[Any], T]) -> None:
        self.key = key
        self.title = title
        self.read = read
        self._open = lru_cache(maxsize=4)(self._parse)

    def of(self, store: Store) -> Shelved[T]:
        """Return what is stored."""
        return self._open(store.get(self.key))

    def _parse(self, text: str | None) -> Shelved[T]:
        if text is None:
            return Shelved()
        try:
            item = read_json(text)
            require_version(item["format"], FORMAT)
            return Shelved(tuple(map(self.read, of_type(item["entries"], list))))
        except (ValueError, TypeError, LookupError) as error:
            return Shelved(problem=NEWER if getattr(error, "message", None) == NEWER else ILL_FORMED)

    def text(self, entries: tuple[Any, ...]) -> str | None:
        """Return entries as they are stored, or None if there are none."""
        return compact({"format": FORMAT, "entries": [it._asdict() for it in entries]}) if entries else None


def of_type(value: object, wanted: type[T]) -> T:
    """Return a piece of JSON, or raise `ReadError` if it is of another type."""
    if not isinstance(value, wanted) or isinstance(value, bool) != (wanted is bool):
        raise ReadError(ILL_FORMED)
    return value


def within(words: str, most: int) -> str:
    """Return words, or raise `ReadError` if there are too many."""
    if len(words) > most:
        raise ReadError(
            f"This has {len(words):,} characters, and the limit is {most:,}.",
            f"{len(words):,}文字あります。上限は{most:,}文字です。",
        )
    return words


def _rewording(entry: Any) -> Rewording:
    return Rewording(
        within(one_line(of_type(entry["table"], str)), LONGEST_NAME),
        of_type(entry["row"], int),
        within(one_line(of_type(entry["name"], str)), LONGEST_NAME),
        within(one_line(of_type(entry["text"], str)), LONGEST_ROW),
        of_type(entry["applies"], bool),
    )


ROWS = Item("reworded", Text("Reworded rows", "書き換えた行"), _rewording)


def is_in(book: Book, row: Rewording) -> bool:
    """Tell whether the book still has the row that was reworded."""
    return row.table in book.rewordable and row.row in book.rewordable[row.table].printed
