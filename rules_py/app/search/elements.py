"""Replies to `<rule-answer>`. It stands on every page, so a book is imported only once a query points to it."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules_py.app.calculator.html.calculator import odds_key, odds_slice
from rules_py.app.house_rules.rolling import Rolled, roll_on
from rules_py.app.house_rules.rules import TABLES
from rules_py.app.house_rules.settings import house_rules_in_force
from rules_py.app.kit.figures import with_figures
from rules_py.app.kit.html.markup import Frame, Html, live_body
from rules_py.app.runtime.messages import Call, Reply
from rules_py.app.search.html.card import card_body, form_html, form_odds, rows_html, term_html
from rules_py.app.search.html.own_table import table_card
from rules_py.app.search.query import Query, QueryForm, QueryMemory
from rules_py.app.search.rows import as_grid, look_up
from rules_py.app.search.subjects import Reading, Subject
from rules_py.app.storage.store import Store


def answer(call: Call, query: str, reading: str, subjects: Sequence[Mapping[str, Any]]) -> Reply:
    """Draw the card for a query about some of the `subjects`, typed while `reading` a book.

    Its odds get one slice of time. If they are `unfinished`, the page asks again.
    """
    understood = Query(query, (Subject(**it) for it in subjects), reading, call.memory(QueryMemory), call.events)
    if not (taken := understood.reading):
        return Reply(live_body())
    subject, is_done = taken.subject, True
    frame = call.frame._replace(base=f"{call.frame.base}{subject.base}")
    card: Html | None
    if subject.kind == "term" and not subject.marked:
        card = term_html(frame, subject)
    else:
        store = call.store_of(subject.book)
        with house_rules_in_force(store):
            if subject.kind == "term":
                card = term_html(frame, subject._replace(text=with_figures(store.book, subject.marked, frame.lang)))
            elif subject.kind == "table":
                card = rows_html(
                    frame, subject, look_up(as_grid(store.book.tables[subject.id].contents()), taken.tokens)
                )
            elif subject.kind == "own":
                card = _own_table(frame, understood, taken, store)
            else:
                card, is_done = _work_out(frame, understood, taken, store)
    if card is None:
        return Reply(live_body())
    return Reply(card_body(frame, subject, understood.others, card), understood.memory, {"unfinished": not is_done})


def _work_out(frame: Frame, understood: Query, reading: Reading, store: Store) -> tuple[Html | None, bool]:
    it = QueryForm(understood, reading, store)
    if not (reading.tokens or reading.given or it.memory.picked) and it.memory.asked:
        # A bare name is a search for the page, unless the chosen character has all that the rule needs.
        return None, True
    odds, is_done, has_ways = None, True, it.work_backwards()
    if it.can_roll and it.outcome.rolls and odds_key(it.form, it.outcome):
        odds, is_done = odds_slice(frame, it.form, it.outcome, lambda: form_odds(frame, it))
    return form_html(frame, it, odds), is_done and has_ways


def _own_table(frame: Frame, understood: Query, reading: Reading, store: Store) -> Html | None:
    table, memory = next(iter(store.read(TABLES)[int(reading.subject.id) :]), None), understood.memory
    if table is None:
        return None
    for event in understood.events:
        if event.action == "roll":
            memory.rolled = roll_on(store, table.id)
    typed = next((it.text for it in reading.tokens if it.is_value), "")
    return table_card(frame, reading.subject.source, table, typed, Rolled(*memory.rolled) if memory.rolled else None)
