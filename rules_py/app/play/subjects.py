"""Whom a screen plays: the chosen save, or a group of saves with a state of its own."""

from collections.abc import Collection
from typing import Any

from rules_py.app.kit.shapes import dump
from rules_py.app.storage.items import StoredItem
from rules_py.app.storage.steps import UNDO
from rules_py.app.storage.store import CHOSEN, SAVE, Save, Store
from rules_py.core import ReadError, Screen
from rules_py.core.fields import Rows, plain
from rules_py.core.library import Book
from rules_py.core.saves import NEWER, enveloped, read_save, write_save

_FILLED_IN = ("character", "ticked")


def _read_group(text: str, book: Book, name: str) -> Any:
    tracker = book.screens[name].group
    assert tracker
    return read_save(book.id, tracker, text)


GROUP: StoredItem[Any] = StoredItem("group:", lambda: None, _read_group, version=None, protected="newer", history=UNDO)


class Solo:
    """The chosen save. With none it is the example, which becomes a save when it is first played.

    `problem` says why the chosen one cannot be read. The example must not then take its place.
    """

    def __init__(self, store: Store, example: object) -> None:
        self._store = store
        self.save = store.chosen()
        self.problem = None if self.save else store.open(SAVE, store.read(CHOSEN)).problem
        self.is_example = self.save is None
        self.state: Any = self.save.state if self.save else store.tracker.state.parse(example or {})
        self.name = (self.save or Save("", "", self.state)).name
        self.id = self.save.id if self.save else "example"
        self.key = SAVE.key + self.id
        self._handed_over: dict[str, str] = {}
        for screen in store.book.screens.values() if self.save else ():
            self._take_over(screen)

    def _take_over(self, screen: Screen) -> None:
        """Take what a group's older state holds about this save. Both are rewritten by the next step, and no sooner,
        because a history counts only while its item is the text that it led up to.
        """
        if not screen.hand_over or not (group := self._store.read(GROUP, screen.name)):
            return
        for seat in (it._replace(character=self.state) for it in group.members if it.save == self.id):
            if (handed := screen.hand_over(group, seat)) != seat:
                self.state = handed.character
                members = tuple(handed if it.save == self.id else it for it in group.members)
                text = _group_text(self._store, screen, group._replace(members=members))
                self._handed_over[GROUP.key + screen.name] = text

    def adopt(self) -> None:
        """Choose the example as a save, making one unless an untouched copy is there."""
        if self.problem:
            raise ReadError(self.problem)
        if copy := next((it for it in self._store.listed() if it.content == dump(self.state)), None):
            self._store.choose(copy.id)
        else:
            self._store.create(self.state)

    def texts(self, state: object) -> dict[str, str]:
        """Return the items that would hold `state`. Raises `ReadError` if it is out of its own bounds."""
        assert self.save
        return {self.key: self._store.text_of(self.save, state)} | self._handed_over


class Group:
    """Every readable save that is not `away`, seated in the group's state. With no saves it is the example."""

    def __init__(
        self, store: Store, screen: Screen, example: object, away: Collection[str], unticked: Collection[str]
    ) -> None:
        assert screen.group
        self._store = store
        self._screen = screen
        self._tracker = screen.group
        self.id = screen.name
        self.key = GROUP.key + self.id
        self.name = screen.group.noun
        self.saves = [it for it in store.listed() if not it.problem]
        self.is_example = not self.saves
        rows = self._tracker.state.fields["members"].kind
        assert isinstance(rows, Rows)
        here = [save.id for save in self.saves if save.id not in away][: rows.most]
        self.seated = {it: save for it in here if (save := store.readable(it))}
        # A damaged state is begun afresh, and Undo brings it back.
        stored, problem = store.open(GROUP, self.id)
        self.problem = problem if problem == NEWER else None
        self._stored = stored or self._tracker.state.parse({})
        seats = {seat.save: seat for seat in self._stored.members}
        members = tuple(
            (seats.get(key) or rows.row.record(save=key))._replace(character=save.state, ticked=key not in unticked)
            for key, save in self.seated.items()
        )
        self.state: Any = (
            self._stored._replace(members=members) if self.saves else self._tracker.state.parse(example or {})
        )

    def adopt(self) -> None:
        """Make a save of each of the example's members, and seat them."""
        store = self._store
        members = tuple(
            seat._replace(save=store.add(write_save(store.book.id, store.tracker, seat.character)))
            for seat in self.state.members
        )
        store.put(self.key, self._text(self.state._replace(members=members)))
        store.choose(members[0].save if members else "")

    def texts(self, state: Any) -> dict[str, str]:
        """Return the items that would hold `state`: the group's own, and each save that it changes."""
        if not self._store.get(self.key):
            self._store.put(self.key, self._text(self._stored))
        return self._saves(state) | {self.key: self._text(state)}

    def _saves(self, state: Any) -> dict[str, str]:
        changed = (seat for seat in state.members if seat.character != self.seated[seat.save].state)
        return {SAVE.key + it.save: self._store.text_of(self.seated[it.save], it.character) for it in changed}

    def _text(self, state: Any) -> str:
        return _group_text(self._store, self._screen, state)


class Company(Group):
    """The chosen save among the others that are not `away`, for a move of the play screen that is a group's."""

    def __init__(self, store: Store, screen: Screen, solo: Solo, away: Collection[str]) -> None:
        assert screen.group
        rows = screen.group.state.fields["members"].kind
        assert isinstance(rows, Rows)
        away = {*away} - {solo.id}
        others = [it.id for it in store.listed() if not it.problem and it.id != solo.id and it.id not in away]
        super().__init__(store, screen, None, away.union(others[rows.most - 1 :]), ())
        self._solo = solo
        if not solo.save:
            example = rows.row.record(save=solo.id, character=solo.state)
            self.state = self.state._replace(members=(example, *self.state.members))

    def texts(self, state: Any) -> dict[str, str]:
        """Return the chosen save, so that its Undo has the step, and whatever else has changed."""
        assert self._solo.save
        text = self._text(state)
        group = {self.key: text} if text != self._text(self.state) else {}
        return {self._solo.key: self._solo.save.text} | self._saves(state) | group


def _group_text(store: Store, screen: Screen, state: Any) -> str:
    assert screen.group
    seats = [{name: it for name, it in seat._asdict().items() if name not in _FILLED_IN} for seat in state.members]
    text = enveloped(store.book.id, screen.group, plain(state._replace(members=seats)))
    if problem := store.open_text(GROUP, screen.name, text).problem:
        raise ReadError(problem)
    return text


Played = Solo | Group
