"""Dice-bot commands as they are copied: with a label, so that the chat shows what each roll was for."""

import re
from collections.abc import Sequence

from rules_py.core.play import Entry, Line, Roll
from rules_py.core.text import COLON, Text

_REPEATED = re.compile(r"x\d+ ")
# A chat client would fill in {SAN} from the reader's piece.
_INERT = str.maketrans("{}", "()")


def labelled(title: Text, working: Sequence[Entry]) -> list[Entry]:
    """Return the working with a label after each command. BCDice reads a command up to its first space."""
    return [
        _labelled(title, entry, after) if isinstance(entry, Line) and entry.role == "command" else entry
        for entry, after in zip(working, [*working[1:], None], strict=False)
    ]


def _labelled(title: Text, line: Line, after: Entry | None) -> Line:
    command = line.text.en
    # A repeated command stands for several rolls, so the first one's name would mislead.
    roll = after.label if isinstance(after, Roll) and not _REPEATED.match(command) else title
    labels = _label(title.en, roll.en, COLON.en), _label(title.say("ja"), roll.say("ja"), COLON.say("ja"))
    return Line("command", Text(*(f"{command} {label}" for label in labels)))


def _label(title: str, roll: str, colon: str) -> str:
    said = title if title.casefold().endswith(roll.casefold()) else title + colon + roll
    return " ".join(said.translate(_INERT).split())
