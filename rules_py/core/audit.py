"""Mistakes that show only when a book's rules, tracker and screens are seen together."""

import re
from collections.abc import Collection, Iterable

from rules_py.core.errors import AuthorError
from rules_py.core.fields import Rows, has_among
from rules_py.core.library import Book
from rules_py.core.scene import Scene
from rules_py.core.screen import Move, Screen


def audit(book: Book, states: Iterable[object] = ()) -> None:
    """Raise `AuthorError` for the first mistake. What a save lends is tried with a new one, and with `states`."""
    for tracker in book.trackers:
        if has_among(tracker.state):
            raise AuthorError(f"{book.id}: Among is for a rule's inputs, not for {tracker.state.record.__name__}")
    for rule in book.rules.values():
        _require(f"{book.id}: a command of {rule.id}", re.findall(r"\{(\w+)\}", " ".join(rule.commands)), rule.inputs)
        for field in (rule.inputs.get("state"), rule.values.get("state")):
            if field and not book.tracker_of(field):
                raise rule.mistake("uses the name state for something that is not the state of its book's tracker")
    if book.scene:
        _audit_scene(book, book.scene)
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
        played = book.tracker_of(move.rule.inputs.get("state"))
        if bool(move.as_member) != (not screen.group and played not in (None, book.tracker)):
            raise AuthorError(f"{where}: the move {move.id} needs as_member if, and only if, it is another screen's")


def _audit_move(where: str, move: Move) -> None:
    tiles = () if callable(move.tiles) else [name for tile in move.tiles if not tile.move for name in tile.inputs]
    start = () if callable(move.start) else move.start
    _require(where, [*move.given, *start, *move.kept, *move.fold, *move.late, *tiles], move.rule.inputs)


def _audit_scene(book: Book, scene: Scene) -> None:
    where, beats = f"{book.id}: the scene", scene.by_id
    if "play" not in book.screens:
        raise AuthorError(f"{where} needs a tracker and its play screen")
    if not (scene.beats and scene.beats[0].ways) or all(beat.ways for beat in scene.beats):
        raise AuthorError(f"{where} must begin with a beat that has ways, and have an ending, which has none")
    if len(beats) < len(scene.beats):
        raise AuthorError(f"{where} has two beats of one id")
    _require(where, scene.switches, book.switches)
    moves = book.screens["play"].moves | {move.id: move for move in scene.moves}
    leads = {}
    for beat in scene.beats:
        here = f"{where}, at {beat.id},"
        for way in beat.ways:
            _require(here, filter(None, [way.move]), moves)
            _require(here, [*way.inputs, *way.given], moves[way.move].rule.inputs if way.move else ())
            if not way.then or way.then[-1].when:
                raise AuthorError(f"{here} has a way that may lead nowhere: its last Then must have no when")
        onward = [*scene.unless, *beat.unless, *(it for way in beat.ways for it in way.then)] if beat.ways else []
        leads[beat.id] = [it.to for it in onward]
        _require(here, leads[beat.id], beats)
    reached = [scene.beats[0].id]
    for beat_id in reached:
        reached.extend(dict.fromkeys(it for it in leads[beat_id] if it not in reached))
    if lost := [beat_id for beat_id in beats if beat_id not in reached]:
        raise AuthorError(f"{where} has no way to reach {lost[0]}")
