"""What a page gives as the source's rule is the source's, and what is ours says so."""

import re
import tomllib
from pathlib import Path

import pytest

from rules_py.core.examples import read_examples
from rules_py.core.library import Library

LIBRARY = Library.builtin()
DOCS = Path(__file__).parents[2] / "docs"
CALL_OUT = re.compile(r"^(!!!|\?\?\?) .*\n(    .*\n|\n)*", re.MULTILINE)
RULING = {"en": "ruling", "ja": "裁定"}


@pytest.mark.parametrize(
    ("book", "lang", "ours"),
    [
        ("wasteland", "en", "each point"),
        ("wasteland", "ja", "1点(につき|ごと)"),
        ("grail", "en", r"(overseer|master) \((GM|PL)\)"),
        ("grail", "ja", "（(GM|PL)）"),
    ],
)
def test_a_reading_of_ours_is_stated_only_as_a_ruling(book, lang, ours):
    pages = "".join(path.read_text("utf-8") for path in (DOCS / lang / book).glob("*.md") if path.stem != "reference")
    says = re.compile(ours, re.IGNORECASE).search
    assert says(pages)
    assert not says(CALL_OUT.sub("", pages))
    glossary = tomllib.loads((LIBRARY.book(book).folder / "glossary.toml").read_text("utf-8"))
    meanings = [re.sub(r"\[|\]\(.*?\)", "", term["meaning"][lang]) for term in glossary.values()]
    assert {RULING[lang] in it for it in meanings if says(it)} == {True}


@pytest.mark.parametrize(
    ("lang", "condition"), [("en", "all your actions are disabled"), ("ja", "すべてのアクションが＜使用不可＞")]
)
def test_wasteland_incapacitates_when_every_action_is_disabled(lang, condition):
    assert condition in CALL_OUT.sub("", (DOCS / lang / "wasteland/actions.md").read_text("utf-8"))


def test_grails_cost_is_paid_in_full_because_it_is_never_mitigated():
    why = read_examples(LIBRARY.book("grail"))["grail-cost-hp"].why
    assert ("never mitigated" in why.en, "軽減されない" in why.ja) == (True, True)
