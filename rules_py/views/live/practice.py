"""Practice: a set of questions made from a seed, and the marking of the reader's answers."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

from rules_py.core.errors import InputError
from rules_py.core.fields import Field
from rules_py.core.kinds import Between, Flag, Number, OneOf
from rules_py.core.library import Book
from rules_py.core.practice import Question
from rules_py.core.rule import Result
from rules_py.core.text import COLON, Link, Text
from rules_py.views.html.calculators import live_body
from rules_py.views.html.controls import Controls
from rules_py.views.html.markup import Child, Frame, Html, join, tag
from rules_py.views.html.values import in_words
from rules_py.views.html.working import working_html
from rules_py.views.live.drafts import Event, change

_MOST_QUESTIONS = 8
_ANY_ANSWER = 99_999

# `1.SEED.KIND.KIND`: naming the kinds keeps a link's set the same when the book gains more.
_TOKEN = re.compile(r"1\.([0-9]{1,9})((?:\.\w+){1,50})")


class Posed(NamedTuple):
    """One question with its numbers, the run that answers it, and the field that the reader answers in."""

    kind: Question
    wording: Text
    result: Result
    field: Field

    @property
    def right(self) -> Any:
        """The right answer."""
        return getattr(self.result.values, self.kind.value)


def pose(kind: Question, seed: int) -> Posed:
    """Make up a question. The same kind and seed always give the same one."""
    ask = kind.ask(Random(crc32(f"{seed}.{kind.name}".encode())))
    value = kind.rule.values[kind.value]
    reader = value.kind
    if isinstance(reader, Number):
        reader = Between(-_ANY_ANSWER, _ANY_ANSWER, percent=True)
    elif isinstance(reader, Flag):
        # Not a tick box: the reader must say which.
        reader = OneOf(reader.options)
    return Posed(kind, ask.wording, kind.rule.run(ask.inputs, ask.dice), Field(kind.name, value.label, reader))


class Practice:
    """One exchange with a practice page."""

    _drafts: dict[str, str]
    _marks: dict[str, bool]

    def __init__(self, book: Book, memory: Mapping[str, Any] | None = None) -> None:
        self._link: str | None = None
        self._book = book
        self._errors: list[InputError] = []
        self._problem: Text | None = None
        if memory:
            self._begin(memory["seed"], list(memory["drafts"]))
            self._drafts, self._marks = memory["drafts"], memory["marks"]
        else:
            self._begin(1, list(book.questions)[:_MOST_QUESTIONS])

    def _begin(self, seed: int, kinds: Sequence[str]) -> None:
        self._seed = seed
        self._posed = {name: pose(self._book.questions[name], seed) for name in kinds}
        self._drafts = dict.fromkeys(kinds, "")
        self._marks = {}

    @property
    def memory(self) -> dict[str, Any]:
        """Everything that the next exchange needs."""
        return {"seed": self._seed, "drafts": self._drafts, "marks": self._marks}

    def handle(self, event: Event, random: Random) -> None:
        """Apply one of the page's events."""
        kinds, argument = list(self._book.questions), event.get("argument") or ""
        match event["action"]:
            case "new":
                self._begin(random.randrange(10**9), random.sample(kinds, min(len(kinds), _MOST_QUESTIONS)))
            case "link":
                self._link = argument + ".".join(["1", str(self._seed), *self._posed])
            case "open":
                found = _TOKEN.fullmatch(argument)
                if found and set(names := found[2].split(".")[1:]) <= set(kinds):
                    self._begin(int(found[1]), names)
                else:
                    self._problem = Text(
                        "This link is incomplete, or comes from a newer version of the site.",
                        "このリンクは途中で切れているか、サイトの新しい版で作られています。",
                    )
            case "check" if argument in self._posed:
                self._check(self._posed[argument])
            case _:
                fields = {name: posed.field for name, posed in self._posed.items()}
                if changed := change(fields, self._drafts, event):
                    self._marks.pop(changed, None)

    def _check(self, posed: Posed) -> None:
        name = posed.field.name
        try:
            self._marks[name] = posed.field.read(self._drafts[name]) == posed.right
        except InputError:
            if isinstance(posed.field.kind, OneOf):
                self._errors.append(InputError(name, "Choose an answer first.", "答えを選んでください。"))
            else:
                self._errors.append(InputError(name, "Answer with a whole number.", "整数で答えてください。"))

    def html(self, frame: Frame, *, solved: bool = False) -> Html:
        """Make the set. With `solved`, each question also holds its solution, for readers without scripts."""
        controls = Controls(frame, self._errors)
        right, marked, total = sum(self._marks.values()), len(self._marks), len(self._posed)
        score = Text(f"{right} right, {marked} of {total} answered", f"全{total}問中 {marked}問に解答、正解 {right}問")
        new = Text("New set", "新しい問題")
        return live_body(
            tag(
                "div.rc-actions",
                frame.button("new", new),
                frame.button("link", Text("Link to this set", "この問題へのリンク"), look="quiet"),
            ),
            tag("div.rc-shared", self._link and frame.copyable(self._link), frame.alert(self._problem)),
            tag("ol.rc-questions", (self._question(frame, controls, it, solved=solved) for it in self._posed.values())),
            tag(
                "div.rc-actions",
                tag("b.rc-score", frame.say(score), role="status"),
                frame.button("new", new, look="main"),
            ),
        )

    def _question(self, frame: Frame, controls: Controls, posed: Posed, *, solved: bool) -> Html:
        name = posed.field.name
        mark = self._marks.get(name)
        verdict: Child = None
        if mark is not None:
            words = Text("Right.", "正解です。") if mark else Text("Not quite.", "不正解です。")
            verdict = (tag("b.rc-good" if mark else "b.rc-bad", frame.say(words)), _solution(frame, posed))
        summary = tag("summary", frame.say("Solution", "解答"))
        return tag(
            "li.rc",
            tag("p.rc-wording", frame.say(posed.wording)),
            tag(
                "div.rc-reply",
                controls.group([posed.field], self._drafts),
                frame.button("check", Text("Check", "答え合わせ"), name, look="main"),
            ),
            tag("div.rc-verdict", verdict, role="status"),
            solved and tag("details.rc-fold.rc-unscripted", summary, _solution(frame, posed)),
            data_question=name,
            data_mark=None if mark is None else "right" if mark else "wrong",
        )


def _solution(frame: Frame, posed: Posed) -> Html:
    value = posed.kind.rule.values[posed.kind.value]
    return join(
        tag("span", " ", frame.say(value.label + COLON), tag("b", frame.say(in_words(value, posed.right)))),
        working_html(frame, posed.result.working),
        tag("p.rc-see", frame.words(Link("Read the rule", "ルールを読む", to=posed.kind.see))),
    )
