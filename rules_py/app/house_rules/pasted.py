"""Reads random tables as people paste them: in BCDice's form, as a numbered list, or from a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules_py.app.house_rules.rules import MOST_TABLES, TOO_MANY
from rules_py.app.house_rules.tables import (
    D66,
    LONGEST_TITLE,
    MOST_TOTAL,
    RandomTable,
    TableRow,
    spans,
    totals_of,
)
from rules_py.core import ReadError, Text
from rules_py.core.dice import MOST_DICE
from rules_py.core.expression import written
from rules_py.core.grammar import openings
from rules_py.core.typed import narrow, one_line

_QUOTED = 40

# Rows are matched in their narrow form, which is as long as the line, so that their text is cut from the line itself.
_NUMBER = r"[0-9]{1,4}(?![0-9])"
_SPAN = rf"{_NUMBER}(?: ?(?:[-~〜]|\.\.|to|から) ?{_NUMBER}|\+(?![0-9])|以上|以下| or (?:more|less))?"
_LEAD = r"(?:[-*・•] ?|#|No\. ?)?[(\[【]?"
_MARK = r"(?:[)\]】](?:[:.]| :| \.(?![0-9]))?|\.| \.(?![0-9])| ?(?:[:。|\t=→⇒…]|->))"
_MARKED = re.compile(rf"{_LEAD}(?P<totals>{_SPAN}(?:(?: ?[,、/・] ?| or ){_SPAN}){{0,99}}){_MARK}")
_DASHED = re.compile(rf"{_LEAD}(?P<totals>{_NUMBER}(?:[-~〜]{_NUMBER}(?= -))?) ?-")
_LOOSE = re.compile(rf"{_LEAD}(?P<totals>{_SPAN})(?: ?[,、;]| -(?= )|(?= |$|[^ -~]))")
_CIRCLED = {chr(0x2460 + n): f"{n + 1}:" for n in range(20)}
_DIE_STARTS = re.compile(r"(?<![A-Z0-9])(?:[0-9]+ ?)?D ?[0-9%]")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_COMMA_ROW = re.compile(r'^"?[-0-9]+(?:\.0)?"?,[^ 0-9]', re.MULTILINE)
_LIKE_A_DIE = re.compile(r"[-0-9.]{0,9} ?D(?:[-+*/0-9D% .]*|66[A-Z])|[0-9]+D[A-Z]{1,3}")
_FURNITURE = re.compile(r"```\w*|/roll-table|[-=_|:+*,; \t]+")
_QUOTED_CELL = re.compile(r'^"?([-0-9]+)"?([\t,])"((?:[^"]|"")*+)"[\t,\r]*$', re.MULTILINE)


class _Line(NamedTuple):
    number: int
    indent: int
    text: str

    def error(self, en: str, ja: str) -> ReadError:
        said = one_line(self.text)
        quoted = said[:_QUOTED] + "…" * (len(said) > _QUOTED)
        where = Text(f"Line {self.number} (“{quoted}”): ", f"{self.number}行目（{quoted}）：")
        return ReadError(where + Text(en, ja), path=(self.number,))


class _Row(NamedTuple):
    line: _Line
    totals: str
    texts: list[str]


def read_tables(pasted: str) -> list[RandomTable]:
    """Return the tables in a paste, perhaps without titles. A `ReadError` has the line at fault for its `path`."""
    lines = list(_lines(pasted))
    if not lines:
        raise ReadError("Paste a table first.", "表を貼り付けてください。")
    # In BCDice's form a die stands on the line after the title, so several tables can be told apart.
    starts = [at - 1 for at, line in enumerate(lines) if at > 2 and _is_die(line)]
    if len(starts) > MOST_TABLES:
        raise ReadError(TOO_MANY)
    starts = [at + bool(_MARKED.match(narrow(lines[at].text))) for at in starts]
    return [_table(lines[start:end]) for start, end in zip([0, *starts], [*starts, None], strict=True) if start != end]


def _lines(pasted: str) -> Iterator[_Line]:
    pasted = pasted.replace("\ufeff", "")
    # A spreadsheet puts quotation marks around a cell of several lines.
    if re.fullmatch(r'\s*"(?:[^"]|"")*+"\s*', pasted):
        pasted = pasted.replace('"', "", 1).rstrip()[:-1].replace('""', '"')
    has_commas = _COMMA_ROW.search(pasted)
    # A spreadsheet may write a whole number as 1.0.
    pasted = re.sub(r'(?m)^("?[0-9]+)\.0(?="?[\t,])', r"\1", pasted)
    for number, line in enumerate(_QUOTED_CELL.sub(_unquoted, pasted).splitlines(), 1):
        text = _BOLD.sub(r"\1", line)
        if has_commas and "\t" not in text:
            text = re.sub(r"^([^,:]*),(?! |[0-9][0-9,]*:)", "\\1\t", text.rstrip(", "))
        text = "\t".join(filter(None, map(one_line, text.split("\t"))))
        if text.startswith("|"):
            text = "\t".join(cell.strip() for cell in text.strip("|").split("|"))
        if text.strip() and not _FURNITURE.fullmatch(text):
            circled = _CIRCLED.get(text[0])
            yield _Line(number, len(line) - len(line.lstrip()), circled + text[1:].lstrip(":：.") if circled else text)


def _unquoted(row: re.Match[str]) -> str:
    """Put a spreadsheet's row on one line, and keep the numbers of the lines after it."""
    totals, separator, cell = row.groups()
    if separator == "\t" and "\n" not in cell and '"' not in cell:
        return row[0]  # Nothing here called for quotation marks, so they are the writer's.
    return f"{totals}\t" + "\\n".join(cell.replace('""', '"').splitlines()) + "\n" * cell.count("\n")


def _is_die(line: _Line) -> bool:
    return _die_in(line)[1] == len(line.text)


def _die_in(line: _Line) -> tuple[str, int]:
    """Return the first dice in a line, in their plain form, and their length as they are written."""
    text = narrow(line.text).upper()
    found = _DIE_STARTS.search(text)
    text = text[found.start() :] if found else ""
    return next(((written(tree).upper(), end) for tree, end in openings(text) if text[end - 1] != "!"), ("", 0))


def _table(lines: Sequence[_Line]) -> RandomTable:
    size = _heading_size(lines)
    if size == len(lines):
        raise lines[-1].error(
            "no numbered rows were found. Begin each with its number, as in “1: Rain”.",
            "番号のついた行が見つかりません。「1:雨」のように、各行を出目で始めてください。",
        )
    title, die = _heading(lines[:size])
    # Among rows like "5 - a wolf", "6 - 10 rats" is one row and no range. So it is if the ranges make no table.
    dashes = any(re.match(rf"{_NUMBER} ?- ?[^0-9 ]", narrow(line.text)) for line in lines[size:])
    try:
        return _filled(title, die, _rows(lines[size:], dashes=dashes))
    except ReadError:
        if all(re.match(rf"{_NUMBER} - ", narrow(line.text)) for line in lines[size:]):
            with suppress(ReadError):
                return _filled(title, die, _rows(lines[size:], dashes=True))
        raise


def _filled(title: str, die: str, rows: Sequence[_Row]) -> RandomTable:
    numbers = {int(number) for row in rows for number in re.findall(_NUMBER, row.totals)}
    if die == "1D66" and numbers <= set(D66["D66"]):
        die = "D66"
    die = die or _die_of(rows, numbers)
    return RandomTable(title, die, _entries(rows, die))


def _heading_size(lines: Sequence[_Line]) -> int:
    """Count the lines before the first row. A title may itself begin with a number, as "20 rumours" does."""
    first, second = (narrow(line.text) for line in (*lines, lines[0])[:2])
    is_title = len(lines) > 1 and (
        _is_die(lines[1]) or (not _MARKED.match(first) and _opens_with_one(second) and not _opens_with_one(first))
    )
    is_title = is_title and (_is_die(lines[1]) or not first.startswith("0"))
    rows = (at for at, line in enumerate(lines) if at >= is_title and not _is_die(line) and _match(line.text))
    return next(rows, len(lines))


def _opens_with_one(text: str) -> bool:
    return bool(re.match(rf"{_LEAD}0*1(?![0-9])", text))


def _match(text: str, *, dashes: bool = False) -> re.Match[str] | None:
    forms = (_MARKED, _DASHED, _LOOSE) if dashes else (_MARKED, _LOOSE, _DASHED)
    return next(filter(None, (form.match(narrow(text)) for form in forms)), None)


def _heading(lines: Sequence[_Line]) -> tuple[str, str]:
    """Return the title and the die, either of which may be missing."""
    title = die = ""
    has_die_line = any(map(_is_die, lines))
    for place, line in enumerate(lines):
        upper = narrow(line.text).upper()
        is_titled = place == 0 and len(lines) > 1 and _is_die(lines[1])
        is_die = not is_titled and (_is_die(line) or bool(_LIKE_A_DIE.fullmatch(upper)))
        found = _die_in(line)[0] if is_die or not has_die_line else ""
        is_columns = "\t" in line.text and line is lines[-1]
        if (found and not totals_of(found)) or (is_die and not _is_die(line)):
            raise _bad_die(line)
        die = found or die
        if is_die or is_columns or (title and found):
            continue
        if title:
            raise _no_number(line) if die else _bad_die(line)
        title = one_line(line.text if is_titled else re.sub(r"^#+ ", "", line.text))
        if len(title) > LONGEST_TITLE:
            raise line.error(
                f"a title may have up to {LONGEST_TITLE} characters.", f"表の名前は{LONGEST_TITLE}文字までです。"
            )
    return title, die


def _bad_die(line: _Line) -> ReadError:
    return line.error(
        f"this is not a die that a table can use. Write one such as 1D20, 2D6 or D66, with nothing added to it: up to "
        f"{MOST_DICE} dice, and totals up to {MOST_TOTAL}.",
        f"表に使えるダイスではありません。1D20、2D6、D66のように、修正値をつけずに書いてください（{MOST_DICE}個まで、"
        f"合計{MOST_TOTAL}まで）。",
    )


def _no_number(line: _Line) -> ReadError:
    return line.error(
        "it has no number. Give it one, or begin it with a space if it goes on from the row above.",
        "出目がありません。出目を書くか、前の行の続きなら行頭に空白を入れてください。",
    )


def _rows(lines: Sequence[_Line], *, dashes: bool) -> list[_Row]:
    rows: list[_Row] = []
    for line in lines:
        found = _match(line.text, dashes=dashes)
        goes_on = bool(rows) and line.indent > rows[-1].line.indent
        if goes_on and (not found or (found.re is not _MARKED and _MARKED.match(narrow(rows[-1].line.text)))):
            rows[-1].texts.append(line.text)
        elif rows and not any(rows[-1].texts) and (not found or _is_bare(rows[-1].line) > _is_bare(line)):
            # A table copied from a web page may have each cell on a line of its own.
            rows[-1].texts.append(line.text)
        elif found:
            rows.append(_Row(line, found["totals"], [line.text[found.end() :]]))
        else:
            raise _no_number(line)
    return rows


def _is_bare(line: _Line) -> bool:
    return bool(re.fullmatch(_SPAN, narrow(line.text)))


def _die_of(rows: Sequence[_Row], numbers: set[int]) -> str:
    """Tell the die of a plain list from its numbers."""
    low, high = min(numbers), max(numbers)
    if (low, high) == (11, 66) and numbers <= set(D66["D66"]):
        return next((die for die, totals in D66.items() if numbers == set(totals)), "D66")
    if low > 1 and high == 6 * low and totals_of(f"{low}D6"):
        return f"{low}D6"
    sides = high if low else 10 if high < 10 else 100
    if sides > MOST_TOTAL:
        highest = next(row for row in rows if str(high) in row.totals)
        raise highest.line.error(f"a table goes up to {MOST_TOTAL} at most.", f"出目は{MOST_TOTAL}までです。")
    if sides == 1:
        raise rows[0].line.error(
            "a table needs two rows or more, each on a line of its own.",
            "表には2行以上が必要です。出目ごとに改行してください。",
        )
    return f"1D{sides}"


def _entries(rows: Sequence[_Row], die: str) -> tuple[TableRow, ...]:
    totals = totals_of(die)
    held: dict[int, _Line] = {}
    entries = []
    for line, heading, texts in rows:
        text = "\n".join(filter(None, map(one_line, "\n".join(texts).replace("\\n", "\n").split("\n"))))
        if not text:
            raise line.error("it has a number but no words.", "出目だけで、内容がありません。")
        for span in re.findall(_SPAN, heading):
            low, high = _ends(line, span, die, totals)
            covered = totals[totals.index(low) : totals.index(high) + 1]
            if twice := next((total for total in covered if total in held), None):
                other = held[twice].number
                raise line.error(f"{twice} is on line {other} already.", f"出目{twice}が{other}行目と重なっています。")
            held |= dict.fromkeys(covered, line)
            entries.append(TableRow(low, high, text))
    if missing := [total for total in totals if total not in held]:
        raise _gap(missing, held, die)
    return tuple(sorted(entries))


def _ends(line: _Line, span: str, die: str, totals: Sequence[int]) -> tuple[int, int]:
    numbers = [int(it) for it in re.findall(_NUMBER, span)]
    # These dice are marked 0 or 00 for their highest.
    if die in ("1D10", "1D100") and not numbers[-1]:
        numbers[-1] = totals[-1]
    low = totals[0] if span.endswith(("以下", "less")) else numbers[0]
    high = totals[-1] if span.endswith(("以上", "more", "+")) else numbers[-1]
    for number in (low, high):
        if number not in totals:
            raise line.error(f"{die} cannot roll {number}.", f"{die}で{number}は出ません。")
    if low > high:
        raise line.error("write the lower number first.", "範囲は小さい数から書いてください。")
    return low, high


def _gap(missing: Sequence[int], held: dict[int, _Line], die: str) -> ReadError:
    after = min((total for total in held if total > missing[0]), default=None)
    gap = spans(total for total in missing if after is None or total < after)
    en = f"there is no row for {gap.en} {'before' if after else 'after'} it, and {die} needs one."
    ja = f"この行の{'前' if after else '後'}に、{die}の出目{gap.ja}の行がありません。"
    if other := next((name for name, totals in D66.items() if sorted(held) == totals), None):
        en += f" If the two dice are put in order, write {other}."
        ja += f"2個の出目を並べ替える表なら、{other}と書いてください。"
    return held[after or max(held)].error(en, ja)
