"""A move's panel: what it asks, its tiles, and the button that plays it."""

from collections.abc import Sequence

from rules_py.app.kit.html.controls import Controls
from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.app.kit.html.values import answer, remainder
from rules_py.app.kit.html.working import warnings_html
from rules_py.app.play.html.tiles import found_tiles, needs_finding
from rules_py.app.play.panel import Panel
from rules_py.app.play.screen_state import PendingMove
from rules_py.app.play.session import PlaySession
from rules_py.core import COMMA, Among, InputError, Text, Tile

OPTIONS = Text("Options", "オプション")


def panel_html(frame: Frame, session: PlaySession, panel: Panel, *, board_tiles: Sequence[Tile] = ()) -> Html:
    """Draw a panel as a form of its own. The main one may also be played by `board_tiles`."""
    move, screen_state = panel.move, session.screen_state
    is_main = move is session.screen.main
    frame = frame._replace(id=f"{frame.id}-{move.id}")
    chosen = panel.chosen_by([*panel.tiles, *board_tiles])
    asked = [field for field in panel.asked if field.name not in chosen]
    errors, live = _answer(frame, session, panel) if move.live else (panel.errors, None)
    if session.memory.problem and session.memory.problem[0] == move.id and not is_main:
        errors = [*errors, session.memory.problem[1]]
    controls = Controls(frame, errors, panel.state, OPTIONS)
    fields = controls.group(asked, panel.drafts, [*move.fold, *panel.lent], usual=panel.usual)
    searched = is_main and needs_finding(panel.tiles)
    find = searched and tag(
        "input.rc-find",
        type="text",
        name="find",
        value=screen_state.find,
        placeholder=frame.say("Find…", "探す…"),
        aria_label=frame.say("Find", "名前で探す"),
        spellcheck="false",
        autocapitalize="off",
        data_move="",
    )
    tiles = bool(panel.tiles) and found_tiles(
        frame, panel.tiles, move.id, screen_state.find * searched, every=screen_state.all_tiles
    )
    go = not chosen and not move.live and frame.button("play", move.title, look="main", data_changes=True, data_go=True)
    asking = tag("div.rc-asking", find, fields, go)
    return tag(
        "form.rc-panel",
        join(asking, tiles) if chosen or not tiles else join(tiles, asking),
        tag("div.rc-problems", controls.unplaced_errors()),
        live,
        bool(move.preview) and _preview(frame, session, panel),
        id=frame.id,
        data_move=move.id,
        aria_label=frame.say(move.title),
        autocomplete="off",
        novalidate=True,
    )


def panel_title(panel: Panel) -> Text:
    """Name a panel's move, and whoever the tile that opened it chose."""
    fields, inputs = panel.move.rule.inputs, panel.known
    named = [name for name in panel.fixed if name in inputs and isinstance(fields[name].kind, Among)]
    whom = COMMA.join(fields[name].show(inputs[name], panel.state) for name in named)
    return panel.move.title + (Text(": ", "：") + whom if named and whom != panel.move.title else "")


def _preview(frame: Frame, session: PlaySession, panel: Panel) -> Html:
    move = panel.move
    _, outcome = session.outcome(PendingMove(move.id, panel.drafts, session.store.now, {}, []))
    return tag(
        "div.rc-left.rc-preview",
        (remainder(frame, move.rule.values[name], outcome.values, panel.state) for name in move.preview),
        tag("small.rc-hint", frame.say("Not applied yet", "まだ適用していません")),
    )


def _answer(frame: Frame, session: PlaySession, panel: Panel) -> tuple[Sequence[InputError], Child]:
    rule = panel.move.rule
    _, outcome = session.outcome(PendingMove(panel.move.id, panel.drafts, session.store.now, {}, []))
    if outcome.values is None:
        return outcome.errors, None
    shown = tag("div.rc-answer", answer(frame, rule.values, outcome.values, panel.state))
    return (), join(shown, warnings_html(frame, outcome.working))
