"""`[words](own:RULE.NAME)`: checking it against the book, and keeping room for the reader's own figure."""

from collections.abc import Iterator
from unicodedata import east_asian_width

from rules_py.app.calculator.text import OwnFigure
from rules_py.app.storage.store import Store
from rules_py.core import AuthorError, InputError
from rules_py.core.examples import read_examples
from rules_py.core.library import Book
from rules_py.core.text import Lang

_LEAST_ROOM = 3


def room_for(book: Book, address: str, lang: Lang) -> int:
    """How many digits wide the figure may be, judged by the book's sample saves. A mistake raises AuthorError."""
    if not book.tracker:
        raise AuthorError(f"the book {book.id} has no tracker")
    try:
        formula = OwnFigure.read(book, address)
    except KeyError as error:
        raise AuthorError(f"unknown rule {error}; write own:{book.id}.RULE.VALUE") from error
    rule = formula.rule
    if formula.name not in rule.values | rule.inputs:
        raise AuthorError(f"{rule.id} has no {formula.name!r}; it has {', '.join(rule.values | rule.inputs)}")
    for name, typed in formula.given.items():
        if name not in rule.inputs:
            raise AuthorError(f"{rule.id} has no input {name!r}")
        try:
            rule.inputs[name].read(typed)
        except InputError as error:
            raise AuthorError(str(error)) from error
    figures = [figure.say(lang) for store in _samples(book) if (figure := formula.figure(store))]
    if not figures:
        raise AuthorError(
            "no save gives this figure. The rule must be lent something, roll no dice for it, "
            "and have its other inputs as defaults or after a '?'"
        )
    return max(_LEAST_ROOM, *map(width, figures))


def width(text: str) -> int:
    """How many Latin letters wide text is."""
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _samples(book: Book) -> Iterator[Store]:
    """A store for a blank save, and one for each state among the examples."""
    assert book.tracker
    record = book.tracker.state.record
    states = (it.rule.read(it.inputs)["state"] for it in read_examples(book).values() if "state" in it.inputs)
    for state in (record(), *(state for state in states if isinstance(state, record))):
        store = Store(book, {})
        store.create(state)
        yield store
