"""What book.toml and glossary.toml may hold, as JSON Schema.

A `description` completes a message that begins with the key at fault.
"""

from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from rules_py.core import AuthorError
from rules_py.core.data import parse_toml

Schema = dict[str, Any]


def _table(description: str, **keys: Schema) -> Schema:
    return {"description": description, "type": "object", "properties": keys, "additionalProperties": False}


_WORDS = {"description": "needs text, in quotes", "type": "string", "minLength": 1}
_TEXT = _table('needs text, in one language or as { en = "...", ja = "..." }', en=_WORDS, ja=_WORDS) | {
    "type": ["string", "object"],
    "minLength": 1,
    "minProperties": 1,
}
_COLOUR = {"type": "string", "pattern": "^#([0-9a-fA-F]{3}){1,2}$"}
_TWO_COLOURS = 'must be two colours, such as { light = "#8a3324", dark = "#f0a58f" }'

BOOK = _table(
    "must be a table",
    title=_TEXT,
    short=_TEXT,
    tagline=_TEXT,
    order={"description": "must be a whole number", "type": "integer"},
    accent=_table(_TWO_COLOURS, light=_COLOUR, dark=_COLOUR) | {"minProperties": 2},
    emblem={
        "description": 'must be SVG path data for a 24x24 box, such as "M4 4h16v16H4z"',
        "type": "string",
        "pattern": r"^[Mm][-+.,\s\dA-Za-z]+$",
    },
    pages={
        "description": 'must name each page once, such as ["index", "combat"]',
        "type": "array",
        "items": {"type": "string"},
        "uniqueItems": True,
    },
    nav_titles={"description": "must be a table of pages' titles", "type": "object", "additionalProperties": _TEXT},
)

# `also` is checked by core.names, which reads it in the browser too.
_TERM = _table("needs a name (en or ja) and a meaning", en=_WORDS, ja=_WORDS, reading={}, meaning=_TEXT, also={})
GLOSSARY = {
    "additionalProperties": _TERM | {"required": ["meaning"], "anyOf": [{"required": ["en"]}, {"required": ["ja"]}]}
}


def read_checked(path: Path, schema: Schema) -> dict[str, Any]:
    """An optional TOML file. Every fault in it gets a line of the `AuthorError`, with the file and the key."""
    data = parse_toml(path.read_bytes(), path) if path.exists() else {}
    faults = [f"{path}: {_fault(error, schema)}" for error in Draft202012Validator(schema).iter_errors(data)]
    if faults:
        raise AuthorError("\n".join(dict.fromkeys(faults)))
    return data


def _fault(error: ValidationError, schema: Schema) -> str:
    keys: list[str] = []
    for key in map(str, error.path):
        inner = schema.get("properties", {}).get(key) or schema.get("additionalProperties") or {}
        if "description" not in inner:
            break
        schema = inner
        keys.append(key)
    if error.validator == "additionalProperties":
        known = schema["properties"]
        unknown = next(key for key in error.instance if key not in known)
        return f"unknown key {'.'.join([*keys, unknown])!r}; the keys are {', '.join(known)}"
    return f"{'.'.join(keys)} {schema['description']}"
