"""What a move came to, as words that can be stored. Running the rule again later might tell another story."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rules_py.app.kit.form import Outcome
from rules_py.app.kit.words import entry_words, in_words, is_shown
from rules_py.core import COLON, COMMA, AnyRule, Countdown, Diagram, OneOf, Text
from rules_py.core.fields import HIDDEN, MINOR, Field, Record, Rows, plain
from rules_py.core.play import Line, Roll
from rules_py.core.saves import compact

_MOST_LINES = 200

Phrase = tuple[str, str, str]
"""English, Japanese and the tone."""


class Told(NamedTuple):
    """One value. `size` is `main`, `minor`, `block` or `hidden`; `lines` has one for each row or paragraph."""

    name: str
    json: str
    size: str
    label: Phrase
    lines: Sequence[Phrase]


class Report(NamedTuple):
    """A finished move. A line of `working` has its role for a tone.

    `dice` are by heading, each as its sides and face, which is negative if it was dropped. A heading such as
    "Ren: Idea" goes on from the one before, "Ren".
    """

    caption: Phrase
    dice: Sequence[tuple[Phrase, Sequence[tuple[int, int]]]]
    values: Sequence[Told]
    working: Sequence[Phrase]

    @classmethod
    def of(cls, rule: AnyRule, outcome: Outcome, caption: Text, totals: str = "") -> "Report":
        """Tell a finished run. A line that is tagged `totals` joins the heading of its dice."""
        state = outcome.inputs.get("state")
        dice: list[tuple[Phrase, list[tuple[int, int]]]] = [(_words(Text()), [])]
        totalled: set[int] = set()
        for entry in outcome.working:
            if isinstance(entry, Line) and entry.role == "heading":
                if not entry.text.en.startswith(dice[-1][0][0] + COLON.en):
                    dice.append((_words(entry.text), []))
            elif isinstance(entry, Line) and totals in entry.tags:
                joint = Text(" · ") if len(dice) in totalled else COLON
                dice[-1] = _words(Text(*dice[-1][0][:2]) + joint + entry.text), dice[-1][1]
                totalled.add(len(dice))
            elif isinstance(entry, Roll) and not entry.deck:
                sides, dropped = len(entry.possible), entry.dropped
                dice[-1][1].extend((sides, -it if place in dropped else it) for place, it in enumerate(entry.faces))
        values = [
            _told(it, getattr(outcome.values, name), state) for name, it in rule.values.items() if name != "state"
        ]
        working = [_words(entry_words(it), it.role if isinstance(it, Line) else "roll") for it in outcome.working]
        return cls(
            _words(caption),
            [it for place, it in enumerate(dice, 1) if it[1] or place in totalled],
            values,
            [it for it in working if it[2] != "command"][-_MOST_LINES:],
        )


def _words(text: Text, tone: str = "") -> Phrase:
    return text.en, text.ja, tone or text.tone


def _told(field: Field, value: Any, state: object) -> Told:
    kind, lines = field.kind, []
    if not is_shown(field, value) or isinstance(value, Diagram) or isinstance(kind, Countdown):
        size = "hidden"
    elif isinstance(kind, Rows):
        size, lines = "block", [_row(list(_cells(_filled(kind.row, row), row, state)), kind.row, row) for row in value]
    elif isinstance(kind, Record):
        shown = [it for it in _filled(kind, value) if it.prominence is not MINOR]
        prose = [it for it in shown[1:] if isinstance(getattr(value, it.name), Text)]
        figures = COMMA.join(_cells([it for it in shown if it not in prose], value, state))
        size, lines = "block", [_words(figures), *(_words(it.label + COLON + getattr(value, it.name)) for it in prose)]
    else:
        size, lines = "main", [_words(in_words(field, value, state))]
    size = "minor" if field.prominence is MINOR and size != "hidden" else size
    return Told(field.name, compact(plain(value)), size, _words(field.label), lines)


def _row(cells: Sequence[Text], record: Record, row: Any) -> Phrase:
    """Join a row's cells. It takes the tone of its outcome, so that a failure does not look like a success."""
    options = (it.show(getattr(row, it.name)) for it in _filled(record, row) if isinstance(it.kind, OneOf))
    return _words(COMMA.join(cells), next((it.tone for it in options if it.tone), ""))


def _filled(record: Record, row: Any) -> list[Field]:
    return [
        it for it in record.fields.values() if it.prominence is not HIDDEN and getattr(row, it.name) not in (None, "")
    ]


def _cells(shown: Sequence[Field], row: Any, state: object) -> Iterator[Text]:
    """Put a row into words. Its first cell names it, so needs no label."""
    for field in shown:
        words = in_words(field, getattr(row, field.name), state)
        yield (
            words if field is shown[0] and not isinstance(getattr(row, field.name), int) else field.label + " " + words
        )
