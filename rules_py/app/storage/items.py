"""How a stored item is declared. Each feature declares its own, and the build hands the list to the page's script."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from rules_py.app.kit.shapes import MISSHAPEN, dump, load
from rules_py.core import ReadError, Text, read_json
from rules_py.core.library import Book
from rules_py.core.saves import NEWER, require_version

T = TypeVar("T")
ILL_FORMED = Text("It is not in the form that this site writes.", "本サイトの形式ではありません。")
ITEMS: dict[str, "StoredItem[Any]"] = {}
"""Each item that has been declared, by its key."""


class Opened(NamedTuple, Generic[T]):
    """What an item holds. If it cannot be read, that is its empty value, and `problem` says why."""

    value: T
    problem: Text | None = None


@dataclass(eq=False)
class StoredItem(Generic[T]):
    """One kind of item in a book's storage. A `key` that ends in a colon is followed by a name.

    It is a JSON object whose `format` is `version`, read as the dataclass `empty` unless `read` and `write` say how.
    With no version, those two take and give the whole text. `read` is also passed the book and the name, and does any
    migration.

    An item is `protected` from being written over whenever it is "unreadable", or only if it is "newer"; otherwise a
    bad one is begun afresh. One that is `exported` goes in the file of all books. Changes to it are undone by the item
    `history`. One that is `slight` is no reason to refuse a reader whose storage is full.
    """

    key: str
    empty: Callable[[], T]
    read: Callable[[Any, Book, str], T] | None = None
    write: Callable[[T], Any] | None = None
    _: KW_ONLY
    version: int | None = 1
    protected: Literal["unreadable", "newer", ""] = ""
    exported: bool = False
    history: "StoredItem[Any] | None" = None
    slight: bool = False

    def __post_init__(self) -> None:
        ITEMS[self.key] = self

    def open(self, text: str | None, book: Book, name: str = "") -> Opened[T]:
        """Read the item's text."""
        if text is None:
            return Opened(self.empty())
        try:
            data: Any = read_json(text) if self.version else text
            if self.version:
                require_version(data["format"], self.version)
            return Opened(self.read(data, book, name) if self.read else load(self.empty, data))  # type: ignore[arg-type]
        except ReadError as error:
            return Opened(self.empty(), error.message if error.message == NEWER or not self.version else ILL_FORMED)
        except MISSHAPEN:
            return Opened(self.empty(), ILL_FORMED)

    def text(self, value: T) -> str | None:
        """Return a value as it is stored, or None if it is empty."""
        held: Any = self.write(value) if self.write else {name: it for name, it in vars(value).items() if it}
        return (dump({"format": self.version, **held}) if self.version else held) if held else None


def plain_text(key: str, *, exported: bool = False, slight: bool = False) -> StoredItem[str]:
    """Declare an item that is any text."""
    return StoredItem(key, str, write=str, version=None, exported=exported, slight=slight)


def item_of(key: str) -> tuple[StoredItem[Any], str]:
    """Return the declaration of the item under a key, and the name that follows the declared part."""
    if key in ITEMS:
        return ITEMS[key], ""
    start, colon, name = key.partition(":")
    return ITEMS[start + colon], name


def for_scripts() -> Mapping[str, Mapping[str, object]]:
    """Return what `storage.js` knows of each item."""
    return {
        key: {"version": it.version, "exported": it.exported, "slight": it.slight, "precious": bool(it.history)}
        for key, it in sorted(ITEMS.items())
    }
