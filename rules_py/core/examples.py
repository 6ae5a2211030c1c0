"""Worked examples: each is written once, in its book's examples.toml, with the expected values typed out."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import isclose
from pathlib import Path
from typing import Any, NamedTuple

from rules_py.core.data import parse_toml, with_texts
from rules_py.core.errors import AuthorError, InputError
from rules_py.core.library import Book
from rules_py.core.randomness import no_randomness
from rules_py.core.rule import AnyRule, Result
from rules_py.core.text import Lang, Text, as_text

_KEYS = {"rule", "title", "story", "why", "inputs", "dice", "values", "printed"}


class Example(NamedTuple):
    """One example. `story` is the situation, and `why` one sentence on the result.

    `printed` gives, by value name, what the source prints where it is wrong. In `written`, its inputs as in the
    file, a name may be given in both languages.
    """

    id: str
    file: Path
    rule: AnyRule
    title: Text
    story: Text
    written: Mapping[str, Any]
    dice: Sequence[int]
    values: Mapping[str, Any]
    printed: Mapping[str, Any]
    why: Text = Text()

    @property
    def inputs(self) -> dict[str, Any]:
        """The inputs, with any names in English."""
        return self._inputs("en")

    def _inputs(self, lang: Lang) -> dict[str, Any]:
        return {name: with_texts(value, lambda text: text.say(lang)) for name, value in self.written.items()}

    def check(self, lang: Lang = "en") -> Result:
        """Run the example by the book's settings, and raise `AuthorError` unless the rule gives the expected values."""
        try:
            with no_randomness(self.rule.id):
                result = self.rule.run(self._inputs(lang), self.dice, settings={})
        except InputError as error:
            raise AuthorError(f"{self.file}: example {self.id}: {error}") from None
        got = result.plain_values()
        for name, expected in self.values.items():
            if name not in got or not agrees(expected, got[name]):
                found = json.dumps(got[name], ensure_ascii=False) if name in got else "no such value"
                wanted = json.dumps(expected, ensure_ascii=False)
                raise AuthorError(
                    f"{self.file}: example {self.id}: {name} should be {wanted}, but the rule gives {found}"
                )
        return result


def agrees(expected: Any, got: Any) -> bool:
    """Compare JSON values. A table need give only the keys that matter, and a decimal only four places."""
    if isinstance(expected, dict) and expected.keys() == {"en", "ja"} and isinstance(got, str):
        return got in expected.values()
    if isinstance(expected, dict):
        return isinstance(got, dict) and all(key in got and agrees(item, got[key]) for key, item in expected.items())
    if isinstance(expected, list):
        return isinstance(got, list) and len(got) == len(expected) and all(map(agrees, expected, got))
    if isinstance(expected, float):
        return isinstance(got, float) and isclose(expected, got, abs_tol=1e-4)
    return type(expected) is type(got) and bool(expected == got)


@cache
def read_examples(book: Book) -> dict[str, Example]:
    """Return a book's examples by id, in the order written."""
    file = book.folder / "examples.toml"
    try:
        tables = parse_toml(file.read_bytes(), file)
    except OSError as error:
        raise AuthorError(f"{file}: {error}") from None
    return {name: _example(book, file, name, table) for name, table in tables.items()}


def _example(book: Book, file: Path, name: str, table: Any) -> Example:
    where = f"{file}: example {name}"
    if not isinstance(table, dict):
        raise AuthorError(f"{where} must be a table, begun with [{name}]")
    if unknown := table.keys() - _KEYS:
        raise AuthorError(f"{where} has the unknown key {min(unknown)}; the keys are {', '.join(sorted(_KEYS))}")
    if table.get("rule") not in book.rules:
        raise AuthorError(f"{where} names the unknown rule {table.get('rule')}")
    if not table.get("values"):
        raise AuthorError(f"{where} expects no values")
    rule = book.rules[table["rule"]]
    return Example(
        name,
        file,
        rule,
        as_text(with_texts(table.get("title", rule.title))),
        as_text(with_texts(table.get("story", ""))),
        table.get("inputs", {}),
        table.get("dice", []),
        table["values"],
        table.get("printed", {}),
        as_text(with_texts(table.get("why", ""))),
    )
