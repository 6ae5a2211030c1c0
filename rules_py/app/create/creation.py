"""Guided creation in use. The draft is stored as it is typed, and the state is made afresh from it each time."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from rules_py.app.kit.drafts import Drafts, draft
from rules_py.app.kit.events import Event, Memory
from rules_py.app.kit.form import Form, Outcome
from rules_py.app.kit.words import in_words
from rules_py.app.storage import history
from rules_py.app.storage.jotting import Jotting, read_tape
from rules_py.app.storage.store import NOT_SAVED, Store, fingerprint
from rules_py.core.errors import InputError, ReadError
from rules_py.core.fields import call_with, plain
from rules_py.core.guide import Stage
from rules_py.core.text import Text

NAME = "name"
"""The id of the first step, which has no rule."""

_KEY = "draft"
_UNNAMED = Text("Give a name first.", "先に名前を入力してください。")
_UNROLLED = Text("Finish the dice or cards first.", "先にダイスやカードを最後まで進めてください。")
_UNFILLED = Text("Fill in what is marked first.", "先に、印の付いた欄を入力してください。")


class Draft(Jotting):
    """All that has been entered. `typed` and `tapes` are by stage; `spare` has the dice that were last set aside.

    `bases` has a mark of what each stage took from earlier ones when its dice were rolled.
    """

    def _read(self, stored: dict[str, Any]) -> None:
        self.name = str(stored.get("name", ""))
        self.at = str(stored.get("at", ""))
        self.typed: dict[str, Drafts] = {stage: dict(it) for stage, it in stored.get("typed", {}).items()}
        self.tapes = {stage: read_tape(it) for stage, it in stored.get("tapes", {}).items()}
        self.spare = {stage: read_tape(it) for stage, it in stored.get("spare", {}).items()}
        self.bases = {stage: str(it) for stage, it in stored.get("bases", {}).items()}


class Reached(NamedTuple):
    """A stage as it stands. It has a `form` once every step before it is done, and is done if it `lacks` nothing.

    It is `outdated` if its dice were rolled on another `basis`. They are kept, in case that change is taken back.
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


class Creation:
    """One exchange with a guide.

    `pressed` is whether the reader has tried to go on from this step, after which what it lacks is pointed out.
    `left` has the last figures that the step could work out, and `done` is whether this exchange made the save.
    """

    def __init__(self, store: Store, memory: Memory | None = None) -> None:
        assert store.book.guide
        self.store = store
        self.guide = store.book.guide
        self.draft = Draft(store.get(_KEY))
        self.problem: Text | None = None
        self.done = False
        self._walk()
        memory = memory if memory and memory["at"] == self.at else {}
        self.pressed: bool = memory.get("pressed", False)
        self.discarding: bool = memory.get("discarding", False)
        self.left: dict[str, Sequence[str]] = memory.get("left", {})
        self._note_left()

    def _note_left(self) -> None:
        if (step := self.steps.get(self.at)) and (values := step.outcome.values) is not None:
            words = {name: in_words(step.stage.rule.values[name], getattr(values, name)) for name in step.stage.left}
            self.left = {name: (it.en, it.ja) for name, it in words.items()}

    @property
    def memory(self) -> Memory:
        """Everything that the next exchange needs, beside the draft."""
        return {"at": self.at, "pressed": self.pressed, "discarding": self.discarding, "left": self.left}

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
        switches = {name: it for name, it in self.store.positions().items() if name in fields}
        begun = {**(call_with(stage.start, known) if stage.start else {}), **switches, **taken}
        own = {name: it for name, it in fields.items() if name not in ("state", "now")}
        usual = {name: draft(it, begun[name]) if name in begun else draft(it) for name, it in own.items()}
        typed = self.draft.typed.get(stage.id, {})
        drafts = usual | {name: draft(own[name], it) for name, it in typed.items() if name in own.keys() - taken}
        trusted = {"state": self.made, "now": self.store.now}
        tape, basis = self.draft.tapes.get(stage.id, {}), fingerprint(plain(taken)) if taken else ""
        outdated = self.draft.bases.get(stage.id, basis) != basis
        form = Form(stage.rule, deepcopy(drafts), {} if outdated else tape, trusted)
        outcome = form.outcome()
        reached = Reached(stage, form, outcome, self.made, list(taken), usual, basis=basis, outdated=outdated)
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

    def handle(self, event: Event) -> None:
        """Apply one of the page's events. Its `move` names the step that was on screen, but a die's has none."""
        at = self.at
        self.discarding = event.action == "discard" and not event.argument
        match event.action:
            case "step":
                self._go(event.argument)
            case "finish" if self.store.get(_KEY):
                self._finish(joining=event.argument)
            case "discard" if event.argument:
                self.draft = Draft(None)
            case "edit" if event.move == NAME:
                self.draft.name, self.draft.at = event.value, ""
            case _ if (step := self.steps.get(event.move or at)) and step.form:
                self._fill(step, step.form, event)
        self.store.put(_KEY, self.draft.text())
        self._walk()
        if self.at != at:
            self.pressed, self.left = event.action == "finish", {}
        self._note_left()

    def _go(self, wanted: str) -> None:
        """Open a step, or else the earlier one that holds it up."""
        unfinished, ids = self.unfinished, self.ids
        if wanted in ids:
            self.pressed = unfinished is not None and ids.index(wanted) > ids.index(unfinished)
            wanted = unfinished if unfinished and self.pressed else wanted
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
        name = form.handle(event, self.store.random)
        if event.action in ("roll", "clear", "restore") and before and (was_finished or event.action != "roll"):
            self.draft.spare[stage.id] = before
        self.draft.tapes[stage.id] = form.tape
        self.draft.bases.pop(stage.id, None)
        if step.basis and (form.tape or stage.id in self.draft.spare):
            self.draft.bases[stage.id] = step.basis
        if name and self.store.is_position(name, form.drafts[name]):
            self.store.put(f"switch:{name}", form.drafts[name])
            self.draft.typed.get(stage.id, {}).pop(name, None)
        elif name:
            self.draft.typed.setdefault(stage.id, {})[name] = form.drafts[name]

    def _finish(self, joining: str) -> None:
        """Make the save, or with the id of the chosen one add to that."""
        if self.unfinished:
            self._go(self.unfinished)
            self.pressed = True
            return
        store, save = self.store, self.store.readable(joining)
        try:
            if save and self.guide.joins:
                text = store.text_of(save, self.guide.joins(save.state, self.made))
                what = Text(f"{self.draft.name} joins", f"{self.draft.name}が参加")
                history.commit(store, {f"save:{save.id}": text}, history.Step(store.new_id(), what))
                store.put("chosen", save.id)
            else:
                store.create(self.made)
        except (InputError, ReadError) as error:
            self.problem = NOT_SAVED + error.message
        else:
            self.draft, self.done = Draft(None), True
