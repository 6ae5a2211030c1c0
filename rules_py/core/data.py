"""The files that an author saves: UTF-8, with or without the mark that some editors put first."""

import encodings.utf_8_sig  # noqa: F401  The browser is given only the codecs that are imported by name.
import pkgutil
import tomllib
from collections.abc import Callable
from functools import cache
from typing import Any

from rules_py.core.errors import AuthorError
from rules_py.core.text import Text, as_text


def decode(content: bytes, file: object) -> str:
    """Return the text of a file, or raise an `AuthorError` that names it."""
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise AuthorError(f"{file}:{line}: this file is not UTF-8: save it again as UTF-8") from None


def parse_toml(content: bytes, file: object) -> dict[str, Any]:
    """Return the tables of a file, or raise an `AuthorError` that names it."""
    try:
        return tomllib.loads(decode(content, file))
    except tomllib.TOMLDecodeError as error:
        raise AuthorError(f"{file}: {error}") from None


@cache
def read_toml(module: str, name: str = "tables.toml") -> dict[str, Any]:
    """Read a TOML file that lies beside `module` (pass `__name__`), turning each `{en, ja}` table into a `Text`."""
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
