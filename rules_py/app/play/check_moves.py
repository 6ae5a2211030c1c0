"""A book's moves played with no reader, so that the build meets a slip in one before a player does."""

import json
from random import Random

from rules_py.app.kit.events import Event
from rules_py.app.play.session import PlaySession
from rules_py.app.storage.store import Store
from rules_py.core.fields import plain
from rules_py.core.library import Book
from rules_py.core.screen import Move

# More than one, since a move may come on offer only after others.
_ROUNDS = 3


def _taps(move: Move) -> list[Event]:
    tiles = [] if callable(move.tiles) else [it.inputs for it in move.tiles if not it.move]
    return [Event("play", json.dumps(plain(dict(inputs))), move=move.id) for inputs in tiles or [{}]]


def check_moves(book: Book) -> None:
    """Tap each move that is on offer, starting from a new save. One that needs typing is refused, and so not tried."""
    random = Random(0)
    for screen in (it for it in book.screens.values() if not it.group):
        state = None
        for move in [*screen.moves.values()] * _ROUNDS:
            for tap in _taps(move):
                session = PlaySession(screen, Store(book, {}, random=random), None, plain(state))
                if session.offers(move):
                    session.handle(tap)
                    state = session.subject.state
