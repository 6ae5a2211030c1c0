"""The foot of a play screen, which shows one thing: the question of a move under way, a panel, or the last result."""

from collections.abc import Sequence
from functools import lru_cache

from rules_py.app.kit.form import Outcome
from rules_py.app.kit.html.controls import Controls
from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.app.kit.html.working import choice_line, dice_inputs, die, working_html
from rules_py.app.play.html.panel import panel_html, panel_title
from rules_py.app.play.report import Phrase, Report, Told
from rules_py.app.play.screen_state import LastMove, PendingMove
from rules_py.app.play.session import LATE, MORE, TABLES, PlaySession
from rules_py.app.play.subjects import Group
from rules_py.app.storage.history import Step, last_step
from rules_py.core import Move, Text
from rules_py.core.fields import read_all
from rules_py.core.play import Choice, Line, Roll

_MOST_DICE = 8
_RECENT_LINES = 4
_CLOSE = Text("Close", "閉じる")


def result_bar_html(frame: Frame, session: PlaySession) -> Html:
    """Draw the result bar."""
    screen_state, screen = session.screen_state, session.screen
    move = screen.moves.get(screen_state.panel)
    explained = False
    if screen_state.turn:
        _, outcome = session.outcome(screen_state.turn)
        showing, inside = "turn", _turn(frame, session, screen_state.turn, outcome)
        explained = _explains_itself(screen_state.turn, outcome)
    elif move:
        panel, explained = session.panel(move), bool(session.memory.problem and session.memory.problem[0] == move.id)
        showing, inside = move.id, join(_head(frame, panel_title(panel)), panel_html(frame, session, panel))
    elif screen_state.panel == MORE:
        buttons = tag("div.rc-moves", move_buttons(frame, session, screen.more))
        showing, inside = "more", join(_head(frame, Text("More", "そのほか")), buttons)
    elif screen_state.panel == TABLES:
        from rules_py.app.house_rules.html.tables import tables_panel

        tables = tables_panel(frame, session.store, session.memory.drawn)
        showing, inside = "tables", join(_head(frame, Text("Random tables", "ランダム表")), tables)
    else:
        showing, inside = "result", _result(frame, session)
    problem = session.memory.problem and not explained and frame.alert(session.memory.problem[1].message)
    return tag(
        "div.rc-result-bar",
        tag("div.rc-problems", problem or None),
        tag("div.rc-in-result-bar", inside, id=f"{frame.id}-showing-{showing}"),
        data_showing=showing if showing in ("turn", "result") else "panel",
        aria_live="polite",
        tabindex=-1,
    )


def move_buttons(frame: Frame, session: PlaySession, moves: Sequence[Move]) -> Html:
    """Draw the button of each move that is on offer."""
    return join(
        frame.button(
            "move",
            move.title,
            data_move=move.id,
            data_changes=session.is_instant(move),
            aria_pressed="true" if session.screen_state.panel == move.id else None,
        )
        for move in moves
        if session.offers(move)
    )


def _head(frame: Frame, title: Text, button: Html | None = None) -> Html:
    close = button or frame.button("panel", _CLOSE, look="quiet")
    return tag("div.rc-result-bar-head", tag("b", frame.say(title)), close)


def _explains_itself(turn: PendingMove, outcome: Outcome) -> bool:
    """Tell whether a turn is drawn with what is wrong: a die out of range, or a sheet that has changed."""
    awaited = outcome.awaited
    return not awaited or (isinstance(awaited, Roll) and not awaited.deck and any(map(awaited.refuses, turn.typing)))


def _turn(frame: Frame, session: PlaySession, turn: PendingMove, outcome: Outcome) -> Html:
    move, awaited = session.screen.moves[turn.move], outcome.awaited
    asking: Child
    if isinstance(awaited, Choice):
        asking = tag("ol.rc-working", choice_line(frame, move.rule, awaited, changes=True))
    elif isinstance(awaited, Roll):
        asking = _awaited_roll(frame, awaited, turn)
    else:
        changed = Text("The sheet has changed since this began. ", "操作の途中でシートが変更されました。")
        finish = not outcome.errors and frame.button(
            "ok", Text("Finish it", "この出目で続ける"), look="main", data_changes=True
        )
        asking = join(frame.alert(Text(" ").join([changed, *(it.message for it in outcome.errors)])), finish)
    so_far = [it for it in outcome.working if it is not awaited and not (isinstance(it, Line) and it.role == "command")]
    cancel = frame.button("cancel", Text("Cancel", "やめる"), look="quiet", data_changes=True)
    back = frame.button("back", Text("One back", "1つ戻す"), look="quiet", data_changes=True)
    ways_out = tag("span", session.own_dice and bool(turn.tape) and back, session.can_cancel(outcome) and cancel)
    return join(
        _head(frame, outcome.caption or move.title, ways_out),
        tag("div.rc-so-far", working_html(frame, _recent(so_far))),
        tag("form.rc-question", asking, autocomplete="off", novalidate=True),
    )


def _recent(working: Sequence[Line | Roll | Choice]) -> Sequence[Line | Roll | Choice]:
    """Return the last few entries, led by their heading, which in a group says whose they are."""
    headings = [it for it in working[:-_RECENT_LINES] if isinstance(it, Line) and it.role == "heading"]
    recent = working[-_RECENT_LINES:]
    return recent if any(isinstance(it, Line) and it.role == "heading" for it in recent) else [*headings[-1:], *recent]


def for_me(roll: Roll) -> Text:
    """Name the button that leaves an awaited roll or draw to us."""
    return Text("Draw for me", "代わりに引く") if roll.deck else Text("Roll for me", "代わりに振る")


def _awaited_roll(frame: Frame, roll: Roll, turn: PendingMove) -> Html:
    label = tag("span.rc-roll-label", frame.say(roll.label), not roll.deck and tag("small", roll.size))
    return tag(
        "div.rc-roll",
        label,
        dice_inputs(frame, roll, turn.typing, 0),
        frame.button("ok", Text("OK", "決定"), f":{roll.key}", look="main", data_changes=True, data_go=True),
        frame.button("roll", for_me(roll), f":{roll.key}", look="quiet", data_changes=True),
        data_awaited=True,
    )


def _result(frame: Frame, session: PlaySession) -> Html:
    step, last = last_step(session.store, session.subject.key), session.screen_state.last
    undo = frame.button(
        "undo",
        Text("Undo", "取り消す"),
        step and step.id,
        data_changes=True,
        disabled=not step,
        title=step and frame.say(step.what),
    )
    if step and last and last.step == step.id:
        return _report(frame, session, last, undo)
    return tag("div.rc-result-bar-head", tag("span.rc-quietly", _standing(frame, session, step)), undo)


def _standing(frame: Frame, session: PlaySession, step: Step | None) -> Html:
    undone = (
        tag("b", frame.say(Text("Undone: ", "取り消しました：") + session.memory.undone))
        if session.memory.undone
        else None
    )
    if step:
        return join(undone, tag("span", frame.say(Text("Last: ", "直前の操作：") + step.what)))
    if isinstance(session.subject, Group) and session.subject.is_example:
        return tag("span", frame.say("Tap “Use the example” to try it.", "「この例を使う」を押すと試せます。"))
    return undone or tag(
        "span", frame.say("A tap does it, and Undo takes it back.", "タップで実行し、あとから取り消せます。")
    )


def _words(frame: Frame, words: Phrase, element: str = "span") -> Html:
    en, ja, tone = words
    return _toned(element, tone, frame.say(en, ja))


# In a group's working, most lines come once for each member.
@lru_cache(maxsize=256)
def _toned(element: str, tone: str, words: str) -> Html:
    return tag(f"{element}.rc-{tone}" if tone.isalpha() else element, words)


def _report(frame: Frame, session: PlaySession, last: LastMove, undo: Html) -> Html:
    report, move = last.report, session.screen.moves[last.turn.move]

    def values(*sizes: str) -> list[Html]:
        return [_value(frame, told) for told in report.values if told.size in sizes]

    warnings = [_words(frame, it, "li") for it in report.working if it[2] == "warning"]
    working = [_words(frame, it, "li") for it in report.working if it[2] != "warning"]
    more = bool(working or values("minor")) and tag(
        "details.rc-fold.rc-worked-out",
        tag("summary", frame.say("Working", "過程")),
        tag("div.rc-told", values("minor")),
        tag("ol.rc-working", working),
    )
    return tag(
        "div.rc-result",
        tag("div.rc-result-bar-head", _words(frame, report.caption, "b"), undo),
        tag(
            "div.rc-told",
            _dice(frame, report, named=bool(session.screen.group or move.totals)),
            values("main", "block", "hidden"),
        ),
        bool(warnings) and tag("ol.rc-working", warnings),
        _late(frame, session, last),
        more,
        id=f"{frame.id}-step-{last.step}",
    )


def _dice(frame: Frame, report: Report, *, named: bool) -> Child:
    """Draw the dice. In a group they are `named` by their headings, which say whose they are."""
    hands = [(it, [die(frame, sides, abs(n), dropped=n < 0) for sides, n in faces]) for it, faces in report.dice]
    if named:
        return tag("div.rc-hands", (tag("span", _words(frame, heading), dice) for heading, dice in hands))
    return 0 < sum(len(dice) for _, dice in hands) <= _MOST_DICE and tag("span.rc-dice", (dice for _, dice in hands))


def _value(frame: Frame, told: Told) -> Html:
    lines = [_words(frame, it) for it in told.lines]
    output = tag("output", lines, name=told.name, data_value=told.json, hidden=told.size == "hidden")
    if told.size == "hidden":
        return output
    wordy = len(lines) != 1 or told.size == "block" or len(frame.say(*told.lines[0][:2]).encode()) > 36
    return tag("div.rc-said" + ".rc-wordy" * wordy, tag("span.rc-label", frame.say(*told.label[:2])), output)


def _late(frame: Frame, session: PlaySession, last: LastMove) -> Child:
    if not last.late:
        return None
    frame, state = frame._replace(id=f"{frame.id}-late"), session.subject.state
    fields = {name: session.screen.moves[last.turn.move].rule.inputs[name] for name in last.late}
    controls = Controls(frame, [it for it in read_all(fields, last.late)[1] if last.late[it.name] != ""], state)
    words = Text("Count it in", "この内容で確定")
    again = frame.button("amend", words, last.step, look="main", data_changes=True, data_go=True)
    form = tag("form.rc-asking", controls.group(fields.values(), last.late), again, data_move=LATE, novalidate=True)
    return tag("details.rc-fold", tag("summary", frame.say(next(iter(fields.values())).label)), form)
