"""`[words](formula:NAME)` and `[19](value:RULE?INPUT=3)`: prose that is held to the book's own arithmetic."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules_py.app.kit.words import in_words
from rules_py.core import COLON, AnyRule, AuthorError, Formula, InputError, Result, squeeze
from rules_py.core.fields import Field
from rules_py.core.library import Book
from rules_py.core.play import Line
from rules_py.core.randomness import no_randomness
from rules_py.core.text import Lang, Text, number
from rules_py.site.pages.book_embeds import INPUT, RULE, VALUE, key_for
from rules_py.site.pages.sources import unknown

_SIGNS = str.maketrans("？＆＝", "?&=")
_JAPANESE = str.maketrans("()+", "（）＋")
# The words before a figure, as in "Max HP 3 × 2".
_NAME = re.compile(r"[^\W\d][^-+−×÷(),]*? (?=\(?−?\d+(?:[ ),²^]|$))")
_UNIT = "(?:[%点個回枚]|ポイント|points?)"
_ARITHMETIC = str.maketrans("*x/", "××÷")


class Address(NamedTuple):
    """`RULE.NAME?INPUT=3&dice=1,2`, read. Without a name it means the rule's first value."""

    rule: AnyRule
    name: str
    inputs: dict[str, str]
    dice: list[str]

    @classmethod
    def read(cls, book: Book, address: str, *, or_input: bool = False) -> "Address":
        """Each name may be written as a reader sees it, and the book's id left out."""
        path, _, query = address.translate(_SIGNS).partition("?")
        if not (found := _rule(book, path)):
            found, name = _rule(book, path.rpartition(".")[0]), path.rpartition(".")[2]
        else:
            name = next(iter(found.values))
        if not found:
            meant = path.removeprefix(f"{book.id}.").partition(".")[0]
            raise unknown(RULE, meant, [it.partition(".")[2] for it in book.rules])
        given = {key.strip(): typed for key, _, typed in (it.partition("=") for it in query.split("&") if it)}
        dice = re.findall(r"[^\s,、，]+", given.pop("dice", "") or given.pop("出目", ""))
        inputs = {_field(INPUT, key, found.inputs): typed for key, typed in given.items()}
        return cls(found, _field(VALUE, name, found.values | (found.inputs if or_input else {})), inputs, dice)


def _rule(book: Book, name: str) -> AnyRule | None:
    return book.rules.get(key_for(name, book.rules, book))


def _field(kind: Text, name: str, fields: Mapping[str, Field]) -> str:
    labels = {squeeze(words): key for key, it in fields.items() for words in (it.label.en, it.label.ja)}
    if key := (labels | {squeeze(key): key for key in fields}).get(squeeze(name)):
        return key
    raise unknown(kind, name, fields)


def refusal(error: InputError) -> AuthorError:
    """Return a bad input as a mistake of the page that gave it."""
    return AuthorError(error.name + COLON + error.message)


def formula_words(book: Book, name: str, words: str, lang: Lang) -> str:
    """Return a formula as the book prints it. Raises `AuthorError` if the page's own `words`, if any, differ."""
    if not (key := key_for(name, book.formulas, book)):
        raise unknown(Text("formula", "式"), name, book.formulas)
    return _agreed(words, [book.formulas[key].printed.say(lang)])


def value_words(book: Book, address: str, words: str, lang: Lang) -> str:
    """Likewise, a value: as its calculator writes it, with its unit, as a bare number, or after its working."""
    rule, name, inputs, dice = Address.read(book, address)
    try:
        with no_randomness(rule.id):
            result = rule.run(inputs, dice, settings={})
    except InputError as error:
        raise refusal(error) from None
    field, value = rule.values[name], getattr(result.values, name)
    ways = [field.show(value), in_words(field, value), *([Text(number(value))] if type(value) is int else [])]
    right = [it.say(lang) for it in ways]
    if type(value) is int and re.fullmatch(rf"{re.escape(_bare(right[-1]))}{_UNIT}", _bare(words)):
        return words
    if len(steps := re.split("[=→]", _bare(words))) == 1:
        return _agreed(words, right)
    # The working may begin with the value's name, and go by way of other sums that come to the same.
    steps = steps[steps[0] in (_bare(name), _bare(field.label.say(lang))) :]
    sums = _sums(result, field, lang)
    if (
        steps[-1] in map(_bare, right)
        and (not steps[1:] or _tree(steps[0]) in map(_tree, sums))
        and all(_amount(it) == _amount(steps[0]) for it in steps[1:-1])
    ):
        return words
    return _agreed(words, [Text(" = ", "＝").join([*sums[-1:], right[-1]]).say(lang)])


def _sums(result: Result, field: Field, lang: Lang) -> list[str]:
    """Return the arithmetic of the working, in figures alone: that on the value's own line, if it has one."""
    lines = [it.text.en for it in result.working if isinstance(it, Line) and " = " in it.text.en]
    own = [it for it in lines if it.startswith(f"{field.label.en}: ")] or lines
    sums = (_NAME.sub("", it.partition(" = ")[0].rpartition(": ")[2]) for it in own)
    return [it.replace(" ", "").translate(_JAPANESE) if lang == "ja" else it for it in sums]


def _tree(text: str) -> object:
    """Return a sum in a form that disregards its spaces and needless brackets."""
    try:
        return Formula(_bare(text), rounding="down").tree
    except AuthorError:
        return _bare(text)


def _amount(text: str) -> object:
    """Return what a sum comes to, to the two places that a working shows."""
    try:
        return Formula(f"({text.rstrip('.')})×100", rounding="down")()
    except (AuthorError, InputError):
        return text


def _agreed(words: str, right: list[str]) -> str:
    if words and _bare(words) not in map(_bare, right):
        raise AuthorError(
            f"the page says {words!r}, but the book gives {right[0]!r}",
            f"本文は「{words}」ですが、ルールでは「{right[0]}」です",
        )
    return right[0]


def _bare(words: str) -> str:
    return re.sub(r"[【】]|(?<=\d),(?=\d{3})", "", squeeze(words)).translate(_ARITHMETIC)
