"""`[words](own:RULE.NAME)`: checking it against the book, and keeping room for the reader's own figure."""

from functools import cache
from unicodedata import east_asian_width

from rules_py.app.calculator.text import OwnFigure
from rules_py.app.storage.store import Store
from rules_py.core import AuthorError, InputError
from rules_py.core.examples import read_examples
from rules_py.core.library import Book
from rules_py.core.text import Lang
from rules_py.site.pages.bound import Address, refusal

_LEAST_ROOM = 3


def own_figure(book: Book, address: str, lang: Lang) -> tuple[str, int]:
    """The address as the browser reads it, and how many digits wide its figure may be, by the book's sample saves."""
    if not book.tracker:
        raise AuthorError(f"the book {book.id} has no tracker", "この本にはシートがありません")
    rule, name, inputs, _ = Address.read(book, address, or_input=True)
    for key, typed in inputs.items():
        try:
            rule.inputs[key].read(typed)
        except InputError as error:
            raise refusal(error) from error
    formula = OwnFigure(rule, name, inputs)
    figures = [figure.say(lang) for store in _samples(book) if (figure := formula.figure(store))]
    if not figures:
        raise AuthorError(
            "no save gives this figure. The rule must be lent something, roll no dice for it, "
            "and have its other inputs as defaults or after a '?'",
            "キャラクターの値だけでは求められません。ダイスを使わない値を選び、足りない入力は ? のあとに書いてください",
        )
    query = "&".join(f"{key}={typed}" for key, typed in inputs.items())
    return f"{rule.id}.{name}?{query}".removesuffix("?"), max(_LEAST_ROOM, *map(width, figures))


def width(text: str) -> int:
    """How many Latin letters wide text is."""
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


@cache
def _samples(book: Book) -> list[Store]:
    """A store for a blank save, and one for each state among the examples."""
    assert book.tracker
    record = book.tracker.state.record
    states = (it.rule.read(it.inputs)["state"] for it in read_examples(book).values() if "state" in it.inputs)
    stores = []
    for state in (record(), *(state for state in states if isinstance(state, record))):
        stores.append(Store(book, {}))
        stores[-1].create(state)
    return stores
