"""What a calculator borrows: the chosen save's numbers, and the book's switches."""

from collections.abc import Mapping
from typing import NamedTuple

from rules_py.app.kit.drafts import Drafts, draft
from rules_py.app.kit.form import Form
from rules_py.app.kit.words import is_asked
from rules_py.app.storage.links import write_move_link
from rules_py.app.storage.store import Save, Store
from rules_py.core.fields import call_with
from rules_py.core.rule import AnyRule
from rules_py.core.screen import Move


class Loan(NamedTuple):
    """Drafts for some of a rule's inputs, and the save that any of them came from."""

    drafts: Drafts
    save: Save | None


def borrow(store: Store, rule: AnyRule, now: int) -> Loan:
    """Return what the store supplies to a rule at the moment `now`."""
    save, supplied = store.chosen(), {}
    if save:
        supplied = store.tracker.fills(save.state, rule, now, **store.positions())
        if store.book.tracker_of(rule.inputs.get("state")) is store.tracker:
            supplied["state"] = save.state
    lender = save if supplied else None
    supplied |= {name: text for name, text in store.switches().items() if name in rule.inputs}
    if lender and "now" in rule.inputs:
        supplied["now"] = now
    return Loan({name: draft(rule.inputs[name], value) for name, value in supplied.items()}, lender)


class MoveLink(NamedTuple):
    """The way from a calculator to its move. `to` is an address within the book."""

    move: Move
    save: Save
    to: str


def way_to_play(store: Store, form: Form, inputs: Mapping[str, object]) -> MoveLink | None:
    """Find the move that does to the chosen save what a form works out. `inputs` are the form's, read."""
    save, screen = store.chosen(), store.book.screens.get("play")
    if not (save and screen):
        return None
    known = {**store.positions(), **inputs, "state": save.state, "now": store.now, "rule": form.rule}
    for move in screen.moves.values():
        matches = not move.live and (form.rule is move.rule or form.rule in move.matches)
        if matches and (drafts := _carried(move, form, known)) is not None:
            return MoveLink(move, save, f"play/#move-{write_move_link(move.id, drafts)}")
    return None


def _carried(move: Move, form: Form, known: dict[str, object]) -> Drafts | None:
    if any(name in form.drafts and known[name] != value for name, value in move.given.items()):
        return None
    extra = call_with(move.carry, known) if move.carry else {}
    if extra is None or (move.when and not call_with(move.when, known)):
        return None
    fields = move.rule.inputs
    alike = {name: it for name, it in form.drafts.items() if name in fields and is_asked(fields[name])}
    return alike | {name: draft(fields[name], value) for name, value in extra.items()}
