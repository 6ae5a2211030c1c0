"""The worker's answers about a table's own rules. Most pages need none of these modules, so they load on demand."""

import json

from rules_py.site.worker.messages import Reply, Request
from rules_py.views.html.house.card import table_card
from rules_py.views.html.house.page import house_body
from rules_py.views.html.markup import Frame, live_body
from rules_py.views.html.query import card_body
from rules_py.views.live.house.desk import Desk
from rules_py.views.live.house.rolling import Rolled, roll_on
from rules_py.views.live.house.rules import TABLES
from rules_py.views.live.query.asking import Asking
from rules_py.views.live.query.subjects import Reading
from rules_py.views.live.store import Store


def house(request: Request, store: Store) -> Reply:
    """Answer the table's page."""
    desk = Desk(store, request.frame.lang, request.spec.sections, request.memory)
    for event in request.events:
        desk.handle(event)
    memory = desk.memory
    # A further key in a box changes nothing that the box does not show already.
    is_typing = bool(request.events) and all(it.action == "type" for it in request.events)
    if request.current and is_typing and json.dumps(memory) == json.dumps(request.memory):
        return Reply(memory=memory)
    return Reply(house_body(request.frame, desk), memory, download=desk.download)


def own_table(frame: Frame, asking: Asking, reading: Reading, store: Store) -> Reply:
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
