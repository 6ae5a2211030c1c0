"""The items of a table's house rules that every request needs, and the history that all of them share."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from rules_py.app.kit.shapes import load
from rules_py.app.storage.items import ILL_FORMED, StoredItem
from rules_py.app.storage.steps import History, StoredStep
from rules_py.core import ReadError, Text, Words
from rules_py.core.library import Book
from rules_py.core.rewording import Rewording
from rules_py.core.settings import Values, by_name, read_settings
from rules_py.core.typed import one_line

T = TypeVar("T")
TABLE_NAME = Words(60)
LONGEST_NAME, LONGEST_ROW = 60, 600
LONGEST_DECLARATIONS = 10_000


def _read_history(stored: Any, *_: object) -> History:
    steps = load(list[tuple[str, str, str, str, dict[str, str | None]]], stored["steps"])
    return History(tuple(StoredStep(id=step_id, en=en, ja=ja, items=items) for step_id, en, ja, _, items in steps))


def _write_history(history: History) -> Mapping[str, object]:
    steps = [(it["id"], it["en"], it["ja"], "", it["items"]) for it in history.steps]
    return {"steps": steps} if steps else {}


UNDO = StoredItem("house:undo", History, _read_history, _write_history)


def house_item(
    key: str, empty: Callable[[], T], read: Callable[[Any, Book, str], T], write: Callable[[T], object]
) -> StoredItem[T]:
    """Declare a part of the house rules."""
    return StoredItem(key, empty, read, write, protected="unreadable", exported=True, history=UNDO)


def house_list(key: str, read: Callable[[Any], T]) -> StoredItem[tuple[T, ...]]:
    """Declare a part that is a list. `read` makes an entry from its JSON."""
    return house_item(
        key,
        tuple,
        lambda stored, *_: tuple(map(read, of_type(stored["entries"], list))),
        lambda entries: entries and {"entries": [it._asdict() for it in entries]},
    )


class TableSettings(NamedTuple):
    """The table's name, and its values that are not the book's. `problems` tell of any that could not be loaded."""

    name: str = ""
    values: Values = MappingProxyType({})
    problems: tuple[Text, ...] = ()


def _read_settings(stored: Any, book: Book, _: str) -> TableSettings:
    values, errors = read_settings(book.settings, stored.get("values", {}))
    return TableSettings(TABLE_NAME.parse(stored.get("name", "")), values, tuple(it.message for it in errors))


def _write_settings(table: TableSettings) -> Mapping[str, object]:
    return {"name": table.name, "values": by_name(table.values)} if table.name or table.values else {}


SETTINGS = house_item("settings", TableSettings, _read_settings, _write_settings)


def of_type(value: object, wanted: type[T]) -> T:
    """Return a piece of JSON, or raise `ReadError` if it is of another type."""
    if type(value) is not wanted:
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


def read_rewording(entry: Any) -> Rewording:
    """Make a reworded row from its JSON."""
    return Rewording(
        within(one_line(of_type(entry["table"], str)), LONGEST_NAME),
        of_type(entry["row"], int),
        within(one_line(of_type(entry["name"], str)), LONGEST_NAME),
        within(one_line(of_type(entry["text"], str)), LONGEST_ROW),
        of_type(entry["applies"], bool),
    )


ROWS = house_list("reworded", read_rewording)


def is_in(book: Book, row: Rewording) -> bool:
    """Tell whether the book still has the row that was reworded."""
    return row.table in book.rewordable and row.row in book.rewordable[row.table].printed


def read_declarations(text: object) -> str:
    """Return a table's declarations as they are stored, each line where it was typed. Raises `ReadError`."""
    lines = within(of_type(text, str), LONGEST_DECLARATIONS).splitlines()
    return "\n".join("\t".join(map(one_line, it.split("\t"))) for it in lines).rstrip()


CALCULATORS = house_item(
    "house:calculators", str, lambda stored, *_: read_declarations(stored["text"]), lambda text: text and {"text": text}
)
