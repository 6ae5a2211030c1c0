"""What a chat shows of a link."""

import struct

from tests.pages.conftest import FILES

BOOK = {
    "mkdocs.yml": FILES["mkdocs.yml"] + "site_url: https://example.org/inn/\nsite_description: All about it.\n",
    "docs/en/index.md": "# Welcome\n\nCome in.",
    "docs/en/tavern/index.md": '# Tavern\n\n!!! ruling\n    Ours.\n\nPay by the "[mug](term:mug)" & go.\n\nMore.',
    "docs/en/tavern/ale.md": "# Ale\n\n" + "Ale is served in mugs of one size. " * 9,
    "docs/en/tavern/wine.md": "---\ndescription: Red or white.\n---\n# Wine\n\nWine is dear.",
    "docs/en/tavern/glossary.md": "# Glossary\n\n::: glossary",
}


def tags(page):
    return {it["property"].removeprefix("og:"): it["content"] for it in page.select("meta[property]")}


def test_each_page_is_described_by_its_own_first_sentences(publish):
    read = publish(BOOK)
    for address, description in {
        "": "All about it.",
        "tavern": 'Pay by the "mug" & go.',
        "tavern/ale": " ".join(["Ale is served in mugs of one size."] * 5),
        "tavern/wine": "Red or white.",
        "tavern/glossary": "Glossary · Tavern",
    }.items():
        page = read(address)
        assert tags(page)["description"] == page.select_one("meta[name=description]")["content"] == description


def test_a_book_has_a_picture_in_its_own_colour(publish, tmp_path):
    found = tags(publish(BOOK)("tavern/ale"))
    assert (found["title"], found["url"]) == ("Ale · Tavern", "https://example.org/inn/tavern/ale/")
    file = tmp_path / "site" / found["image"].removeprefix("https://example.org/inn/")
    plain = file.read_bytes()
    assert struct.unpack(">4s12xII", plain[:24]) == (b"\x89PNG", 1200, 630)
    assert plain != (tmp_path / "site/preview.png").read_bytes()
    publish({"book.toml": FILES["book.toml"] + 'accent = { light = "#114477", dark = "#99ccff" }\n'} | BOOK)
    assert file.read_bytes() != plain
