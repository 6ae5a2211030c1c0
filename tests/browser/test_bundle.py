"""The shipped bundle is pruned, so every path through the worker must find its modules in it."""

import json

import pytest

from benchmarks.python import Python, calculator_request, odds_request, request
from rules_py.app.runtime import entry
from rules_py.core.examples import read_examples
from rules_py.core.fields import plain
from rules_py.core.library import Library
from rules_py.core.text import LANGS

LIBRARY = Library.builtin()


class Reader:
    """Keeps a book's stored items between requests, as the page does."""

    def __init__(self, python, book):
        self.python, self.store, self.millis = python, {}, 0
        self._prefix, self._told = f"{book}:", {}

    def send(self, message, *events, after=None):
        self.millis += 1
        sent = [dict(zip(("action", "argument", "value", "move"), event, strict=False)) for event in events]
        changes = {self._prefix + key: self.store.get(key) for key in self.store | self._told}
        self._told = dict(self.store)
        now = {"events": sent, "changes": changes, "millis": self.millis, "memory": after and after.get("memory")}
        reply, _ = self.python.timed(message | now)
        writes = {name.removeprefix(self._prefix): text for name, text in reply["writes"].items()}
        self.store = {key: text for key, text in (self.store | writes).items() if text is not None}
        return reply


def offered(reply, action):
    return [(action,)] * (f'data-action="{action}"' in reply["html"])


def use_calculator(reader, book, example, lang):
    """Answer, chart, roll, share and spoil one example, then work it out for a save of its own state."""
    message = calculator_request(example, lang)
    reader.store.pop("chosen", None)
    reply = reader.send(message)
    assert "data-value" in reply["html"], example.id
    if reply["data"]["odds"]:
        reader.python.timed(odds_request(message))
    shared = reader.send(message, *offered(reply, "create"), ("roll",), ("undo",), ("roll",), ("link", "#token="))
    token = shared["html"].partition("#token=")[2].partition("<")[0]
    spoilt = [("edit", name, "９\n<,'{") for name in example.rule.inputs]
    assert 'role="alert"' in reader.send(message, ("open", token), ("open", "1x"), *spoilt)["html"], example.id
    is_own = book.tracker_of(example.rule.inputs.get("state")) is book.tracker
    state = plain(example.check(lang).inputs["state"]) if is_own else None
    reader.send(request("rule-sheet", example.rule.book, lang, example=state), ("new", "example" if state else ""))
    reader.send(message, ("roll",), ("reset",))
    for name, screen in book.screens.items():
        play = request("rule-play", book.id, lang, screen=name)
        for move in (key for key, it in screen.moves.items() if it.rule is example.rule):
            given = json.dumps({key: it for key, it in example.inputs.items() if key not in ("state", "now")})
            reader.send(play, ("open", move), ("play", given, None, move))
            reader.send(play, ("cancel",))


def use_the_rest(reader, book, lang):
    sheet = request("rule-sheet", book.id, lang, example=None)
    shown = reader.send(sheet, ("new",))
    save = reader.store["chosen"]
    edits = [(action, name, "９") for name in book.tracker.state.fields for action in ("up", "add", "edit")]
    exported = reader.send(sheet, *edits, ("export",), after=shown)["data"]["download"]["text"]
    reader.send(sheet, ("download", save), ("delete", save), ("restore", save), ("delete", save), ("forget", save))
    reader.store["save:broken"] = "{"
    reader.send(sheet, ("file", "", exported), ("file", "", "not a save"), ("bad-file", "", "large"))
    reader.send(request("rule-chooser", book.id, lang), ("choose", "", ""))
    assert "<li>" in reader.send(request("rule-log", book.id, lang))["html"]
    for kind in book.questions:
        answers = [("open", f"1.7.{kind}"), ("check", kind), ("edit", kind, "1"), ("check", kind), ("link", "")]
        assert kind in reader.send(request("rule-practice", book.id, lang), *answers)["html"]


def test_every_worked_example_is_answered_as_it_is_by_cpython(first_visit, site):
    python = Python(first_visit, site.folder, site.url)
    entry.use(LIBRARY)
    for book in map(LIBRARY.book, LIBRARY.ids):
        for example in read_examples(book).values():
            message = calculator_request(example, "en")
            expected = json.loads(entry.handle(json.dumps(message)))["html"]
            assert "data-value" in expected, example.id
            assert python.timed(message)[0]["html"] == expected, example.id


@pytest.mark.long
@pytest.mark.parametrize("book_id", LIBRARY.ids)
def test_nothing_in_a_book_needs_the_full_standard_library(first_visit, site, book_id):
    page = first_visit
    fetched = []
    page.context.on("request", lambda it: fetched.append(it.url.rpartition("/")[2]))
    python, book = Python(page, site.folder, site.url), LIBRARY.book(book_id)
    examples = list(read_examples(book).values())
    assert {example.rule.id for example in examples} == set(book.rules)
    reader = Reader(python, book_id)
    for turn, example in enumerate(examples):
        reader.store = {key: text for key, text in reader.store.items() if key.startswith("log:")}
        use_calculator(reader, book, example, LANGS[turn % len(LANGS)])
    for lang in LANGS:
        use_the_rest(reader, book, lang)
    assert "pyodide.wasm.bin" in fetched
    assert not {"python_stdlib.zip", "stock-exports.bin"} & set(fetched)
