"""A book on one page, and a section that has moved to another."""

import json
from collections import Counter

import pytest

from rules_py.site.build.errors import BuildError

ALE = """# Ale

## Paying {#paying}

Pay 1d6 for a [mug](term:mug), as [below](#tips) and as for [wine](wine.md#paying).

::: calculator tavern.bill

## Tips {#tips}

??? ruling "No tips"
    None are taken.

<div data-when="rowdy=true" markdown>

Breakages cost extra.

</div>
"""
BOOK = {
    "docs/en/tavern/index.md": "# Tavern\n\n[Ale](ale.md) and [wine](wine.md).",
    "docs/en/tavern/ale.md": ALE,
    "docs/en/tavern/wine.md": "# Wine\n\n## Paying {#paying}\n\nPay first.\n\n::: calculator tavern.bill",
    "docs/en/tavern/glossary.md": "# Glossary\n\n::: glossary",
    "docs/en/tavern/notes.md": '# Notes\n\n::: notes\n\n??? erratum "Three, not five"\n    A slip.',
}


def test_the_whole_book_has_each_page_once_with_ids_of_its_own(publish, tmp_path):
    read = publish(BOOK)
    page = read("tavern/all")
    assert read("tavern/ale").select(".rb-menu a[href='../all/']")
    assert [it["id"] for it in page.select(".rb-chapter > h1")] == ["index", "ale", "wine", "glossary", "notes"]
    contents = [it["href"] for it in page.select(".rb-contents a")]
    assert contents[1:6] == ["#ale", "#ale--paying", "#ale--tips", "#wine", "#wine--paying"]
    links = [it["href"] for it in page.select("#ale--paying + p a")]
    assert links == ["#glossary--term-mug", "#ale--tips", "#wine--paying"]
    assert max(Counter(it["id"] for it in page.select("[id]")).values()) == 1
    assert [it["id"] for it in page.select(".admonition")] == ["ale--ruling-tips", "notes--erratum"]
    assert page.select("[data-when]:not([data-off]) > .rb-when")
    assert len(page.select("[data-dice]")) == 1

    assert not page.select("rule-calculator, .rc-bar")
    assert [it["data-value"] for it in page.select("[data-example] output[name=coins]")] == ["6"]
    searched = [it["url"] for it in json.loads((tmp_path / "site/search.json").read_bytes())["pages"]]
    assert "tavern/ale/" in searched
    assert "tavern/all/" not in searched


def test_an_authors_own_page_named_all_is_left_alone(publish):
    page = publish(BOOK | {"docs/en/tavern/all.md": "# All comers\n\nAll are welcome."})("tavern/all")
    assert "All are welcome." in page.article.text
    assert not page.select(".rb-chapter")


def test_a_moved_section_keeps_its_old_id_and_its_notes_address(publish):
    wine = '# Wine\n\n::: moved corkage\n    to = "ale#tips"\n'
    read = publish(BOOK | {"docs/en/tavern/wine.md": wine, "docs/en/tavern/ale.md": ALE.replace("#paying)", ")")})
    old = read("tavern/wine").select_one("#corkage")
    assert (old.text, old.a["href"]) == ("This section has moved to Ale › Tips", "../ale/#tips")
    assert read("tavern/ale").select_one("#tips")["data-section"] == "wine#corkage"
    assert read("tavern/all").select_one("#ale--tips")["data-section"] == "ale#tips wine#corkage"


@pytest.mark.parametrize(("to", "message"), [("ale#tops", "no heading at 'ale#tops'"), ("ale", 'to = "PAGE#ID"')])
def test_a_move_to_nowhere_stops_the_build(publish, caplog, to, message):
    with pytest.raises(BuildError):
        publish(BOOK | {"docs/en/tavern/wine.md": f'# Wine\n\n::: moved paying\n    to = "{to}"\n'})
    assert "wine.md:" in caplog.text
    assert message in caplog.text
