"""The panel under a calculator: what its reader chooses to vary, their goal, and the answer that they have pinned."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import islice, product
from math import inf
from time import monotonic
from typing import Any, Literal

from rules_py.app.kit.drafts import change
from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Form
from rules_py.app.runtime.controller import Controller
from rules_py.app.storage.links import read_link, write_link
from rules_py.app.storage.store import Store, fingerprint
from rules_py.app.what_if.choices import can_vary, in_order, moves, usual_values
from rules_py.app.what_if.tables import gaps_of, rows_of
from rules_py.core import Between, InputError, OneOf, ReadError
from rules_py.core.fields import spell
from rules_py.core.solver import SLICE_SECONDS
from rules_py.core.sweep.axes import Axis, axes_of
from rules_py.core.sweep.figures import Figures
from rules_py.core.sweep.measure import Measure, measures
from rules_py.core.sweep.points import Sweep, begun

CONTROL = "what-if:"
"""What the names of the panel's controls begin with, so that none is taken for an input of the rule."""
_MOST_UNTRIED = 16


@dataclass
class WhatIfMemory:
    """The names that are `varied`, the latest last, with the values that were `typed` for them or are `usual`.

    The `figure` that is charted may have a `goal`, on the `scale` that it was last seen to have.
    Unless the reader `chose` it, a flat chart gives way to the next `untried` figure and name to vary.
    If none moves, nothing is varied while the form is the one that `idle` marks.
    `pinned` is a link to an earlier form. `shown` marks the question that the last reply was about.
    """

    varied: list[str] = field(default_factory=list)
    typed: dict[str, str] = field(default_factory=dict)
    usual: dict[str, str] = field(default_factory=dict)
    figure: str = ""
    test: Literal[">=", "<=", "="] = ">="
    goal: str = ""
    scale: str = ""
    chose: bool = False
    untried: list[list[str]] = field(default_factory=list)
    idle: str = ""
    pinned: str = ""
    shown: str = ""


class WhatIf(Controller[WhatIfMemory]):
    """The panel of a calculator whose `form` has some inputs `folded` away, and whose page `features` some figures.

    `loaded` has the events that put a chosen point into that calculator.
    """

    def __init__(
        self, form: Form, store: Store, memory: WhatIfMemory, folded: Sequence[str], features: Sequence[Measure]
    ) -> None:
        super().__init__(store, memory)
        self.form = form
        self.axes = axes_of(form.rule, form.drafts)
        self.inputs = in_order(self.axes, set(folded) - store.book.switches.keys())
        usual = measures(form.rule)
        self.measures = {str(it): it for it in (*features, *usual) if it.test or it in usual}
        self.loaded: list[Event] = []
        self._begin()

    def _begin(self) -> None:
        memory = self.memory
        if self.varied and not self.measure:
            self._refit()
        elif not self.varied and memory.idle != fingerprint(self.form.drafts):
            firsts = {it.field.name: it for it in reversed(self._figures())}
            inputs = sorted(self.inputs, key=lambda it: not isinstance(it.field.kind, Between))
            pairs = product((it for it in self.measures.values() if it in firsts.values()), inputs)
            memory.untried = [[str(figure), axis.name] for figure, axis in islice(pairs, _MOST_UNTRIED)] + [[]]
            self._try_next()

    def resumed(self) -> None:
        self._begin()

    def _figures(self) -> list[Measure]:
        """Return what the panel may chart unasked, best first: the page's figures, and then the rule's."""
        is_rolled, every = bool(self.form.outcome().rolls), list(self.measures.values())
        # A rolled choice is best told by the chance of one outcome, and one that is certain by its name.
        return [it for it in every if (it.test or not it.is_choice if is_rolled else not it.test)] or every[:1]

    def _refit(self) -> None:
        """Look for a figure that the latest choice moves, and failing that come back to the first."""
        pairs = [[str(it), self.varied[-1].name] for it in self._figures()[:_MOST_UNTRIED]]
        self.memory.untried = pairs + pairs[:1]
        self._try_next()

    def _try_next(self) -> None:
        memory = self.memory
        match memory.untried.pop(0) if memory.untried else []:
            case [figure, name]:
                memory.figure, memory.varied = figure, [*(it.name for it in self.varied[:-1]), name]
            case _:
                memory.figure, memory.varied, memory.idle = "", [], fingerprint(self.form.drafts)
        memory.usual = {}

    @property
    def varied(self) -> list[Axis]:
        """What is varied."""
        chosen = [self.axes[it] for it in dict.fromkeys(self.memory.varied) if it in self.axes]
        return [it for it in chosen if can_vary(it, self.axes)][-2:]

    @property
    def measure(self) -> Measure | None:
        """The figure to chart, if there is any."""
        return self.measures.get(self.memory.figure)

    def sample(self) -> Sweep:
        """Return the reader's own point alone, which shows what a point costs and which settings the rule reads."""
        assert self.measure
        return begun(
            self.form.rule, self.measure.field.name, self.form.drafts, {it.name: [self.own(it)] for it in self.varied}
        )

    def work(self) -> tuple[Sweep | None, bool]:
        """Work on the sweep for a slice of time. Return it, and whether it is ready to be drawn."""
        if not (self.measure and self.varied):
            return None, True
        deadline = monotonic() + SLICE_SECONDS
        if not self.sample().work(SLICE_SECONDS):
            return None, False
        try:
            sweep = self.sweep()
        except InputError as error:
            self.problem = error.message
            return None, True
        if not sweep.work(deadline - monotonic()) or monotonic() > deadline:
            return sweep, False
        # Putting a large sweep into words takes slices too. Each of these keeps what it has made.
        figures = Figures.of(sweep, self.measure)
        for step in (rows_of, gaps_of):
            if monotonic() > deadline:
                return sweep, False
            step(figures)
        if self.memory.untried:
            if moves(figures, self.varied[-1]):
                self.memory.untried = []
            else:
                self._try_next()
            return sweep, False
        return sweep, monotonic() <= deadline

    def own(self, axis: Axis) -> Any:
        """Return the value that the calculator has for an axis."""
        if axis.setting:
            return self.form.settings.get(axis.setting, axis.setting.default)
        if axis.name in self.form.drafts:
            return axis.clean(self.form.drafts[axis.name])
        record, _, cell = axis.name.rpartition(".")
        return axis.clean(self.form.drafts[record][cell])

    def values_text(self, axis: Axis) -> str:
        """Return the values to try for a number. The usual ones stay as they are while the reader's is among them."""
        kind, memory, own = axis.field.kind, self.memory, self.own(axis)
        assert isinstance(kind, Between)
        if memory.typed.get(axis.name, "").strip():
            return memory.typed[axis.name]
        own = own if type(own) is int and kind.low <= own <= kind.high else None
        try:
            stands = axis.name in memory.usual and own in (None, *axis.over(memory.usual[axis.name]).values)
        except InputError:
            stands = False
        if not stands:
            numbers = [it.name for it in self.varied if isinstance(it.field.kind, Between)]
            sample = self.sample()
            # A goal is owed the exact answer, however long that takes.
            cost: float = 0 if memory.goal.strip() else sample.spent
            if self.measure and self.measure.is_words:
                # Each point takes a row of its own.
                cost = inf
            usual = usual_values(kind, own, few=axis.name != numbers[-1], cost=cost)
            if not sample.points:
                return usual
            memory.usual[axis.name] = usual
        return memory.usual[axis.name]

    def sweep(self) -> Sweep:
        """Return the sweep, as far as it has got. Raises `InputError`.

        A figure is tried against the latest choice alone, which takes far fewer points.
        """
        assert self.measure
        vary = {
            it.name: sorted(set(it.over(self.values_text(it)).values)) if isinstance(it.field.kind, Between) else None
            for it in (self.varied[-1:] if self.memory.untried else self.varied)
        }
        return begun(self.form.rule, self.measure.field.name, self.form.drafts, vary)

    def own_place(self, sweep: Sweep) -> int | None:
        """Return the place of the point that the calculator's own numbers make, if they are among those tried."""
        own = {it.name: self.own(it) for it in sweep.axes}
        return next((at for at, it in enumerate(sweep.points) if it.inputs == own), None)

    def pinned(self) -> Form | None:
        """Return the form that is pinned. One that cannot be read is let go."""
        try:
            return read_link(self.store.book, self.form.rule, self.memory.pinned) if self.memory.pinned else None
        except ReadError as error:
            self.memory.pinned, self.problem = "", error.message
            return None

    def apply(self, event: Event) -> None:
        memory = self.memory
        if event.action in ("toggle", "edit"):
            memory.untried = []
        match event.action:
            case "toggle":
                names = [it.name for it in self.varied]
                others = [it for it in names if it != event.argument]
                memory.varied = (others or names) if event.argument in names else [*others[-1:], event.argument]
                memory.usual = {}
                if self.varied and not (memory.chose or memory.goal.strip()):
                    self._refit()
                self._begin()
            case "edit":
                self._edit(event.argument.removeprefix(CONTROL), str(event.value))
            case "widen":
                if (axis := self.axes.get(event.argument)) and isinstance(kind := axis.field.kind, Between):
                    memory.typed[axis.name] = f"{kind.low}..{kind.high}"
            case "pin":
                memory.pinned = write_link(self.store.book, self.form)
            case "unpin":
                memory.pinned = ""
            case "load":
                self._load(int(event.argument))

    def _edit(self, control: str, value: str) -> None:
        memory = self.memory
        if control == "figure":
            memory.figure, memory.goal, memory.chose = value, "", True
            self._begin()
        elif control == "goal":
            if bool(value.strip()) != bool(memory.goal.strip()):
                memory.usual = {}
            memory.goal = value
        elif control == "test":
            memory.test = "<=" if value == "<=" else "=" if value == "=" else ">="
        else:
            memory.typed[control.removeprefix("values:")] = value

    def _load(self, place: int) -> None:
        sweep, book, form = self.sweep(), self.store.book, self.form
        if place >= sweep.size:
            return
        point = sweep.combinations[place]
        pairs = [(axis, it) for axis, it in zip(sweep.axes, point, strict=True) if it != self.own(axis)]
        edits = [Event("edit", axis.name, spell(it)) for axis, it in pairs if not axis.setting]
        if not any(axis.name in book.switches or axis.name in book.settings for axis, _ in pairs):
            self.loaded = edits
            return
        # A switch or a setting holds for the whole book, and supposing must change nothing but this calculator.
        supposed = Form(form.rule, deepcopy(form.drafts), form.tape)
        settings = {**form.settings, **{axis.setting: axis.setting.read(it) for axis, it in pairs if axis.setting}}
        supposed.own_settings = {it: value for it, value in settings.items() if value != it.default}
        for edit in edits:
            change(form.rule.inputs, supposed.drafts, edit)
        self.loaded = [Event("suppose", write_link(book, supposed))]

    @property
    def goal_options(self) -> OneOf | None:
        """The choices that the goal is one of, unless it is a number."""
        kind = self.measure.field.kind if self.measure else None
        return kind if self.memory.scale == "level" and isinstance(kind, OneOf) else None
