"""Dice-bot commands as they are copied: with a label, so that the chat shows what each roll was for."""

import re

from rules_py.core.play import Entry, Roll
from rules_py.core.text import COLON, Text

_REPEATED = re.compile(r"x\d+ ")
# A chat client would fill in {SAN} from the reader's piece.
_INERT = str.maketrans("{}", "()")


def inert(words: str) -> str:
    """Return words that a chat client will pass on as they are."""
    return words.translate(_INERT)


def labelled(command: str, title: Text, after: Entry | None) -> Text:
    """Follow a command with its rule's title and the name of the roll `after` it. BCDice stops at the space."""
    # A repeated command stands for several rolls, so the first one's name would mislead.
    roll = after.label if isinstance(after, Roll) and not _REPEATED.match(command) else title
    labels = _label(title.en, roll.en, COLON.en), _label(title.say("ja"), roll.say("ja"), COLON.say("ja"))
    return Text(*(f"{command} {label}" for label in labels))


def _label(title: str, roll: str, colon: str) -> str:
    said = title if title.casefold().endswith(roll.casefold()) else title + colon + roll
    return " ".join(inert(said).split())
