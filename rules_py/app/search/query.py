"""One exchange with the answer card: the reader's query, what they have added to it since, and its dice."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from rules_py.app.calculator.inputs import edit_input, starting_inputs
from rules_py.app.house_rules.settings import Turned
from rules_py.app.kit.drafts import Drafts, change, draft_all, is_left_blank, keep_among_options
from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Entries, Form, Outcome
from rules_py.app.runtime.controller import Controller
from rules_py.app.search.dice import with_lent_dice
from rules_py.app.search.inputs import Binding, slots
from rules_py.app.search.subjects import Reading, Subject, readings
from rules_py.app.storage.links import write_link, write_move_link
from rules_py.app.storage.log import line, record
from rules_py.app.storage.store import Save, Store
from rules_py.core import AnyRule, Between, InputError, Move, Text
from rules_py.core.solver import SLICE_SECONDS
from rules_py.core.sweep.axes import MOST_POINTS
from rules_py.core.sweep.figures import Figures
from rules_py.core.sweep.goal import read_goal, verdicts
from rules_py.core.sweep.measure import read_measure
from rules_py.core.sweep.points import begun
from rules_py.dice import roll

ROLLING = ("roll", "enter")
"""The events that may roll dice, and so write to the log."""


@dataclass
class QueryMemory:
    """What the reader has added to a `query`, which goes when that changes.

    They may have `picked` a subject, `settled` which input takes a number, and `typed` those that were `asked` for.
    The `tape` has the dice, rolled for the save `whose` id that is, at a `moment`.
    """

    query: str = ""
    picked: str = ""
    settled: dict[str, str] = field(default_factory=dict)
    typed: Drafts = field(default_factory=dict)
    asked: list[str] = field(default_factory=list)
    tape: Entries = field(default_factory=dict)
    whose: str | None = None
    moment: int = 0
    rolled: Sequence[Any] | None = None
    turned: Turned = field(default_factory=Turned)


class Query:
    """What a query is taken to mean, if anything. `events` are those that came after it was typed."""

    def __init__(
        self, query: str, subjects: Iterable[Subject], book: str, memory: QueryMemory, events: Sequence[Event]
    ) -> None:
        typed = [place for place, it in enumerate(events) if it.action == "type"]
        self.events = events[typed[-1] + 1 :] if typed else events
        self.memory = memory if memory.query == query else QueryMemory(query)
        for event in self.events:
            if event.action == "pick":
                self.memory = QueryMemory(query, event.argument)
            elif event.action == "settle":
                place, _, path = event.argument.partition(":")
                self.memory.settled[place] = path
        found = readings(query, subjects, book)
        picked = (it for it in found if it.subject.key == self.memory.picked)
        self.reading = next(picked, found[0] if found else None)
        self.others = [it.subject for it in found if it is not self.reading]


class QueryForm(Controller[QueryMemory]):
    """A rule's form as a query fills it in. `given` has the query's drafts by path, and `lent` the save's by name."""

    def __init__(self, understood: Query, reading: Reading, store: Store) -> None:
        super().__init__(store, understood.memory)
        self.subject = reading.subject
        self.move = _move(store, reading.subject)
        self.rule = _rule(store, reading.subject, self.move)
        self.slots = slots(self.rule)
        self.binding = Binding(self.slots, reading.tokens, self.memory.settled, store.book.switches)
        self.given: Mapping[str, Any] = {**self.binding.given, **reading.given}
        self.save: Save | None = None
        self.lent: Drafts = {}
        self.ways: list[Text] = []
        self.form = self._filled()
        self.handle(*understood.events)
        self.outcome: Outcome = self.form.outcome()
        self.memory.tape = self.form.tape
        self.memory.asked = list(dict.fromkeys([*self.memory.asked, *self._lacking()]))

    def _filled(self) -> Form:
        rule, store, memory = self.rule, self.store, self.memory
        # The clock stands still while there are dice, so that a symptom running out cannot change what they meant.
        if not memory.tape:
            memory.moment = store.now
        chosen = store.chosen()
        start = starting_inputs(store, rule, lender=chosen and chosen.state, now=memory.moment)
        self.save, self.lent = chosen if start.lent else None, start.lent
        if rule is roll and chosen and (text := with_lent_dice(self.given["text"], store.book, chosen.state)):
            self.save, self.given = chosen, {"text": text}
        form = Form(rule, draft_all(rule.inputs, {}) | deepcopy(start.drafts), memory.tape)
        if chosen and "state" not in rule.inputs:
            form.trusted = {"state": chosen.state}
        if self.save:
            keep_among_options(rule.inputs, form.drafts, self.save.state)
        if memory.whose != (whose := self.save and self.save.id):
            # Dice rolled for one character say nothing about another.
            memory.whose, form.tape = whose, {}
        for path, it in self.given.items():
            change(rule.inputs, form.drafts, Event("edit", path, it))
        form.drafts |= memory.typed
        return form

    def apply(self, event: Event) -> None:
        if event.action in ROLLING and not self.can_roll:
            return
        before = deepcopy(self.form.tape)
        if event.action in ROLLING:
            self.form.handle(event, self.store.random)
            self.form.outcome(random=self.store.random)
            outcome = self.form.outcome()
            if outcome.values is not None and outcome.rolls and (event.action == "roll" or self.form.tape != before):
                who = self.save.name + Text(" (search)", "（検索）") if self.save else Text()
                record(self.store, self.store.new_id(), line(self.rule, outcome, who))
        else:
            self.memory.turned = edit_input(self.store, self.form, event, self.memory.typed, self.memory.turned)

    def _lacking(self) -> list[str]:
        """Name the inputs to ask for: those at fault, and any tick that has no default and that nobody has given."""
        if self.binding.doubts or self.move:
            return []
        faults = [it.name for it in self.outcome.errors]
        unsaid = (name for name, it in self.slots.items() if it.required and self.form.drafts.get(name) == "false")
        return [*faults, *(it for it in unsaid if it not in (*self.given, *self.lent, *self.store.book.switches))]

    def work_backwards(self) -> bool:
        """Work for a slice of time on the `ways` to reach the result that the reader wants. Tell whether it is done."""
        if not self.binding.wanted or any(it.name != self.binding.wanted[0] for it in self.outcome.errors):
            return True
        (name, wanted), measure = self.binding.wanted, read_measure(self.rule)
        kind = self.rule.inputs[name].kind.given(None)
        assert isinstance(kind, Between)
        tried = range(kind.low, kind.high + 1)[:MOST_POINTS]
        sweep = begun(self.rule, measure.field.name, self.form.written_out, {name: tried})
        if not sweep.work(SLICE_SECONDS):
            self.ways = [Text("Working it out…", "計算中…")]
            return False
        figures = Figures(sweep, measure)
        try:
            self.ways = verdicts(figures, read_goal(figures, wanted))
        except InputError as error:
            self.ways = [error.message]
        return True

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
        if self.needs_a_save:
            return self.subject.to
        return f"{page}#link={self.rule.id}~0~{write_link(self.store.book, self.form)}"


def _move(store: Store, subject: Subject) -> Move | None:
    if subject.kind != "move":
        return None
    screen, _, move = subject.id.partition(".")
    return store.book.screens[screen].moves[move]


def _rule(store: Store, subject: Subject, move: Move | None) -> AnyRule:
    if move:
        return move.rule
    return store.book.rules[subject.id] if subject.kind == "rule" else roll
