"""The worker's entry point: each request from the page, as JSON, gets one reply."""

import json
from collections import defaultdict
from contextlib import nullcontext
from importlib import import_module
from random import Random

from rules_py.app.house_rules.settings import house_rules_in_force
from rules_py.app.kit.events import Event
from rules_py.app.kit.html.markup import Frame
from rules_py.app.kit.shapes import dump
from rules_py.app.runtime.messages import Call, Reply, Request
from rules_py.app.storage.store import Store
from rules_py.core.library import Library
from rules_py.core.solver import Paused

_FEATURES = {
    "calculator": "calculator odds text",
    "create": "create",
    "house_rules": "house setting follower whose",
    "lab": "lab cells",
    "learn": "ask practice progress scene",
    "play": "play",
    "search": "answer",
    "sheet": "sheet printout chooser log",
    "what_if": "what_if",
}
MODULES = {op: f"rules_py.app.{feature}.elements" for feature, ops in _FEATURES.items() for op in ops.split()}
"""Where to find the function that answers `<rule-NAME>`, by that name. Each is imported when it is first asked for."""
# Well within the time after which the page takes a call for a runaway.
_PATIENCE_SECONDS = 1.5

_library = Library(())
_random = Random()
_mirror: defaultdict[str, dict[str, str]] = defaultdict(dict)
"""By book, the stored items as the page last told of them. Nothing else of the reader's is kept here."""


def start(modules: str) -> None:
    """Name the books, as a JSON list of modules."""
    use(Library(json.loads(modules)))


def use(library: Library) -> None:
    """Answer from these books, having been told of no stored item."""
    global _library  # noqa: PLW0603
    _library = library
    _mirror.clear()


def warm() -> None:
    """Import every feature and every book."""
    for module in MODULES.values():
        import_module(module)
    for book in map(_library.book, _library.ids):
        for rule in book.rules.values():
            _ = rule.inputs, rule.values


def handle(text: str) -> str:
    """Answer one request. Raises `TypeError` for a field that is unknown or missing."""
    fields = json.loads(text)
    request = Request(**fields | {"events": [Event(**it) for it in fields.get("events", ())]})
    for name, item in request.changes.items():
        book, _, key = name.partition(":")
        if item is None:
            _mirror[book].pop(key, None)
        else:
            _mirror[book][key] = item
    try:
        reply = _answer(request)
    except Paused:
        reply = Reply(again=True)
    return dump({name: value for name, value in reply._asdict().items() if value is not None})


def _answer(request: Request) -> Reply:
    stores: dict[str, Store] = {}

    def store_of(book: str) -> Store:
        if book not in stores:
            stores[book] = Store(_library.book(book), _mirror[book], request.millis, _random, _PATIENCE_SECONDS)
        return stores[book]

    spec, name = dict(request.spec), request.op.removeprefix("rule-")
    call = Call(request, Frame(*spec.pop("frame")), spec.pop("book"), store_of)
    with house_rules_in_force(call.store) if call.book else nullcontext():
        reply: Reply = getattr(import_module(MODULES[name]), name)(call, **spec)
    for store in stores.values():
        store.forget_unused()
    return reply._replace(
        writes={f"{book}:{key}": text for book, it in stores.items() for key, text in it.writes.items()},
        spare=[f"{book}:{key}" for book, it in stores.items() for key in it.spare],
        read=[f"{book}:{key}" for book, it in stores.items() for key in sorted(it.seen)],
    )
