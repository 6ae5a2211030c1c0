"""Replies to `<rule-answer>`. It stands on every page, so a book is imported only once a query points to it."""

from functools import lru_cache
from random import Random

from rules_py.app.calculator.html.calculator import odds_key
from rules_py.app.house_rules.settings import settings_of
from rules_py.app.house_rules.words import ROWS
from rules_py.app.kit.figures import with_figures
from rules_py.app.kit.html.markup import Frame, live_body
from rules_py.app.kit.html.odds import odds_delay_html
from rules_py.app.runtime.messages import Reply, Request
from rules_py.app.search.html.card import card_body, form_html, form_odds, rows_html, term_html
from rules_py.app.search.query import ROLLING, Query, QueryForm
from rules_py.app.search.rows import as_grid, look_up
from rules_py.app.search.subjects import Reading, Subject
from rules_py.app.storage.store import Store
from rules_py.core.library import Library
from rules_py.core.settings import in_force
from rules_py.core.solver import Paused, Solver

_SLICE_SECONDS = 0.006


def answer(request: Request, library: Library, random: Random) -> Reply:
    """Draw the card for a query, or name the `book` whose stored items must be sent first."""
    spec = request.spec
    subjects = (Subject(**it) for it in spec.subjects)
    asking = Query(spec.query, subjects, spec.reading, request.memory, request.events)
    if not (reading := asking.reading):
        return Reply(live_body())
    subject = reading.subject
    frame = request.frame._replace(base=f"{request.frame.base}{subject.base}")
    if subject.kind == "term" and not subject.marked:
        return Reply(card_body(frame, subject, asking.others, term_html(frame, subject)), asking.notes)
    if subject.kind == "dice" and not any(it.action in ROLLING for it in asking.events):
        return _work_out(frame, asking, reading, None)
    if subject.book != spec.book:
        return Reply(again=True, book=subject.book)
    store = Store(library.book(subject.book), request.store, request.millis, random, request.shelf)
    if subject.kind == "own":
        from rules_py.app.house_rules.elements import own_table

        return own_table(frame, asking, reading, store)
    with in_force(settings_of(store).values, ROWS.of(store).entries):
        if subject.kind == "term":
            own = subject._replace(text=with_figures(store.book, subject.marked, frame.lang))
            return Reply(card_body(frame, own, asking.others, term_html(frame, own)), asking.notes)
        if subject.kind == "table":
            looked = look_up(as_grid(store.book.tables[subject.id].contents()), reading.tokens)
            return Reply(card_body(frame, subject, asking.others, rows_html(frame, subject, looked)), asking.notes)
        return _work_out(frame, asking, reading, store)._replace(writes=store.writes)


def _work_out(frame: Frame, asking: Query, reading: Reading, store: Store | None) -> Reply:
    """Work a rule out. Its odds get one slice of time, and a reply that has `meanwhile` is asked for again."""
    query_form = QueryForm(asking, reading, store)
    if not (reading.tokens or reading.given or "picked" in asking.notes) and query_form.notes["asked"]:
        # A bare name is a search for the page, unless the chosen character has all that the rule needs.
        return Reply(live_body())
    odds, meanwhile = None, None
    if query_form.can_roll and query_form.outcome.rolls and (key := odds_key(query_form.form, query_form.outcome)):
        try:
            with _solver(query_form.rule.id, key).working(_SLICE_SECONDS):
                odds = form_odds(frame, query_form)
        except Paused:
            odds, meanwhile = odds_delay_html(frame), ""
    html = card_body(frame, reading.subject, asking.others, form_html(frame, query_form, odds))
    return Reply(html, asking.notes, meanwhile=meanwhile)


@lru_cache(maxsize=2)
def _solver(rule: str, key: str) -> Solver:
    """Return the solver that is part-way through these odds."""
    del rule, key
    return Solver()
