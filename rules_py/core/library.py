"""Books, and finding a rule by its id."""

import os
from collections.abc import Iterable
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from rules_py.core.errors import InputError
from rules_py.core.fields import BUILT_IN, DICE, Field, Prominence, Record, book_of
from rules_py.core.figure import Figure
from rules_py.core.formula import Formula
from rules_py.core.guide import Guide
from rules_py.core.kinds import Number
from rules_py.core.lookup import Lookup
from rules_py.core.practice import Question
from rules_py.core.rewording import Rewordable
from rules_py.core.rule import AnyRule, Rule
from rules_py.core.scene import Scene
from rules_py.core.screen import MOST_IN_FRONT, MOST_PINNED, Move, Screen
from rules_py.core.settings import declared_in
from rules_py.core.tracker import Switch, Tracker

if TYPE_CHECKING:
    from pathlib import Path

DECLARED = "_declared"
"""What follows a book's name in that of the module which holds its pages' declarations."""


class Book:
    """What one module or package holds at its top level: rules, tables, switches, questions, a tracker and so on.

    Beside those stand what its pages have `declared`, which is None or a `rules_py.plain.Compiled`.
    """

    def __init__(self, module: str) -> None:
        own = vars(import_module(module))
        self.declared = _declared(module)
        top = _beside(own, self.declared.held) if self.declared else own
        held = list(top.values())
        self.id = book_of(module)
        self.module = module
        self.rules: dict[str, AnyRule] = {it.id: it for it in held if isinstance(it, Rule) and it.book == self.id}
        self.tables = {it.id: it for it in held if isinstance(it, Lookup)}
        self.switches = {it.name: it for it in held if isinstance(it, Switch)}
        self.settings = declared_in(module)
        self.figures = {it.name: it for it in held if isinstance(it, Figure)}
        self.formulas = {it.name or name: it for name, it in top.items() if isinstance(it, Formula)}
        self.rewordable = {it.name: it for it in held if isinstance(it, Rewordable)}
        self.questions = {it.name: it for it in held if isinstance(it, Question)}
        self.tracker: Tracker[Any] | None = next((it for it in held if isinstance(it, Tracker)), None)
        self.guide = next((it for it in held if isinstance(it, Guide)), None)
        self.scene = next((it for it in held if isinstance(it, Scene)), None)
        self._screens = {it.name: it for it in held if isinstance(it, Screen)}

    @cached_property
    def folder(self) -> "Path":
        """Where its files are. The browser never asks, and an import statement would send it `pathlib`."""
        file: Path = import_module("pathlib").Path(getattr(import_module(self.module), "__file__", ""))
        return file.parent

    @cached_property
    def screens(self) -> dict[str, Screen]:
        """Each play screen by its name. Unless the book's Python lays one out, every move has a button."""
        declared = self.declared.held.get("SCREEN") if self.declared else None
        if not self.tracker or any(it is not declared for it in self._screens.values()):
            return self._screens
        fields, appliers = self.tracker.state.fields, self.tracker.appliers
        moves = [Move(it) for it in self.rules.values() if it.id in appliers or "state" in it.inputs.keys() & it.values]
        if self._screens:
            return {name: it._replace(front=[*it.front, *moves]) for name, it in self._screens.items()}
        numbers = [
            name for name, it in fields.items() if isinstance(it.kind, Number) and it.prominence is Prominence.MAIN
        ]
        return {"play": Screen(pinned=numbers[:MOST_PINNED], front=moves[:MOST_IN_FRONT], more=moves[MOST_IN_FRONT:])}

    @property
    def trackers(self) -> list[Tracker[Any]]:
        """The book's own tracker, and those of its groups."""
        return [it for it in (self.tracker, *(screen.group for screen in self._screens.values())) if it]

    def tracker_of(self, field: Field | None) -> Tracker[Any] | None:
        """Return the tracker whose state a field holds."""
        record = field.kind.record if field and isinstance(field.kind, Record) else None
        return next((it for it in self.trackers if it.state.record is record), None)

    def state_of(self, screen: Screen) -> Record:
        """Return the kind of state that a screen plays."""
        tracker = screen.group or self.tracker
        assert tracker
        return tracker.state

    @classmethod
    def of(cls, rule: AnyRule) -> "Book":
        """Return the book that a rule was written in."""
        return cls(rule.book_module)


def _declared(module: str) -> Any:
    try:
        return None if "." in module else import_module(module + DECLARED).DECLARED
    except ModuleNotFoundError as error:
        if error.name != module + DECLARED:
            raise
        return None


def _beside(own: dict[str, Any], declared: dict[str, Any]) -> dict[str, Any]:
    """A module's own screen or guide replaces the declared one, and its own tracker all three."""
    kinds: set[type] = {type(it) for it in own.values() if isinstance(it, Screen | Guide)}
    if any(isinstance(it, Tracker) and it is not declared.get("TRACKER") for it in own.values()):
        kinds = {Tracker, Screen, Guide}
    return {name: it for name, it in declared.items() if not isinstance(it, tuple(kinds))} | own


class Library:
    """Books by their module names. Each is imported when first used.

    The rule `dice.roll` is always there, unless a book has the id `dice`. It has no pages or storage.
    """

    def __init__(self, modules: Iterable[str]) -> None:
        own = {book_of(module): module for module in modules}
        self.ids = list(own)
        self._modules = own | {"dice": own.get("dice", DICE)}
        self._books: dict[str, Book] = {}

    @classmethod
    def builtin(cls) -> "Library":
        """Return the books that come with the package."""
        # `pkgutil.iter_modules` imports `inspect`, which takes as long as starting Python.
        (folder,) = import_module(BUILT_IN).__path__
        names = sorted(os.listdir(folder))  # noqa: PTH208
        return cls(f"{BUILT_IN}.{it}" for it in names if os.path.isfile(f"{folder}/{it}/__init__.py"))  # noqa: PTH113

    @property
    def listed(self) -> list[str]:
        """What a rule's id may begin with: the `ids` of the books, and `dice`."""
        return list(self._modules)

    def book(self, book_id: str) -> Book:
        """Return a book, or raise `KeyError`."""
        if book_id not in self._books:
            self._books[book_id] = Book(self._modules[book_id])
        return self._books[book_id]

    def rule(self, rule_id: str) -> AnyRule:
        """Return a rule, or raise `InputError("rule")`."""
        book_id = rule_id.partition(".")[0]
        if book_id in self._modules and rule_id in self.book(book_id).rules:
            return self.book(book_id).rules[rule_id]
        raise InputError(
            "rule", f"There is no rule {rule_id[:100]!r}.", f"{rule_id[:100]!r} というルールはありません。"
        )
