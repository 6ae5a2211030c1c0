"""Whom a screen plays: the chosen save, or a group of saves with a state of its own."""

from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from typing import Any

from rules_py.app.storage.store import Save, Store
from rules_py.core.errors import ReadError
from rules_py.core.fields import Rows, plain
from rules_py.core.saves import enveloped, read_save, write_save
from rules_py.core.screen import Screen

_FILLED_IN = ("character", "ticked")
# A tap reads the group before its move, to check what it writes, and after.
_read_group = lru_cache(maxsize=4)(read_save)


class Solo:
    """The chosen save. With none it is the example, which becomes a save when it is first played."""

    def __init__(self, store: Store, example: object) -> None:
        self._store = store
        self.save = store.chosen()
        self.is_example = self.save is None
        self.state: Any = self.save.state if self.save else store.tracker.state.parse(example or {})
        self.name = (self.save or Save("", "", self.state)).name
        self.id = self.save.id if self.save else "example"
        self.key = f"save:{self.id}"

    def adopt(self) -> None:
        """Choose the example as a save, making one unless an untouched copy is there."""
        if copy := next((it for it in self._store.saves() if it.state == self.state), None):
            self._store.put("chosen", copy.id)
        else:
            self._store.create(self.state)

    def texts(self, state: object) -> dict[str, str]:
        """Return the items that would hold `state`. Raises `ReadError` if it is out of its own bounds."""
        assert self.save
        return {self.key: self._store.text_of(self.save, state)}


class Group:
    """Every readable save that is not `away`, seated in the group's state. With no saves it is the example."""

    def __init__(
        self, store: Store, screen: Screen, example: object, away: Collection[str], unticked: Collection[str]
    ) -> None:
        assert screen.group
        self._store = store
        self._tracker = screen.group
        self.id = screen.name
        self.key = f"group:{self.id}"
        self.name = screen.group.noun
        self.saves = [it for it in store.listed() if not it.problem]
        self.is_example = not self.saves
        rows = self._tracker.state.fields["members"].kind
        assert isinstance(rows, Rows)
        self.seated = store.use([save.id for save in self.saves if save.id not in away][: rows.most])
        self._stored = self._read()
        seats = {seat.save: seat for seat in self._stored.members}
        members = tuple(
            (seats.get(key) or rows.row.record(save=key))._replace(character=save.state, ticked=key not in unticked)
            for key, save in self.seated.items()
        )
        self.state: Any = (
            self._stored._replace(members=members) if self.saves else self._tracker.state.parse(example or {})
        )

    def _read(self) -> Any:
        """Return the group's own state. One that cannot be read is begun afresh, and Undo brings it back."""
        with suppress(ReadError):
            return _read_group(self._store.book.id, self._tracker, self._store.get(self.key) or "")
        return self._tracker.state.parse({})

    def adopt(self) -> None:
        """Make a save of each of the example's members, and seat them."""
        store = self._store
        members = tuple(
            seat._replace(save=store.add(write_save(store.book.id, store.tracker, seat.character)))
            for seat in self.state.members
        )
        store.put(self.key, self._text(self.state._replace(members=members)))
        store.put("chosen", members[0].save if members else None)

    def texts(self, state: Any) -> dict[str, str]:
        """Return the items that would hold `state`: the group's own, and each save that it changes."""
        if not self._store.get(self.key):
            self._store.put(self.key, self._text(self._stored))
        changed = (seat for seat in state.members if seat.character != self.seated[seat.save].state)
        saves = {f"save:{it.save}": self._store.text_of(self.seated[it.save], it.character) for it in changed}
        return saves | {self.key: self._text(state)}

    def _text(self, state: Any) -> str:
        seats = [{name: it for name, it in seat._asdict().items() if name not in _FILLED_IN} for seat in state.members]
        own = plain(state._replace(members=seats))
        text = enveloped(self._store.book.id, self._tracker, own)
        _read_group(self._store.book.id, self._tracker, text)
        return text


Played = Solo | Group
