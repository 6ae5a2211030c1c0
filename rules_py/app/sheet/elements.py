"""Replies to the sheet, its printout and log, and the menu of saves on other pages."""

from collections.abc import Mapping, Sequence

from rules_py.app.kit.events import Event
from rules_py.app.runtime.messages import Call, Reply
from rules_py.app.sheet.html.bar import chooser_body
from rules_py.app.sheet.html.log import log_body
from rules_py.app.sheet.html.printout import printout_body
from rules_py.app.sheet.html.sheet import sheet_body
from rules_py.app.sheet.sheet import Sheet, SheetMemory
from rules_py.app.storage.store import LOG


def sheet(
    call: Call,
    example: object = None,
    titles: Mapping[str, str] | None = None,
    drawn: Sequence[str] = (),
    holding: bool = False,
    typing: bool = False,
) -> Reply:
    """Answer the sheet. `drawn` has the stamps of the rows that are on the page.

    While the reader is `holding` the focus in a box, no other tab may put another save or row under it, nor while they
    are `typing` there another value in it.
    """
    it = Sheet(call.store, call.memory(SheetMemory), example, titles, call.store_of)
    it.holding, it.memory.typing = holding, it.memory.typing * typing
    is_held = holding and (it.has_moved() or (typing and not call.events))
    it.handle(*call.events)
    if is_held and it.holding:
        return Reply(memory=it.memory)
    it.remember_layout()
    html = None if call.is_shown(it.memory) else sheet_body(call.frame, it, drawn)
    return Reply(html, it.memory, {"download": it.download, "python": it.python})


def printout(call: Call, rule: str) -> Reply:
    """Draw the chosen save for paper."""
    return Reply(printout_body(call.frame, call.store, call.store.book.rules.get(rule)))


def chooser(call: Call) -> Reply:
    """Answer the menu of saves."""
    for event in call.events:
        call.store.choose(event.value)
    return Reply(chooser_body(call.frame, call.store))


def log(call: Call) -> Reply:
    """Answer the log. Its memory is whether it is asking before it is cleared."""
    for key in call.store.keys(LOG) if Event("clear", "sure") in call.events else ():
        call.store.remove(key)
    clearing = call.events[-1] == Event("clear") if call.events else bool(call.request.memory)
    return Reply(log_body(call.frame, call.store, clearing=clearing), clearing)
