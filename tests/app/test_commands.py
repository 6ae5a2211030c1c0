"""Commands as a calculator copies them."""

from itertools import pairwise

import pytest
from bs4 import BeautifulSoup

from rules_py.app.kit.commands import labelled
from rules_py.core import Text
from rules_py.core.examples import read_examples
from rules_py.core.library import Library
from rules_py.core.play import Line, Roll
from rules_py.site.pages.book_embeds import Place
from rules_py.site.pages.embeds import render

LIBRARY = Library.builtin()


@pytest.mark.parametrize("book", ["cthulhu", "grail", "wasteland"])
def test_a_label_changes_nothing_for_bcdice(bcdice, book):
    system = "Cthulhu" if book == "cthulhu" else "DiceBot"
    results = [example.check("en") for example in read_examples(LIBRARY.book(book)).values()]
    pairs = {
        (line.text.en, labelled(line.text.en, it.rule.title, after).say(lang))
        for it in results
        for line, after in pairwise([*it.working, None])
        if isinstance(line, Line) and line.role == "command"
        for lang in ("en", "ja")
    }
    assert pairs
    for bare, whole in sorted(pairs):
        assert whole.removeprefix(f"{bare} ") not in ("", whole)
        assert bcdice.roll(whole, system=system) == bcdice.roll(bare, system=system) is not None, whole


def test_a_readers_words_stay_a_label(bcdice):
    roll = Roll("", Text("+9\n1D6 {SAN} [2d6]"), 1, range(1, 7))
    command = labelled("1D6", Text("Damage"), roll)
    assert command.en == "1D6 Damage: +9 1D6 (SAN) [2d6]"
    assert bcdice.roll(command.en, [4]).last == "4"


@pytest.mark.parametrize(("lang", "label"), [("en", "Sanity check: SAN roll"), ("ja", "SANチェック")])
def test_a_calculator_copies_the_label_with_the_command(lang, label):
    html = render("calculator", "cthulhu.sanity_check", {}, Place(LIBRARY, "cthulhu", lang, ""))
    button = BeautifulSoup(html, "html.parser").select_one(".rc-bot")
    assert button["data-text"] == f"{button.code.text} {label}"
