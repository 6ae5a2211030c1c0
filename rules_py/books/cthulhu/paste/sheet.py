"""What any paste is read into, and the tidying that its readers share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rules_py.core import Text, Words, read_whole

from ..abilities import DICE
from ..skills import LONGEST_DETAIL, identify, skill_name, spelling

# Input methods offer several look-alikes of 〈〉, and hand-typed palettes mix them.
_OPENING = "【〈《〔≪\u2329\u27e8"
_CLOSING = "】〉》〕≫\u232a\u27e9"
_BRACKET = re.compile(f"[{_OPENING}{_CLOSING}]")
_MOST_LAYERS = 3
# These are also ordinary punctuation or markup, so they count only around a whole name.
_WHOLE_NAME = re.compile(
    r"[<＜\[［「『]++(?![a-z/])([^][<>＜＞［］「」『』]++)[]>＞］」』]++|[(（]++([^()（）]++)[)）]++"
)


class Split(NamedTuple):
    """Where a skill's value came from."""

    base: int
    occupation: int
    hobby: int
    growth: int = 0
    other: int = 0


class Entry(NamedTuple):
    """One skill: its name as pasted, its key and detail, and its value. Few exports give the `split`.

    One that `is_attack` heads a weapon in a palette, and may be at this session's cap.
    """

    name: str
    skill: str
    detail: str
    value: int
    split: Split | None = None
    is_attack: bool = False

    @classmethod
    def named(cls, name: str, value: int, split: Split | None = None) -> "Entry":
        """Make an entry from a pasted name."""
        return cls(name, *identify(name), value, split)

    @property
    def label(self) -> Text:
        """The skill's name for a reader: in Japanese as it was pasted, and in English translated where it is known."""
        return Text(skill_name(self.skill, self.detail[:LONGEST_DETAIL]).en, self.name[:LONGEST_DETAIL])


def find(entries: Sequence[Entry], skill: str) -> Entry | None:
    """Return the highest entry for a skill, if it is listed."""
    return max((entry for entry in entries if entry.skill == skill), key=lambda entry: entry.value, default=None)


class Palette(NamedTuple):
    """How a chat palette rolls: each check with its command, those that the dice bot ignores, and its `CCB<=0`s."""

    commands: Sequence[tuple[str, str]]
    ignored: Sequence[str]
    at_zero: Sequence[str]

    def rolled_without(self, command: str) -> list[str]:
        """Name the checks that use some other command."""
        return [name for name, used in self.commands if used != command]


class DamageLine(NamedTuple):
    """A line that may be a weapon's, as pasted.

    In a palette it may have a check's label `above` it. In a list of weapons it may give the `chance` to hit.
    """

    label: str
    amount: str
    above: str = ""
    chance: int | None = None
    is_listed: bool = False


class Sheet(NamedTuple):
    """A pasted sheet.

    `numbers` holds those it gives of the abilities, hp, mp, san and ct; `facts` holds its labelled lines, such as the
    occupation. `unread` are the lines that look like checks or skills but could not be read, as pasted. `repeated`
    names the skills given more than one value. Only a piece has a `memo`; an export's has its `memo_checks` counted.
    One that `names_bonus` has a variable for the damage bonus, and so does not write it out as dice.
    """

    shape: Text
    name: str
    numbers: Mapping[str, int]
    entries: Sequence[Entry]
    facts: Mapping[str, str]
    unread: Sequence[str] = ()
    palette: Palette | None = None
    memo: str | None = None
    damage: Sequence[DamageLine] = ()
    names_bonus: bool = False
    repeated: Sequence[str] = ()
    memo_checks: int = 0


def one_line(raw: object) -> str:
    """Return pasted words on one line. What is neither text nor a whole number is empty."""
    text = raw if isinstance(raw, str) else str(raw) if type(raw) is int else ""
    return Words(len(text)).parse(text)


def _closed_at(label: str) -> int:
    """Return where a label's opening bracket closes, or 0. If its brackets do not pair up, the last one closes it."""
    if not label.startswith(tuple(_OPENING)):
        return 0
    depth = matching = last = 0
    for bracket in _BRACKET.finditer(label):
        if bracket[0] in _OPENING:
            depth += 1
        else:
            depth, last = depth - 1, bracket.start()
            matching = matching or (last if depth == 0 else 0)
    return matching if depth == 0 else last


def split_label(label: str) -> tuple[str, str]:
    """Split a label into the name inside its opening brackets, doubled, mixed or not, and whatever follows them."""
    if end := _closed_at(label):
        name = label[1:end].strip()
        for _ in range(_MOST_LAYERS - 1):
            if 0 < _closed_at(name) == len(name) - 1:
                name = name[1:-1].strip()
        return name, label[end + 1 :].strip()
    whole = _WHOLE_NAME.fullmatch(label)
    return (whole[1] or whole[2]).strip() if whole else label, ""


def numbers_of(labelled: Mapping[str, object]) -> dict[str, int]:
    """Pick out the abilities and statuses from values under lower-case labels."""
    wanted = {label: read_whole(labelled.get(label)) for label in (*DICE, "hp", "mp", "san", "ct")}
    return {label: n for label, n in wanted.items() if n is not None and (n > 0 or label not in DICE)}


def facts_of(lines: Iterable[str]) -> dict[str, str]:
    """Read lines such as `年齢: 27`. The first use of a label stands."""
    facts: dict[str, str] = {}
    for line in lines:
        label, *value = re.split("[:：]", line, maxsplit=1)
        if value:
            facts.setdefault(spelling(label), one_line(value[0]))
    return facts
