"""The JSON shapes: a CCFOLIA piece, and Charaeno's summary. Any field may be missing or of the wrong type."""

from typing import Any

from rules_py.core import Text, read_whole

from ..skills import spelling
from .palette import is_skill, read_palette
from .sheet import DamageLine, Entry, Sheet, facts_of, numbers_of, one_line, split_label


def _object(raw: object) -> dict[str, Any]:
    return {spelling(key): value for key, value in raw.items()} if isinstance(raw, dict) else {}


def _objects(raw: object) -> list[dict[str, Any]]:
    return [item for item in raw if isinstance(item, dict)] if isinstance(raw, list) else []


def _text(raw: object) -> str:
    return raw if isinstance(raw, str) else ""


def read_piece(piece: dict[str, Any]) -> Sheet:
    """Read a piece. Its skills are those of its palette."""
    data = _object(piece.get("data"))
    labelled = {
        spelling(_text(item.get("label"))): item.get("value")
        for item in (*_objects(data.get("params")), *_objects(data.get("status")))
    }
    memo = _text(data.get("memo"))
    return read_palette(_text(data.get("commands")), labelled)._replace(
        shape=Text("a CCFOLIA piece", "ココフォリアの駒"),
        name=one_line(data.get("name")),
        numbers=numbers_of({"san": labelled.get("正気度", labelled.get("san値"))} | labelled),
        facts=facts_of(memo.splitlines()),
        memo=memo,
    )


def read_summary(summary: dict[str, Any]) -> Sheet:
    """Read Charaeno's summary."""
    attribute = _object(summary.get("attribute"))
    current = attribute | {"san": _object(attribute.get("san")).get("value")}
    entries, unread = [], []
    for skill in _objects(summary.get("skills")):
        name, value = split_label(one_line(skill.get("name")))[0], read_whole(skill.get("value"), percent=True)
        if is_skill(name) and value is not None:
            entries.append(Entry.named(name, value))
        elif is_skill(name):
            unread.append(name)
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
