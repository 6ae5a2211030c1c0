"""Finds the headings, lists, notes and tables of a plain text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from unicodedata import east_asian_width, normalize

from rules_py.core import Text
from rules_py.site.importer.drafts import DICE
from rules_py.site.importer.parts import DEEPEST, JAPANESE, NUMBERS, Part, fold, joined
from rules_py.site.importer.report import Report

_WIDEST_HEADING = 60
_WIDEST_UNMARKED = 40
_WRAPS = range(30, 121)

_SIGNS = "■□◆◇▼▽▲△★☆◎●○〇§"
_HEADINGS = {
    "sign": rf"(?P<style>[{_SIGNS}]+) *(?P<words>.+?)[ {_SIGNS}]*",
    "bracket": r"(?P<style>[【《〈\[])(?P<words>[^【】《》〈〉\[\]]+)[】》〉\]]",
    "counted": r"(?P<words>(?P<style>【)\d+】 *\D.*)",
    "ruled": r"(?P<style>[=━─]+|-{2,}) *(?P<words>.+?) *(?P=style)",
    "chapter": r"(?P<words>第[\d一二三四五六七八九十]+(?P<style>[部章節]).*)",
    "part": r"(?i:(?P<words>(?P<style>part|chapter|section|appendix) (?:\d+|[ivx]+|[a-z])\b.*))",
    "decimal": r"(?P<words>\[?\d+(?P<style>(?:\.\d+)+)(?:\] *|\.? +)\D.*)",
}
_BULLET = re.compile(r"(?:[・･•‣◦●○]|[-*+] ) *(?=[^・･•])")
_NUMBER = re.compile(r"(?:\(?(\d{1,3}) ?[.)、](?!\d)|([①-⑳])) *(?=\S)")
_ROW = re.compile(rf"({NUMBERS})(?: ?[:…]+ *| +)(?=[^\s.)])")
_NOTE = re.compile(r"※|(?:注意?|補足|備考|note|tip|n\.?b\.?) ?:", re.IGNORECASE)
_RULE = re.compile(r"[-=_*─━]{3,}|[-|:+ ]*\|[-|:+ ]*")
_STOP = re.compile(r"[。.!?…][」』)\"”]*$|[、,:;」]$")
_RUN_IN = re.compile(rf"(?:^| )([■◆][^■◆。]{{1,30}}?(?<={JAPANESE})) (?=[^■◆]*。)")
_EQUATION = r"[^\W\dぁ-ん][^\Wぁ-ん]{0,19} ?[=＝] ?[^\s。=＝ぁ-ん]+"
_EQUATIONS = re.compile(rf"(?<=。) ((?:{_EQUATION}(?: |$)){{2,}})")


@dataclass
class _Line:
    number: int
    text: str
    indent: int
    opens: bool
    """Whether an empty line comes before it."""
    underline: str = ""

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def cells(self) -> list[str]:
        cells = [it.strip() for it in re.split(r"\t" if "\t" in self.text else "[|｜]", self.text)]
        return cells if len(cells) > 1 else []

    @cached_property
    def columns(self) -> list[str]:
        """Its cells, if spaces line them up."""
        cells = re.split(r"(?<![.!?。 　])(?: {2,}|[ ]*　[ 　]*)", self.text)
        return cells if len(cells) > 1 and not self.cells and not re.match(f"[{_SIGNS}]", self.text) else []


def read_plain_text(text: str, report: Report) -> list[Part]:
    """The parts of a text. The first is a heading of level 1 if the text has a title."""
    lines = list(_run_in(_unwrapped(list(_lines(text)))))
    parts: list[Part] = []
    styles: list[str] = []
    indents: list[int] = []
    marked = sum(bool(_marked_heading(lines, at)) for at, it in enumerate(lines) if not _NUMBER.match(it.folded))
    first = next((at for at, it in enumerate(lines) if re.search(r"\w", it.text)), 0)
    at = 0
    while at < len(lines):
        line = lines[at]
        if rows := _rows(lines, at):
            parts.append(Part("table", line.number, rows=rows))
            at += len(rows)
            continue
        heading = _marked_heading(lines, at)
        if at == first and _is_title(lines[first:], heading):
            parts.insert(0, Part("heading", line.number, heading[1] if heading else line.text, 1))
        elif heading or (marked < 2 and _is_unmarked_heading(lines, at)):
            style, words = heading or ("", line.text)
            styles[:] = [*styles[: styles.index(style) if style in styles else None], style]
            parts.append(Part("heading", line.number, words, min(DEEPEST, len(styles) + 1)))
            if not heading:
                report.assumed(line.number, Text("A short line is a heading.", "短い行を見出しとみなしました。"))
        elif marker := _BULLET.match(line.folded) or _NUMBER.match(line.folded):
            above = (
                indents
                if parts and (parts[-1].kind == "item" or (parts[-1].kind == "text" and parts[-1].level))
                else []
            )
            indents = [*(it for it in above if it < line.indent), line.indent][:DEEPEST]
            number = str(int(normalize("NFKC", marker[marker.lastindex]))) if marker.lastindex else ""
            item = Part("item", line.number, line.text[marker.end() :], len(indents) - 1, number)
            # Markdown counts by itself, so a number that does not follow on stays among the words.
            parts.append(item if _follows_on(parts, item) else replace(item, text=line.text, marker=""))
        elif parts and parts[-1].kind == "item" and _belongs_to(lines[at - 1], line):
            parts.append(Part("text", line.number, line.text, parts[-1].level + 1))
        else:
            parts.append(Part("note" if _NOTE.match(line.folded) else "text", line.number, line.text))
        at += 1
    return parts


def _belongs_to(item: _Line, line: _Line) -> bool:
    return not line.opens and (line.indent > item.indent or item.folded.endswith(":"))


def _follows_on(parts: list[Part], item: Part) -> bool:
    above = next((it for it in reversed(parts) if it.kind == "heading" or it.level <= item.level), item)
    is_sibling = above is not item and (above.kind, above.level) == ("item", item.level)
    return not (is_sibling and above.marker and item.marker) or int(item.marker) == int(above.marker) + 1


def _lines(text: str) -> Iterator[_Line]:
    """The lines that say something. A line of dashes is only an underline or a gap."""
    above: _Line | None = None
    opens = True
    for number, raw in enumerate(text.split("\n"), 1):
        words = raw.strip()
        if words and not _RULE.fullmatch(fold(words)):
            indent = _width(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))
            yield (above := _Line(number, words.strip("|｜").strip() or words, indent, opens))
            opens = False
        elif "|" not in fold(words):
            if words and above and above.opens and not opens:
                above.underline = words[0]
            opens = True


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(it) in "WFA") for it in text)


def _unwrapped(lines: list[_Line]) -> Iterator[_Line]:
    """Join the lines that an editor broke: those that stop in mid-sentence, at the margin or before a small letter."""
    prose = [it for it in lines if not it.cells and (" " in it.text or not it.text.isascii())]
    # Some editors count a wide letter as two, and some as one. A few lines may have been typed past the margin.
    sizes = {size: sorted([0, *(it.indent + size(it.text) for it in prose)]) for size in (_width, len)}
    margins = {size: found[-1 - len(found) // 10] for size, found in sizes.items()}

    def is_full(line: _Line, below: _Line) -> bool:
        with_next = line.text + re.split(r"[^!-~]", below.text)[0]
        return margins[_width] in _WRAPS and any(
            line.indent + size(with_next) >= 0.9 * it for size, it in margins.items()
        )

    pairs = [(line, below) for line, below in pairwise(lines) if _may_continue(line, below)]
    stops = [bool(_STOP.search(line.folded)) for line, below in pairs if is_full(line, below)]
    is_wrapped = sum(stops) <= len(stops) / 2
    continued = {
        below.number
        for line, below in pairs
        if (is_wrapped and is_full(line, below))
        or line.folded.endswith(("、", ","))
        or (re.match("[a-z]+[ ,.]", below.text) and " " in line.text and not _STOP.search(line.folded))
    }
    pieces: list[list[_Line]] = []
    for line in lines:
        pieces[-1].append(line) if line.number in continued else pieces.append([line])
    return (replace(it[0], text=joined([each.text for each in it])) for it in pieces)


def _may_continue(line: _Line, below: _Line) -> bool:
    starts = (_BULLET, _NUMBER, _NOTE, re.compile(rf"[{_SIGNS}]|【\d+】|【[^【】]*】$|[^=。.,、]{{1,30}}=[^=。]*$"))
    rows = (_ROW.match(line.folded) and _ROW.match(below.folded)) or (line.columns and below.columns)
    return not (below.opens or line.cells or below.cells or rows or any(it.match(below.folded) for it in starts))


def _run_in(lines: Iterator[_Line]) -> Iterator[_Line]:
    """Cut out the headings, and the rows of formulas, that a copy from a web page has run into their paragraphs."""
    for line in lines:
        cut = (each for it in _RUN_IN.split(line.text) for each in _equations(it))
        pieces = [it.strip() for it in cut if it.strip()]
        yield from [_Line(line.number, it, 0, True) for it in pieces] if len(pieces) > 1 else [line]


def _equations(text: str) -> Iterator[str]:
    for at, piece in enumerate(_EQUATIONS.split(text)):
        is_formulas = at % 2 and re.search(r"[=＝] ?[^\W\d]", piece)
        yield from re.findall(_EQUATION, piece) if is_formulas else [piece]


def _rows(lines: list[_Line], start: int) -> list[list[str]]:
    """The table that begins here: two lines or more of cells, or three in columns or with rising numbers."""
    rows: list[list[str]] = []
    for line in (lines[at] for at in range(start, len(lines))):
        if not line.cells or (rows and line.opens):
            break
        rows.append(line.cells)
    if len(rows) > 1:
        # Tabs may only line the columns up, or may stand for empty cells, as a corner often is.
        filled = [list(filter(None, it)) for it in rows]
        if lines[start].indent > lines[start + 1].indent and len(rows[0]) < len(rows[1]):
            return [["", *rows[0]], *rows[1:]]
        return filled if len(set(map(len, filled))) == 1 else rows
    rows = []
    for line in (lines[at] for at in range(start, len(lines))):
        is_item = _BULLET.match(line.folded) or _NUMBER.match(line.folded) or "=" in line.folded
        if is_item or not line.columns or (rows and (line.opens or len(line.columns) != len(rows[0]))):
            break
        rows.append(line.columns)
    if len(rows) > 2:
        return rows
    head = lines[start].text.split()
    rows, last = [head] if len(head) == 2 and re.fullmatch(DICE, fold(head[0])) else [], -1
    for line in (lines[at] for at in range(start + len(rows), len(lines))):
        found = _ROW.match(line.folded)
        if not found or (rows and line.opens) or (low := int(re.split(r"\D", found[1])[0])) <= last:
            break
        rows.append([line.text[: found.end(1)], line.text[found.end() :]])
        last = low
    return rows if len(rows) > 2 else []


def _is_short(line: _Line, widest: int = _WIDEST_HEADING) -> bool:
    return _width(line.text) <= widest and not _STOP.search(line.folded) and "。" not in line.text


def _marked_heading(lines: list[_Line], at: int) -> tuple[str, str] | None:
    """The style and the words of a line that is marked as a heading."""
    line, folded = lines[at], lines[at].folded
    if not _is_short(line) or line.cells or re.search(r"\w\W? ?=.*[-+*×÷/]", folded):
        return None
    if line.underline:
        return f"under{line.underline}", line.text
    beside = [lines[it].folded for it in (at - 1, at + 1) if 0 <= it < len(lines)]
    for name, pattern in _HEADINGS.items():
        if found := re.fullmatch(pattern, folded):
            if found["style"] in "●○" and any(it.startswith(found["style"]) for it in beside):
                return None
            return name + re.sub(r"\d", "", found["style"]).lower(), line.text[slice(*found.span("words"))]
    if at + 1 == len(lines):
        return None
    if number := _NUMBER.match(folded):
        is_alone = not any(_NUMBER.match(it) for it in beside) and _is_short(line, _WIDEST_UNMARKED)
        return (re.sub(r"[\d①-⑳ ]", "", number[0]) + "n", line.text) if is_alone else None
    is_capitals = line.opens and re.fullmatch(r"[A-Z][A-Z &',()\d-]{3,}", folded)
    return ("capitals", line.text) if is_capitals else None


def _is_title(lines: list[_Line], heading: tuple[str, str] | None) -> bool:
    """Whether the first line names the whole text, and is not the first of several headings, or a date."""
    if heading and heading[0] != "capitals":
        return not any((it := _marked_heading(lines, at)) and it[0] == heading[0] for at in range(1, len(lines)))
    folded = lines[0].folded
    is_other = _BULLET.match(folded) or _NUMBER.match(folded) or re.search(r"=|\d{4}[-/年]\d", folded)
    return _is_short(lines[0]) and bool(re.search(r"\w", folded)) and not is_other


def _is_unmarked_heading(lines: list[_Line], at: int) -> bool:
    """Whether a short line stands over a sentence, a list or a table. Asked only of a text that marks no headings."""
    line = lines[at]
    if at + 1 == len(lines) or not _is_short(line, _WIDEST_UNMARKED) or not re.match(r"[\w【《]", line.text):
        return False
    if re.search(r"[=:、,]", line.folded) or _NUMBER.match(line.folded) or _NOTE.match(line.folded):
        return False
    below = lines[at + 1]
    return bool(not _is_short(below) or "=" in below.folded or _BULLET.match(below.folded) or _rows(lines, at + 1))
