"""The punctuation and the few words of declarations, in both languages and either width."""

import re
from collections.abc import Collection, Iterable

from rules_py.core import ReadError, Text, narrow, read_whole, squeeze
from rules_py.core.typed import one_line

LARGEST = 9_999_999
ARROW = r"(?:→|⇒|->)"
_LONGEST_NAME = 40
_REMARKS = {
    "down": r"(?:端数は?)?切り?捨て?|round(?:ed)? down",
    "up": r"(?:端数は?)?切り?上げ?|round(?:ed)? up",
    "nearest": r"(?:端数は?)?四捨五入|round(?:ed)? (?:off|(?:to (?:the )?)?nearest)",
    "total": r"(?:合計|total )(.+)",
    "start": r"(?:最初は?|初期値|starts? (?:at )?)(.+)",
    "asked": r"毎回|asked",
    "formerly": r"(?:旧名|formerly ):?(.+)",
    "status": r"([-+]? ?[0-9]+) ?で(.+)|at ([-+]?[0-9]+):? (.+)",
    "success": r"成功|success",
    "failure": r"失敗|failure",
}
_COMPARING = {"以上|or more|or higher": ">=", "以下|or less|or lower": "<=", "未満": "<"}
ROUNDINGS = ("down", "up", "nearest")
USUAL_REMARKS = (
    *("asked", "start", "total", "formerly", "round down", "round up", "round nearest"),
    *("毎回", "最初", "合計", "旧名", "切り捨て", "切り上げ", "四捨五入"),
)
"""What a misspelt word in a line's last brackets may have been meant for."""
Remarks = dict[str, tuple[str, ...]]


def match(pattern: str, text: str) -> tuple[str, ...] | None:
    """Match the whole of a text in either width and any case. Return, as written, the groups that took part."""
    found = re.fullmatch(pattern, narrow(text), re.IGNORECASE)
    return found and tuple(text[start:end].strip() for start, end in found.regs[1:] if start >= 0)


def says(pattern: str, text: str) -> bool:
    """Tell whether the whole of a text matches, in either width and any case."""
    return match(pattern, text) is not None


def pieces(text: str, separator: str = r"、|,(?!(?<=[0-9],)[0-9]{3}(?![0-9]))") -> list[str]:
    """Split a list at its commas, other than those within brackets or a number."""
    found, depth, start = [], 0, 0
    for mark in re.finditer(rf"([(【])|([)】])|{separator}", narrow(text), re.IGNORECASE):
        depth += bool(mark[1]) - bool(mark[2])
        if not (mark.lastindex or depth):
            found.append(text[start : mark.start()])
            start = mark.end()
    return [it.strip() for it in (*found, text[start:]) if it.strip()]


def read_remark(text: str) -> Remarks:
    """Read one remark, such as "total 12". Other words give nothing."""
    return next(({key: found} for key, it in _REMARKS.items() if (found := match(it, text)) is not None), {})


def with_remarks(text: str, allowed: Collection[str]) -> tuple[str, Remarks]:
    """Take the brackets of remarks off the end of a text. Brackets that hold anything else are the text's own."""
    remarks: Remarks = {}
    while found := match(r"(.*)\(((?:[^()]|\([^()]*\))+)\)", text):
        said = [read_remark(it) for it in pieces(found[1])]
        if not any(said):
            break
        for words, remark in zip(pieces(found[1]), said, strict=True):
            if not remark or remark.keys() - set(allowed):
                raise ReadError(f'"{words}" cannot be said here.', f"「{words}」は、ここには書けません。")
            remarks |= remark
        text = found[0]
    return text, remarks


def rounding_in(remarks: Remarks) -> str:
    """Return the rounding that remarks state, if any."""
    return next((it for it in ROUNDINGS if it in remarks), "")


def bare(name: str) -> str:
    """Return a name without the brackets that a rulebook may set it in."""
    return one_line((match(r"[【「『〈《{](.*)[】」』〉》}]", name.strip()) or (name,))[0])


def without_units(text: str) -> str:
    """Return arithmetic without the ％ or 点 that a rulebook prints after a number."""
    return re.sub(r"(?<=[\d)）】]) ?(?:[%％点]|ポイント|points?)(?!\w)", "", text)


def in_signs(text: str) -> str:
    """Return a comparison that is in words, such as 出目が5以下, as one with a sign."""
    for words, sign in _COMPARING.items():
        if found := match(rf"(?!.*[<>=≧≦≥≤≠])(?:(.+)(?:が| is )(.+?)|(\D+)([0-9]+[%点]?)) ?(?:{words})", text):
            return f"{found[0]} {sign} {found[1]}"
    return text


def is_name(text: str) -> bool:
    """Tell whether some words can be a name."""
    return len(text) <= _LONGEST_NAME and re.fullmatch(r"(?![\d_])\w[\w ・'’]*", text) is not None


def read_name(text: str) -> str:
    """Return a name that is being declared."""
    name = bare(text)
    if not is_name(name):
        raise ReadError(
            f'"{name[:60]}" cannot be a name. A name is up to {_LONGEST_NAME} letters, digits and spaces, '
            "and begins with a letter.",
            f"「{name[:60]}」は名前にできません。名前は{_LONGEST_NAME}文字までで、記号は使えず、数字では始められません。",
        )
    return name


def read_number(text: str) -> int:
    """Return a whole number that a declaration states."""
    number = read_whole(without_units(text))
    if number is None or abs(number) > LARGEST:
        raise ReadError(
            f'Write a whole number, at most {LARGEST:,}, in place of "{text}".',
            f"「{text}」のところには、{LARGEST:,}までの整数を書いてください。",
        )
    return number


def nearest(name: str, known: Iterable[str], cutoff: float = 0.3) -> str:
    """Return the known name that a misspelt one is most like, if any is."""
    wanted = squeeze(name)[: 2 * _LONGEST_NAME]
    likeness, found = max(((_likeness(wanted, squeeze(it)), it) for it in known), default=(0, ""))
    return found if likeness >= cutoff else ""


def _likeness(one: str, other: str) -> float:
    """Return the share of letters that two words have in the same order. `difflib` would add to every first visit."""
    row = [0] * (len(other) + 1)
    for letter in one:
        if letter in other:
            above, row = row, [0]
            for at, theirs in enumerate(other):
                row.append(above[at] + 1 if letter == theirs else max(row[at], above[at + 1]))
    return 2 * row[-1] / (len(one) + len(other) or 1)


def unknown(name: str, known: Iterable[str], advice: Text | None = None) -> ReadError:
    """Return the error for a name that is not known here, which offers the nearest."""
    message = Text(f'"{name}" is not known here.', f"「{name}」が見つかりません。")
    if guess := nearest(name, known):
        message += Text(f' Did you mean "{guess}"?', f"「{guess}」のことですか？")
    return ReadError(message + (Text(" " + advice.en, advice.ja) if advice else ""))
