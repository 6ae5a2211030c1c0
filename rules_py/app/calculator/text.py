"""Live text: dice that stand in a page's prose, and the chosen save's own figure for a formula."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import parse_qsl

from rules_py.app.calculator.loan import borrow
from rules_py.app.kit.drafts import Drafts, draft_all
from rules_py.app.kit.form import Form
from rules_py.app.storage.log import record
from rules_py.app.storage.store import Store
from rules_py.core.dice import Plain, terms
from rules_py.core.library import Book
from rules_py.core.rule import AnyRule
from rules_py.core.text import Text, number, plus


class Thrown(NamedTuple):
    """Dice text once rolled. `parts` are its dice and constants, signed, in order."""

    parts: Sequence[int]

    @property
    def total(self) -> int:
        """What the parts add up to."""
        return sum(self.parts)

    @property
    def sum(self) -> str:
        """The addition, or nothing for a single die."""
        first, *rest = self.parts
        return " ".join([number(first), *map(plus, rest)]) if rest else ""

    def row(self, rows: Sequence[Sequence[int]]) -> int | None:
        """Return the place of the row that holds the total, given each row's lowest and highest."""
        return next((place for place, (low, high) in enumerate(rows) if low <= self.total <= high), None)


def throw(store: Store, dice: str, section: str) -> Thrown:
    """Roll dice text, and log it under the heading of its section."""
    parts: list[int] = []
    for term in terms(dice):
        assert isinstance(term, Plain), "only plain sums are found in a page's text"
        sign, amount, sides = term
        parts += [sign * store.random.randint(1, sides) for _ in range(amount)] if sides else [sign * amount]
    thrown = Thrown(parts)
    said = f"{dice} → " + " = ".join(filter(None, (thrown.sum, number(thrown.total))))
    record(store, store.new_id(), Text(" | ", "｜").join(filter(None, (section, said))))
    return thrown


class Formula(NamedTuple):
    """One value of a rule, or one input that a save lends to it. `given` are the inputs that the author fixed."""

    rule: AnyRule
    name: str
    given: Drafts

    @classmethod
    def read(cls, book: Book, address: str) -> "Formula":
        """Read `RULE.NAME?INPUT=VALUE&...`. Raises `KeyError` if the book has no such rule."""
        path, _, query = address.partition("?")
        rule_id, _, name = path.rpartition(".")
        return cls(book.rules[rule_id], name, dict(parse_qsl(query.replace("+", "%2B"))))

    def figure(self, store: Store) -> Text | None:
        """Work the formula out for the chosen save, unless it lends too little or the value needs dice."""
        lent, save = borrow(store, self.rule, store.now)
        if save is None:
            return None
        drafts = draft_all(self.rule.inputs, {}) | lent | self.given
        outcome = Form(self.rule, drafts, {}).outcome()
        if self.name in self.rule.values and outcome.values is not None:
            field, value = self.rule.values[self.name], getattr(outcome.values, self.name)
        elif self.name in lent and self.name in outcome.inputs:
            field, value = self.rule.inputs[self.name], outcome.inputs[self.name]
        else:
            return None
        return None if value is None else field.show(value, save.state)
