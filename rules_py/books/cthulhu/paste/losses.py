"""A scenario's sanity checks, read from its own lines: `・死体を見る　SANc(1/1d4+1)`."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rules_py.core import DiceText, ReadError, Text, most, narrow

LARGEST_LOSS = 999
_LONGEST_LABEL = 40
_MOST_PAIRS = 8
# Without dice, a pair above this may as well be a date, unless the line says that it is a loss.
_SMALL = 5

_DICE = r"(?:\d{1,4} ?d ?|(?<![a-z])d)(?:\d{1,4}|%)(?:[*×x]\d{1,2})?"
_TERM = rf"(?:{_DICE}|\d{{1,4}})"
# A minus with spaces is a dash, and so is one after a room's number.
_SUM = rf"(?>(?:{_DICE}(?:-\d{{1,2}})?|\d{{1,4}})(?: ?\+ ?{_TERM}){{0,5}})"
_AMOUNT = rf"(?:\({_SUM}\)|{_SUM})"
_WHOLE = r"(?![\d/]|d(?![a-z])|\.\d| ?[+*×]| ?x ?\d)"
# These two are slow to compile, which is left until there is a paste.
_SLASHED = rf"(?i)(?<![\d/+])(?<!\dd)(?<!\d\.)({_AMOUNT}) ?/ ?({_AMOUNT}){_WHOLE}"
_WORDED = (
    rf"(?i)(?:成功|success|pass)[^\d/]{{0,8}}?({_AMOUNT})\D{{0,8}}?(?:失敗|fail)[^\d/]{{0,12}}?({_AMOUNT}){_WHOLE}"
)
_UNSEEN = re.compile(r"[\u200b\ufeff]")
_LIKE_A_LOSS = re.compile(r"\d ?d ?\d|(?<![a-z])d\d|\d ?/|/ ?\d", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*+>#・･•●○◎■□◆◇▼▽▶★☆※①-⑳ ]|\(?\d{1,2}[.)、](?!\d*d))+", re.IGNORECASE)
_SAN = (
    r"(?:(?<![a-z])(?:lose |san(?:ity)?|sc)|正気度)値?[ -]?"
    r"(?:check|roll|loss|points?|c|チェック|ロール|判定|減少|喪失)?"
)
_SAN_BEFORE = re.compile(rf"(?:{_SAN}|(?<![a-z])lose)$", re.IGNORECASE)
_LOST = r"(?:を|が)?(?:失う|失います|(?:喪失|減少)(?:する|します)?|減る)"
_POINTS = r"(?:(?:点|ポイント)(?=$|\W|[のをが]|減|喪|失))"
_SAN_AFTER = re.compile(rf"^{_POINTS}?(?:の?{_SAN}(?![a-z]){_POINTS}?)?(?:の?{_LOST})?", re.IGNORECASE)
_COMMAND = re.compile(r"(?:ccb?|1d100) ?<= ?\{?[a-z0-9]+\}?", re.IGNORECASE)
_TIMES = re.compile(r"^(?:[×x] ?([1-9]\d?)(?![\dd])回?|を?([1-9]\d?) ?(?:回(?!目)|times))", re.IGNORECASE)
_BRACKETS = ("()", "（）", "[]", "［］", "【】", "「」", "『』", "〈〉", "《》", "<>", "＜＞")
_TRIM = " :：;,，、.。…‥-‐–—―→⇒=＝|｜*/／" + "".join(_BRACKETS)


class Check(NamedTuple):
    """A loss in its plain form, and the words that stood with it."""

    loss: str
    label: str = ""

    @property
    def name(self) -> Text:
        """What a reader knows it by."""
        return Text(f"{self.label} {self.loss}".strip())


class Line(NamedTuple):
    """A line of the paste, counted from 1."""

    number: int
    words: str


class Losses(NamedTuple):
    """The `checks` in order. No loss was found in the lines `unread`, and more than one in those `crowded`."""

    checks: tuple[Check, ...]
    unread: tuple[Line, ...]
    crowded: tuple[tuple[Line, str], ...]
    title: str


def shortened(words: str) -> str:
    """Cut someone's words to the length of a label."""
    return words if len(words) <= _LONGEST_LABEL else words[: _LONGEST_LABEL - 1] + "…"


def _trimmed(words: str) -> str:
    """Take punctuation off both ends, and give back a bracket whose partner is inside."""
    words = words.strip(_TRIM)
    for opening, closing in ((it[0], it[1]) for it in _BRACKETS):
        unclosed = words.count(opening) - words.count(closing)
        words = opening * (unclosed < 0) + words + closing * (unclosed > 0)
    return words


def _label(before: str, after: str) -> str:
    """Return the words around a loss, without those that only say that it is a sanity check."""
    if command := _COMMAND.search(_narrowed(before)):
        before = before[: command.start()] + before[command.end() :]
    before, after = before.rstrip(_TRIM), after.lstrip(_TRIM)
    if said := _SAN_BEFORE.search(_narrowed(before)):
        before = before[: said.start()]
    if said := _SAN_AFTER.search(_narrowed(after)):
        after = after[said.end() :]
    return shortened(f"{_trimmed(before)} {_trimmed(after)}".strip())


def _narrowed(words: str) -> str:
    """Narrow a text letter for letter, keeping the long vowel that `narrow` takes for a minus."""
    return "ー".join(map(narrow, words.split("ー")))


def _checks_in(line: str) -> list[tuple[Check, ...]]:
    """Return each loss in a line, as many times as the line says, those with dice first."""
    text, found = _narrowed(line).replace("∕", "/").replace("⁄", "/"), []
    for match in islice(list(re.finditer(_WORDED, text)) or re.finditer(_SLASHED, text), _MOST_PAIRS):
        before, after = line[: match.start()], line[match.end() :].lstrip(_TRIM)
        times = 1
        if said := _TIMES.match(_narrowed(after)):
            times, after = int(said[1] or said[2]), after[said.end() :]
        with suppress(ReadError):
            loss = DiceText(pair=True).parse(f"{match[1]}/{match[2]}")
            passed, failed = map(most, loss.split("/"))
            label = _label(before, after)
            is_named = match.re.pattern == _WORDED or not label or _SAN_BEFORE.search(_narrowed(before.rstrip(_TRIM)))
            is_loss = "d" in loss or (passed <= failed and (failed <= _SMALL or not passed or is_named))
            if is_loss and max(passed, failed) <= LARGEST_LOSS:
                found.append((Check(loss, label),) * times)
    return sorted(found, key=lambda it: "d" not in it[0].loss)


@lru_cache(maxsize=4)
def read_losses(text: str) -> Losses:
    """Read one loss from each line that has one. Words alone are the title, or label a bare loss just under them."""
    lines = [Line(number, " ".join(_UNSEEN.sub("", it).split())) for number, it in enumerate(text.splitlines(), 1)]
    bare = {it: it.words[said.end() :] if (said := _BULLET.match(_narrowed(it.words))) else it.words for it in lines}
    lines = [it for it in lines if bare[it].strip(_TRIM + "_─━")]
    found = {it.number: _checks_in(bare[it]) for it in lines}
    words = [it for it in lines if not found[it.number] and not _LIKE_A_LOSS.search(_narrowed(it.words))]
    labels = {it.number + 1: it for it in words if found.get(it.number + 1) and not found[it.number + 1][0][0].label}
    if list(labels.values()) == lines[:1]:
        labels = {}
    title = next((it for it in lines[:1] if it in words and it not in labels.values()), None)
    checks = (
        first._replace(label=shortened(_trimmed(bare[labels[number]]))) if number in labels else first
        for number, each in found.items()
        for first in (each[0] if each else ())
    )
    used = {title, *labels.values()}
    return Losses(
        tuple(checks),
        tuple(it for it in lines if not found[it.number] and it not in used),
        tuple((it, found[it.number][0][0].loss) for it in lines if len(found[it.number]) > 1),
        shortened(bare[title]) if title else "",
    )
