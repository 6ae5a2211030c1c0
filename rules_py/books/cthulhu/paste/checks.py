"""One line of a chat palette: the check that it holds, or whether it only looks like one."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules_py.core import Text, narrow

from ..abilities import DICE
from ..skills import LONGEST_DETAIL, spelling
from .labels import is_known, is_skill, name_in, without_ornaments
from .sheet import one_line, split_label
from .sums import VARIABLE, target_value

# A skill that rolls at a cap carries its value on the sheet after its label.
SHEET_VALUE = Text("sheet value", "本来の値")
_ON_THE_SHEET = re.compile(rf"(?:{SHEET_VALUE.en}|{SHEET_VALUE.ja}) ?([0-9]{{1,3}})")

_FLAGS = re.IGNORECASE | re.ASCII
_REPEAT = r"(?:s?(?:x|rep|repeat)\d{1,2}\s++)?s?"
_CCB = r"ccb?(?:\d{1,3}|\(-?\d{1,3}\))?"
_CHECK = re.compile(
    rf"(?<![a-z0-9]){_REPEAT}(?P<command>{_CCB}|1?d100)\s*+(?:<=|≦|≤)\s*+"
    r"(?P<target>(?:[0-9)*/+×-]|x(?=\d)|\((?=[-+(\d{])|\{[^{}]*+\})*+)%?",
    _FLAGS,
)
_COMBINED = re.compile(rf"{_REPEAT}(?:cbr|res)b?\s*+\(", _FLAGS)
_UNDERSTOOD = re.compile(
    rf"{_REPEAT}(?:(?:{_CCB}|1?d100)<=[0-9()*/+-]++|cbrb?\(\d++,\d++\)|resb?\([0-9()*/+-]++(?<=\)))(?:[\s\xa0\u3000]|$)",
    _FLAGS,
)
# Any part of a command that a slip of the hand would leave. `1D100>60` is a growth roll.
_TRACE = re.compile(
    r"(?:<=|=<|[≦≤])\s*+[-+(]*+[\d{]|(?<![a-z])s?(?:ccb|cc\s*+[\d<>=≦≤≧≥{(])|d100\s*+(?:[<=≦≤≧≥{(\d]|>=|>$)"
    r"|(?<![a-z])s?[cb]{2,4}\s*+[<>=]",
    _FLAGS,
)
_NUMBERING = re.compile(r"\(?\d{1,3}[.):、]\s*+")
_NAME_AND_VALUE = re.compile(r"(\D{1,60}?)[\s:=]*+\d{1,3}\s?%?\W{0,3}")
_ABILITY_ROLL = re.compile(rf"\(?\{{(?:{'|'.join(DICE)})\}}(?:[*×x]\d++)?\)?|.*\{{(?:san値?|正気度)\}}.*")
_MULTIPLE = re.compile(rf"({'|'.join(DICE)})[*x×✕]([1-9])")
_PRODUCT = re.compile(r"\(?\d++(?:[*x×](\d))?\)?")


class Check(NamedTuple):
    """A check that was read. `value` is None for one that is not a skill's, such as a sanity check.

    A roll against a multiple of an ability may give away that ability's `score`.
    """

    name: str
    value: int | None
    label: str
    command: str
    score: tuple[str, int] | None = None


def _plain(line: str) -> str:
    # Each character keeps its place, so a label can be cut from the line as it was typed.
    return narrow(line).replace("\u3000", " ").replace("\xa0", " ")


def looks_like_a_check(line: str) -> bool:
    """Tell whether a line has part of a check's command, or is a skill's name and a number. A stub has neither."""
    plain = _plain(line)
    if stub := _CHECK.search(plain):
        return bool(re.search(r"\w", plain[: stub.start()] + stub["target"] + plain[stub.end() :]))
    if _TRACE.search(plain):
        return True
    written = not line.startswith("//") and _NAME_AND_VALUE.fullmatch(plain)
    name = name_in(line[: written.end(1)], None) if written else None
    return bool(name and is_known(name) and is_skill(name))


def is_combined(line: str) -> bool:
    """Tell whether a line is a combined or a resistance roll, which gives no skill's value."""
    return bool(_COMBINED.match(_plain(line)))


def is_understood(line: str) -> bool:
    """Tell whether the dice bot would answer a check's line, once the room has filled in its variables."""
    return bool(_UNDERSTOOD.match(VARIABLE.sub("1", line)))


def read_check(line: str, variables: Mapping[str, object]) -> Check | None:
    """Read a check. Returns None unless it is certain what is rolled and, for a skill, at what value."""
    plain = _plain(line)
    found = _CHECK.search(plain)
    if not found or not found["target"] or line.startswith(("//", "#")):
        return None
    before, label = one_line(line[: found.start()]), one_line(line[found.end() :])
    if without_ornaments(before).strip("【〈《「『[(（") and not _NUMBERING.fullmatch(narrow(before)):
        if re.search(r"\w", label):
            return None
        label = before
    target = line[found.start("target") : found.end("target")]
    if not label and (variable := VARIABLE.fullmatch(target)):
        label = variable[1]
    inside, remark = split_label(without_ornaments(label))
    is_bracketed = inside != without_ornaments(label)
    if _TRACE.search(_plain(remark if is_bracketed else label)):
        return None
    value = target_value(target, variables)
    name = name_in(label, value)
    command = next((it for it in ("CCB", "CC") if found["command"].upper().startswith(it)), "1D100")
    if name is None:
        return None
    if (name and not is_skill(name)) or _is_an_abilitys(target, name):
        return Check(name or line[found.start() : found.end()], None, "", command, _score(name, target, value))
    # Words before a command may be chat, and what touches a target may be the rest of it, as in 6O or 60.5.
    is_doubtful = label is before or re.match(
        r"[a-z]|[.,]\d|\s*+[-+*/×]?\s*+(?:\{|\d++(?![a-z]))", plain[found.end() :], _FLAGS
    )
    if not name or value is None or value < 0 or (is_doubtful and not _is_plainly(name, label, is_bracketed)):
        return None
    on_the_sheet = _ON_THE_SHEET.search(remark)
    return Check(name, int(on_the_sheet[1]) if on_the_sheet else value, label, command)


def _score(name: str, target: str, value: int | None) -> tuple[str, int] | None:
    """Read the ability out of a line such as `CCB<=12*5 【DEX × 5】`. A variable in it may be only the usual one."""
    multiple, written = _MULTIPLE.fullmatch(spelling(name)), _PRODUCT.fullmatch(spelling(target))
    if not (multiple and written and value) or written[1] not in (None, multiple[2]):
        return None
    score, rest = divmod(value, int(multiple[2]))
    return None if rest else (multiple[1], score)


def _is_an_abilitys(target: str, name: str) -> bool:
    """Tell a roll against SAN or an ability from a skill that is still at its base, such as Dodge at `{DEX}*2`."""
    plain = spelling(target[:LONGEST_DETAIL])
    return bool(_ABILITY_ROLL.fullmatch(plain)) and not (is_known(name) and plain.strip("(")[1:4] in DICE)


def _is_plainly(name: str, label: str, is_bracketed: bool) -> bool:
    return is_bracketed or (is_known(name) and not label[:1].isdecimal())
