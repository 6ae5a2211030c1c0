"""What the views draw where there is no ipywidgets."""

import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from rules_py.books import cthulhu, cypher
from rules_py.core.examples import read_examples
from rules_py.core.library import Library
from rules_py.views import ask, calculator, show

LIBRARY = Library.builtin()


@pytest.fixture(autouse=True)
def _no_widgets(monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)


def drawn(value):
    bundle = value._repr_mimebundle_()
    assert bundle.keys() == {"text/plain", "text/html"}
    page = BeautifulSoup(bundle["text/html"].partition("</style>")[2], "html.parser")
    assert not page.select("input, select, textarea"), "nothing would answer these"
    return page


@pytest.mark.parametrize("book", LIBRARY.ids)
def test_every_calculator_is_drawn_with_the_answer_to_its_example(book):
    for rule, example in {it.rule: it for it in reversed(read_examples(LIBRARY.book(book)).values())}.items():
        form = calculator(rule, lang="ja")
        assert form.values == example.check("ja").values
        assert drawn(form).select(".rc-answer")


def test_a_calculator_shows_its_inputs_or_what_is_wrong_with_them():
    page = drawn(calculator(cypher.max_hp, vit=18, level=4))
    assert [it.text for it in page.select(".rc-given dd")] == ["18", "4"]
    assert page.select_one("output[name=max_hp]")["data-value"] == "26"
    assert "1 to 21" in drawn(calculator(cypher.max_hp, vit=18, level=99)).select_one("[role=alert]").text


def test_a_question_keeps_its_answer_folded():
    page = drawn(ask(cypher.max_hp, "max_hp", "K's HP?", vit=18, level=1))
    assert "11" in page.select_one("details:not([open])").extract().text
    assert page.text == "K's HP?"


def test_odds_draw_their_chart_by_themselves_or_in_japanese():
    odds = cthulhu.gunfire.odds("damage", damage="1d10", hits=3, armour=4)
    assert drawn(odds).select("svg.rc-histogram")
    assert "mean 6.3" in odds._repr_html_()
    assert odds._repr_mimebundle_()["text/plain"].endswith("Mean: 6.3")
    assert "平均 6.3" in drawn(show(odds, lang="ja")).text


@pytest.mark.parametrize("folder", ["docs/en", "notebooks/en/tavern"])
def test_a_lesson_opens_its_book_from_wherever_it_lies_and_starts_from_its_example(tmp_path, folder):
    for name in ("docs/en", folder):
        (tmp_path / name).mkdir(parents=True, exist_ok=True)
    (tmp_path / "mkdocs.yml").write_text("site_name: Tavern\nextra:\n  books: [tavern]\n")
    page = "# Ale\n\n```rules\nMugs: 1..9\nBill = Mugs * 3\n```\n\n```example Seven\nBill: Mugs 7 -> Bill 21\n```\n"
    (tmp_path / "docs/en/index.md").write_text(page)
    cell = "from rules_py.views import *\nprint(*calculator(open_book('tavern').Bill).values)"
    assert subprocess.check_output([sys.executable, "-c", cell], cwd=tmp_path / folder, text=True) == "21\n"
