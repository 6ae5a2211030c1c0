"""One book's corner of the browser's storage. The page sends what is there, and carries out the `writes`.

The manual's "Stored formats" lists the keys.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

from rules_py.core.errors import InputError, ReadError
from rules_py.core.fields import plain
from rules_py.core.library import Book
from rules_py.core.saves import enveloped, read_save, write_save
from rules_py.core.text import Text
from rules_py.core.tracker import Tracker

NOT_SAVED = Text("Nothing was saved. ", "保存できませんでした。")
_MOST_REMEMBERED = 256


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
    """A save as a menu has it. `problem` says why it cannot be read, if it cannot."""

    id: str
    name: Text
    problem: Text | None


class Withheld(Exception):
    """An item is needed that the page has but did not send. It is to ask again, with everything."""


def fingerprint(data: object) -> str:
    """Return a short mark that changes when the JSON of `data` does."""
    return f"{crc32(json.dumps(data).encode()):08x}"


# Reading a save costs more than most moves do, so each text is read once, and one that was just written not at all.
_states: dict[tuple[Tracker[Any], str], Any] = {}
# By book and key, the stamp that a save last came with, and how it was listed then.
_listed: dict[tuple[str, str], tuple[int, Listed]] = {}
# By book and key, the stamp that an item of the table's own words last came with, and its text.
_bulky: dict[tuple[str, str], tuple[int, str]] = {}


def _remember(tracker: Tracker[Any], text: str, state: object) -> None:
    _states[tracker, text] = state
    if len(_states) > _MOST_REMEMBERED:
        del _states[next(iter(_states))]


def _open(book: str, tracker: Tracker[Any], save_id: str, text: str) -> Save:
    try:
        state = _states.pop((tracker, text), None) or read_save(book, tracker, text)
    except ReadError as error:
        return Save(save_id, text, problem=error.message)
    _remember(tracker, text, state)
    return Save(save_id, text, state)


class Store:
    """Reads the stored items, and collects changes to them. `millis` is the time, in milliseconds since 1970.

    `shelf` has a stamp for the text of every save. One that is not among the `items` has been withheld, with its
    history and drafts, and to touch any of those raises `Withheld`. `in_use` has the saves to go on sending.
    The items `house:*`, which may be large, have stamps too, and are sent only when their text is not known.
    """

    def __init__(
        self,
        book: Book,
        items: Mapping[str, str],
        millis: int = 0,
        random: Random | None = None,
        shelf: Mapping[str, int] | None = None,
    ) -> None:
        self.book = book
        self.millis = millis
        self.random = random or Random()
        self.writes: dict[str, str | None] = {}
        self.in_use: set[str] = set()
        self._items = dict(items)
        self._shelf = shelf or {}
        for key, stamp in self._shelf.items():
            if key.startswith("house:") and key in items:
                _bulky[book.id, key] = stamp, items[key]
            elif (known := _bulky.get((book.id, key))) and known[0] == stamp:
                self._items[key] = known[1]
        self._withheld = self._shelf.keys() - self._items.keys()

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
        """Return an item, if it is there."""
        if key not in self._items:
            save_id = key.rpartition(":")[2]
            if not self._withheld.isdisjoint((key, f"save:{save_id}", f"deleted:{save_id}")):
                raise Withheld
        return self._items.get(key)

    def has(self, key: str) -> bool:
        """Tell whether an item is there, without needing its text."""
        return key in self._items or key in self._withheld

    def remove(self, key: str) -> None:
        """Remove an item, even one that the page did not send."""
        self.get(key)
        self._items.pop(key, None)
        self.writes[key] = None

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Forget the changes of a block that raises."""
        items, writes = dict(self._items), dict(self.writes)
        try:
            yield
        except Exception:
            self._items, self.writes = items, writes
            raise

    def put(self, key: str, text: str | None) -> None:
        """Store an item, or with None remove it."""
        if self.get(key) != text:
            self.writes[key] = text
            if text is None:
                del self._items[key]
            else:
                self._items[key] = text

    def under(self, prefix: str) -> dict[str, str]:
        """Return the items of one kind by what follows the prefix, which for ids is oldest first."""
        if any(key.startswith(prefix + ":") for key in self._withheld):
            raise Withheld
        return {key[len(prefix) + 1 :]: self._items[key] for key in sorted(self._items) if key.startswith(prefix + ":")}

    def new_id(self) -> str:
        """Return an id that sorts by time, and that another tab will not make."""
        return f"{self.millis:014}-{len(self.writes):04}{self.random.getrandbits(24):06x}"

    def switches(self) -> dict[str, str]:
        """Return the switches that the reader has set, leaving out any position that no longer exists."""
        stored = self.under("switch")
        return {name: text for name, text in stored.items() if self.is_position(name, text)}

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

    def saves(self, prefix: str = "save") -> list[Save]:
        """Return every save, or with `deleted` those that can be restored."""
        return [_open(self.book.id, self.tracker, save_id, text) for save_id, text in self.under(prefix).items()]

    def listed(self, prefix: str = "save") -> list[Listed]:
        """Return what `saves` would, without the states, so that only a save that has changed need be read."""
        keys = sorted(key for key in (*self._items, *self._withheld) if key.startswith(prefix + ":"))
        return [self._listing(key) for key in keys]

    def _listing(self, key: str) -> Listed:
        stamp = None if key in self.writes else self._shelf.get(key)
        if (known := _listed.get((self.book.id, key))) and known[0] == stamp:
            return known[1]
        save = self.open(self.get(key) or "")
        listing = Listed(key.partition(":")[2], save.name, save.problem)
        if stamp is not None:
            _listed[self.book.id, key] = stamp, listing
        return listing

    def open(self, text: str) -> Save:
        """Read the text of a save that is not stored."""
        return _open(self.book.id, self.tracker, "", text)

    def use(self, save_ids: Iterable[str]) -> dict[str, Save]:
        """Return these saves by id, and have the page send them from now on."""
        saves = {it: save for it in save_ids if (save := self.readable(it))}
        self.in_use |= saves.keys()
        return saves

    def readable(self, save_id: str) -> Save | None:
        """Return a save if it is there and can be read. Nothing else may be written over."""
        text = self.get(f"save:{save_id}")
        save = _open(self.book.id, self.book.tracker, save_id, text) if text and self.book.tracker else None
        return save if save and save.state is not None else None

    def chosen(self) -> Save | None:
        """Return the save whose numbers the calculators show."""
        return self.readable(self._items.get("chosen", ""))

    def add(self, text: str) -> str:
        """Keep a save's text under a new id."""
        save_id = self.new_id()
        self.put(f"save:{save_id}", text)
        return save_id

    def create(self, state: object) -> None:
        """Keep a state as a new save, and choose it. Raises `ReadError` if it is out of its own bounds."""
        self.put("chosen", self.add(write_save(self.book.id, self.tracker, state)))

    def move(self, save_id: str, source: str, target: str) -> None:
        """Move a save between `save` and `deleted`, writing before removing."""
        if (text := self.get(f"{source}:{save_id}")) is not None:
            self.put(f"{target}:{save_id}", text)
            self.put(f"{source}:{save_id}", None)

    def text_of(self, save: Save, state: object) -> str:
        """Return a save's next state as it would be stored. Raises `ReadError` if it is out of its own bounds."""
        checked = self.tracker.state.recheck(state, save.state)
        return save.text if checked == save.state else self.text_of_clean(checked)

    def text_of_clean(self, state: object) -> str:
        """Return as it would be stored a state whose every value has been read by its field."""
        text = enveloped(self.book.id, self.tracker, plain(state))
        _remember(self.tracker, text, state)
        return text
