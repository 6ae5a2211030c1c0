"""The worker's answers about a table's own rules. Most pages need none of these modules, so they load on demand."""

import json

from rules_py.app.house_rules.editor import HouseRulesEditor
from rules_py.app.house_rules.html.page import house_body
from rules_py.app.house_rules.rolling import Rolled, roll_on
from rules_py.app.house_rules.rules import TABLES
from rules_py.app.kit.html.markup import Frame, live_body
from rules_py.app.runtime.messages import Reply, Request
from rules_py.app.search.html.card import card_body
from rules_py.app.search.html.own_table import table_card
from rules_py.app.search.query import Query
from rules_py.app.search.subjects import Reading
from rules_py.app.storage.store import Store


def house(request: Request, store: Store) -> Reply:
    """Answer the table's page."""
    editor = HouseRulesEditor(store, request.frame.lang, request.spec.sections, request.memory)
    for event in request.events:
        editor.handle(event)
    memory = editor.memory
    # A further key in a box changes nothing that the box does not show already.
    is_typing = bool(request.events) and all(it.action == "type" for it in request.events)
    if request.current and is_typing and json.dumps(memory) == json.dumps(request.memory):
        return Reply(memory=memory)
    return Reply(house_body(request.frame, editor), memory, download=editor.download)


def own_table(frame: Frame, asking: Query, reading: Reading, store: Store) -> Reply:
    """Answer a search that names one of the table's random tables."""
    subject, notes = reading.subject, asking.notes
    table = next(iter(TABLES.of(store).entries[int(subject.id) :]), None)
    if table is None:
        return Reply(live_body())
    for event in asking.events:
        if event.action == "roll":
            notes["rolled"] = roll_on(store, table.id)
    typed = next((it.text for it in reading.tokens if it.is_value), "")
    card = table_card(frame, subject.source, table, typed, Rolled(*notes["rolled"]) if notes.get("rolled") else None)
    return Reply(card_body(frame, subject, asking.others, card), notes, store.writes)
