"""What all the books have in common."""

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
