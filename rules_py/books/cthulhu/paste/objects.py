"""The JSON shapes: a CCFOLIA piece, and Charaeno's summary. Any field may be missing or of the wrong type."""

from collections.abc import Mapping
from typing import Any

from rules_py.core import Text, read_whole

from ..skills import spelling
from .labels import is_skill, name_in
from .palette import read_palette
from .sheet import DamageLine, Entry, Sheet, facts_of, numbers_of, one_line


def _object(raw: object) -> dict[str, Any]:
    return {spelling(key): value for key, value in raw.items()} if isinstance(raw, dict) else {}


def _objects(raw: object) -> list[dict[str, Any]]:
    return [item for item in raw if isinstance(item, dict)] if isinstance(raw, list) else []


def _text(raw: object) -> str:
    return raw if isinstance(raw, str) else ""


def read_piece(piece: dict[str, Any], given: Mapping[str, int]) -> Sheet:
    """Read a piece. Its skills are those of its palette, where the abilities `given` stand in for any that it lacks."""
    data = _object(piece.get("data"))
    items = {
        spelling(_text(it.get("label"))): it for it in (*_objects(data.get("params")), *_objects(data.get("status")))
    }
    labelled = {label: item.get("value") for label, item in items.items()}
    san = next((items[label] for label in ("san", "正気度", "san値") if label in items), {})
    # いあきゃら writes a SAN left blank as 0/0. A piece that counts tickets is this book's own, and means its 0.
    is_blank = read_whole(san.get("value")) == read_whole(san.get("max")) == 0 and "ct" not in items
    memo = _text(data.get("memo"))
    sheet = read_palette(_text(data.get("commands")), labelled, given)
    return sheet._replace(
        shape=Text("a CCFOLIA piece", "ココフォリアの駒"),
        name=one_line(data.get("name")),
        numbers={**sheet.numbers, **numbers_of(labelled | {"san": None if is_blank else san.get("value")})},
        facts=facts_of(memo.splitlines()),
        memo=memo,
    )


def read_summary(summary: dict[str, Any]) -> Sheet:
    """Read Charaeno's summary."""
    attribute = _object(summary.get("attribute"))
    current = attribute | {"san": _object(attribute.get("san")).get("value")}
    entries, unread = [], []
    for skill in _objects(summary.get("skills")):
        label, value = one_line(skill.get("name")), read_whole(skill.get("value"), percent=True)
        name = name_in(label, value)
        if name and not is_skill(name):
            continue
        if name and value is not None:
            entries.append(Entry.named(name, value))
        elif label or value:
            unread.append(f"{label} {one_line(skill.get('value'))}".strip())
    listed = [
        DamageLine(one_line(it.get("name")), amount, chance=read_whole(it.get("value"), percent=True), is_listed=True)
        for it in _objects(summary.get("weapons"))
        if (amount := one_line(it.get("damage")))
    ]
    return Sheet(
        Text("Charaeno's summary", "Charaenoのサマリー"),
        one_line(summary.get("name")),
        numbers_of(_object(summary.get("characteristics")) | current),
        entries,
        {"職業": one_line(summary.get("occupation")), "年齢": one_line(summary.get("age"))},
        unread,
        damage=[*listed, *read_palette(_text(summary.get("chatpalette")), {}).damage],
    )
