"""Mistakes that show only when a book's rules, tracker and screens are seen together."""

from collections.abc import Collection, Iterable

from rules_py.core.errors import AuthorError
from rules_py.core.fields import Rows, has_among
from rules_py.core.library import Book
from rules_py.core.screen import Move, Screen


def audit(book: Book, states: Iterable[object] = ()) -> None:
    """Raise `AuthorError` for the first mistake. What a save lends is tried with a new one, and with `states`."""
    for tracker in book.trackers:
        if has_among(tracker.state):
            raise AuthorError(f"{book.id}: Among is for a rule's inputs, not for {tracker.state.record.__name__}")
    for rule in book.rules.values():
        for field in (rule.inputs.get("state"), rule.values.get("state")):
            if field and not book.tracker_of(field):
                raise rule.mistake("uses the name state for something that is not the state of its book's tracker")
    if not book.tracker:
        return
    for state in (book.tracker.state.parse({}), *states):
        for rule_id in book.tracker.lenders if isinstance(state, book.tracker.state.record) else ():
            book.tracker.fills(state, book.rules[rule_id])
    for screen in book.screens.values():
        _audit_screen(book, screen)
    stages = book.guide.stages if book.guide else ()
    if len({stage.id for stage in stages} - {"name"}) < len(stages):
        raise AuthorError(f"{book.id}: each stage of the guide needs a name of its own, other than name")
    for stage in stages:
        _require(f"{book.id}: the stage {stage.id}", stage.fold, stage.rule.inputs)
        _require(f"{book.id}: the stage {stage.id}", stage.left, stage.rule.values)


def _require(where: str, names: Iterable[str], known: Collection[str]) -> None:
    if unknown := [name for name in names if name not in known]:
        raise AuthorError(f"{where} names {unknown[0]!r}, which is not one of: {', '.join(known) or 'none'}")


def _audit_screen(book: Book, screen: Screen) -> None:
    where = f"{book.id}: the screen {screen.name}"
    if len(screen.moves) < bool(screen.main) + len(screen.front) + len(screen.more) + len(screen.tiled):
        raise AuthorError(f"{where} has two moves of one name: give one a name of its own")
    pinned = [name for names in screen.pinned for name in names.split("/")]
    _require(where, [*pinned, *screen.shown], screen.vitals.values if screen.vitals else book.state_of(screen).fields)
    if screen.vitals:
        needed = [name for name, field in screen.vitals.inputs.items() if field.required]
        _require(f"{where} cannot ask for an input of its vitals: the rule", needed, ["state", "now", *book.switches])
    if screen.group:
        members = screen.group.state.fields.get("members")
        seat = members.kind.row.fields if members and isinstance(members.kind, Rows) else {}
        if not {"save", "character", "ticked"} <= seat.keys():
            raise AuthorError(f"{where}: a group's state needs members, as rows with save, character and ticked")
    for move in screen.moves.values():
        _audit_move(f"{where}: the move {move.id}", move)


def _audit_move(where: str, move: Move) -> None:
    tiles = () if callable(move.tiles) else [name for tile in move.tiles if not tile.move for name in tile.inputs]
    start = () if callable(move.start) else move.start
    _require(where, [*move.given, *start, *move.kept, *move.fold, *move.late, *tiles], move.rule.inputs)
