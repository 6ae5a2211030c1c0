"""Replies to guided creation."""

from rules_py.app.create.creation import Creation, CreationMemory
from rules_py.app.create.html.creation import creation_body
from rules_py.app.runtime.messages import Call, Reply


def create(call: Call) -> Reply:
    """Answer a guide. Once the save is made, `go` is the address to go on to."""
    creation = Creation(call.store, call.memory(CreationMemory))
    creation.handle(*call.events)
    go = creation.done and f"{call.frame.base}play/"
    return Reply(creation_body(call.frame, creation), creation.memory, {"go": go})
