"""Numbers, words and JSON, read as people type or paste them."""

import json
import re
from typing import Any
from unicodedata import normalize

from rules_py.core.errors import ReadError

JSON_DEPTH = 32
TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_PIECE = 500

# Not NFKC: that would read "1²" as 12. The long-vowel mark is what a Japanese keyboard's minus key types.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(map(ord, "−ーｰ‐‑‒–—―﹣"), ord("-"))
_WHOLE = re.compile(r"([-+±]?)\s*([0-9]{1,15}|[0-9]{1,3}(?:,[0-9]{3}){1,4})")
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def narrow(text: str) -> str:
    """Turn full-width letters, digits and signs, and every form of minus, into ASCII. Not for names: ー becomes -."""
    return text.translate(_NARROW)


def squeeze(text: str) -> str:
    """Reduce a word to the form in which it is compared: narrow, in lower case, without spaces."""
    # Normalising takes time with the square of a run of combining marks, and no word is as long as a piece.
    pieces = (text[at : at + _PIECE] for at in range(0, len(text), _PIECE))
    return "".join("".join(normalize("NFKC", narrow(it)) for it in pieces).casefold().split())


def one_line(text: str) -> str:
    """Tidy someone's words: single spaces, and nothing that cannot be stored or that turns the text around it."""
    return " ".join(_UNSEEN.sub("", text).split())


def read_whole(raw: object, *, percent: bool = False) -> int | None:
    """Read a whole number, or return None. With `percent`, a trailing % is allowed."""
    if isinstance(raw, bool):
        return None
    if isinstance(raw, int):
        return raw
    if isinstance(raw, float):
        return int(raw) if raw.is_integer() else None
    if not isinstance(raw, str):
        return None
    text = narrow(raw).strip()
    found = _WHOLE.fullmatch(text.removesuffix("%").rstrip() if percent else text)
    if not found:
        return None
    size = int(found[2].replace(",", ""))
    if found[1] == "±" and size:
        return None
    return -size if found[1] == "-" else size


def read_rolled(raw: object) -> int | None:
    """Read a whole number as a player reports it: percentile dice show 100 as 00."""
    return 100 if isinstance(raw, str) and narrow(raw).strip() == "00" else read_whole(raw)


def is_blank(raw: object) -> bool:
    """Tell whether nothing was entered."""
    return raw is None or (isinstance(raw, str) and not raw.strip())


def read_json(text: str, depth: int = JSON_DEPTH) -> Any:
    """Parse JSON, refusing deep nesting first, because that kills the interpreter in a browser."""
    level, may_be_deep = 0, text.count("[") + text.count("{") > depth
    for bracket in re.findall(r"[][{}]", _JSON_STRING.sub("", text)) if may_be_deep else ():
        level += 1 if bracket in "[{" else -1
        if level > depth:
            raise ReadError(
                f"This JSON is nested more than {depth} levels deep.", f"JSONの入れ子が上限の{depth}段を超えています。"
            )
    try:
        return json.loads(text)
    except ValueError:
        raise ReadError(
            "This is not complete JSON. Check that none of it is missing.",
            "JSONとして読めません。途中で切れていないか確かめてください。",
        ) from None
