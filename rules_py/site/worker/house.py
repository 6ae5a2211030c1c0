"""The worker's answer to the table's page. No other page needs these modules, so they are imported on demand."""

import json

from rules_py.site.worker.messages import Reply, Request
from rules_py.views.html.house.page import house_body
from rules_py.views.live.house.desk import Desk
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
