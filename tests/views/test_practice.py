"""Practice questions and their marking."""

import re
from pathlib import Path
from random import Random

import pytest

from rules_py.core import Number, OneOf
from rules_py.core.library import Library
from rules_py.views.html.markup import Frame
from rules_py.views.html.practice import practice_body
from rules_py.views.live.events import Event
from rules_py.views.live.practice import Practice, pose

LIBRARY = Library.builtin()
DOCS = Path(__file__).parents[2] / "docs"


def send(practice, action, argument="", value=None):
    practice.handle(Event(action, argument, value), Random(4))
    return practice_body(Frame(), practice)


@pytest.mark.parametrize("book", LIBRARY.ids)
def test_every_kind_can_be_answered_and_leads_to_its_rule(book):
    kinds = LIBRARY.book(book).questions.values()
    assert len(kinds) >= 5
    for kind in kinds:
        posed = [pose(kind, seed) for seed in range(100)]
        assert len({it.wording for it in posed}) > 1, kind.name
        assert isinstance(kind.rule.values[kind.value].kind, Number | OneOf), kind.name
        assert all(it.field.read(str(it.right)) == it.right and it.working for it in posed), kind.name
        page, _, heading = kind.see.partition("/#")
        assert f"{{#{heading}}}" in (DOCS / "en" / book / f"{page}.md").read_text("utf-8"), kind.name


def test_answers_are_marked_and_an_unreadable_one_is_not():
    book = LIBRARY.book("cypher")
    kind = next(iter(book.questions.values()))
    practice, right = Practice(book), pose(kind, 1).right
    for typed, mark in (
        (f" {right:+} ".translate({45: "ー", 43: "＋"}), "right"),
        (right + 1, "wrong"),
        ("abc", None),
        ("", None),
    ):
        practice = Practice(book)
        send(practice, "edit", kind.name, str(typed))
        html = send(practice, "check", kind.name)
        assert re.findall(r'data-mark="(\w+)"', html) == ([mark] if mark else [])
        assert ("Answer with a whole number" in html) == (mark is None)
        assert ("rc-working" in html) == (mark is not None)


def test_a_link_reproduces_a_set():
    book = LIBRARY.book("grail")
    first, second = Practice(book), Practice(book)
    fresh = send(first, "new")
    assert fresh != practice_body(Frame(), second)
    token = re.search(r"#set=([\w.]+)", send(first, "link", "#set="))[1]
    assert send(second, "open", token) == fresh
    assert "incomplete" in send(second, "open", token[:-1])
