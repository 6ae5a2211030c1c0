"""Guided creation in use. The draft is stored as it is typed, and the state is made afresh from it each time."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple

from rules_py.app.calculator.inputs import edit_input, starting_inputs
from rules_py.app.house_rules.settings import Turned
from rules_py.app.kit.drafts import Drafts, draft
from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Entries, Form, Outcome
from rules_py.app.kit.words import in_words
from rules_py.app.runtime.controller import Controller
from rules_py.app.storage import history
from rules_py.app.storage.items import StoredItem
from rules_py.app.storage.store import NOT_SAVED, SAVE, Store, fingerprint
from rules_py.core import InputError, ReadError, Stage, Text
from rules_py.core.fields import call_with, plain

NAME = "name"
"""The id of the first step, which has no rule."""

_UNNAMED = Text("Give a name first.", "先に名前を入力してください。")
_UNROLLED = Text("Finish the dice or cards first.", "先にダイスやカードを最後まで進めてください。")
_UNFILLED = Text("Fill in what is marked first.", "先に、印の付いた欄を入力してください。")


@dataclass
class Draft:
    """All that has been entered. `typed` and `tapes` are by stage; `spare` has the dice that were last set aside.

    `bases` has a mark of what each stage took from earlier ones when its dice were rolled, and under `STAGE.INPUT` of
    what an input was typed for.
    """

    name: str = ""
    at: str = ""
    typed: dict[str, Drafts] = field(default_factory=dict)
    tapes: dict[str, Entries] = field(default_factory=dict)
    spare: dict[str, Entries] = field(default_factory=dict)
    bases: dict[str, str] = field(default_factory=dict)


DRAFT = StoredItem("draft", Draft)


_STANDS = Text("A roll that has been made stands, so its row stays.", "振ったあとの行は、変更も削除もできません。")


def _without_faults(form: Form, usual: Drafts) -> Outcome:
    """Run a form without its bad rows, and with any other bad input as it began, so that a fault hides no dice."""
    form = Form(form.rule, deepcopy(form.drafts), form.tape, form.trusted)
    while errors := (outcome := form.outcome()).errors:
        name, path = errors[0].name, errors[0].path
        if path and isinstance(path[0], int):
            del form.drafts[name][path[0]]
        elif form.drafts.get(name) != usual.get(name):
            form.drafts[name] = deepcopy(usual[name])
        else:
            break
    return outcome


def _drops_a_roll(before: Outcome, after: Outcome) -> bool:
    """Tell whether an edit has left out dice that were rolled."""
    return bool(before.entries.keys() - {it.key for it in after.asked})


class Reached(NamedTuple):
    """A stage as it stands. It has a `form` once every step before it is done, and is done if it `lacks` nothing.

    It is `outdated` if its dice were rolled on another `basis`. They are kept, in case that change is taken back.
    So is what was typed for other `marks`, which are by input.
    """

    stage: Stage
    form: Form | None = None
    outcome: Outcome = Outcome({})
    state: Any = None
    taken: Sequence[str] = ()
    usual: Drafts | None = None
    lacks: Text | None = _UNFILLED
    basis: str = ""
    outdated: bool = False
    marks: Mapping[str, str] = MappingProxyType({})


@dataclass
class CreationMemory:
    """The step that the page is `at`. Once the reader has `pressed` to go on from it, what it lacks is pointed out.

    `left` has the last figures that the step could work out.
    """

    at: str = ""
    pressed: bool = False
    discarding: bool = False
    left: dict[str, Text] = field(default_factory=dict)
    turned: Turned = field(default_factory=Turned)


class Creation(Controller[CreationMemory]):
    """A guide. It is `done` if this exchange made the save."""

    def __init__(self, store: Store, memory: CreationMemory | None = None) -> None:
        super().__init__(store, memory or CreationMemory())
        assert store.book.guide
        self.guide = store.book.guide
        self.draft = store.read(DRAFT)
        self.done = False
        self._settle()

    def _settle(self, *, pressed: bool = False) -> None:
        self._walk()
        if self.memory.at != self.at:
            self.memory = CreationMemory(self.at, pressed)
        if (step := self.steps.get(self.at)) and (values := step.outcome.values) is not None:
            fields = step.stage.rule.values
            self.memory.left = {name: in_words(fields[name], getattr(values, name)) for name in step.stage.left}

    @property
    def ids(self) -> list[str]:
        """The id of each step that applies, in order."""
        return [NAME, *self.steps]

    @property
    def unfinished(self) -> str | None:
        """The id of the first step that is not done."""
        return NAME if self.name_error else next((key for key, it in self.steps.items() if it.lacks), None)

    @property
    def at(self) -> str:
        """The id of the step on screen: the one last opened, unless one before it has to be put right first."""
        step = self.steps.get(self.draft.at)
        return NAME if step is None else self.draft.at if step.form else self.unfinished or NAME

    def _walk(self) -> None:
        """Work through the stages, as far as the first that is not done."""
        tracker, switches = self.store.tracker, self.store.positions()
        self.name_error: Text | None = None
        try:
            name = tracker.state.fields["name"].read(self.draft.name)
            self.made = tracker.state.parse(self.guide.begins(name) if self.guide.begins and name else {"name": name})
        except (InputError, ReadError) as error:
            name, self.name_error, self.made = "", error.message, tracker.state.parse({})
        self.name_error = self.name_error or (None if name else _UNNAMED)
        self.steps: dict[str, Reached] = {}
        held_up = bool(self.name_error)
        earlier: dict[str, Any] = {}
        for stage in self.guide.stages:
            known = earlier | switches | {"state": self.made}
            if stage.when is None or call_with(stage.when, known):
                self.steps[stage.id] = reached = Reached(stage) if held_up else self._work(stage, known)
                held_up = bool(reached.lacks)
                earlier |= reached.outcome.inputs

    def _work(self, stage: Stage, known: dict[str, Any]) -> Reached:
        fields = stage.rule.inputs
        taken = dict(call_with(stage.takes, known)) if stage.takes else {}
        start = call_with(stage.start, known) if stage.start else None
        usual = starting_inputs(self.store, stage.rule, start=start, given=taken).drafts
        marks = {name: fingerprint(plain(call_with(it, known))) for name, it in stage.typed_for.items()}
        typed, asked = self.draft.typed.get(stage.id, {}), usual.keys() - taken - self._lapsed(stage, marks)
        drafts = usual | {name: draft(fields[name], it) for name, it in typed.items() if name in asked}
        trusted = {"state": self.made, "now": self.store.now}
        tape, basis = self.draft.tapes.get(stage.id, {}), fingerprint(plain(taken)) if taken else ""
        outdated = self.draft.bases.get(stage.id, basis) != basis
        form = Form(stage.rule, deepcopy(drafts), {} if outdated else tape, trusted)
        outcome = form.outcome()
        reached = Reached(
            stage, form, outcome, self.made, list(taken), usual, basis=basis, outdated=outdated, marks=marks
        )
        if outcome.values is None:
            return reached._replace(lacks=_UNFILLED if outcome.errors else _UNROLLED)
        known = {**known, **outcome.inputs, "result": outcome.values}
        try:
            lacks = call_with(stage.lacks, known) if stage.lacks else None
            if stage.gives and not lacks:
                self.made = self.store.tracker.state.recheck(call_with(stage.gives, known), self.made)
        except (InputError, ReadError) as error:
            lacks = error.message
        return reached._replace(lacks=lacks)

    def _lapsed(self, stage: Stage, marks: Mapping[str, str]) -> set[str]:
        """Return the inputs that were typed for something that has since changed."""
        return {name for name, mark in marks.items() if self.draft.bases.get(f"{stage.id}.{name}", mark) != mark}

    def apply(self, event: Event) -> None:
        """Apply one of the page's events. Its `move` names the step that was on screen, but a die's has none."""
        at = self.at
        self.memory.discarding = event.action == "discard" and not event.argument
        match event.action:
            case "step":
                self._go(event.argument)
            case "finish" if self.store.get(DRAFT.key):
                self._finish(joining=event.argument)
            case "discard" if event.argument:
                self.draft = Draft()
            case "edit" if event.move == NAME:
                self.draft.name, self.draft.at = event.value, ""
            case _ if (step := self.steps.get(event.move or at)) and step.form:
                self._fill(step, step.form, event)
        self.store.write(DRAFT, self.draft)
        self._settle(pressed=event.action == "finish")

    def refuse(self, event: Event, error: InputError | ReadError) -> None:
        self.problem = NOT_SAVED + error.message

    def _go(self, wanted: str) -> None:
        """Open a step, or else the earlier one that holds it up."""
        unfinished, ids = self.unfinished, self.ids
        if wanted in ids:
            self.memory.pressed = unfinished is not None and ids.index(wanted) > ids.index(unfinished)
            wanted = unfinished if unfinished and self.memory.pressed else wanted
            self.draft.at = "" if wanted == NAME else wanted

    def _fill(self, step: Reached, form: Form, event: Event) -> None:
        stage = step.stage
        self.draft.at = stage.id
        if stage.once and event.action in ("roll", "clear", "restore", "undo") and not step.outcome.awaited:
            return
        if step.outdated:
            self.draft.spare.pop(stage.id, None)
        before, was_finished = deepcopy(form.tape), step.outcome.values is not None
        if event.action == "restore":
            form.tape = self.draft.spare.pop(stage.id, before)
        typed = deepcopy(self.draft.typed.get(stage.id, {}))
        for name in self._lapsed(stage, step.marks):
            typed.pop(name, None)
        usual = step.usual or {}
        standing = _without_faults(form, usual) if stage.once and event.action != "enter" else None
        self.memory.turned = edit_input(self.store, form, event, typed, self.memory.turned)
        if standing and _drops_a_roll(standing, _without_faults(form, usual)):
            self.problem = _STANDS
            return
        self.draft.typed[stage.id] = typed
        self.draft.bases |= {f"{stage.id}.{name}": mark for name, mark in step.marks.items()}
        if event.action in ("roll", "clear", "restore") and before and (was_finished or event.action != "roll"):
            self.draft.spare[stage.id] = before
        self.draft.tapes[stage.id] = form.tape
        self.draft.bases.pop(stage.id, None)
        if step.basis and (form.tape or stage.id in self.draft.spare):
            self.draft.bases[stage.id] = step.basis

    def _finish(self, joining: str) -> None:
        """Make the save, or with the id of the chosen one add to that."""
        if self.unfinished:
            self._go(self.unfinished)
            self.memory.pressed = True
            return
        store, save = self.store, self.store.readable(joining)
        if save and self.guide.joins:
            text = store.text_of(save, self.guide.joins(save.state, self.made))
            history.commit(
                store, {SAVE.key + save.id: text}, Text(f"{self.draft.name} joins", f"{self.draft.name}が参加")
            )
            store.choose(save.id)
        else:
            store.create(self.made)
        self.draft, self.done = Draft(), True
