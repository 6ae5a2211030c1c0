"""A chat palette: one dice command a line, each followed by its label."""

import re
from collections.abc import Mapping

from rules_py.core import Text, narrow, read_whole

from ..skills import spelling
from .damage import palette_line
from .sheet import Entry, Palette, Sheet, one_line, split_label

_CHECK = re.compile(
    r"(?:s?(?:x|rep|repeat)\d{1,2}\s++)?s?(?P<command>ccb?|1?d100)(?:\(-?\d{1,3}\))?\s*+(?:<=|≦|≤)\s*+"
    r"(?P<target>(?:[0-9()*/+×-]|\{[^{}]*+\})*+)%?",
    re.IGNORECASE | re.ASCII,
)
_VARIABLE = re.compile(r"//([^=]++)=(.*)")
_NOT_A_SKILL = re.compile(
    r"(?:アイデ[アィ]ア?|幸運|知識|idea|luck|know|sanity|正気度(?:喪失)?|san値?|bta)"
    r"(?:ロ-ル|判定|チェック|roll|check|c)?(?:\([ -~×]*\)|[0-9][0-9d+/-]*|(?:int|pow|edu)[*x×✕]5)?"
    r"|(?:str|con|pow|dex|app|siz|int|edu)(?:[*x×✕].*|ロ-ル|判定)?|回避専念|fulldodge|かばう.*"
)
# A skill that rolls at a cap carries its value on the sheet after its label.
SHEET_VALUE = Text("sheet value", "本来の値")
_ON_THE_SHEET = re.compile(rf"(?:{SHEET_VALUE.en}|{SHEET_VALUE.ja}) ?([0-9]{{1,3}})")


def is_skill(name: str) -> bool:
    """Tell a skill from the other things that are rolled against, such as Idea or SAN."""
    return bool(name) and not _NOT_A_SKILL.fullmatch(spelling(name))


def read_palette(text: str, variables: Mapping[str, object]) -> Sheet:
    """Read a palette's skills and damage. `variables` are what `{NAME}` may stand for, under their `spelling`."""
    lines = list(filter(None, map(str.strip, text.splitlines())))
    defined = (_VARIABLE.match(narrow(line)) for line in lines if line.startswith("//"))
    known = {spelling(match[1]): match[2] for match in defined if match} | dict(variables)
    values = {f"{{{name}}}": read_whole(value) for name, value in known.items()}
    entries, unread, not_ccb, ignored, damage = [], [], [], [], []
    above = ""
    for line in lines:
        # Narrowing keeps each character in its place, so the label can be cut from the line as it was typed.
        check = _CHECK.match(narrow(line).replace("\u3000", " ").replace("\xa0", " "))
        if not check and (amount := palette_line(line, above)):
            damage.append(amount)
        above = ""
        if not check or not check["target"]:
            continue
        command, rest = line[: check.end()], line[check.end() :]
        name, remark = split_label(one_line(rest))
        target = spelling(check["target"])
        if check["command"].upper() != "CCB":
            not_ccb.append(name or command)
        if (not command.isascii() and "{" not in command) or rest[:1].strip() or re.search(r"\s<=|<=\s", command):
            ignored.append(name or command)
        if not is_skill(name) or re.search(r"\{(?:san|str|con|pow|dex|app|siz|int|edu)\}", target):
            continue
        above = one_line(rest)
        on_the_sheet = _ON_THE_SHEET.search(remark)
        value = int(on_the_sheet[1]) if on_the_sheet else values.get(target, read_whole(target))
        if value is None or value < 0:
            unread.append(name)
        else:
            entries.append(Entry.named(name, value))
    shape, palette = Text("a chat palette", "チャットパレット"), Palette(not_ccb, ignored)
    return Sheet(shape, "", {}, entries, {}, unread, palette, damage=damage, names_bonus="db" in known)
