"""Worked examples: each is written once, in its book's examples.toml, with the expected values typed out."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import isclose
from pathlib import Path
from typing import Any, NamedTuple

from rules_py.core.data import key_line, parse_toml, with_texts
from rules_py.core.errors import AuthorError, InputError
from rules_py.core.library import Book
from rules_py.core.randomness import no_randomness
from rules_py.core.rule import AnyRule, Result
from rules_py.core.text import COLON, Lang, Text, as_text

_KEYS = {"rule", "title", "story", "why", "inputs", "dice", "values", "printed"}
_NO_SUCH_VALUE = Text("no such value", "値なし")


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
    line: int = 0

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
            raise self._mistake(f"{error.name}: " + error.message) from None
        got = result.plain_values()
        stale = []
        for name, expected in self.values.items():
            if name not in got or not agrees(expected, got[name]):
                found = Text(json.dumps(got[name], ensure_ascii=False)) if name in got else _NO_SUCH_VALUE
                wanted = json.dumps(expected, ensure_ascii=False)
                stale.append(
                    Text(
                        f"{name} should be {wanted}, but the rule gives {found.en}",
                        f"{name} は {wanted} と書かれていますが、計算すると {found.ja} です",
                    )
                )
        if stale:
            raise self._mistake(Text("; ", "。").join(stale))
        return result

    def _mistake(self, what: Text) -> AuthorError:
        return AuthorError(Text("example ", "例 ") + self.id + COLON + what, file=self.file, line=self.line)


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
    """Return a book's examples by id, in the order written. One that cannot be read is among `example_mistakes`."""
    return {it.id: it for it in _written(book) if isinstance(it, Example)}


def example_mistakes(book: Book) -> list[AuthorError]:
    """Return why each example that cannot be read cannot."""
    return [it for it in _written(book) if isinstance(it, AuthorError)]


def _written(book: Book) -> Iterator[Example | AuthorError]:
    for shown in (it for it in (book.declared.shown if book.declared else ()) if it.example):
        table, block = book.declared.examples[shown.example], shown.block
        yield _example(book, shown.example, table, Path(block.file), block.line)
    file = book.folder / "examples.toml"
    content = file.read_bytes() if file.is_file() else b""
    try:
        tables = parse_toml(content, file)
    except AuthorError as error:
        yield error
        return
    for name, table in tables.items():
        line = key_line(content, name)
        if fault := _fault(book, name, table):
            yield AuthorError(Text("example ", "例 ") + f"{name} " + fault, file=file, line=line)
        else:
            yield _example(book, name, table, file, line)


def _fault(book: Book, name: str, table: Any) -> Text | None:
    if not isinstance(table, dict):
        return Text(f"must be a table, begun with [{name}]", f"は [{name}] の行で始めてください")
    if unknown := min(table.keys() - _KEYS, default=""):
        keys = ", ".join(sorted(_KEYS))
        return Text(
            f"has the unknown key {unknown}; the keys are {keys}", f"に {unknown} は書けません。書けるキー：{keys}"
        )
    if (rule := str(table.get("rule"))) not in book.rules:
        return Text(f"names the unknown rule {rule}", f"のルール {rule} がありません")
    return None if table.get("values") else Text("expects no values", "に values がありません")


def _example(book: Book, name: str, table: Mapping[str, Any], file: Path, line: int) -> Example:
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
        line,
    )
