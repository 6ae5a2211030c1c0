"""The skill that a label names, under the bullets, stars and remarks that players add to it."""

import re
from collections.abc import Iterator

from rules_py.core import narrow

from ..skills import LONGEST_DETAIL, identify, spelling
from .sheet import split_label

_NOT_A_SKILL = re.compile(
    r"(?:アイデ[アィ]ア?|幸運|知識|idea|luck|know|sanity|正気度(?:喪失)?|san値?|bta)"
    r"(?:ロ-ル|判定|チェック|roll|check|c)?(?:\([ -~×]*\)|[0-9][0-9d+/-]*|(?:int|pow|edu)[*x×✕]5)?"
    r"|(?:str|con|pow|dex|app|siz|int|edu)(?:[*x×✕].*|ロ-ル|判定)?|回避専念|fulldodge|かばう.*"
)
_ORNAMENTS = re.compile(r"(?:[^\w【〈《〔≪\u2329\u27e8<＜\[［「『(（{｛]|[_①-⓿❶-➓])*+")
_ENDS = re.compile(r"^(?:[^\w{｛]|_)++|(?<![\W_])[^\w\u3099\u309a]++$")
_REMARK = re.compile(r"[※＊*#＃←→…]|//|[(（](?:初期値|base|成長)[\s:：]*+[-+＋]?\d{1,3}[%％]?[)）]")
_FIGURE = re.compile(r"([\s:：=＝(（]{0,3})(?<![\d+＋*×/－−-])(\d{1,3})\s?([%％]?)[)）]?$")
# After one of these a word is a speciality, and after any other skill it is a remark.
_SPECIALISED = ("art", "craft", "drive", "pilot", "own_language", "other_language")


def is_skill(name: str) -> bool:
    """Tell a skill from the other things that are rolled against, such as Idea or SAN."""
    return bool(name) and not _NOT_A_SKILL.fullmatch(spelling(name))


def is_known(name: str) -> bool:
    """Tell whether a name is one of the game's own: a skill, or another roll such as Idea."""
    key, detail = identify(name)
    return bool(name) and (not is_skill(name) or key not in ("custom", "other_language") or detail != name)


def without_ornaments(label: str) -> str:
    """Take the bullets and stars off the front of a label."""
    return _ORNAMENTS.sub("", label, count=1)


def _readings(name: str) -> Iterator[str]:
    """Give the ways in which a name may be meant, cutting away more each time."""
    yield name
    yield (name := without_ornaments(name))
    yield (name := split_label(name)[0])
    yield _ENDS.sub("", name)
    yield re.sub(r"(?<=[)）])\W++$", "", name)


def name_in(label: str, value: int | None) -> str | None:
    """Return the name in a label, which may repeat the skill's `value` after it.

    Returns None for one that leaves the skill or its value in doubt, such as `目星+10`.
    """
    label = without_ornaments(label[: 4 * LONGEST_DETAIL])
    name = split_label(label)[0]
    is_bracketed = name != label
    bare = _REMARK.split(name, maxsplit=1)[0].strip() or name
    if is_bracketed and not any(map(is_known, _readings(bare))) and not _FIGURE.search(bare):
        return name
    if not is_skill(name):
        return name
    if figure := _FIGURE.search(bare):
        before = bare[: figure.start()].strip()
        is_named = any(map(is_known, _readings(before)))
        if is_named or (figure[3] and not is_bracketed) or (figure[1] and not is_bracketed and int(figure[2]) == value):
            if value is not None and int(figure[2]) != value and is_skill(before):
                return None
            bare = before
    if known := next(filter(is_known, _readings(bare)), None):
        return known
    if is_bracketed:
        return name
    first = _ENDS.sub("", re.split(r"\s", bare, maxsplit=1)[0])
    if is_known(first) and not first.isascii() and identify(first)[0] not in _SPECIALISED:
        return None if re.match(r"\S++\s++[-+]?\d", narrow(bare)) and is_skill(first) else first
    # Only figures and signs stand between this and a known skill, so it is not an invented one.
    if is_known(re.sub(r"[^\w\u3099\u309a]|[\d_]", "", bare)):
        return None
    return re.sub(r"(?<![■-➿])[■-➿]++$", "", bare).strip()
