"""One book's corner of the browser's storage, for the length of one request."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from math import inf
from random import Random
from time import monotonic
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from rules_py.app.kit.shapes import dump
from rules_py.app.storage.items import Opened, StoredItem, item_of, plain_text
from rules_py.app.storage.steps import UNDO
from rules_py.core import InputError, ReadError, Text, Tracker
from rules_py.core.fields import plain
from rules_py.core.library import Book
from rules_py.core.saves import NEWER, enveloped, read_save, write_save
from rules_py.core.solver import Paused

T = TypeVar("T")
NOT_SAVED = Text("Nothing was saved. ", "保存できませんでした。")
KEPT_AS_IT_IS = Text(
    "What is stored cannot be read, and is kept as it is. ",
    "保存されたデータを読み込めないため、そのまま保管しています。",
)
_MOST_REMEMBERED = 256


def _read_state(text: str, book: Book, _: str) -> Any:
    return book.tracker and read_save(book.id, book.tracker, text)


SAVE: StoredItem[Any] = StoredItem(
    "save:", lambda: None, _read_state, version=None, protected="unreadable", exported=True, history=UNDO
)
DELETED: StoredItem[Any] = StoredItem("deleted:", lambda: None, _read_state, version=None, history=UNDO)
CHOSEN = plain_text("chosen", exported=True, slight=True)
SWITCH = plain_text("switch:", exported=True)


@dataclass
class Logged:
    """A line of the log. `time` is in milliseconds since 1970. One that is `undone` has a second item that says so."""

    time: int = 0
    en: str = ""
    ja: str = ""
    undone: bool = False


LOG = StoredItem("log:", Logged, slight=True)


class Save(NamedTuple):
    """A stored save. If it cannot be read, `state` is None and `problem` says why."""

    id: str
    text: str
    state: Any = None
    problem: Text | None = None

    @property
    def name(self) -> Text:
        """What readers know it by."""
        if self.state is None:
            return Text("Unreadable save", "読み込めないデータ")
        return Text(self.state.name) if self.state.name else Text("Unnamed", "名称未設定")


class Listed(NamedTuple):
    """A save without its state. Two have the same `content` if their states are equal, however they were written."""

    id: str
    name: Text
    problem: Text | None
    content: str
    is_named: bool


def fingerprint(data: object) -> str:
    """Return a short mark that changes when the JSON of `data` does."""
    return f"{crc32(json.dumps(data).encode()):08x}"


# Reading a save costs more than most moves do, so each text is read once, and one that was just written not at all.
# Each key has its last two texts, since a change reads the one while it writes the other.
_opened: dict[tuple[Book, str], dict[str, Opened[Any]]] = {}
_listed: dict[str, dict[str, Listed]] = {}


class Store:
    """Reads a book's items, and collects the `writes` that the page will commit together.

    `seen` has each key that was read, or for a listing the start of the keys. The page removes the items in `spare`,
    in turn, until the writes fit. `millis` is the time since 1970. Listing saves that are new to this Python
    raises `Paused` after `patience` seconds, and the same request then gets further.
    """

    def __init__(
        self, book: Book, items: Mapping[str, str], millis: int = 0, random: Random | None = None, patience: float = inf
    ) -> None:
        self.book = book
        self.items = dict(items)
        self.millis = millis
        self.random = random or Random()
        self.writes: dict[str, str | None] = {}
        self.seen: set[str] = set()
        self.spare: list[str] = []
        self._patience = patience
        self._listed = _listed.setdefault(book.id, {})

    @property
    def tracker(self) -> Tracker[Any]:
        """The book's tracker. Only books that have one have saves."""
        assert self.book.tracker
        return self.book.tracker

    @property
    def now(self) -> int:
        """The time as rules take it, in seconds since 1970."""
        return self.millis // 1000

    def get(self, key: str) -> str | None:
        """Return an item's text, if it is there."""
        self.seen.add(key)
        return self.items.get(key)

    def keys(self, item: StoredItem[Any]) -> list[str]:
        """Return the keys of one kind in order, which for ids is oldest first. They do not count as `seen`."""
        return sorted([key for key in self.items if key.startswith(item.key)])

    def under(self, item: StoredItem[Any]) -> dict[str, str]:
        """Return the texts of one kind by name, in order."""
        self.seen.add(item.key)
        return {key[len(item.key) :]: self.items[key] for key in self.keys(item)}

    def open(self, item: StoredItem[T], name: str = "") -> Opened[T]:
        """Return what an item holds, and why if it cannot be read."""
        return self.open_text(item, name, self.get(item.key + name))

    def open_text(self, item: StoredItem[T], name: str, text: str | None) -> Opened[T]:
        """Do as `open` does, for a text that need not be stored."""
        opened = _opened.get((self.book, item.key + name), {}).get(text or "") or item.open(text, self.book, name)
        self._remember(item.key + name, text, opened)
        return opened

    def _remember(self, key: str, text: str | None, opened: Opened[Any]) -> None:
        # Any other value may be changed by whoever is handed it.
        if text and isinstance(opened.value, tuple):
            known = _opened.pop((self.book, key), {})
            _opened[self.book, key] = known if text in known else dict([*list(known.items())[-1:], (text, opened)])
            if len(_opened) > _MOST_REMEMBERED:
                del _opened[next(iter(_opened))]

    def read(self, item: StoredItem[T], name: str = "") -> T:
        """Return what an item holds, or its empty value."""
        return self.open(item, name).value

    def write(self, item: StoredItem[T], value: T, name: str = "") -> None:
        """Store a value. For an item that has a history, use `history.commit`."""
        self.put(item.key + name, text := item.text(value))
        self._remember(item.key + name, text, Opened(value))

    def put(self, key: str, text: str | None) -> None:
        """Store a text, or with None nothing. Raises `ReadError` rather than write over an item that is protected."""
        item, name = item_of(key)
        if self.items.get(key) == text:
            return
        problem = item.protected and self.open(item, name).problem
        if problem and (item.protected == "unreadable" or problem == NEWER):
            raise ReadError(KEPT_AS_IT_IS + problem)
        if text is None:
            self.remove(key)
        else:
            self.items[key] = self.writes[key] = text

    def remove(self, key: str) -> None:
        """Remove an item, even a protected one, at the reader's word."""
        if self.items.pop(key, None) is not None:
            self.writes[key] = None

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Forget the changes of a block that raises."""
        items, writes = dict(self.items), dict(self.writes)
        try:
            yield
        except Exception:
            self.items, self.writes = items, writes
            raise

    def new_id(self) -> str:
        """Return an id that another tab will not make. It sorts after the log, even if the clock has been set back."""
        return f"{max(self.millis, self._logged + 1):014}-{len(self.writes):04}{self.random.getrandbits(24):06x}"

    @cached_property
    def _logged(self) -> int:
        latest = max(self.keys(LOG), default="").removeprefix(LOG.key).partition("-")[0]
        return int(latest) if latest.isdecimal() else 0

    def switches(self) -> dict[str, str]:
        """Return the switches that the reader has set, leaving out any position that no longer exists."""
        stored = {name: self.get(SWITCH.key + name) for name in self.book.switches}
        return {name: text for name, text in stored.items() if text is not None and self.is_position(name, text)}

    def positions(self) -> dict[str, Any]:
        """Return the clean position of every switch, set or not."""
        chosen = self.switches()
        return {
            name: it.field.read(chosen[name]) if name in chosen else it.default
            for name, it in self.book.switches.items()
        }

    def is_position(self, name: str, text: str) -> bool:
        """Tell whether the book has this switch, and `text` is a valid position of it."""
        try:
            self.book.switches[name].field.read(text)
        except (KeyError, InputError):
            return False
        return True

    def listed(self, item: StoredItem[Any] = SAVE) -> list[Listed]:
        """List every save, or with `DELETED` those that can be restored."""
        return [self.listing(text, save_id) for save_id, text in self.under(item).items()]

    def listing(self, text: str, save_id: str = "") -> Listed:
        """List one save, stored or not."""
        known = self._listed.get(text)
        if known is None:
            began, save = monotonic(), self.save_from(text, save_id)
            is_named = bool(save.state and save.state.name)
            known = self._listed[text] = Listed(save_id, save.name, save.problem, dump(save.state), is_named)
            self._patience -= monotonic() - began
            if self._patience < 0:
                raise Paused
        return known if known.id == save_id else known._replace(id=save_id)

    def forget_unused(self) -> None:
        """Let go of the listings of saves that are no longer stored. Call it once a request has been answered."""
        if len(self._listed) > len(self.items) + _MOST_REMEMBERED:
            _listed[self.book.id] = {it: self._listed[it] for it in self.items.values() if it in self._listed}

    def save_from(self, text: str, save_id: str = "") -> Save:
        """Read the text of a save, stored or not."""
        return Save(save_id, text, *self.open_text(SAVE, save_id, text))

    def readable(self, save_id: str) -> Save | None:
        """Return a save if it is there and can be read."""
        text = self.get(SAVE.key + save_id) if save_id else None
        save = self.save_from(text, save_id) if text else None
        return save if save and save.state is not None else None

    def chosen(self) -> Save | None:
        """Return the save whose numbers the calculators show."""
        return self.readable(self.read(CHOSEN))

    def choose(self, save_id: str) -> None:
        """Choose a save, or with no id none."""
        self.write(CHOSEN, save_id)

    def add(self, text: str) -> str:
        """Keep a save's text under a new id."""
        save_id = self.new_id()
        self.put(SAVE.key + save_id, text)
        return save_id

    def create(self, state: object) -> None:
        """Keep a state as a new save, and choose it. Raises `ReadError` if it is out of its own bounds."""
        self.choose(self.add(write_save(self.book.id, self.tracker, state)))

    def text_of(self, save: Save, state: object, *, is_clean: bool = False) -> str:
        """Return a save's next state as it would be stored. Raises `ReadError` if it is out of its own bounds.

        It `is_clean` if its every value has been read by its field.
        """
        checked = state if is_clean else self.tracker.state.recheck(state, save.state)
        if checked == save.state:
            return save.text
        text = enveloped(self.book.id, self.tracker, plain(checked))
        self._remember(SAVE.key + save.id, text, Opened(checked))
        return text
