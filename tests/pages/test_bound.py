"""Formulas and numbers in prose that are held to the book's own."""

import pytest

from rules_py.site.build.errors import BuildError
from tests.pages.conftest import FILES

BOOK = (
    FILES["tavern.py"]
    .replace("import Between,", "import Between, Formula,")
    .replace("Bill(mugs * 3)", "Bill(t.work(PRICE, 杯=mugs))")
    + 'PRICE = Formula("(杯 + 1) × 2", {"杯": Text("mugs", "杯数")})\n'
)


def test_the_books_words_are_printed_and_the_pages_own_are_kept(publish):
    markdown = "# Ale\n\n[](formula:PRICE), or [(Mugs+1)×2](formula:PRICE): "
    markdown += "[８](value:bill?mugs=3), [](value:tavern.bill.coins?mugs=4)."
    page = publish({"tavern.py": BOOK, "docs/en/index.md": markdown, "docs/ja/index.md": "# 酒\n\n[](formula:PRICE)"})
    assert "(mugs + 1) × 2, or (Mugs+1)×2: ８, 10." in page("").article.text
    assert "（杯数＋1）×2" in page("ja").article.text


@pytest.mark.parametrize(
    ("link", "named"),
    [
        ("[9](value:bill?mugs=3)", "the page says '9', but the book gives '8'"),
        ("[mugs × 3](formula:PRICE)", "the book gives '(mugs + 1) × 2'"),
        ("[](formula:COST)", "there are: PRICE"),
        ("[8](value:tab?mugs=3)", "unknown rule 'tab'"),
        ("[8](value:bill.tip?mugs=3)", "there are: coins"),
        ("[8](value:bill)", "mugs: Enter a whole number"),
        ("[8](value:bill?mugs=3&dice=1)", "Too many dice"),
    ],
)
def test_the_build_stops_when_they_differ(publish, caplog, link, named):
    with pytest.raises(BuildError):
        publish({"tavern.py": BOOK, "docs/en/index.md": f"# Ale\n\nPay {link}."})
    assert "docs/en/index.md:3: " in caplog.text
    assert named in caplog.text
