"""The samples in the manual's reference make one game, in each language."""

import re
from pathlib import Path

import pytest

from tests.plain.authors import browser, compiled


@pytest.mark.parametrize(("lang", "action", "oil"), [("en", "Trim the lamp", "Oil"), ("ja", "芯を切る", "油")])
def test_the_samples_compile_and_play(lang, action, oil):
    page = (Path(__file__).parents[2] / f"docs/{lang}/manual/declarations.md").read_text("utf-8")
    text = "".join(re.findall(r"^````markdown\n(.*?)^````$", page, re.DOTALL | re.MULTILINE))
    made = compiled(text)
    assert made.mistakes == []
    assert {it.block.kind for it in made.shown} == {
        "rules",
        "check",
        "contest",
        "table",
        "prices",
        "example",
        "question",
    }
    reader = browser(text, {"name": "Ash"})
    reader.screen().play(action)
    assert getattr(reader.state, oil) == 2
