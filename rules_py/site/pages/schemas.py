"""What book.toml, glossary.toml and names.toml may hold, as JSON Schema.

A `description` completes a message that begins with the key at fault.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rules_py.core import AuthorError, Text
from rules_py.core.data import key_line, parse_toml

if TYPE_CHECKING:
    from jsonschema import ValidationError

Schema = dict[str, Any]


def _value(type: str | list[str], en: str, ja: str, **more: object) -> Schema:
    return {"type": type, "description": Text(en, ja), **more}


def _only(**keys: Schema) -> Schema:
    return {"properties": keys, "additionalProperties": False}


_WORDS = _value("string", "needs text, in quotes", 'には、"…" で囲んだ文字を書いてください', minLength=1)
_TEXT = _value(
    ["string", "object"],
    'needs text, in one language or as { en = "...", ja = "..." }',
    'には、"…" で囲んだ文字か、{ en = "…", ja = "…" } を書いてください',
    minLength=1,
    minProperties=1,
    **_only(en=_WORDS, ja=_WORDS),
)
_COLOUR = {"type": "string", "pattern": "^#([0-9a-fA-F]{3}){1,2}$"}
_LIST_OF_NAMES = {"type": "array", "items": {"type": "string", "pattern": r"\S"}}
_NAMES = _value(
    "object",
    'must hold only lists of names, such as en = ["armor", "AC"] and ja = ["防具"]',
    'には、en = ["armor", "AC"] や ja = ["防具"] のように名前を並べてください',
    propertyNames={"enum": ["en", "ja"]},
    additionalProperties=_LIST_OF_NAMES,
)

BOOK = _only(
    title=_TEXT,
    short=_TEXT,
    tagline=_TEXT,
    order=_value("integer", "must be a whole number", "には整数を書いてください"),
    accent=_value(
        "object",
        'must be two colours, such as { light = "#8a3324", dark = "#f0a58f" }',
        'には、{ light = "#8a3324", dark = "#f0a58f" } のように色を2つ書いてください',
        minProperties=2,
        **_only(light=_COLOUR, dark=_COLOUR),
    ),
    emblem=_value(
        "string",
        'must be SVG path data for a 24x24 box, such as "M4 4h16v16H4z"',
        'には、"M4 4h16v16H4z" のように24×24のSVGパスを書いてください',
        pattern=r"^[Mm][-+.,\s\dA-Za-z]+$",
    ),
    pages=_value(
        "array",
        'must name each page once, such as ["index", "combat"]',
        'には、["index", "combat"] のように各ページを1回ずつ書いてください',
        items={"type": "string"},
        uniqueItems=True,
    ),
    nav_titles=_value(
        "object",
        "must be a table of pages' titles",
        "には、ページごとの題名を書いてください",
        additionalProperties=_TEXT,
    ),
)
GLOSSARY = {
    "additionalProperties": _value(
        ["string", "object"],
        "needs a name (en or ja), and a meaning if it has a reading or other names",
        "には名前（en か ja）が必要です。reading や also を書くなら meaning も必要です",
        minLength=1,
        anyOf=[{"required": ["en"]}, {"required": ["ja"]}],
        dependentRequired={"reading": ["meaning"], "also": ["meaning"]},
        **_only(en=_WORDS, ja=_WORDS, reading={}, meaning=_TEXT, also=_NAMES),
    )
}
NAMES = {"additionalProperties": _NAMES}


def read_checked(path: Path, schema: Schema, tell: Callable[[AuthorError], None]) -> dict[str, Any]:
    """An optional TOML file, less each key that has a fault. Every fault is told, with its line and its key."""
    if not path.exists():
        return {}
    # It takes longer to import than all else that `--project` needs.
    from jsonschema import Draft202012Validator

    content = path.read_bytes()
    try:
        data = parse_toml(content, path)
    except AuthorError as error:
        tell(error)
        return {}
    faults = [it for error in Draft202012Validator(schema).iter_errors(data) for it in _faults(error, schema)]
    for keys, words in faults:
        tell(AuthorError(words, file=path, line=key_line(content, *keys)))
    return {key: it for key, it in data.items() if all(key != keys[0] for keys, _ in faults)}


def _faults(error: "ValidationError", schema: Schema) -> list[tuple[list[str], Text]]:
    keys: list[str] = []
    for key in map(str, error.path):
        inner = schema.get("properties", {}).get(key) or schema.get("additionalProperties") or {}
        if "description" not in inner:
            break
        schema = inner
        keys.append(key)
    if error.validator != "additionalProperties":
        return [(keys, f"{'.'.join(keys)} " + schema["description"])]
    known = ", ".join(schema["properties"])
    unknown = {".".join([*keys, key]): [*keys, key] for key in error.instance if key not in schema["properties"]}
    return [
        (
            path,
            Text(f"unknown key {name!r}; the keys are {known}", f"{name} というキーはありません。書けるキー：{known}"),
        )
        for name, path in unknown.items()
    ]
