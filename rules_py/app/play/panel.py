"""A move as it stands on a screen: what is supplied, what is asked, what has been typed, and its tiles."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from rules_py.app.calculator.inputs import starting_inputs
from rules_py.app.kit.drafts import Drafts, keep_among_options
from rules_py.app.kit.words import is_asked
from rules_py.app.storage.store import Store
from rules_py.core import InputError, Move, OneOf, Tile
from rules_py.core.fields import Field, call_with, read_all


class Panel:
    """One move, for one state. `typed` are the reader's drafts, and `fixed` those of the tile that opened it."""

    def __init__(self, move: Move, store: Store, state: Any, typed: Drafts, fixed: Drafts) -> None:
        self.move = move
        self.state = state
        self.fixed = fixed
        self._store = store
        self._typed = typed
        self._fields = fields = {name: it for name, it in move.rule.inputs.items() if name not in ("state", "now")}
        positions = store.positions()
        known = typed | fixed | positions | {"state": state}
        start = call_with(move.start, known) if callable(move.start) else move.start
        lender = None if "state" in move.rule.inputs else state
        usual, _, self.lent = starting_inputs(store, move.rule, start=start, lender=lender, given=move.given)
        self.usual = {name: usual[name] for name in fields}
        self.supplied = ((positions.keys() & fields) - {*move.kept}) | move.given.keys()
        self.drafts = self.usual | {name: it for name, it in typed.items() if name not in self.supplied}
        keep_among_options(fields, self.drafts, state)
        self.drafts |= fixed

    @cached_property
    def _read(self) -> tuple[dict[str, Any], list[InputError]]:
        return read_all(self.move.rule.inputs, self.drafts, {"state": self.state, "now": self._store.now})

    @property
    def errors(self) -> list[InputError]:
        """What is wrong with the inputs that have been changed. The rest are not at fault until the move is tried."""
        return [it for it in self._read[1] if self.drafts[it.name] not in (self.usual[it.name], "")]

    @cached_property
    def known(self) -> Mapping[str, Any]:
        """All that the screen's functions may ask for by name."""
        defaults = {name: it.default for name, it in self._fields.items() if not it.required}
        inputs = self.move.rule.with_groups(defaults | self._read[0])
        return self._store.positions() | inputs | {"state": self.state, "now": self._store.now}

    @cached_property
    def tiles(self) -> Sequence[Tile]:
        """The move's own tiles."""
        tiles = self.move.tiles
        return list(call_with(tiles, {**self.known, "opened": self.fixed.keys()})) if callable(tiles) else tiles

    def chosen_by(self, tiles: Sequence[Tile]) -> set[str]:
        """Return the choices that are made by tapping one of these tiles, and so need no control."""
        own = [tile.inputs.keys() for tile in tiles if tile.move in ("", self.move.id) and not tile.opens]
        choices = {name for name, field in self._fields.items() if isinstance(field.kind, OneOf) or not is_asked(field)}
        return choices.intersection(*own) if own else set()

    @property
    def asked(self) -> list[Field]:
        """The inputs that are the reader's to give before the move. A late one is, if a link has brought it."""
        settled = {*self.supplied, *self.fixed, *(name for name in self.move.late if name not in self._typed)}
        return [field for name, field in self._fields.items() if is_asked(field) and name not in settled]
