"""Odds as readers ask for them: the spread of one value, and comparisons between options."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from rules_py.core.fields import spell
from rules_py.core.kinds import Kind, Number, OneOf
from rules_py.core.randomness import no_randomness
from rules_py.core.solver import current_solver
from rules_py.core.table import Part
from rules_py.core.text import Text


class Drawn:
    """A value that a notebook displays as `rules_py.views.show` does."""

    def _shown(self) -> Any:
        # By name, since an import statement would send the notebook's views with every first visit.
        return import_module("rules_py.views").show(self)

    def _repr_html_(self) -> Any:
        return self._shown()._repr_html_()

    def _repr_mimebundle_(self, **options: object) -> Any:
        return self._shown()._repr_mimebundle_(**options)


class Odds(Drawn, Mapping[Any, float]):
    """The chance of each possible value. One that cannot occur is absent."""

    def __init__(self, title: Text, kind: Kind, chances: Mapping[Any, float]) -> None:
        self.title = title
        self.kind = kind
        order = [option for option in kind.options if option in chances] if isinstance(kind, OneOf) else []
        self.is_amount = not order and all(type(value) is int for value in chances)
        self._chances = {value: chances[value] for value in [*(sorted(chances) if self.is_amount else order), *chances]}

    def __getitem__(self, value: Any) -> float:
        return self._chances[value]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        return f"Odds({self._chances})"

    @property
    def mean(self) -> float:
        """The average of an amount; for a flag, the chance that it is true."""
        return float(sum(value * chance for value, chance in self._chances.items()))

    def chance(self, wanted: Callable[[Any], bool]) -> float:
        """Return the chance of a value that is `wanted`."""
        return float(sum(chance for value, chance in self._chances.items() if wanted(value)))

    def at_least(self, amount: int) -> float:
        """Return the chance of `amount` or more."""
        return self.chance(lambda value: value >= amount)

    def chance_that(self, test: str, operand: str) -> float:
        """Return the chance of a test as a page writes it: `>=` or `<=` a number, or `=` some keys between commas."""
        if test == "=":
            keys = [key.strip() for key in operand.split(",")]
            return self.chance(lambda value: spell(value) in keys)
        sign = 1 if test == ">=" else -1
        return self.chance(lambda value: value is not None and sign * value >= sign * int(operand))


class Bars(NamedTuple):
    """A comparison: one labelled bar for each option. Those in `best` are marked, and `verdict` says what it shows."""

    title: Text
    bars: Sequence[tuple[Text | str, float]]
    chances: bool = True
    best: Sequence[int] = ()
    verdict: Text | None = None


Chart = Odds | Bars


def odds_of(part: Part[Any], title: Text | None = None, kind: Kind | None = None) -> Odds:
    """Work out the odds of any part of a rule. Raises `InputError("odds")` if there are too many outcomes."""
    with no_randomness(part.name):
        return Odds(title or Text(), kind or Number(), current_solver().spread(part))
