"""The sweep itself. Each point is the rule asked for its odds, just as if it were asked alone."""

from collections.abc import Hashable, Mapping
from copy import deepcopy
from itertools import product
from math import inf, prod
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple

from rules_py.core.errors import InputError, ReadError
from rules_py.core.fields import plain
from rules_py.core.odds import Odds
from rules_py.core.rewording import REWORDED
from rules_py.core.rule import AnyRule
from rules_py.core.settings import Setting, changed, in_force, settings_key, watching
from rules_py.core.solver import Paused, Solver
from rules_py.core.sweep.axes import MOST_POINTS, TOO_MANY, axes_of, named
from rules_py.core.typed import read_json

if TYPE_CHECKING:
    from rules_py.core.sweep.figures import Figures

# Two for each calculator of the longest page: their panels take turns, and must not drive out each other's work.
_MOST_BEGUN = 48


class Point(NamedTuple):
    """One combination of the varied `inputs`, with its `odds`, or else the `error` with which the rule refuses it."""

    inputs: Mapping[str, Any]
    odds: Odds | None = None
    error: InputError | None = None


class Sweep:
    """One of a rule's values at each combination of one or two inputs or settings, the first changing slowest.

    `vary` has the values to try by name, as `Axis.over` takes them. It keeps to the house rules in force when it is
    made, and raises `InputError` at once if it cannot be done. Its points have `read` some settings,
    and `spent` so much of their budgets.
    """

    def __init__(self, rule: AnyRule, value: str, inputs: Mapping[str, object], vary: Mapping[str, object]) -> None:
        self.rule = rule
        self.field = rule.value_named(value)
        known = axes_of(rule, inputs)
        names = [named({name: it.field for name, it in known.items()}, str(typed)) for typed in vary]
        if None in names:
            typed, listed = str(list(vary)[names.index(None)])[:40], ", ".join(known) or "—"
            raise InputError(
                "vary",
                f"There is no input or setting “{typed}”. These can be varied: {listed}.",
                f"「{typed}」という入力や設定はありません。変えられるもの：{listed}",
            )
        if not 1 <= len(set(names)) == len(names) <= 2:
            raise InputError("vary", "Vary one input or setting, or two.", "変える入力や設定は1つか2つにしてください。")
        self.axes = [known[str(name)].over(values) for name, values in zip(names, vary.values(), strict=True)]
        self.size = prod(len(it.values) for it in self.axes)
        if self.size > MOST_POINTS:
            raise InputError("vary", TOO_MANY)
        self.inputs = dict(inputs)
        self.points: list[Point] = []
        self.read: set[Setting[Any]] = set()
        self.spent = 0
        self.figures: dict[str, Figures] = {}
        self._house_rules = changed(), REWORDED.get()
        self.combinations = list(product(*(it.values for it in self.axes)))
        self._solver = Solver()

    def work(self, seconds: float = inf) -> bool:
        """Add to `points` until the time is up, and tell whether they are all there. A later call goes on."""
        deadline = monotonic() + seconds
        with watching() as read:
            try:
                while len(self.points) < self.size:
                    with self._solver.working(deadline - monotonic()):
                        self.points.append(self._point(self.combinations[len(self.points)]))
                    self.spent += self._solver.spent
                    # Each point has a budget of its own.
                    self._solver = Solver()
                    if monotonic() > deadline:
                        break
            except Paused:
                pass
        self.read |= read
        return len(self.points) == self.size

    def require_an_answer(self) -> None:
        """Raise the first point's error if every point has one, as when an input is missing."""
        errors = [it.error for it in self.points if it.error]
        if len(errors) == self.size:
            raise errors[0]

    def _point(self, values: tuple[Any, ...]) -> Point:
        varied = {axis.name: value for axis, value in zip(self.axes, values, strict=True)}
        (settings, rows), inputs = self._house_rules, dict(self.inputs)
        try:
            for axis in self.axes:
                if axis.setting:
                    settings = {**settings, axis.setting: varied[axis.name]}
                elif axis.name in self.rule.inputs:
                    inputs[axis.name] = varied[axis.name]
                else:
                    record, _, cell = axis.name.rpartition(".")
                    inputs[record] = self._cells(record, inputs) | {cell: varied[axis.name]}
            with in_force(settings, rows):
                return Point(varied, self.rule.odds_given(self.field.name, inputs))
        except InputError as error:
            return Point(varied, error=error.with_traceback(None))

    def _cells(self, record: str, inputs: Mapping[str, object]) -> dict[str, object]:
        field = self.rule.inputs[record]
        given = inputs.get(record, {} if field.required else field.default)
        try:
            cells = read_json(given) if isinstance(given, str) else plain(given)
        except ReadError as error:
            raise InputError(record, error.message) from None
        if not isinstance(cells, dict):
            raise InputError(record, field.kind.expected())
        return cells


_begun: dict[Hashable, Sweep] = {}


def begun(rule: AnyRule, value: str, inputs: Mapping[str, object], vary: Mapping[str, object]) -> Sweep:
    """Return a sweep as far as it has got, for a page that asks for one slice at a time. The latest few are kept."""
    key = (
        rule.id,
        value,
        repr({name: it for name, it in inputs.items() if name not in vary}),
        repr(vary),
        settings_key(),
    )
    _begun[key] = _begun.pop(key) if key in _begun else Sweep(rule, value, deepcopy(inputs), vary)
    while len(_begun) > _MOST_BEGUN or sum(len(it.points) for it in _begun.values()) > 4 * MOST_POINTS:
        del _begun[next(iter(_begun))]
    return _begun[key]
