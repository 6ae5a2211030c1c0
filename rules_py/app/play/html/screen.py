"""A play screen: the vitals, the moves, the board and the result bar."""

from collections.abc import Iterable, Mapping
from functools import lru_cache, partial

from rules_py.app.house_rules.rules import TABLES as RANDOM_TABLES
from rules_py.app.house_rules.rules import TITLES
from rules_py.app.kit.drafts import draft_all
from rules_py.app.kit.form import Form, Outcome
from rules_py.app.kit.html.controls import Controls
from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.app.kit.html.values import answer, output
from rules_py.app.kit.html.working import warnings_html
from rules_py.app.kit.words import is_shown
from rules_py.app.play.html.panel import panel_html
from rules_py.app.play.html.result_bar import move_buttons, result_bar_html
from rules_py.app.play.html.tiles import board_html, statuses_html
from rules_py.app.play.session import MORE, TABLES, PlaySession
from rules_py.app.play.subjects import Group
from rules_py.app.sheet.html.sheet import draft_notice, save_menu
from rules_py.app.storage.store import CHOSEN
from rules_py.core import Board, Link, Text
from rules_py.core.fields import Field, call_with


def play_body(frame: Frame, session: PlaySession) -> Html:
    """Make all that a reply to the screen replaces."""
    vitals, table = screen_parts(frame, session, _whose(frame, session))
    return tag(
        "div.rc-body",
        vitals,
        tag("form.rc-screen", _offer(frame, session), novalidate=True),
        table,
        tag("form.rc-under", _foot(frame, session), novalidate=True),
        result_bar_html(timed(frame, session), session),
    )


def timed(frame: Frame, session: PlaySession) -> Frame:
    """Return the frame with the sitting's clock, from which countdowns run."""
    return frame._replace(now=session.store.now, ticking=not session.subject.is_example)


def screen_parts(frame: Frame, session: PlaySession, whose: Html) -> tuple[Html, Html]:
    """Draw the pinned vitals, led by `whose` they are, and the table of moves and figures."""
    screen, subject = session.screen, session.subject
    frame = timed(frame, session)
    main = screen.main and session.panel(screen.main)
    known = main.known if main else session.known
    board: Board | None = call_with(screen.board, known) if screen.board else None
    fields, vitals = _vitals(session)
    more = bool(screen.more) and frame.button(
        "panel", Text("More", "そのほか"), MORE, aria_pressed="true" if session.screen_state.panel == MORE else None
    )
    tables = bool(session.store.get(RANDOM_TABLES.key)) and frame.button(
        "panel",
        Text("Tables", "ランダム表"),
        TABLES,
        aria_pressed="true" if session.screen_state.panel == TABLES else None,
    )
    on_board = [tile for row in board.rows for tile in row.tiles] if board else []
    table = tag(
        "div.rc-table",
        tag("div.rc-problems", (frame.alert(it.message) for it in vitals.errors), warnings_html(frame, vitals.working)),
        tag("div.rc-moves", move_buttons(frame, session, screen.front), more, tables),
        panel_html(frame, session, main, board_tiles=on_board) if main and session.offers(main.move) else None,
        board and board_html(frame, board, screen.main.id if screen.main else "", session.screen_state.unticked),
        _figures(frame, session, fields, vitals),
        inert=session.is_held or (isinstance(subject, Group) and subject.is_example),
    )
    bar = tag(
        "div.rc-vitals",
        tag("div.rc-pinned", whose, tag("div", _pinned(frame, session, fields, vitals))),
        statuses_html(frame, call_with(screen.statuses, known)) if screen.statuses else None,
    )
    return bar, table


def _vitals(session: PlaySession) -> tuple[Mapping[str, Field], Outcome]:
    """Return the vitals' fields and values. With no rule for them, they are the state's own."""
    rule = session.screen.vitals
    if rule is None:
        return session.store.book.state_of(session.screen).fields, Outcome({}, values=session.subject.state)
    return rule.values, Form(rule, {}, {}, session.known).outcome()


def _whose(frame: Frame, session: PlaySession) -> Html:
    subject = session.subject
    if isinstance(subject, Group):
        return tag("b.rc-saves", frame.say(subject.name))
    return save_menu(frame, session.store, Text("Example: ", "例：") + subject.name if subject.is_example else None)


def _pinned(frame: Frame, session: PlaySession, fields: Mapping[str, Field], vitals: Outcome) -> Child:
    def vital(names: str) -> Child:
        first, *under = (fields[name] for name in names.split("/"))
        value = getattr(vitals.values, first.name)
        limits = (tag("small", "/", output(frame, it, getattr(vitals.values, it.name))) for it in under)
        figure = tag("span", output(frame, first, value, session.subject.state), limits)
        return is_shown(first, value) and tag(
            "div.rc-vital" + ".rc-worded" * isinstance(value, Text),
            tag("span.rc-label", frame.say(first.label)),
            figure,
        )

    return vitals.values is not None and map(vital, session.screen.pinned)


def _figures(frame: Frame, session: PlaySession, fields: Mapping[str, Field], vitals: Outcome) -> Child:
    """Draw the vitals that are not pinned: those that the screen shows, and then the rest in a fold."""
    screen, values = session.screen, vitals.values
    if values is None:
        return None
    placed = {*screen.shown, *(name for names in screen.pinned for name in names.split("/"))}
    rest = [it.name for it in fields.values() if it.name not in placed and is_shown(it, getattr(values, it.name))]

    def only(names: Iterable[str]) -> Html:
        return answer(frame, fields, values, session.subject.state, without=fields.keys() - set(names))

    summary = tag("summary", frame.say("Other numbers", "そのほかの数値"))
    return join(
        bool(screen.shown) and tag("div.rc-shown", only(screen.shown)),
        bool(rest and screen.vitals) and tag("details.rc-fold.rc-shown", summary, only(rest)),
    )


def _offer(frame: Frame, session: PlaySession) -> Child:
    subject = session.subject
    unreadable = any(save.problem for save in session.store.listed()) and tag(
        "p.rc-error", frame.words(Link("A save could not be opened.", "開けないデータがあります。", to="sheet/"))
    )
    if subject.problem:
        shown = Text(
            "This is not your save, which cannot be opened. ", "保存データを開けないため、その内容は表示していません。"
        )
        return tag("div.rc-offer", frame.alert(shown + subject.problem), unreadable)
    if not subject.is_example:
        saves = subject.seated.values() if isinstance(subject, Group) else filter(None, [subject.save])
        return join(unreadable, (draft_notice(frame, session.store, it) for it in saves))
    if isinstance(subject, Group):
        words = Text(
            "This is an example. Your saves take their places here.", "これは例です。保存したデータがここに並びます。"
        )
    elif session.store.read(CHOSEN):
        gone = Link("Restore it on the sheet.", "シートから元に戻せます。", to="sheet/")
        words = Text(
            "The save that was in use has gone, so this is the example. ",
            "使用中だったデータがないため、例を表示しています。",
        )
        return tag("div.rc-offer", tag("span", frame.say(words), frame.words(gone)))
    else:
        words = Text(
            "This is an example. Play it, and it is saved as yours.",
            "これは例です。操作すると、自分のデータとして保存されます。",
        )
    adopt = frame.button("adopt", Text("Use the example", "この例を使う"), look="main", data_changes=True)
    own = frame.words(Link("Make your own", "自分で作る", to="create/" if session.store.book.guide else "sheet/"))
    return join(unreadable, tag("div.rc-offer", tag("span", frame.say(words)), adopt, own))


def _option(frame: Frame, session: PlaySession, kind: str, name: str, value: str, label: Text, *, on: bool) -> Html:
    return _chip(kind, name, value, frame.say(label), on, session.is_held)


@lru_cache(maxsize=256)
def _chip(kind: str, name: str, value: str, label: str, on: bool, held: bool) -> Html:
    box = tag("input", type=kind, name=name, value=value, checked=on, disabled=held)
    return tag("label.rc-option", box, tag("span.rc-chip", label))


def own_label(*, cards: bool) -> Text:
    """Name the choice to enter real dice, or real cards."""
    return Text("My cards", "カードを入力") if cards else Text("My dice", "出目を入力")


def dice_chooser(frame: Frame, session: PlaySession, *, cards: bool = False) -> Child:
    """Ask whose dice or `cards` to use, if the screen needs any."""
    ours = Text("Draw for me", "自動で引く") if cards else Text("Roll for me", "自動で振る")
    option, mine = partial(_option, frame, session, "radio", "whose-dice"), session.own_dice
    return session.screen.dice and tag(
        "span.rc-options",
        option("ours", ours, on=not mine),
        option("mine", own_label(cards=cards), on=mine),
        role="radiogroup",
        aria_label=frame.say("Cards", "カード") if cards else frame.say("Dice", "ダイス"),
    )


def _foot(frame: Frame, session: PlaySession) -> Html:
    subject, option = session.subject, partial(_option, frame, session)
    seats: Child = None
    if isinstance(subject, Group) and subject.saves:
        count = f"{len(subject.seated)}/{len(subject.saves)}"
        boxes = (option("checkbox", "seated", it.id, it.name, on=it.id in subject.seated) for it in subject.saves)
        summary = tag("summary", frame.say(f"Who is here ({count})", f"参加者（{count}）"))
        seats = tag("details.rc-fold", summary, tag("span.rc-options", boxes))
    return join(
        dice_chooser(frame, session),
        frame.words(Link("Sheet and log", "シートとログ", to="sheet/")),
        frame.words(_whose_rules(session)),
        _switches(frame, session),
        seats,
    )


def _whose_rules(session: PlaySession) -> Link:
    if any(session.store.get(it.key) for it in TITLES):
        return Link("Your table's rules", "卓のルール", to="table/")
    return Link("The book's rules", "本のルール", to="table/")


def _switches(frame: Frame, session: PlaySession) -> Html:
    """Draw the book's switches, but for those that a move asks for in its own panel."""
    in_panels = {name for move in session.screen.moves.values() for name in move.kept}
    fields = [it.field for name, it in session.store.book.switches.items() if it.options and name not in in_panels]
    return Controls(frame).group(fields, draft_all({it.name: it for it in fields}, session.store.positions()))
