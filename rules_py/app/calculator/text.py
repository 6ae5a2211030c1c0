"""Live text: dice that stand in a page's prose, and the chosen save's own figure for a formula."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_py.app.calculator.inputs import starting_inputs
from rules_py.app.kit.drafts import Drafts, draft_all
from rules_py.app.kit.form import Form
from rules_py.app.storage.log import record
from rules_py.app.storage.store import Store
from rules_py.core import AnyRule, Text, number
from rules_py.core.dice import read
from rules_py.core.expression import Node, added, substituted, written
from rules_py.core.grammar import parse
from rules_py.core.library import Book
from rules_py.core.play import Play, Roll
from rules_py.core.pool import KEEPS, Pool
from rules_py.core.tape import RandomTape
from rules_py.dice import roll


class Thrown(NamedTuple):
    """Dice text once rolled. `sum` is its arithmetic with the faces that count, or nothing for a single die."""

    total: int
    success: bool | None
    sum: str
    dropped: Sequence[int]

    def row(self, rows: Sequence[Sequence[int]]) -> int | None:
        """Return the place of the row that holds the total, given each row's lowest and highest."""
        return next((place for place, (low, high) in enumerate(rows) if low <= self.total <= high), None)


def throw(store: Store, dice: str, section: str) -> Thrown:
    """Roll dice text, and log it under the heading of its section."""
    play = Play(RandomTape(store.random))
    total, success = roll.function(play, text=dice)
    rolls = [it for it in play.working if isinstance(it, Roll)]
    waiting = iter(rolls)

    def fallen(node: Node) -> Node:
        if not isinstance(node, Pool):
            return node
        faces = list(next(waiting).faces)
        while node.explodes and len(faces) < node.amount + faces.count(node.sides):
            faces += next(waiting).faces
        if node.mode not in ("", *KEEPS):
            return node.total(faces)
        return added([(1, it) for place, it in enumerate(faces) if place not in node.dropped(faces)] or [(1, 0)])

    # Read once more, the faces lose any brackets that they do not need.
    figures = parse(written(substituted(read(dice), fallen)))
    dropped = [it.faces[place] for it in rolls for place in it.dropped]
    thrown = Thrown(total, success, "" if isinstance(figures, int) else written(figures, printed=True), dropped)
    said = f"{dice} → {thrown.sum}{' = ' * bool(thrown.sum)}{number(total)}" + Text()
    if success is not None:
        said = f"{dice} → {thrown.sum} → " + roll.values["success"].show(success)
    record(store, store.new_id(), Text(" | ", "｜").join(filter(None, (section, said))))
    return thrown


class OwnFigure(NamedTuple):
    """One value of a rule, or one input that a save lends to it. `given` are the inputs that the author fixed."""

    rule: AnyRule
    name: str
    given: Drafts

    @classmethod
    def read(cls, book: Book, address: str) -> "OwnFigure":
        """Read `RULE.NAME?INPUT=VALUE&...`. Raises `KeyError` if the book has no such rule."""
        path, _, query = address.partition("?")
        rule_id, _, name = path.rpartition(".")
        pairs = (it.partition("=") for it in query.split("&"))
        return cls(book.rules[rule_id], name, {key: typed for key, _, typed in pairs if typed})

    def figure(self, store: Store) -> Text | None:
        """Work the formula out for the chosen save, unless it lends too little or the value needs dice."""
        save = store.chosen()
        drafts, lent, by_save = starting_inputs(store, self.rule, lender=save and save.state)
        if not (save and by_save):
            return None
        drafts = draft_all(self.rule.inputs, {}) | drafts | self.given
        outcome = Form(self.rule, drafts, {}).outcome()
        if self.name in self.rule.values and outcome.values is not None:
            field, value = self.rule.values[self.name], getattr(outcome.values, self.name)
        elif self.name in lent and self.name in outcome.inputs:
            field, value = self.rule.inputs[self.name], outcome.inputs[self.name]
        else:
            return None
        return None if value is None else field.show(value, save.state)
