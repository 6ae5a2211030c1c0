"""The text exports of いあきゃら and キャラクター保管所."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from rules_py.core import ReadError, Text, narrow, read_whole

from ..abilities import DICE
from ..skills import spelling
from .checks import looks_like_a_check
from .damage import table_lines
from .labels import is_known, name_in
from .sheet import Entry, Sheet, Split, facts_of, numbers_of, one_line

_HOKANJO_SKILL = re.compile(r"(《(?:[^《》]|《[^《》]*+》)*+》)([^《]*+)")
_SKILL_COLUMNS = 6
_MEMO = "メモ"


def _sections(lines: Sequence[str], heading: str, last: Sequence[str]) -> dict[str, list[str]]:
    """Group lines under their headings. All that follows one of `last` is the memo, which may imitate any of them."""
    sections: dict[str, list[str]] = {"": []}
    section = sections[""]
    for place, line in enumerate(lines):
        if not (found := re.fullmatch(heading, line)):
            section.append(line)
        elif found[1] in last:
            sections[_MEMO] = list(lines[place + 1 :])
            break
        else:
            section = sections.setdefault(found[1], [])
    return sections


def _profile(lines: Sequence[str]) -> dict[str, str]:
    return facts_of(part for line in lines for part in re.split(r" / (?=[^\s:：]{1,8}[:：])", line))


def _current_san(lines: Sequence[str]) -> dict[str, object]:
    """Read `SAN 65 / 99`. A field left blank comes out as 0 / 0."""
    pattern = r"(?:正気度|現在SAN値|SAN値?)[\s:]*+(-?\d+)\s*+/\s*+(\d*+)"
    found = (re.match(pattern, narrow(line), re.IGNORECASE) for line in lines)
    return next(({"san": None if match[1] == match[2] == "0" else match[1]} for match in found if match), {})


def _memo_checks(sections: dict[str, list[str]]) -> int:
    return sum(map(looks_like_a_check, sections.get(_MEMO, [])))


def read_iachara(lines: Sequence[str]) -> Sheet:
    """Read いあきゃら's text, the one export that says where each skill's points came from."""
    sections = _sections(lines, r"【([^【】]+)】", (_MEMO,))
    scores = sections.get("能力値", [])
    rows = (narrow(line).lower().replace("正気度", "san").split() for line in scores)
    numbers = numbers_of({row[0]: row[1] for row in rows if len(row) > 1} | _current_san(scores))
    entries, unread = [], []
    for line in sections.get("技能値", []):
        label, *cells = line.rsplit(None, _SKILL_COLUMNS)
        figures = [n for cell in cells if (n := read_whole(cell, percent=True)) is not None]
        if len(figures) == _SKILL_COLUMNS and (name := name_in(one_line(label), figures[0])):
            entries.append(Entry.named(name, figures[0], Split(*figures[1:])))
        elif (re.search(r"\d", line) or is_known(label)) and not re.match(
            "(?:職業|興味)ポイント", normalize("NFC", line[:20])
        ):
            unread.append(line)
    facts = _profile(sections.get("基本情報", []))
    shape = Text("Iachara's text", "いあきゃらのテキスト")
    damage = list(table_lines(sections.get("戦闘・武器・防具", [])))
    return Sheet(
        shape, facts.get("名前", ""), numbers, entries, facts, unread, damage=damage, memo_checks=_memo_checks(sections)
    )


def read_hokanjo(lines: Sequence[str]) -> Sheet:
    """Read キャラクター保管所's text. Its memo may hold an old palette, and its short form gives maximum SAN as SAN."""
    sections = _sections(lines, r"■([^■]+)■", ("その他", "簡易用"))
    scores = sections.get("能力値", [])
    totals = next((row[1:] for line in scores if (row := narrow(line).split())[0] == "=合計="), [])
    if 0 < len(totals) < len(DICE):
        raise ReadError(
            "The =合計= row lacks some abilities. Fill them in on the sheet, then paste its text again.",
            "「=合計=」の行に足りない能力値があります。シートに入力してから、もう一度貼り付けてください。",
        )
    numbers = numbers_of(dict(zip((*DICE, "hp", "mp"), totals, strict=False)) | _current_san(scores))
    entries, unread = [], []
    for line in sections.get("技能", []):
        is_read = not re.search(r"\d\s?[%％]", _HOKANJO_SKILL.sub("", line))
        for label, cell in _HOKANJO_SKILL.findall(line):
            value = read_whole(narrow(cell).rstrip("● \u3000\t"), percent=True)
            name = name_in(one_line(label), value)
            if name and value is not None:
                entries.append(Entry.named(name, value))
            elif name != "" or value:
                is_read = False
        if not is_read:
            unread.append(line)
    facts = _profile(sections[""])
    shape = Text("Character Hokanjo's text", "キャラクター保管所のテキスト")
    damage = list(table_lines(sections.get("戦闘", [])))
    name = facts.get(spelling("キャラクター名"), "")
    return Sheet(shape, name, numbers, entries, facts, unread, damage=damage, memo_checks=_memo_checks(sections))
