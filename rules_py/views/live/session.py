"""A calculator in use: its form, joined to the reader's switches, chosen save, roll log and shared links."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from rules_py.core.errors import InputError, ReadError
from rules_py.core.fields import call_with, spell
from rules_py.core.kinds import Among, OneOf
from rules_py.core.saves import compact
from rules_py.core.text import Text
from rules_py.core.typed import read_json
from rules_py.views.html.values import summary
from rules_py.views.live import log
from rules_py.views.live.drafts import Event, draft
from rules_py.views.live.form import Form, Outcome
from rules_py.views.live.links import read_link, write_link
from rules_py.views.live.store import Save, Store, fingerprint

# Typing 15 passes through 1. Within this time a change to the same die corrects the log instead of adding to it.
_TYPING_MILLIS = 4000


class Session:
    """One exchange with a calculator. `memory` is what the page hands back next time.

    `start` holds the form's first drafts and tape. `problem` and `link` are shown once, and not remembered.
    """

    def __init__(self, start: Form, store: Store, memory: Mapping[str, Any] | None) -> None:
        self.rule = start.rule
        self.store = store
        self.start = start
        self.problem: Text | None = None
        self.link: str | None = None
        self._resume(memory or {})
        self._overtaken = self._follow_store() and memory is not None

    def _resume(self, memory: Mapping[str, Any]) -> None:
        drafts, tape = memory.get("form") or deepcopy((self.start.drafts, self.start.tape))
        self.form = Form(self.rule, drafts, tape)
        self.linked: bool = memory.get("linked", False)
        self.receipt: dict[str, str] | None = memory.get("receipt")
        self.filled: dict[str, Any] = memory.get("filled", {})
        self._whose: str | None = memory.get("whose")
        self._typing: list[Any] = memory.get("typing", [None, 0, ""])

    @property
    def memory(self) -> dict[str, Any]:
        """Everything that the next exchange needs."""
        return {
            "form": [self.form.drafts, self.form.tape],
            "linked": self.linked,
            "receipt": self.receipt,
            "filled": self.filled,
            "whose": self._whose,
            "typing": self._typing,
        }

    @property
    def save(self) -> Save | None:
        """The save whose numbers this calculator shows."""
        return self.store.readable(self._whose) if self._whose else None

    @property
    def can_apply(self) -> bool:
        """Whether a result of this rule changes a save."""
        tracker = self.store.book.tracker
        moves = "state" in self.rule.inputs and "state" in self.rule.values
        return tracker is not None and (moves or self.rule.id in tracker.appliers)

    @property
    def can_create(self) -> bool:
        """Whether a result of this rule can become a new save."""
        tracker = self.store.book.tracker
        return tracker is not None and self.rule.id in tracker.creators

    @property
    def can_take_back(self) -> bool:
        """Whether the save is still as this calculator left it, so that undoing takes back nothing else."""
        return bool(self.receipt and self.save and self.receipt.get("left") == fingerprint(self.save.text))

    @property
    def is_tried(self) -> bool:
        """Whether the reader has typed over a number that the save or a switch supplied."""
        return any(self.form.drafts[name] != value for name, value in self.filled.items())

    @property
    def is_edited(self) -> bool:
        """Whether any input differs from where the form starts, once the save and switches are filled in."""
        return self.form.drafts != self.start.drafts | self.filled

    def _follow_store(self) -> bool:
        """Take in whatever has changed in the store, leaving tried numbers alone. Tell whether the save is another."""
        if self.linked:
            return False
        rule, save = self.rule, self.store.chosen()
        supplied: dict[str, object] = {}
        if save:
            supplied = self.store.tracker.fills(save.state, rule, self.store.millis // 1000)
            if "state" in rule.inputs:
                supplied["state"] = save.state
        whose = save.id if save and (supplied or self.can_apply) else None
        other = whose != self._whose
        if other:
            # Dice rolled for one character, or for the example, must never be applied to another.
            self._resume({"whose": whose})
            if whose:
                self.form.tape = {}
        supplied |= {name: text for name, text in self.store.switches().items() if name in rule.inputs}
        filled = {name: draft(rule.inputs[name], value) for name, value in supplied.items()}
        self.form.drafts |= deepcopy({name: it for name, it in filled.items() if self.filled.get(name) != it})
        self.filled = filled
        if whose and save:
            self._follow_state(save.state)
        return other

    def _follow_state(self, state: object) -> None:
        drafts = self.form.drafts
        if "now" in drafts:
            drafts["now"] = str(self.store.millis // 1000)
        for name, field in self.rule.inputs.items():
            kind = field.kind.given(state)
            if isinstance(field.kind, Among) and isinstance(kind, OneOf):
                offered = [""] * field.optional + list(map(spell, kind.options))
                if drafts[name] not in offered:
                    drafts[name] = next(iter(offered), "")

    def handle(self, event: Event) -> None:
        """Apply one of the page's events."""
        try:
            match event["action"]:
                case "open":
                    self._open(event["argument"])
                case "link":
                    self.link = f"{event['argument']}{write_link(self.store.book, self.form)}"
                case "reset":
                    self._resume({})
                    self._follow_store()
                case "apply" | "create":
                    self._keep(new=event["action"] == "create")
                case "take-back":
                    self._take_back()
                case _:
                    self._play(event)
        except (ReadError, InputError) as error:
            opening = event["action"] == "open"
            lead = Text("This link cannot be opened. ", "このリンクは開けません。") if opening else _NOT_SAVED
            self.problem = lead + error.message

    def _open(self, token: str) -> None:
        form = read_link(self.store.book, self.rule, token)
        self._resume({"form": [form.drafts, form.tape], "linked": True})

    def _play(self, event: Event) -> None:
        self.receipt = None
        changed = self.form.handle(event, self.store.random)
        if self.linked:
            return
        if changed and self.store.is_position(changed, self.form.drafts[changed]):
            self.store.put(f"switch:{changed}", self.form.drafts[changed])
            self._follow_store()
        if (
            event["action"] in ("roll", "enter")
            and (outcome := self.form.outcome()).values is not None
            and outcome.rolls
        ):
            self._log(outcome, event.get("argument"))

    def _log(self, outcome: Outcome, die: str | None) -> None:
        last_die, when, entry_id = self._typing
        if die is None or die != last_die or self.store.millis - when > _TYPING_MILLIS:
            entry_id = self.store.new_id()
        self._typing = [die, self.store.millis, entry_id]
        log.record(self.store, entry_id, self.rule, outcome, self.save.state.name if self.save else "")

    def _keep(self, *, new: bool) -> None:
        outcome, save = self.form.outcome(), self.save
        if outcome.values is None or (not new and (save is None or self._overtaken)):
            return
        tracker = self.store.tracker
        known = {**outcome.inputs, "result": outcome.values, "now": self.store.millis // 1000}
        if new or save is None:
            self.store.create(call_with(tracker.creators[self.rule.id], known))
            self._follow_store()
            self.receipt = {"en": "Saved, and now in use.", "ja": "保存して、使用中にしました。"}
            return
        applier = tracker.appliers.get(self.rule.id)
        state = call_with(applier, known | {"state": save.state}) if applier else outcome.values.state
        self.store.change(save, state, self.rule.title)
        if not outcome.rolls:
            self._log(outcome, None)
        said = Text("Applied. ", "反映しました。") + summary(
            self.rule.values, outcome.values, outcome.inputs.get("state")
        )
        self.receipt = {"en": said.en, "ja": said.ja, "tape": compact(self.form.tape)}
        if self.save and self.save.text != save.text:
            self.receipt["left"] = fingerprint(self.save.text)
        self.form.tape, self.filled = {}, {}
        self._follow_store()

    def _take_back(self) -> None:
        if self.can_take_back and self.save and self.receipt:
            self.store.undo(self.save)
            self.form.tape = read_json(self.receipt["tape"])
            self.receipt = None
            self._follow_store()


_NOT_SAVED = Text("Nothing was saved. ", "保存できませんでした。")
