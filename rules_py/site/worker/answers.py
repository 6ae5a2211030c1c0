"""Replies to `<rule-answer>`. It stands on every page, so a book is imported only once a query points to it."""

from functools import lru_cache
from random import Random

from rules_py.core.library import Library
from rules_py.core.settings import in_force
from rules_py.core.solver import Paused, Solver
from rules_py.site.worker.messages import Reply, Request
from rules_py.views.html.calculator import odds_key
from rules_py.views.html.markup import Frame, live_body
from rules_py.views.html.odds import odds_delay_html
from rules_py.views.html.query import card_body, rows_html, term_html, trial_html, trial_odds
from rules_py.views.live.figures import with_figures
from rules_py.views.live.own_words import ROWS
from rules_py.views.live.query.asking import ROLLING, Asking, Trial
from rules_py.views.live.query.rows import as_grid, look_up
from rules_py.views.live.query.subjects import Reading, Subject
from rules_py.views.live.settings import table_of
from rules_py.views.live.store import Store

_SLICE_SECONDS = 0.006


def answer(request: Request, library: Library, random: Random) -> Reply:
    """Draw the card for a query, or name the `book` whose stored items must be sent first."""
    spec = request.spec
    subjects = (Subject(**it) for it in spec.subjects)
    asking = Asking(spec.query, subjects, spec.reading, request.memory, request.events)
    if not (reading := asking.reading):
        return Reply(live_body())
    subject = reading.subject
    frame = request.frame._replace(base=f"{request.frame.base}{subject.base}")
    if subject.kind == "term" and not subject.marked:
        return Reply(card_body(frame, subject, asking.others, term_html(frame, subject)), asking.notes)
    if subject.kind == "dice" and not any(it.action in ROLLING for it in asking.events):
        return _trial(frame, asking, reading, None)
    if subject.book != spec.book:
        return Reply(again=True, book=subject.book)
    store = Store(library.book(subject.book), request.store, request.millis, random, request.shelf)
    if subject.kind == "own":
        from rules_py.site.worker.house import own_table

        return own_table(frame, asking, reading, store)
    with in_force(table_of(store).values, ROWS.of(store).entries):
        if subject.kind == "term":
            own = subject._replace(text=with_figures(store.book, subject.marked, frame.lang))
            return Reply(card_body(frame, own, asking.others, term_html(frame, own)), asking.notes)
        if subject.kind == "table":
            looked = look_up(as_grid(store.book.tables[subject.id].contents()), reading.tokens)
            return Reply(card_body(frame, subject, asking.others, rows_html(frame, subject, looked)), asking.notes)
        return _trial(frame, asking, reading, store)._replace(writes=store.writes)


def _trial(frame: Frame, asking: Asking, reading: Reading, store: Store | None) -> Reply:
    """Work a rule out. Its odds get one slice of time, and a reply that has `meanwhile` is asked for again."""
    trial = Trial(asking, reading, store)
    if not (reading.tokens or reading.given or "picked" in asking.notes) and trial.notes["asked"]:
        # A bare name is a search for the page, unless the chosen character has all that the rule needs.
        return Reply(live_body())
    odds, meanwhile = None, None
    if trial.can_roll and trial.outcome.rolls and (key := odds_key(trial.form, trial.outcome)):
        try:
            with _solver(trial.rule.id, key).working(_SLICE_SECONDS):
                odds = trial_odds(frame, trial)
        except Paused:
            odds, meanwhile = odds_delay_html(frame), ""
    html = card_body(frame, reading.subject, asking.others, trial_html(frame, trial, odds))
    return Reply(html, asking.notes, meanwhile=meanwhile)


@lru_cache(maxsize=2)
def _solver(rule: str, key: str) -> Solver:
    """Return the solver that is part-way through these odds."""
    del rule, key
    return Solver()
