"""A book's long texts, kept in TOML beside its code."""

import pkgutil
import tomllib
from collections.abc import Callable
from functools import cache
from typing import Any

from rules_py.core.text import Text, as_text


@cache
def read_toml(module: str, name: str = "tables.toml") -> dict[str, Any]:
    """Read a TOML file that lies beside `module` (pass `__name__`), turning each `{en, ja}` table into a `Text`."""
    return dict(with_texts(tomllib.loads((pkgutil.get_data(module, name) or b"").decode())))


def with_texts(data: Any, then: Callable[[Text], object] = as_text) -> Any:
    """Turn each table that holds only `en` and `ja` into a `Text`, or into `then` of it."""
    if isinstance(data, list):
        return [with_texts(item, then) for item in data]
    if not isinstance(data, dict):
        return data
    if data and data.keys() <= {"en", "ja"}:
        return then(Text(**data))
    return {key: with_texts(item, then) for key, item in data.items()}
