"""Telling which shape a paste has, and refusing the rest with a message that says what to paste instead."""

import re
from collections.abc import Mapping

from rules_py.core import ReadError, Text, Words, narrow, read_json

from ..abilities import DICE
from ..skills import spelling
from .checks import read_check
from .exports import read_hokanjo, read_iachara
from .hokanjo import read_hokanjo_json
from .objects import read_piece, read_summary
from .palette import read_palette
from .sheet import Entry, Sheet

MOST_BYTES = 1_000_000
# 7th-edition abilities are five times as large, so that half of them pass any 6th-edition human's.
_BEYOND_SIXTH = 30
# A shared address may come with a title and a greeting.
_ADDRESS_LINES = 4
_SEVENTH_SKILLS = ("近接戦闘", "射撃", "威圧", "魅惑", "隠密", "手さばき")
_EXPORTS = {"【能力値】": read_iachara, "【技能値】": read_iachara, "■能力値■": read_hokanjo, "■技能■": read_hokanjo}

# What each shape has exactly once. Within JSON a memo cannot imitate these, as its quotes and line breaks are escaped.
_JSON_MARK = re.compile(r'"kind"\s*+:\s*+"character"|"characteristics"\s*+:|"game"\s*+:\s*+"coc', re.IGNORECASE)
_ABILITY_ROW = re.compile(r"STR(?:\s++-?\d++){4}$|=合計=")
_JSON_PART = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[{}]', re.DOTALL)

_INSTEAD = Text(
    "Paste a CCFOLIA piece, a chat palette, Charaeno's summary, Iachara's text export, or Character Hokanjo's text "
    "export or JSON.",
    "ココフォリアの駒、チャットパレット、Charaenoのサマリー、いあきゃらのテキスト出力、キャラクター保管所のテキスト出力かJSONの"
    "どれかを貼り付けてください。",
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
_TWO = Text(
    "This holds two sheets or more. Paste one at a time, into an empty box, without any sheet that a memo quotes.",
    "キャラシが2つ以上入っています。欄を空にしてから、1つずつ貼り付けてください。メモ欄に別のキャラシがあれば、その部分は除いてください。",
)
_CUT_SHORT = (
    Text(
        "This is not complete JSON: its end is missing. Copy it again. ",
        "JSONが途中で切れています。もう一度コピーしてください。",
    )
    + _INSTEAD
)
_UDONARIUM = (
    Text(
        "This is an Udonarium character file, which cannot be read here. Go back to the site that made the sheet. ",
        "ユドナリウムのキャラクターファイルは読み込めません。キャラシを作ったサイトから出力し直してください。",
    )
    + _INSTEAD
)
_OUR_OWN = Text(
    "This file was exported from this site. Import it on the sheet page of its book.",
    "本サイトで書き出したファイルです。そのルールブックのシートのページで読み込んでください。",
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


def read_paste(pasted: str, given: Mapping[str, int]) -> Sheet:
    """Read a paste of any known shape, in time linear in its length. Raises `ReadError`.

    In a palette's targets, the abilities that are `given` stand in for any that the paste lacks.
    """
    text = re.sub("[\ufeff\u200b]", "", pasted).strip()
    lines = [stripped for line in text.splitlines() if (stripped := line.strip())]
    if len(_JSON_MARK.findall(text)) + sum(bool(_ABILITY_ROW.match(narrow(line))) for line in lines) > 1:
        raise ReadError(_TWO)
    sheet = _read_json(text, given) if re.match(r'\{\s*+(?:["}]|$)|\[\s*+[\[{"]', text) else _read_text(lines, given)
    if _is_seventh(sheet):
        raise ReadError(_SEVENTH)
    if not sheet.entries and not sheet.unread and not sheet.numbers.keys() >= DICE.keys():
        is_address = re.search(r"https?://|^[\w-]{1,60}\.[\w.-]{1,60}/\S*+$", narrow(text))
        raise ReadError(_ADDRESS if is_address and len(lines) <= _ADDRESS_LINES and not sheet.name else _UNKNOWN)
    return _distinct(sheet)


def _refuse_a_second_sheet(lines: list[str]) -> None:
    """Raise `ReadError` if the lines before or after a sheet hold more than chat."""
    if any(line.strip() in _EXPORTS or read_check(line.strip(), {}) for line in lines):
        raise ReadError(_TWO)


def _object_end(text: str) -> int:
    depth = 0
    for part in _JSON_PART.finditer(text):
        depth += {"{": 1, "}": -1}.get(part[0], 0)
        if not depth:
            return part.end()
    raise ReadError(_CUT_SHORT)


def _read_json(text: str, given: Mapping[str, int]) -> Sheet:
    # A piece copied out of a chat message may have words or a code fence after it.
    end = _object_end(text) if text.startswith("{") else len(text)
    try:
        data = read_json(text[:end])
    except ReadError as error:
        raise ReadError(Text(f"{error.message.en} ", error.message.ja) + _INSTEAD) from None
    _refuse_a_second_sheet(text[end:].splitlines())
    if not isinstance(data, dict):
        raise ReadError(_UNKNOWN)
    if spelling(str(data.get("kind"))) == "character":
        return read_piece(data, given)
    if data.keys() >= {"format", "book"}:
        raise ReadError(_OUR_OWN)
    if "characteristics" in data:
        return read_summary(data)
    if data.get("game") == "coc":
        return read_hokanjo_json(data)
    raise ReadError(_SEVENTH if data.get("game") == "coc7" else _UNKNOWN)


def _read_text(lines: list[str], given: Mapping[str, int]) -> Sheet:
    # Whichever mark comes first decides, because a memo further down may imitate any other.
    for place, line in enumerate(lines):
        if line.startswith("いあきゃらテキスト") and "7版" in narrow(line):
            raise ReadError(_SEVENTH)
        if re.search(r"<character[\s>]|<chat-palette", line):
            raise ReadError(_UDONARIUM)
        if start := re.search(r'\{\s*+"(?:kind|data|name|game)"|^\{$', line):
            _refuse_a_second_sheet([*lines[:place], line[: start.start()]])
            return _read_json("\n".join(lines[place:])[start.start() :], given)
        if line in _EXPORTS:
            sheet = _EXPORTS[line](lines)
            # A palette may have such headings too.
            if sheet.entries or sheet.numbers:
                _refuse_a_second_sheet(lines[:place])
                return sheet
            break
    return read_palette("\n".join(lines), {}, given)


def _is_seventh(sheet: Sheet) -> bool:
    if scores := [score for ability, score in sheet.numbers.items() if ability in DICE]:
        return 2 * sum(score > _BEYOND_SIXTH for score in scores) >= len(scores)
    telltales = {name for entry in sheet.entries for name in _SEVENTH_SKILLS if entry.name.startswith(name)}
    # A 6th-edition player may invent such skills, but the 7th edition has no CCB.
    without_ccb = sheet.palette and {entry.name for entry in sheet.entries} <= set(sheet.palette.rolled_without("CCB"))
    return len(telltales) >= (2 if without_ccb else 3)


def _distinct(sheet: Sheet) -> Sheet:
    """List each skill once, where it first appears and at its highest value: palettes repeat skills as secret rolls."""
    entries: dict[tuple[str, str], Entry] = {}
    repeated: dict[str, None] = {}
    has_own_language = any(entry.skill == "own_language" for entry in sheet.entries)
    for entry in sheet.entries:
        key = entry.skill, spelling(entry.detail)
        if key in entries and entry.value != entries[key].value and not (entry.is_attack or entries[key].is_attack):
            repeated[entries[key].name] = None
        if key not in entries or entry.value > entries[key].value:
            is_own = entry.name == "日本語" and not has_own_language
            entries[key] = entry._replace(skill="own_language") if is_own else entry
    return sheet._replace(entries=list(entries.values()), repeated=list(repeated))
