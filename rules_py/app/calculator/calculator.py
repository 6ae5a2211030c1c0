"""A calculator in use. It borrows the chosen save's numbers, and never changes that save."""

import json
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from rules_py.app.calculator.loan import Loan, borrow
from rules_py.app.calculator.pastes import as_edit
from rules_py.app.house_rules.settings import change_asked, settings_of
from rules_py.app.kit.drafts import draft, draft_all, keep_among_options
from rules_py.app.kit.events import Event, Memory
from rules_py.app.kit.form import Form
from rules_py.app.storage.links import BOOKS_ROWS, CANNOT_OPEN, is_reworded, lost_settings, read_link, write_link
from rules_py.app.storage.log import RollLogger
from rules_py.app.storage.store import NOT_SAVED, Save, Store
from rules_py.core.errors import InputError, ReadError
from rules_py.core.fields import call_with
from rules_py.core.kinds import Between
from rules_py.core.settings import by_name, read_settings
from rules_py.core.text import Text
from rules_py.core.typed import read_whole

_LOST_SETTING = Text("The sender's answer may have differed. ", "送った人の結果とは異なるかもしれません。")


class Calculator:
    """One exchange with a calculator. `start` holds the form's first drafts and tape.

    The boxes in `blank` start empty, and keep their first text as a sample.
    `problem`, `refusal` and `link` are shown once, and not remembered.
    """

    def __init__(
        self, start: Form, store: Store, memory: Memory | None, *, borrows: bool = True, blank: Sequence[str] = ()
    ) -> None:
        self.rule = start.rule
        self.store = store
        self.example = start
        self.samples = {name: start.drafts[name] for name in blank}
        self.start = Form(start.rule, start.drafts | dict.fromkeys(blank, ""), start.tape) if blank else start
        self.refusal: InputError | None = None
        self.problem: Text | None = None
        self.link: str | None = None
        self.borrows = borrows
        self._resume(memory or {})
        self._borrow()

    def _resume(self, memory: Memory) -> None:
        drafts, tape = memory.get("form") or deepcopy((self.start.drafts, self.start.tape))
        self.form = Form(self.rule, drafts, tape)
        self.linked: bool = memory.get("linked", False)
        if self.linked or not self.borrows:
            self.form.own_settings = read_settings(self.store.book.settings, memory.get("settings", {}))[0]
        self.from_example: bool = memory.get("example", False)
        self.created: bool = memory.get("created", False)
        self._lent: dict[str, Any] = memory.get("lent", {})
        self._whose: str | None = memory.get("whose")
        self._moment: int = memory.get("moment", self.store.now)
        self._logger = RollLogger(self.store, *memory.get("typing", ()))

    @property
    def memory(self) -> Memory:
        """Everything that the next exchange needs."""
        return {
            "form": [self.form.drafts, self.form.tape],
            "written_out": {name: it for name, it in self.form.written_out.items() if it != self.form.drafts[name]},
            "linked": self.linked,
            "settings": by_name(self.form.settings),
            "example": self.from_example,
            "created": self.created,
            "lent": self._lent,
            "whose": self._whose,
            "moment": self._moment,
            "typing": self._logger.memory,
        }

    @property
    def save(self) -> Save | None:
        """The save whose numbers this calculator shows."""
        return self.store.readable(self._whose) if self._whose else None

    @property
    def can_create(self) -> bool:
        """Whether a result of this rule can become a new save."""
        tracker = self.store.book.tracker
        return tracker is not None and self.rule.id in tracker.creators

    @property
    def is_tried(self) -> bool:
        """Whether the reader has typed over a number that the save or a switch supplied."""
        return any(self.form.drafts[name] != value for name, value in self._lent.items())

    @property
    def is_edited(self) -> bool:
        """Whether any input differs from where the form starts, once the save and switches are filled in."""
        return self.form.drafts != self.start.drafts | self._lent

    @property
    def is_as_told(self) -> bool:
        """Whether the inputs are still those of the story that the form starts from."""
        return not (self.linked or self.save) and self.form.drafts == self.example.drafts

    def _from_settings(self) -> dict[str, Any]:
        """Return the inputs that start from a setting, and the story's numbers cut to what the table allows."""
        table, drafts = settings_of(self.store).values, {}
        for name, field in self.rule.inputs.items():
            setting, kind = self.store.book.settings.get(name), field.kind.given(None)
            if setting and setting.asked and (setting in table or name in self._lent):
                drafts[name] = draft(field, table.get(setting, setting.default))
            elif isinstance(kind, Between) and (read_whole(self.start.drafts[name]) or kind.low) > kind.high:
                drafts[name] = str(kind.high)
        return drafts

    def _borrow(self) -> None:
        """Take in whatever has changed in the store, leaving tried numbers alone."""
        if self.linked:
            return
        # The clock stands still while there are dice, so that a symptom running out cannot change what they meant.
        if not self.form.tape:
            self._moment = self.store.now
        drafts, save = borrow(self.store, self.rule, self._moment) if self.borrows else Loan({}, None)
        if (whose := save and save.id) != self._whose:
            # Dice rolled for one character, or for the example, say nothing about another.
            self._resume({"whose": whose, "created": self.created})
            if save:
                self.form.tape = {}
                drafts, _ = borrow(self.store, self.rule, self._moment)
        if self.borrows:
            drafts = self._from_settings() | drafts
        self.form.drafts |= deepcopy({name: it for name, it in drafts.items() if self._lent.get(name) != it})
        self._lent = drafts
        if self.borrows and "state" not in self.rule.inputs and (chosen := self.store.chosen()):
            self.form.trusted = {"state": chosen.state}
        if save:
            keep_among_options(self.rule.inputs, self.form.drafts, save.state)

    def handle(self, event: Event) -> None:
        """Apply one of the page's events."""
        try:
            match event.action:
                case "open" | "try":
                    form = read_link(self.store.book, self.rule, event.argument)
                    opened = {"form": [form.drafts, form.tape], "settings": by_name(form.settings)}
                    self._resume(opened | {"linked": True, "example": event.action == "try"})
                    if lost := lost_settings(self.store.book, event.argument):
                        self.problem = _LOST_SETTING + Text(" ").join(lost)
                    elif is_reworded(form):
                        self.problem = BOOKS_ROWS
                case "resume":
                    # The tab may have kept it from an earlier version of the site, whose rule had other inputs.
                    memory = json.loads(event.value)
                    drafts, tape = memory["form"]
                    lent = {name: it for name, it in memory["lent"].items() if name in self.rule.inputs}
                    self._resume(memory | {"form": [draft_all(self.rule.inputs, drafts), tape], "lent": lent})
                    self._borrow()
                case "link":
                    self.link = event.argument + write_link(self.store.book, self.form)
                    self.problem = BOOKS_ROWS if is_reworded(self.form) else None
                case "reset":
                    self._resume({})
                    self._borrow()
                case "create":
                    self._create()
                case "sample" | "file" | "bad-file":
                    self._fill(event)
                case _:
                    self._work(event)
        except (ReadError, InputError) as error:
            self.problem = (CANNOT_OPEN if event.action in ("open", "try") else NOT_SAVED) + error.message

    def _fill(self, event: Event) -> None:
        try:
            self._work(as_edit(event, self.rule.inputs, self.samples))
        except InputError as error:
            self.refusal = error

    def _work(self, event: Event) -> None:
        self.created = False
        if event.action == "roll" and (outcome := self.form.outcome()).values is not None:
            self.form.tape = outcome.standing
            self._borrow()
        before = self.form.tape
        changed = self.form.handle(event, self.store.random)
        if self.linked:
            return
        if changed and self.borrows and self.store.is_position(changed, self.form.drafts[changed]):
            self.store.put(f"switch:{changed}", self.form.drafts[changed])
            self._borrow()
        if self.borrows and changed and change_asked(self.store, changed, self.form.drafts[changed]):
            self._borrow()
        if event.action == "enter" or (event.action == "roll" and self.form.tape != before):
            who = self.save.name + Text(" (calculator)", "（計算機）") if self.save else Text()
            self._logger.note(event, self.rule, self.form.outcome(), who)

    def _create(self) -> None:
        outcome = self.form.outcome()
        if outcome.values is not None and self.can_create and not self.created:
            known = {**outcome.inputs, "result": outcome.values, "now": self.store.now}
            self.store.create(call_with(self.store.tracker.creators[self.rule.id], known))
            self.created = True
            self._borrow()
