"""The files that an author saves: UTF-8, with or without the mark that some editors put first."""

import encodings.utf_8_sig  # noqa: F401  The browser is given only the codecs that are imported by name.
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from rules_py.core.errors import AuthorError
from rules_py.core.text import Text, as_text

_NOT_UTF8 = Text(
    "this file is not UTF-8: save it again as UTF-8",
    "文字コードがUTF-8ではありません。UTF-8で保存し直してください",
)


def decode(content: bytes, file: object) -> str:
    """Return the text of a file, or raise an `AuthorError` that names it."""
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise AuthorError(_NOT_UTF8, file=file, line=line) from None


def parse_toml(content: bytes, file: object) -> dict[str, Any]:
    """Return the tables of a file, or raise an `AuthorError` that names it."""
    import tomllib

    try:
        return tomllib.loads(decode(content, file))
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = int(found[1]) if found else content.rstrip().count(b"\n") + 1
        in_japanese = f'この行を読めません。記号は半角で書き、日本語は = の左でも右でも "…" で囲んでください（{error}）'
        in_english = f'{error}. Check that any words are in straight quotes, "like this"'
        raise AuthorError(in_english, in_japanese, file=file, line=line) from None


def key_line(content: bytes, *keys: str) -> int:
    """Return the line of a TOML file that gives a key, or else that of the innermost table around it that is found."""
    text, at = content.decode("utf-8-sig", "replace"), 0
    for key in keys:
        pattern = re.compile(rf"""(?<![^\s\[{{,.])["']?{re.escape(key)}["']? *[=.\]]""")
        # Left to itself, the pattern would be tried at every letter of the file.
        if found := pattern.search(text, max(at, text.find(key, at) - 1)):
            at = found.start()
    return text.count("\n", 0, at) + 1


@cache
def read_toml(module: str, name: str = "tables.toml") -> dict[str, Any]:
    """Read a TOML file that lies beside `module` (pass `__name__`), turning each `{en, ja}` table into a `Text`."""
    import pkgutil

    return dict(with_texts(parse_toml(pkgutil.get_data(module, name) or b"", name)))


def with_texts(data: Any, then: Callable[[Text], object] = as_text) -> Any:
    """Turn each table that holds only `en` and `ja` into a `Text`, or into `then` of it."""
    if isinstance(data, list):
        return [with_texts(item, then) for item in data]
    if not isinstance(data, dict):
        return data
    if data and data.keys() <= {"en", "ja"}:
        return then(Text(**data))
    return {key: with_texts(item, then) for key, item in data.items()}
