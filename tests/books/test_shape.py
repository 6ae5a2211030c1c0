"""What all the books have in common."""

from importlib import import_module
from typing import get_type_hints

import pytest

from rules_py.core.audit import audit
from rules_py.core.examples import read_examples
from rules_py.core.library import Library

LIBRARY = Library.builtin()


@pytest.mark.parametrize("book_id", LIBRARY.ids)
def test_its_screens_and_lending_name_only_what_its_rules_have(book_id):
    book = LIBRARY.book(book_id)
    states = [it.check().inputs["state"] for it in read_examples(book).values() if "state" in it.rule.inputs]
    assert states
    audit(book, states)


@pytest.mark.parametrize("book_id", LIBRARY.ids)
def test_it_has_the_same_files_as_the_others(book_id):
    folder = LIBRARY.book(book_id).folder
    assert {"terms.py", "questions.py", "scene.py", "saves"} <= {it.name for it in folder.iterdir()}
    assert {"state", "summary", "moves", "lending", "migrations", "screen"} <= {
        it.stem for it in folder.glob("saves/*")
    }


@pytest.mark.parametrize("book_id", LIBRARY.ids)
def test_every_move_is_on_a_screen(book_id):
    book = LIBRARY.book(book_id)
    moves = {rule.id for rule in book.rules.values() if "state" in rule.inputs and "state" in rule.values}
    assert moves <= {move.rule.id for screen in book.screens.values() for move in screen.moves.values()}


@pytest.mark.parametrize("book_id", LIBRARY.ids)
def test_each_rules_result_class_is_exported_beside_it(book_id):
    book = LIBRARY.book(book_id)
    exported = vars(import_module(book.module))
    results = {get_type_hints(rule.definition)["return"] for rule in book.rules.values()}
    assert [it for it in results if exported.get(it.__name__) is not it] == []
