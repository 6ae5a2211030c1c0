"""What a control says when it is at fault, and how a number gets its sign."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import rules_py
from rules_py.app.kit.drafts import draft_all
from rules_py.app.kit.html.controls import Controls
from rules_py.app.kit.html.markup import Frame
from rules_py.app.learn.practice import pose
from rules_py.core import Between, OneOf, Words
from rules_py.core.fields import Field, Record, Rows, read_all
from rules_py.core.text import Text
from tests.app.players import LIBRARY

CARD, NAME = OneOf({it: str(it) for it in range(22)}), Words(4, required=True)


@pytest.mark.parametrize(
    ("kind", "typed", "lang", "words"),
    [
        (CARD, "", "en", ">Choose one.<"),
        (CARD, "", "ja", ">1つ選んでください。<"),
        (NAME, " ", "en", ">Fill this in.<"),
        (NAME, "", "ja", ">入力してください。<"),
        (NAME, "Akari", "en", "at most 4 characters"),
    ],
)
def test_an_empty_control_only_asks_to_be_filled(kind, typed, lang, words):
    field, drafts = Field("it", Text("It"), kind), {"it": typed}
    _, errors = read_all({"it": field}, drafts)
    assert words in Controls(Frame(lang), errors).group([field], drafts)
    assert errors[0].message == kind.expected()


def numbers(fields, within=""):
    """Each number's path and kind, however deep it is."""
    for name, field in fields.items():
        if isinstance(field.kind, Between):
            yield within + name, field.kind
        elif isinstance(field.kind, Rows):
            yield from numbers(field.kind.row.fields, f"{within}{name}.0.")
        elif isinstance(field.kind, Record):
            yield from numbers(field.kind.fields, f"{within}{name}.")


def filled(fields):
    """Drafts with a row in every list."""
    drafts = draft_all(fields, {})
    return drafts | {name: [filled(it.kind.row.fields)] for name, it in fields.items() if isinstance(it.kind, Rows)}


def keys_by_box(html):
    """Whether each box that brings up a numeric keypad has the sign key."""
    boxes = BeautifulSoup(html, "html.parser").select("input[inputmode]")
    return {box["name"]: bool(box.parent.select(".rc-sign")) for box in boxes}


@pytest.mark.parametrize("book", [LIBRARY.book(it) for it in LIBRARY.ids], ids=LIBRARY.ids)
def test_every_number_that_may_be_negative_has_the_sign_key_and_no_other(book):
    answers = {name: pose(kind, 1).field for name, kind in book.questions.items()}
    settings = {name: it.field for name, it in book.settings.items()}
    forms = [*(it.inputs for it in book.rules.values()), *(it.state.fields for it in book.trackers), settings, answers]
    seen = set()
    for fields in forms:
        signed, drafts = {path: kind.low < 0 for path, kind in numbers(fields)}, filled(fields)
        for brief in (False, True):
            controls = Controls(Frame(), brief=brief)
            inline = "".join(controls.inline(it, drafts[name]) for name, it in fields.items() if name in signed)
            for drawn in map(keys_by_box, (controls.group(fields.values(), drafts), inline)):
                assert drawn.items() <= signed.items()
                seen.update(drawn.values())
    assert seen == {False, True}


def test_only_these_controls_a_dies_face_and_a_wanted_chance_bring_up_the_numeric_keypad():
    sources = (it for it in Path(rules_py.__file__).parent.rglob("*.py") if "inputmode" in it.read_text("utf-8"))
    assert sorted(it.name for it in sources) == ["controls.py", "panel.py", "working.py"]
