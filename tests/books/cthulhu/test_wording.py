"""Words on the pages that a rule depends on."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[3] / "docs"


def page(lang, name):
    return (DOCS / lang / "cthulhu" / f"{name}.md").read_text("utf-8")


@pytest.mark.parametrize(("lang", "only"), [("en", "only First Aid"), ("ja", "〈応急手当〉でのみ")])
def test_revival_is_by_first_aid_only(lang, only):
    assert only in page(lang, "wounds").partition("{#revival}")[2]


@pytest.mark.parametrize(("lang", "cap"), [("en", "cap"), ("ja", "上限")])
def test_a_characters_dodge_cap_is_shown_as_a_cap(lang, cap):
    labels = re.findall(r"\[([^]]*)\]\(own:cthulhu.dodge_cap", page(lang, "reference"))
    assert [cap in it for it in labels] == [True, True]
