"""The worker's entry point: each request from the page, as JSON, gets one reply."""

import json
from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Any

from rules_py.core.library import Library
from rules_py.core.solver import Paused, Solver
from rules_py.views.html.bar import chooser_body
from rules_py.views.html.calculators import Layout, calculator_body, live_body, odds_key
from rules_py.views.html.charts import odds_delay_html, odds_html
from rules_py.views.html.markup import Frame
from rules_py.views.live.form import Form
from rules_py.views.live.log import log_html
from rules_py.views.live.practice import Practice
from rules_py.views.live.session import Session
from rules_py.views.live.sheet import Sheet
from rules_py.views.live.store import Store

Message = dict[str, Any]

# Odds are worked out in slices this long, so that a keystroke never waits behind them for more than part of a frame.
_SLICE_SECONDS = 0.006

_library = Library(())
_random = Random()


def start(modules: str) -> None:
    """Name the books, as a JSON list of modules."""
    global _library  # noqa: PLW0603
    _library = Library(json.loads(modules))


def handle(text: str) -> str:
    """Answer one request."""
    request = json.loads(text)
    spec = request["spec"]
    store = Store(_library.book(spec["book"]), request.get("store", {}), request.get("millis", 0), _random)
    reply = _OPS[request["op"]](Frame(*spec["frame"]), store, request)
    return json.dumps(reply | {"writes": store.writes})


def _calculator(frame: Frame, store: Store, request: Message) -> Message:
    spec = request["spec"]
    session = Session(Form(store.book.rules[spec["rule"]], *spec["start"]), store, request["memory"])
    for event in request["events"]:
        session.handle(event)
    outcome = session.form.outcome()
    return {
        "html": calculator_body(frame, session, outcome, Layout(*spec["layout"])),
        "memory": session.memory,
        "lit": outcome.lit,
        "odds": odds_key(session.form, outcome),
    }


@lru_cache(maxsize=4)
def _solver(rule: str, key: str) -> Solver:
    """Return the solver that is part-way through these odds."""
    del rule, key
    return Solver()


def _odds(frame: Frame, store: Store, request: Message) -> Message:
    form = Form(store.book.rules[request["spec"]["rule"]], *request["memory"]["form"])
    outcome = form.outcome()
    try:
        with _solver(form.rule.id, odds_key(form, outcome)).working(_SLICE_SECONDS):
            return {"html": odds_html(frame, form.rule, outcome.inputs, rolled=bool(outcome.rolls))}
    except Paused:
        return {"meanwhile": odds_delay_html(frame)}


def _sheet(frame: Frame, store: Store, request: Message) -> Message:
    sheet = Sheet(store, request["memory"], request["spec"]["example"])
    for event in request["events"]:
        sheet.handle(event)
    return {"html": sheet.html(frame), "memory": sheet.memory, "download": sheet.download}


def _chooser(frame: Frame, store: Store, request: Message) -> Message:
    for event in request["events"]:
        store.put("chosen", event["value"] or None)
    return {"html": chooser_body(frame, store)}


def _log(frame: Frame, store: Store, request: Message) -> Message:
    return {"html": live_body(log_html(frame, store, request["zone"]))}


def _practice(frame: Frame, store: Store, request: Message) -> Message:
    practice = Practice(store.book, request["memory"])
    for event in request["events"]:
        practice.handle(event, store.random)
    return {"html": practice.html(frame), "memory": practice.memory}


_OPS: dict[str, Callable[[Frame, Store, Message], Message]] = {
    "rule-calculator": _calculator,
    "odds": _odds,
    "rule-sheet": _sheet,
    "rule-chooser": _chooser,
    "rule-log": _log,
    "rule-practice": _practice,
}
