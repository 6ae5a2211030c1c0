"""The worker's entry point: each request from the page, as JSON, gets one reply."""

import json
from collections.abc import Callable
from functools import lru_cache
from random import Random

from rules_py.app.calculator.calculator import Calculator
from rules_py.app.calculator.html.calculator import calculator_body, odds_key
from rules_py.app.calculator.html.text import thrown_html
from rules_py.app.calculator.text import Formula, throw
from rules_py.app.create.creation import Creation
from rules_py.app.create.html.creation import creation_body
from rules_py.app.house_rules.following import control, follow
from rules_py.app.house_rules.settings import settings_of
from rules_py.app.house_rules.words import ROWS
from rules_py.app.kit.drafts import draft_all
from rules_py.app.kit.events import Event
from rules_py.app.kit.figures import differences
from rules_py.app.kit.form import Form
from rules_py.app.kit.html.layout import Layout
from rules_py.app.kit.html.markup import live_body
from rules_py.app.kit.html.odds import odds_delay_html, odds_html
from rules_py.app.learn.html.practice import practice_body
from rules_py.app.learn.html.progress import progress_body
from rules_py.app.learn.practice import Practice
from rules_py.app.play.html.result_bar import result_bar_html
from rules_py.app.play.html.screen import play_body, timed
from rules_py.app.play.session import PlaySession
from rules_py.app.runtime.messages import Reply, Request
from rules_py.app.sheet.html.bar import chooser_body
from rules_py.app.sheet.html.log import log_body
from rules_py.app.sheet.html.printout import printout_body
from rules_py.app.sheet.html.sheet import sheet_body
from rules_py.app.sheet.sheet import Sheet, remembered
from rules_py.app.storage import log
from rules_py.app.storage.links import CANNOT_OPEN, DAMAGED
from rules_py.app.storage.store import Store, Withheld
from rules_py.core.library import Library
from rules_py.core.settings import changed, in_force, read_settings, watching
from rules_py.core.solver import Paused, Solver

# Odds are worked out in slices this long, so that a keystroke never waits behind them for more than part of a frame.
_SLICE_SECONDS = 0.006
_PLAYING = ("play", "ok", "roll")

_library = Library(())
_random = Random()


def start(modules: str) -> None:
    """Name the books, as a JSON list of modules."""
    global _library  # noqa: PLW0603
    _library = Library(json.loads(modules))


def warm() -> None:
    """Import every book."""
    for book in map(_library.book, _library.ids):
        for rule in book.rules.values():
            _ = rule.inputs, rule.values


def handle(text: str) -> str:
    """Answer one request."""
    request = Request.read(text)
    if request.op == "rule-answer":
        # Most visits never search, and need not wait for this import.
        from rules_py.app.search.elements import answer

        return answer(request, _library, _random).write()
    store = Store(_library.book(request.spec.book), request.store, request.millis, _random, request.shelf)
    try:
        with in_force(settings_of(store).values, ROWS.of(store).entries):
            reply = _OPS[request.op](request, store)
    except Withheld:
        return Reply(again=True).write()
    return reply._replace(writes=store.writes, in_use=sorted(store.in_use) or None).write()


def _calculator(request: Request, store: Store) -> Reply:
    spec, layout = request.spec, Layout(*request.spec.layout)
    rule = store.book.rules.get(spec.rule)
    if rule is None:
        # Only a link can ask for a rule that the build did not put on the page.
        return Reply(live_body(request.frame.alert(CANNOT_OPEN + DAMAGED)), lit=(), odds="")
    start = Form(rule, *(spec.start or (draft_all(rule.inputs, {}), {})))
    calculator = Calculator(start, store, request.memory, borrows=not layout.lesson, blank=layout.blank)
    for event in request.events:
        calculator.handle(event)
    outcome = calculator.form.outcome()
    html = calculator_body(request.frame, calculator, outcome, layout)
    return Reply(html, calculator.memory, lit=outcome.lit, odds=odds_key(calculator.form, outcome))


@lru_cache(maxsize=4)
def _solver(rule: str, key: str) -> Solver:
    """Return the solver that is part-way through these odds."""
    del rule, key
    return Solver()


def _odds(request: Request, store: Store) -> Reply:
    assert request.memory
    drafts, tape = request.memory["form"]
    form = Form(store.book.rules[request.spec.rule], drafts | request.memory.get("written_out", {}), tape)
    form.own_settings = read_settings(store.book.settings, request.memory.get("settings", {}))[0]
    outcome, layout = form.outcome(), Layout(*request.spec.layout)
    rows = () if layout.lesson or request.memory.get("linked") else ROWS.of(store).entries
    try:
        with in_force(form.settings, rows), _solver(form.rule.id, odds_key(form, outcome)).working(_SLICE_SECONDS):
            return Reply(odds_html(request.frame, form.rule, outcome.inputs, layout, rolled=bool(outcome.rolls)))
    except Paused:
        return Reply(meanwhile=odds_delay_html(request.frame))


def _scene(request: Request, store: Store) -> Reply:
    from rules_py.app.learn.html.scene import scene_body
    from rules_py.app.learn.scene import SceneController

    table, memory = changed(), request.memory or {}
    with in_force({}), watching() as read:
        controller = SceneController(store, request.frame.lang, request.memory)
        for event in request.events:
            controller.handle(event)
        # What has been said to differ stays said, so that nothing moves from one tap to the next.
        read.update(it for it in table if it.name in memory.get("differing", ()))
        differing = [it.name for it in table if it in read]
        html = scene_body(request.frame, controller, differences({}, table, read))
        return Reply(html, {**controller.story.memory, **({"differing": differing} if differing else {})})


def _play(request: Request, store: Store) -> Reply:
    if request.spec.scene:
        return _scene(request, store)
    session = PlaySession(store.book.screens[request.spec.screen], store, request.memory, request.spec.example)
    for event in request.events:
        session.handle(event)
    is_played = bool(request.events) and request.events[-1].action in _PLAYING and not session.problem
    if is_played and session.screen.group and request.current:
        # A group's board takes as long to draw as its move does to play, and the result need not wait for it.
        return Reply(memory=session.memory, first=result_bar_html(timed(request.frame, session), session))
    return Reply(play_body(request.frame, session), session.memory)


def _likeness(request: Request, store: Store) -> Reply:
    """Draw a play screen as the next visit will find it, unless that is with the example, which its own page has."""
    session = PlaySession(store.book.screens[request.spec.screen], store)
    return Reply() if session.subject.is_example else Reply(play_body(request.frame, session), session.memory)


def _create(request: Request, store: Store) -> Reply:
    creation = Creation(store, request.memory)
    for event in request.events:
        creation.handle(event)
    go = f"{request.frame.base}play/" if creation.done else None
    return Reply(creation_body(request.frame, creation), creation.memory, go=go)


def _sheet(request: Request, store: Store) -> Reply:
    sheet = Sheet(store, request.memory, request.spec.example, _library.ids)
    for event in request.events:
        sheet.handle(event)
    memory = sheet.memory
    # A further key in the same box changes nothing that the box does not show already.
    is_typing = bool(request.events) and all(it[:2] == ("type", sheet.typing) for it in request.events)
    if request.current and is_typing and json.dumps(memory) == json.dumps(request.memory):
        return Reply(memory=memory)
    html = sheet_body(request.frame, sheet, request.drawn)
    return Reply(html, memory, download=sheet.download, elsewhere=sheet.elsewhere or None)


def _restore(request: Request, store: Store) -> Reply:
    from rules_py.app.sheet.backup import restore

    [event] = request.events
    said, _ = restore(store, *json.loads(event.value), is_open=False)
    return Reply(memory=remembered(said))


def _printout(request: Request, store: Store) -> Reply:
    return Reply(printout_body(request.frame, store, store.book.rules.get(request.spec.rule)))


def _chooser(request: Request, store: Store) -> Reply:
    for event in request.events:
        store.put("chosen", event.value or None)
    return Reply(chooser_body(request.frame, store))


def _log(request: Request, store: Store) -> Reply:
    if Event("clear", "sure") in request.events:
        log.clear(store)
    clearing = request.events[-1] == Event("clear") if request.events else bool(request.memory)
    return Reply(
        log_body(request.frame, store, request.zone, clearing=clearing), {"clearing": True} if clearing else None
    )


def _practice(request: Request, store: Store) -> Reply:
    practice = Practice(store, request.memory)
    practice.handle(*request.events)
    return Reply(practice_body(request.frame, practice), practice.memory)


def _progress(request: Request, store: Store) -> Reply:
    return Reply(progress_body(request.frame, store, request.spec.layout))


def _ask(request: Request, store: Store) -> Reply:
    from rules_py.app.learn.ask import Asked, answered
    from rules_py.app.learn.html.ask import ask_body

    spec = request.spec
    assert spec.start
    with in_force({}):
        posed = Asked(*spec.asked).pose(Form(store.book.rules[spec.rule], *spec.start))
        guess = answered(posed, request.memory, request.events)
        return Reply(ask_body(request.frame, guess), {"guess": guess.memory})


def _dice(request: Request, store: Store) -> Reply:
    [event] = request.events
    section, rows = event.value
    thrown = throw(store, event.argument, section)
    return Reply(thrown_html(request.frame, thrown), row=thrown.row(json.loads(rows)))


def _figures(request: Request, store: Store) -> Reply:
    say, save = request.frame.say, store.chosen()
    figures = (Formula.read(store.book, event.argument).figure(store) for event in request.events)
    return Reply(figures=[(say(it), say(save.name)) if it and save else ("—", "") for it in figures])


def _house(request: Request, store: Store) -> Reply:
    from rules_py.app.house_rules.elements import house

    return house(request, store)


_OPS: dict[str, Callable[[Request, Store], Reply]] = {
    "rule-calculator": _calculator,
    "odds": _odds,
    "rule-play": _play,
    "likeness": _likeness,
    "rule-create": _create,
    "rule-sheet": _sheet,
    "rule-printout": _printout,
    "rule-chooser": _chooser,
    "rule-log": _log,
    "rule-house": _house,
    "rule-practice": _practice,
    "rule-progress": _progress,
    "rule-ask": _ask,
    "restore": _restore,
    "dice": _dice,
    "figures": _figures,
    "rule-setting": control,
    "rule-follower": follow,
}
