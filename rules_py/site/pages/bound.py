"""`[words](formula:NAME)` and `[19](value:RULE?INPUT=3)`: prose that is held to the book's own arithmetic."""

from urllib.parse import parse_qsl

from rules_py.app.kit.words import in_words
from rules_py.core import AuthorError, InputError, squeeze
from rules_py.core.library import Book
from rules_py.core.randomness import no_randomness
from rules_py.core.text import Lang, Text, number


def bound_words(book: Book, href: str, words: str, lang: Lang) -> str:
    """Return what the book says at an address. Raises `AuthorError` if the page's own `words`, if any, differ."""
    scheme, _, address = href.partition(":")
    right = [it.say(lang) for it in BOUND[f"{scheme}:"](book, address)]
    if words and _bare(words) not in map(_bare, right):
        raise AuthorError(f"the page says {words!r}, but the book gives {right[0]!r}")
    return right[0]


def _bare(words: str) -> str:
    return squeeze(words).replace(",", "")


def _formula(book: Book, name: str) -> list[Text]:
    if name not in book.formulas:
        raise AuthorError(f"unknown formula {name!r}; the book has: {', '.join(book.formulas) or 'none'}")
    return [book.formulas[name].printed]


def _value(book: Book, address: str) -> list[Text]:
    """Return the ways to write a rule's value: as its calculator does, with its unit, or as a bare number."""
    path, _, query = address.partition("?")
    rule_name, _, name = path.removeprefix(f"{book.id}.").partition(".")
    if not (rule := book.rules.get(f"{book.id}.{rule_name}")):
        raise AuthorError(f"unknown rule {rule_name!r}; write value:RULE.VALUE?INPUT=3")
    name = name or next(iter(rule.values))
    if name not in rule.values:
        raise AuthorError(f"{rule.id} has no value {name!r}; it has {', '.join(rule.values)}")
    inputs = dict(parse_qsl(query.replace("+", "%2B")))
    dice = inputs.pop("dice", "").replace(",", " ").split()
    try:
        with no_randomness(rule.id):
            value = getattr(rule.run(inputs, dice, settings={}).values, name)
    except InputError as error:
        raise AuthorError(str(error)) from None
    field = rule.values[name]
    return [field.show(value), in_words(field, value), *([Text(number(value))] if type(value) is int else [])]


BOUND = {"formula:": _formula, "value:": _value}
