"""Telling which shape a paste has, and refusing the rest with a message that says what to paste instead."""

import re

from rules_py.core import ReadError, Text, Words, narrow, read_json

from ..abilities import DICE
from ..skills import spelling
from .exports import read_hokanjo, read_iachara
from .objects import read_piece, read_summary
from .palette import read_palette
from .sheet import Entry, Sheet

MOST_BYTES = 1_000_000
# 7th-edition abilities are five times as large, so that half of them pass any 6th-edition human's.
_BEYOND_SIXTH = 30
_SEVENTH_SKILLS = ("近接戦闘", "射撃", "威圧", "魅惑", "隠密", "手さばき")
_EXPORTS = {"【能力値】": read_iachara, "【技能値】": read_iachara, "■能力値■": read_hokanjo, "■技能■": read_hokanjo}

_INSTEAD = Text(
    "Paste a CCFOLIA piece, a chat palette, Charaeno's summary, or the text export of Iachara or Character Hokanjo.",
    "ココフォリアの駒、チャットパレット、Charaenoのサマリー、いあきゃらかキャラクター保管所のテキスト出力のどれかを"
    "貼り付けてください。",
)
_UNKNOWN = Text("No 6th-edition skills were found in this. ", "6版の技能が見つかりません。") + _INSTEAD
_ADDRESS = (
    Text(
        "This is a sheet's address, which cannot be opened from here. Open it yourself and copy an export. ",
        "URLからはシートを読み込めません。シートを開いて、出力した内容をコピーしてください。",
    )
    + _INSTEAD
)
_SEVENTH = (
    Text(
        "This is a 7th-edition sheet, and these house rules need a 6th-edition one. ",
        "7版（新クトゥルフ神話TRPG）のシートのようです。このハウスルールには6版のシートが必要です。",
    )
    + _INSTEAD
)
_HOKANJO_JSON = Text(
    "Character Hokanjo's JSON does not name its skills. Paste that site's text export instead.",
    "キャラクター保管所のJSONには技能名がありません。代わりにテキスト出力を貼り付けてください。",
)


class Paste(Words):
    """Pasted text of at most 1 MB."""

    def __init__(self) -> None:
        super().__init__(MOST_BYTES, lines=True, required=True)

    def parse(self, raw: object) -> str:
        if isinstance(raw, str) and len(raw[: MOST_BYTES + 1].encode(errors="replace")) > MOST_BYTES:
            raise ReadError(Text("This is over the limit of 1 MB. ", "上限の1 MBを超えています。") + _INSTEAD)
        return super().parse(raw)

    def expected(self) -> Text:
        return _INSTEAD


def read_sheet(pasted: str) -> Sheet:
    """Read a paste of any known shape, in time linear in its length. Raises `ReadError`."""
    text = re.sub("[\ufeff\u200b]", "", pasted).strip()
    sheet = _read_json(text) if re.match(r'\{\s*+(?:["}]|$)|\[\s*+[\[{"]', text) else _read_text(text)
    if _is_seventh(sheet):
        raise ReadError(_SEVENTH)
    if not sheet.entries and not sheet.numbers.keys() >= DICE.keys():
        is_address = not sheet.name and re.search(r"https?://|^[\w-]{1,60}\.[\w.-]{1,60}/\S*+$", narrow(text))
        raise ReadError(_ADDRESS if is_address else _UNKNOWN)
    read = {entry.name for entry in sheet.entries}
    return sheet._replace(entries=_distinct(sheet), unread=[name for name in sheet.unread if name not in read])


def _read_json(text: str) -> Sheet:
    try:
        # A piece copied out of a chat message may have words or a code fence after it.
        data = read_json(text[: text.rindex("}") + 1] if text.startswith("{") and "}" in text else text)
    except ReadError as error:
        raise ReadError(Text(f"{error.message.en} ", error.message.ja) + _INSTEAD) from None
    if not isinstance(data, dict):
        raise ReadError(_UNKNOWN)
    if spelling(str(data.get("kind"))) == "character":
        return read_piece(data)
    if "characteristics" in data:
        return read_summary(data)
    raise ReadError({"coc": _HOKANJO_JSON, "coc7": _SEVENTH}.get(str(data.get("game")), _UNKNOWN))


def _read_text(text: str) -> Sheet:
    lines = [stripped for line in text.splitlines() if (stripped := line.strip())]
    # Whichever mark comes first decides, because a memo further down may quote any other shape.
    for place, line in enumerate(lines):
        if line.startswith("いあきゃらテキスト") and "7版" in narrow(line):
            raise ReadError(_SEVENTH)
        if start := re.search(r'\{\s*+"(?:kind|data|name)"|^\{$', line):
            return _read_json("\n".join(lines[place:])[start.start() :])
        if line in _EXPORTS:
            sheet = _EXPORTS[line](lines)
            # A palette may have such headings too.
            if sheet.entries or sheet.numbers:
                return sheet
            break
    return read_palette(text, {})


def _is_seventh(sheet: Sheet) -> bool:
    if scores := [score for ability, score in sheet.numbers.items() if ability in DICE]:
        return 2 * sum(score > _BEYOND_SIXTH for score in scores) >= len(scores)
    telltales = {name for entry in sheet.entries for name in _SEVENTH_SKILLS if entry.name.startswith(name)}
    # A 6th-edition player may invent such skills, but the 7th edition has no CCB.
    without_ccb = sheet.palette and {entry.name for entry in sheet.entries} <= set(sheet.palette.not_ccb)
    return len(telltales) >= (2 if without_ccb else 3)


def _distinct(sheet: Sheet) -> list[Entry]:
    """List each skill once, where it first appears and at its highest value: palettes repeat skills as secret rolls."""
    entries: dict[tuple[str, str], Entry] = {}
    has_own_language = any(entry.skill == "own_language" for entry in sheet.entries)
    for entry in sheet.entries:
        key = entry.skill, spelling(entry.detail)
        if key not in entries or entry.value > entries[key].value:
            is_own = entry.name == "日本語" and not has_own_language
            entries[key] = entry._replace(skill="own_language") if is_own else entry
    return list(entries.values())
