"""What a query can be about, and which of those things it is about. No book is imported to decide that."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from rules_py.app.search.dice import Opening, read_command
from rules_py.app.search.words import QueryText, Token, fold, key_of, unexplained, vocabulary

_MOST_READINGS = 6
_KINDS = ("own", "term", "rule", "table", "move", "dice")


class Subject(NamedTuple):
    """One entry of `answers.json`: a `term`, `rule`, `table` or `move`, or plain `dice` in a book's log.

    The page adds one that is the table's `own` for each of its random tables, whose `id` is its place.

    `title`, `source` (the book's name) and `text` (a term's meaning) are in the page's language. `base` is the book's
    address, and `to` the subject's within the book. `names` are keys: first its own `titles`, then those of its section
    and of the glossary, and last its `hints`, which are single words of a title. `phrases` are as `vocabulary` takes
    them, and `room` is how many numbers it can use, `dice_room` of them as dice. One that `needs` an input that no save
    lends is not answered for its bare name. A meaning with figures that follow the settings is also given `marked`,
    and with each figure left `blank`.
    Some hints are a rule's `results`, which name it only before labelled numbers. A rule whose title `is_result`
    may be asked which input gives that. For dice, `phrases` are the names that they may use.
    """

    kind: str
    id: str
    book: str
    title: str
    source: str = ""
    base: str = ""
    to: str = ""
    names: Sequence[str] = ()
    titles: int = 0
    hints: int = 0
    phrases: Sequence[Sequence[Any]] = ()
    room: int = 0
    dice_room: int = 0
    needs: bool = False
    commands: Sequence[str] = ()
    layout: Mapping[str, Any] = {}
    text: str = ""
    marked: str = ""
    results: Sequence[str] = ()
    is_result: bool = False
    blank: str = ""

    @property
    def key(self) -> str:
        """What tells it from every other subject."""
        return f"{self.kind}:{self.book}:{self.id}"


class Reading(NamedTuple):
    """A query taken to be about one subject: its other `tokens`, or the inputs that a command has `given`."""

    subject: Subject
    tokens: Sequence[Token] = ()
    given: Mapping[str, str] = {}
    is_titled: bool = True
    is_hinted: bool = False
    name: str = ""

    @property
    def doubt(self) -> float:
        """How much of the query this leaves without a use."""
        if self.given:
            return 0
        values = [it.text for it in self.tokens if it.is_value]
        dice = sum("d" in it for it in values)
        return unexplained(self.tokens) + max(0, len(values) - self.subject.room, dice - self.subject.dice_room)


def readings(typed: str, subjects: Iterable[Subject], reading: str = "") -> list[Reading]:
    """Return the best ways to take a query, best first. Of equals, the book that the reader is `reading` leads."""
    subjects = list(subjects)
    scope = {fold(spelling): word for it in subjects if it.kind == "dice" for spelling, word, _ in it.phrases}
    query = QueryText(typed, scope)
    found = [it for subject in subjects if (it := _read(query, subject, reading))]
    # A command says which rule it is for, whatever else goes by its letters.
    found = [it for it in found if it.given and it.subject.kind == "rule"] or found
    if any(it.subject.kind == "dice" for it in found):
        found = [it for it in found if it.subject.kind != "move"]
    found.sort(key=lambda it: (*_fit(it), *_standing(it, reading)))
    best: list[Reading] = []
    for it in found:
        if _fit(it) == _fit(found[0]) and not any(_stands_for(earlier, it) for earlier in best):
            best.append(it)
    return best[:_MOST_READINGS]


def _stands_for(better: Reading, worse: Reading) -> bool:
    """Tell whether one reading makes another not worth offering."""
    is_vaguer = better.is_titled > worse.is_titled or better.is_hinted < worse.is_hinted
    return is_vaguer or worse.subject.kind in ("dice", "move")


def _standing(it: Reading, reading: str) -> tuple[int, ...]:
    kind = it.subject.kind
    # The rest of a longer name may pass for a label, and must not let one word of a title outrank that name.
    is_doubtful = it.is_hinted and any(token.senses for token in it.tokens)
    sure = (it.is_hinted, kind == "move", -len(it.name), not it.is_titled)
    return kind not in ("own", "term"), is_doubtful, it.subject.book != reading, *sure, _KINDS.index(kind)


def _fit(it: Reading) -> tuple[float, bool]:
    # Dice may be followed by any comment, so they yield to a rule that has a use for all of it.
    return it.doubt, it.subject.kind == "dice"


def _read(query: QueryText, subject: Subject, reading: str) -> Reading | None:
    if subject.kind == "dice":
        return query.dice and _given(subject, query.dice)
    for command in subject.commands:
        if typed := read_command(query.text, command):
            return _given(subject, typed)
    # The book's own name is no input, but is not unused either: it tells this subject from another book's.
    known = {key_of(subject.book): (), key_of(subject.source): (), **vocabulary(tuple(map(tuple, subject.phrases)))}
    tries = (
        Reading(
            subject,
            tokens,
            is_titled=place < subject.titles,
            is_hinted=place >= len(subject.names) - subject.hints,
            name=name,
        )
        for place, name in enumerate(subject.names)
        for tokens in query.around(name, known, is_result=subject.is_result)
    )
    likely = (it for it in tries if _is_likely(it, reading))
    return min(likely, key=lambda it: (it.doubt, it.is_hinted, len(it.tokens)), default=None)


def _given(subject: Subject, typed: Opening) -> Reading:
    return Reading(subject, [Token(typed.rest, " ")] if typed.rest else (), typed.given)


def _is_likely(it: Reading, reading: str) -> bool:
    """Tell whether the reader is asking for an answer, and not just looking for a page."""
    subject, values = it.subject, sum(token.is_value for token in it.tokens)
    if subject.kind == "term":
        return not it.tokens
    if any(token.text in ("<", ">") for token in it.tokens):
        # It is a command that the book does not declare, and must not pass for one that it does.
        return False
    if subject.kind == "table" and any(token.is_value and "d" in token.text for token in it.tokens):
        return False
    if it.name in subject.results:
        return not it.doubt and 0 < values <= sum(bool(token.senses) for token in it.tokens)
    if it.is_hinted:
        return not it.doubt and values > (subject.book != reading)
    if values:
        is_labelled = any(token.senses for token in it.tokens)
        return subject.room > 0 and unexplained(it.tokens) <= is_labelled + it.is_titled
    if it.tokens:
        return it.is_titled and not it.doubt and any(not sense.partial for token in it.tokens for sense in token.senses)
    return it.is_titled and subject.kind in ("rule", "own") and not subject.needs


def command_key(command: str) -> str:
    """Return the name by which a command is known: the letters before its first input."""
    return key_of(command.partition("{")[0])
