"""The text exports of いあきゃら and キャラクター保管所."""

import re
from collections.abc import Sequence

from rules_py.core import ReadError, Text, narrow, read_whole

from ..abilities import DICE
from ..skills import spelling
from .damage import table_lines
from .sheet import Entry, Sheet, Split, facts_of, numbers_of, one_line, split_label

_HOKANJO_SKILL = re.compile(r"(《(?:[^《》]|《[^《》]*+》)*+》)([^《]*+)")
_SKILL_COLUMNS = 6


def _sections(lines: Sequence[str], heading: str, last: Sequence[str]) -> dict[str, list[str]]:
    """Group lines under their headings. Reading stops at one of `last`, whose free text may imitate any of them."""
    sections: dict[str, list[str]] = {"": []}
    section = sections[""]
    for line in lines:
        if not (found := re.fullmatch(heading, line)):
            section.append(line)
        elif found[1] in last:
            break
        else:
            section = sections.setdefault(found[1], [])
    return sections


def _profile(lines: Sequence[str]) -> dict[str, str]:
    return facts_of(part for line in lines for part in re.split(r" / (?=[^\s:：]{1,8}[:：])", line))


def _current_san(lines: Sequence[str]) -> dict[str, object]:
    found = (re.match(r"(?:正気度|現在SAN値|SAN値?)[\s:]*+(-?\d+)\s*+/", narrow(line), re.IGNORECASE) for line in lines)
    return next(({"san": match[1]} for match in found if match), {})


def read_iachara(lines: Sequence[str]) -> Sheet:
    """Read いあきゃら's text, the one export that says where each skill's points came from."""
    sections = _sections(lines, r"【([^【】]+)】", ("メモ",))
    scores = sections.get("能力値", [])
    rows = (narrow(line).lower().replace("正気度", "san").split() for line in scores)
    numbers = numbers_of({row[0]: row[1] for row in rows if len(row) > 1} | _current_san(scores))
    entries, unread = [], []
    for line in sections.get("技能値", []):
        name, *cells = line.rsplit(None, _SKILL_COLUMNS)
        figures = [n for cell in cells if (n := read_whole(cell, percent=True)) is not None]
        if len(figures) == _SKILL_COLUMNS:
            entries.append(Entry.named(split_label(one_line(name))[0], figures[0], Split(*figures[1:])))
        elif figures and not re.match("(?:職業|興味)ポイント", line):
            unread.append(one_line(name))
    facts = _profile(sections.get("基本情報", []))
    shape = Text("Iachara's text", "いあきゃらのテキスト")
    damage = list(table_lines(sections.get("戦闘・武器・防具", [])))
    return Sheet(shape, facts.get("名前", ""), numbers, entries, facts, unread, damage=damage)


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
        for label, cell in _HOKANJO_SKILL.findall(line):
            name = split_label(one_line(label))[0]
            value = read_whole(narrow(cell).rstrip("● \u3000\t"), percent=True)
            if name and value is not None:
                entries.append(Entry.named(name, value))
            elif name:
                unread.append(name)
    facts = _profile(sections[""])
    shape = Text("Character Hokanjo's text", "キャラクター保管所のテキスト")
    damage = list(table_lines(sections.get("戦闘", [])))
    return Sheet(shape, facts.get(spelling("キャラクター名"), ""), numbers, entries, facts, unread, damage=damage)
