"""The link from a calculator to the move that does the same to the chosen save."""

from collections.abc import Mapping
from typing import NamedTuple

from rules_py.app.kit.drafts import Drafts, draft
from rules_py.app.kit.form import Form
from rules_py.app.kit.words import is_asked
from rules_py.app.storage.links import write_move_link
from rules_py.app.storage.store import Save, Store
from rules_py.core.fields import call_with
from rules_py.core.screen import Move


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
    # A rules page reads no group's state, so a move is offered on what the save alone shows.
    known = {"group": None, **store.positions(), **inputs, "state": save.state, "now": store.now, "rule": form.rule}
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
