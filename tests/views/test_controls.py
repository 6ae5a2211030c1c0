"""What a control says when it is at fault."""

import pytest

from rules_py.core import OneOf, Words
from rules_py.core.fields import Field, read_all
from rules_py.core.text import Text
from rules_py.views.html.controls import Controls
from rules_py.views.html.markup import Frame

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
