"""A chat palette: one dice command a line, each followed by its label."""

import re
from collections.abc import Mapping

from rules_py.core import Text, narrow

from ..bot import bot_command
from ..skills import spelling
from .checks import is_combined, is_understood, looks_like_a_check, read_check
from .damage import ATTACK, DAMAGE_REMARKS, MOST_LINES, palette_line
from .sheet import DamageLine, Entry, Palette, Sheet, numbers_of, one_line, split_label
from .sums import target_value

_DEFINITION = re.compile(r"[/／]{2}([^=＝<＜]++)[=＝](.*)")


def _lines(text: str) -> list[str]:
    """Split a palette into lines, without the quotation marks that a spreadsheet puts around a cell."""
    text = re.sub(r'(?m)^"((?:[^"]|"")*+)"[ \t\r]*+$', lambda cell: cell[1].replace('""', '"'), text)
    return list(filter(None, map(str.strip, text.splitlines())))


def read_palette(text: str, variables: Mapping[str, object], usual: Mapping[str, int] | None = None) -> Sheet:
    """Read a palette's skills and damage.

    `variables` are what `{NAME}` stands for, under their `spelling`. They outrank the palette's own `//NAME=` lines,
    which outrank the `usual` ones.
    """
    lines = _lines(text)
    defined = {spelling(match[1]): narrow(match[2]).strip() for match in map(_DEFINITION.match, lines) if match}
    known = {**(usual or {}), **defined, **variables}
    entries, unread, damage = [], [], list[DamageLine]()
    commands, ignored, at_zero = [], [], []
    scores: set[tuple[str, int]] = set()
    above = ""
    for line in lines:
        check, amount = read_check(line, known), palette_line(line, above) if len(damage) < MOST_LINES else None
        if amount and split_label(amount.label)[1].startswith(DAMAGE_REMARKS):
            # This book wrote the line, so whatever its label holds is a weapon's name.
            damage.append(amount)
        elif check:
            scores.update(filter(None, [check.score]))
            if check.value != 0:
                commands.append((check.name, check.command))
            if not is_understood(line):
                ignored.append(check.name)
            elif check.command == bot_command() and check.value == 0:
                at_zero.append(check.name)
            if check.value is not None:
                is_attack = split_label(check.label)[1] in (ATTACK.en, ATTACK.ja)
                entries.append(Entry.named(check.name, check.value)._replace(is_attack=is_attack))
        elif looks_like_a_check(line):
            unread.append(line)
        elif is_combined(line):
            if not is_understood(line):
                ignored.append(one_line(line))
        elif amount:
            damage.append(amount)
        above = check.label if check else ""
    # Lines that disagree about an ability say nothing of it.
    agreed = {name: score for name, score in scores if sum(name == other for other, _ in scores) == 1}
    numbers = numbers_of(agreed) | numbers_of({name: target_value(value, known) for name, value in defined.items()})
    shape, palette = Text("a chat palette", "チャットパレット"), Palette(commands, ignored, at_zero)
    return Sheet(shape, "", numbers, entries, {}, unread, palette, damage=damage, names_bonus="db" in known)
