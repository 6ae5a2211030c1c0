"""One exchange with the answer card: the reader's query, what they have added to it since, and its dice."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from rules_py.app.calculator.loan import borrow
from rules_py.app.kit.drafts import Drafts, change, draft, draft_all, is_left_blank, keep_among_options
from rules_py.app.kit.events import Event, Memory
from rules_py.app.kit.form import Form, Outcome
from rules_py.app.search.dice import plain_roll
from rules_py.app.search.inputs import Binding, slots
from rules_py.app.search.subjects import Reading, Subject, readings
from rules_py.app.storage.links import write_link, write_move_link
from rules_py.app.storage.log import line, record
from rules_py.app.storage.store import Save, Store
from rules_py.core.errors import InputError
from rules_py.core.rule import AnyRule
from rules_py.core.screen import Move
from rules_py.core.settings import changed
from rules_py.core.text import Text

ROLLING = ("roll", "enter")
"""The events that may roll dice, and so write to the log."""


class Query:
    """What a query is taken to mean, if anything. `notes` are what the reader has added, and go when it changes."""

    def __init__(
        self, query: str, subjects: Iterable[Subject], book: str, memory: Memory | None, events: Sequence[Event]
    ) -> None:
        typed = [place for place, it in enumerate(events) if it.action == "type"]
        self.events = events[typed[-1] + 1 :] if typed else events
        self.notes: dict[str, Any] = dict(memory) if memory and memory["query"] == query else {"query": query}
        for event in self.events:
            if event.action == "pick":
                self.notes = {"query": query, "picked": event.argument}
        found = readings(query, subjects, book)
        picked = (it for it in found if it.subject.key == self.notes.get("picked"))
        self.reading = next(picked, found[0] if found else None)
        self.others = [it.subject for it in found if it is not self.reading]


class QueryForm:
    """A rule's form as a query fills it in. `given` has the query's drafts by path, and `lent` the save's by name."""

    def __init__(self, asking: Query, reading: Reading, store: Store | None) -> None:
        self.notes = asking.notes
        self.subject = reading.subject
        self.store = store
        self.move = _move(store, reading.subject)
        self.rule = _rule(store, reading.subject, self.move)
        self.slots = slots(self.rule)
        for event in asking.events:
            if event.action == "settle":
                place, _, path = event.argument.partition(":")
                self.notes["settled"] = self.notes.get("settled", {}) | {place: path}
        switches = store.book.switches if store else {}
        self.binding = Binding(self.slots, reading.tokens, self.notes.get("settled", {}), switches)
        self.given: Mapping[str, Any] = {**self.binding.given, **reading.given}
        self.save: Save | None = None
        self.lent: Drafts = {}
        self.form = self._filled()
        for event in asking.events:
            self._handle(event)
        self.outcome: Outcome = self.form.outcome()
        self.notes["tape"] = self.form.tape
        self.notes["asked"] = list(dict.fromkeys([*self.notes.get("asked", ()), *self._lacking()]))

    def _filled(self) -> Form:
        rule, store = self.rule, self.store
        form = Form(rule, draft_all(rule.inputs, {}), self.notes.get("tape", {}))
        if store and rule is not plain_roll:
            preset = {it.name: value for it, value in changed().items() if it.asked} | store.positions()
            form.drafts |= {name: draft(rule.inputs[name], it) for name, it in preset.items() if name in rule.inputs}
            # The clock stands still while there are dice, so that a symptom running out cannot change what they meant.
            if not form.tape:
                self.notes["moment"] = store.now
            loan, self.save = borrow(store, rule, self.notes["moment"])
            form.drafts |= deepcopy(loan)
            self.lent = {name: it for name, it in loan.items() if name not in store.book.switches} if self.save else {}
            if chosen := store.chosen():
                form.trusted = None if "state" in rule.inputs else {"state": chosen.state}
            if self.save:
                keep_among_options(rule.inputs, form.drafts, self.save.state)
        if self.notes.setdefault("whose", self.save and self.save.id) != (self.save and self.save.id):
            # Dice rolled for one character say nothing about another.
            self.notes["whose"], form.tape = self.save and self.save.id, {}
        for path, it in self.given.items():
            change(rule.inputs, form.drafts, Event("edit", path, it))
        form.drafts |= self.notes.get("typed", {})
        return form

    def _handle(self, event: Event) -> None:
        if event.action in ROLLING and not self.can_roll:
            return
        before = deepcopy(self.form.tape)
        if self.store and event.action in ROLLING:
            self.form.handle(event, self.store.random)
            self.form.outcome(random=self.store.random)
            outcome = self.form.outcome()
            if outcome.values is not None and outcome.rolls and (event.action == "roll" or self.form.tape != before):
                who = self.save.name + Text(" (search)", "（検索）") if self.save else Text()
                record(self.store, self.store.new_id(), line(self.rule, outcome, who))
        elif name := change(self.rule.inputs, self.form.drafts, event):
            self.notes["typed"] = self.notes.get("typed", {}) | {name: self.form.drafts[name]}

    def _lacking(self) -> list[str]:
        """Name the inputs to ask for: those at fault, and any tick that has no default and that nobody has given."""
        if self.binding.doubts or self.move:
            return []
        faults = [it.name for it in self.outcome.errors]
        unsaid = (name for name, it in self.slots.items() if it.required and self.form.drafts.get(name) == "false")
        switches = self.store.book.switches if self.store else {}
        return [*faults, *(it for it in unsaid if it not in (*self.given, *self.lent, *switches))]

    @property
    def needs_a_save(self) -> bool:
        """Whether the rule is about a saved character, and none is chosen."""
        return "state" in self.rule.inputs and not self.move and not self.save

    @property
    def can_roll(self) -> bool:
        """Whether the card may work the rule out. A move belongs to the play screen, where it counts."""
        return not (self.binding.doubts or self.move or self.needs_a_save)

    @property
    def faults(self) -> list[InputError]:
        """The errors to show. An input that is only waiting to be filled in has none."""
        return [it for it in self.outcome.errors if self.can_roll and not is_left_blank(self.form.drafts, it)]

    @property
    def address(self) -> str:
        """Where in the book the calculator or the move opens, filled in."""
        if self.move:
            names = {path.partition(".")[0] for path in self.given}
            drafts = {name: it for name, it in self.form.drafts.items() if name in names}
            return f"{self.subject.to}#move-{write_move_link(self.move.id, drafts)}"
        page = self.subject.to.partition("#")[0]
        if self.needs_a_save or not self.store:
            return self.subject.to
        return f"{page}#link={self.rule.id}~0~{write_link(self.store.book, self.form)}"


def _move(store: Store | None, subject: Subject) -> Move | None:
    if not store or subject.kind != "move":
        return None
    screen, _, move = subject.id.partition(".")
    return store.book.screens[screen].moves[move]


def _rule(store: Store | None, subject: Subject, move: Move | None) -> AnyRule:
    if move:
        return move.rule
    return store.book.rules[subject.id] if store and subject.kind == "rule" else plain_roll
