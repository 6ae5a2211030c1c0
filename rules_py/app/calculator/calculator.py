"""A calculator in use. It borrows the chosen save's numbers, and changes a save only when asked to update it."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

from rules_py.app.calculator.inputs import edit_input, starting_inputs
from rules_py.app.calculator.pastes import as_edit
from rules_py.app.house_rules.items import ROWS
from rules_py.app.house_rules.settings import Turned
from rules_py.app.kit.drafts import Drafts, draft, draft_all, keep_among_options
from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Entries, Form, Outcome
from rules_py.app.runtime.controller import Controller
from rules_py.app.storage import history
from rules_py.app.storage.links import (
    BOOKS_ROWS,
    CANNOT_OPEN,
    is_reworded,
    lost_settings,
    read_link,
    unpack,
    write_link,
)
from rules_py.app.storage.log import Typing, log_roll
from rules_py.app.storage.store import NOT_SAVED, SAVE, Save, Store
from rules_py.core import AnyRule, InputError, ReadError, Text, read_json, squeeze
from rules_py.core.fields import call_with, named_by
from rules_py.core.library import Book
from rules_py.core.rewording import Rewording
from rules_py.core.settings import by_name, read_settings

_LOST_SETTING = Text("The sender's answer may have differed. ", "送った人の結果とは異なるかもしれません。")


@dataclass
class CalculatorMemory:
    """A calculator's `form`, what was last `lent` to it, `whose` save that was, and at what `moment`.

    One that is `linked`, by a link, from an `example` or as a point `supposed` in a sweep, has `settings` of its own,
    and may have been `changed` since.
    `written_out` has the drafts that its odds need in place of those that name a save's dice.
    """

    form: tuple[Drafts, Entries] | None = None
    written_out: Drafts = field(default_factory=dict)
    linked: bool = False
    changed: bool = False
    settings: dict[str, Any] = field(default_factory=dict)
    example: bool = False
    supposed: bool = False
    created: bool = False
    lent: Drafts = field(default_factory=dict)
    whose: str | None = None
    moment: int = 0
    typing: Typing = ("", "", "")
    turned: Turned = field(default_factory=Turned)


def remembered_form(book: Book, rule: AnyRule, memory: CalculatorMemory) -> Form:
    """Return the form of a calculator's last reply, needing no save, for what is worked out after its answer."""
    assert memory.form
    form = Form(rule, memory.form[0] | memory.written_out, memory.form[1])
    form.own_settings = read_settings(book.settings, memory.settings)[0]
    return form


def rows_in_force(store: Store, memory: CalculatorMemory, *, is_lesson: bool) -> tuple[Rewording, ...]:
    """Return the reworded rows that a calculator runs on."""
    return () if is_lesson or memory.linked else store.read(ROWS)


class Calculator(Controller[CalculatorMemory]):
    """A calculator, whose form starts as `start`. The boxes in `blank` start empty, and keep their text as a sample.

    `problem`, `refusal`, `link`, and the `what_if` panel that a link brings are given once, and not remembered.
    """

    def __init__(
        self,
        start: Form,
        store: Store,
        memory: CalculatorMemory | None,
        *,
        borrows: bool = True,
        blank: Sequence[str] = (),
    ) -> None:
        super().__init__(store, memory or CalculatorMemory())
        self.rule = start.rule
        self.example = start
        self.samples = {name: start.drafts[name] for name in blank}
        self.start = Form(start.rule, start.drafts | dict.fromkeys(blank, ""), start.tape) if blank else start
        self.refusal: InputError | None = None
        self.link: str | None = None
        self.what_if: object = None
        self.borrows = borrows
        self._begin(self.memory)
        self._borrow()

    def _begin(self, memory: CalculatorMemory) -> None:
        self.memory = memory
        memory.moment = memory.moment or self.store.now
        self.form = Form(self.rule, *(memory.form or deepcopy((self.start.drafts, self.start.tape))))
        if memory.linked or not self.borrows:
            self.form.own_settings = read_settings(self.store.book.settings, memory.settings)[0]

    def resumed(self) -> None:
        drafts, tape = self.memory.form or ({}, {})
        lent = {name: it for name, it in self.memory.lent.items() if name in self.rule.inputs}
        self._begin(replace(self.memory, form=(draft_all(self.rule.inputs, drafts), tape), lent=lent))
        self._borrow()

    def remembered(self) -> CalculatorMemory:
        """Return the memory with the form as it now stands."""
        form = self.form
        written_out = {name: it for name, it in form.written_out.items() if it != form.drafts[name]}
        return replace(
            self.memory, form=(form.drafts, form.tape), written_out=written_out, settings=by_name(form.settings)
        )

    @property
    def save(self) -> Save | None:
        """The save whose numbers this calculator shows."""
        return self.store.readable(self.memory.whose) if self.memory.whose else None

    @property
    def can_create(self) -> bool:
        """Whether a result of this rule can become a new save."""
        tracker = self.store.book.tracker
        return tracker is not None and self.rule.id in tracker.creators

    @property
    def is_tried(self) -> bool:
        """Whether the reader has typed over a number that the save or a switch supplied."""
        return any(self.form.drafts[name] != value for name, value in self.memory.lent.items())

    @property
    def is_edited(self) -> bool:
        """Whether any input differs from where the form starts, once the save and switches are filled in."""
        return self.form.drafts != self.start.drafts | self.memory.lent

    @property
    def is_as_told(self) -> bool:
        """Whether the inputs, and the dice if it has any, are still those of the story that the form starts from."""
        same_dice = not self.example.tape or self.form.tape == self.example.tape
        return not (self.memory.linked or self.save) and self.form.drafts == self.example.drafts and same_dice

    def _borrow(self) -> None:
        """Take in whatever has changed in the store, leaving tried numbers alone."""
        store, memory, fields = self.store, self.memory, self.rule.inputs
        if memory.linked or not self.borrows:
            return
        # The clock stands still while there are dice, so that a symptom running out cannot change what they meant.
        if not self.form.tape:
            memory.moment = store.now
        chosen = store.chosen()
        # An input whose setting has gone back to the book's follows it there, and not to the example.
        settings = (it for name, it in store.book.settings.items() if it.asked and name in memory.lent)
        usual = {it.name: draft(fields[it.name], it.default) for it in settings}
        start = starting_inputs(
            store, self.rule, example=self.start.drafts, lender=chosen and chosen.state, now=memory.moment
        )
        save = chosen if start.lent else None
        if (whose := save and save.id) != memory.whose:
            # Dice rolled for one character, or for the example, say nothing about another.
            self._begin(CalculatorMemory(whose=whose, created=memory.created))
            self.form.tape = {} if save else self.form.tape
            self._borrow()
            return
        supplied = usual | start.supplied
        self.form.drafts |= deepcopy({name: it for name, it in supplied.items() if memory.lent.get(name) != it})
        memory.lent = supplied
        if chosen and "state" not in fields:
            self.form.trusted = {"state": chosen.state}
        if save:
            keep_among_options(fields, self.form.drafts, save.state)

    def apply(self, event: Event) -> None:
        match event.action:
            case "open" | "try" | "suppose":
                form = read_link(self.store.book, self.rule, event.argument)
                opened = CalculatorMemory((form.drafts, form.tape), linked=True, settings=by_name(form.settings))
                self._begin(replace(opened, example=event.action == "try", supposed=event.action == "suppose"))
                self.what_if = unpack(event.argument).get("what_if")
                if lost := lost_settings(self.store.book, event.argument):
                    self.problem = _LOST_SETTING + Text(" ").join(lost)
                elif is_reworded(form):
                    self.problem = BOOKS_ROWS
            case "link":
                self.link = event.argument + write_link(
                    self.store.book, self.form, event.value and read_json(event.value)
                )
                self.problem = BOOKS_ROWS if is_reworded(self.form) else None
            case "reset":
                self._begin(CalculatorMemory())
                self._borrow()
            case "create":
                self._create()
            case "update":
                self._update(event.argument)
            case "sample" | "file" | "bad-file":
                self._fill(event)
            case _:
                self._work(event)

    def refuse(self, event: Event, error: InputError | ReadError) -> None:
        self.problem = (CANNOT_OPEN if event.action in ("open", "try") else NOT_SAVED) + error.message

    def _fill(self, event: Event) -> None:
        try:
            self._work(as_edit(event, self.rule.inputs, self.samples))
        except InputError as error:
            self.refusal = error

    def _work(self, event: Event) -> None:
        self.memory.created = False
        if event.action == "roll" and (outcome := self.form.outcome()).values is not None:
            self.form.tape = outcome.standing
            self._borrow()
        before = self.form.tape
        if self.memory.linked or not self.borrows:
            self.form.handle(event, self.store.random)
        else:
            typed: Drafts = {}
            self.memory.turned = edit_input(self.store, self.form, event, typed, self.memory.turned)
            if self.store.writes:
                self._borrow()
                self.form.drafts |= typed
        if self.memory.linked:
            self.memory.changed = True
            return
        if event.action == "enter" or (event.action == "roll" and self.form.tape != before):
            who = self.save.name + Text(" (calculator)", "（計算機）") if self.save else Text()
            self.memory.typing = log_roll(self.store, self.memory.typing, event, self.rule, self.form.outcome(), who)

    def _made(self, outcome: Outcome, **over: object) -> Any:
        known = {**outcome.inputs, "result": outcome.values, "now": self.store.now, **over}
        return call_with(self.store.tracker.creators[self.rule.id], known)

    def update_of(self, outcome: Outcome) -> tuple[Save, Any] | None:
        """Return the save that has the name of the result, and what it would become. The chosen one comes first."""
        store = self.store
        if outcome.values is None or not self.can_create:
            return None
        if not named_by(store.tracker.creators[self.rule.id], {"state": None}):
            return None
        name = squeeze(self._made(outcome).name)
        alike = [it.id for it in store.listed() if it.is_named and squeeze(it.name.en) == name]
        save = store.readable(self.save.id if self.save and self.save.id in alike else alike[-1]) if alike else None
        return save and (save, self._made(outcome, state=save.state))

    def _update(self, save_id: str) -> None:
        if (found := self.update_of(self.form.outcome())) and found[0].id == save_id:
            what = Text("update from a pasted sheet", "貼り付けたシートでの更新")
            history.commit(self.store, {SAVE.key + save_id: self.store.text_of(*found)}, what)
            self.store.choose(save_id)
            self.memory.created = True
            self._borrow()

    def _create(self) -> None:
        outcome = self.form.outcome()
        if outcome.values is not None and self.can_create and not self.memory.created:
            self.store.create(self._made(outcome))
            self.memory.created = True
            self._borrow()
