"""An author's mistake fails the build, naming the file and what is wrong."""

import re

import pytest

from rules_py.site.build.errors import BuildError
from tests.pages.conftest import FILES

PAGE = "docs/en/tavern/index.md"


@pytest.mark.parametrize(
    ("markdown", "named"),
    [
        ("::: calculator tavern.tab", "tavern.tab"),
        ("::: example three-mugs", "three-mugs"),
        ("::: table tavern.prices", "tavern.prices"),
        ("::: calculater tavern.bill", "unknown embed 'calculater'"),
        ('::: calculator tavern.bill\n    example = "three-mugs"', "three-mugs"),
        ('::: calculator tavern.bill\n    sentense = "{mugs}"', "sentense"),
        ("::: calculator tavern.bill\n    sentence = no quotes", "Invalid value"),
        ('::: chart tavern.bill\n    vary = ["mug=1..3"]', "no input or setting “mug”"),
        ('::: chart tavern.bill\n    vary = ["mugs=-9..-1"]', "mugs: Enter a whole number"),
        ("::: notes all", "no argument"),
        ("<div>::: example two-mugs</div>", 'needs the attribute "markdown"'),
        ("A [mug](term:mugs).", "did you mean 'mug'"),
        ("A [mug](term:mug).", "no page of the book has '::: glossary'"),
        ('<div data-when="quiet=true" markdown>\nHush.\n</div>', "unknown switch 'quiet'"),
        ('Then <span data-when="rowdy=yes">sing</span>.', "unknown setting 'yes'"),
        ('!!! rulling "Tips"\n    None.', "unknown call-out 'rulling'"),
    ],
)
def test_a_mistake_in_a_page(publish, caplog, markdown, named):
    with pytest.raises(BuildError):
        publish({PAGE: f"# Tavern\n\n{markdown}\n"})
    assert f"{PAGE}:3: " in caplog.text
    assert named in caplog.text


@pytest.mark.parametrize(
    ("file", "text", "named"),
    [
        (PAGE, "No title.", "no title"),
        (PAGE, "# Ale {#drink}\n\n## Ale {#ale}\n\n## Wine {#ale}", ":5: two headings have the id 'ale'"),
        ("book.toml", "title = ", "Invalid value"),
        ("book.toml", "title = “Tavern”", "straight quotes"),
        ("book.toml", 'titel = "Tavern"', "unknown key 'titel'"),
        ("book.toml", "title = 3", "title needs text"),
        ("book.toml", 'accent = { light = "red;}", dark = "#fff" }', "accent must be two colours"),
        ("book.toml", "emblem = '<svg/>'", "emblem must be SVG path data"),
        ("book.toml", 'pages = ["index", "brawls"]', "lists 'brawls'"),
        ("book.toml", 'title = { en = "Tavern", jp = "酒場" }', "unknown key 'title.jp'; the keys are en, ja"),
        ("book.toml", 'tagline = { en = "Ale", ja = "" }', "tagline.ja needs text"),
        ("book.toml", 'accent = { light = "#000" }', "accent must be two colours"),
        ("book.toml", 'order = "first"', "order must be a whole number"),
        ("book.toml", 'pages = ["index", 2]', "pages must name each page once"),
        ("book.toml", 'pages = ["index", "index"]', "pages must name each page once"),
        ("book.toml", "nav_titles = { index = 1 }", "nav_titles.index needs text"),
        ("book.toml", 'pages = ["index"]\nnav_titles = { ale = "Ale" }', "nav_titles has 'ale'"),
        ("glossary.toml", '[mug]\nen = "Mug"\nreading = "まぐ"', "a meaning if it has a reading"),
        ("glossary.toml", '[mug]\nmeaning = "A drink."', "mug needs a name"),
        ("glossary.toml", "mug = 3", "mug needs a name"),
        ("glossary.toml", '[mug]\nen = "Mug"\nmeaning = 3', "mug.meaning needs text"),
    ],
)
def test_a_mistake_in_a_books_files(publish, caplog, file, text, named):
    with pytest.raises(BuildError):
        publish({PAGE: "# Tavern", file: text})
    assert file in caplog.text
    assert named in caplog.text


def test_every_fault_of_a_file_is_told_at_once(publish, caplog):
    with pytest.raises(BuildError):
        publish({PAGE: "# Tavern", "book.toml": 'title = 3\norder = "first"'})
    assert re.findall(r"book\.toml:(\d): (\w+)", caplog.text) == [("1", "title"), ("2", "order")]


def test_a_crash_in_a_rule_is_told_once_at_the_rules_line(publish, caplog):
    crashing = FILES["tavern.py"].replace("mugs * 3", "mugs * price")
    with pytest.raises(BuildError):
        publish({PAGE: "# Tavern\n\n::: example two-mugs", "tavern.py": crashing})
    (message,) = caplog.messages
    assert "tavern.py:16: NameError: name 'price'" in message


def test_a_page_left_out_of_the_order(publish, caplog):
    with pytest.raises(BuildError):
        publish({PAGE: "# Tavern", "docs/en/tavern/ale.md": "# Ale", "book.toml": 'pages = ["index"]'})
    assert "does not list docs/en/tavern/ale.md" in caplog.text


def test_a_link_to_a_missing_section(publish, caplog):
    with pytest.raises(BuildError):
        publish({PAGE: "# Tavern\n\n[Ale](#ale)"})
    assert "'#ale'" in caplog.text


def test_a_partial_build_does_without_a_listed_page(publish):
    read = publish({PAGE: "# Tavern", "book.toml": 'pages = ["index", "brawls"]'}, partial=True)
    assert [link.text for link in read("tavern").select(".rb-menu-pages a")] == [
        "Overview",
        "The whole book on one page",
    ]


@pytest.mark.parametrize("face", [1, 6], ids=["in the example", "only in the odds"])
def test_a_rule_that_uses_the_random_module(publish, caplog, face):
    rolled = f"Bill(random.randint(6, 6) if t.die(6, Text()) == {face} else 6)"
    files = {
        "tavern.py": "import random" + FILES["tavern.py"].replace("Bill(mugs * 3)", rolled),
        "examples.toml": FILES["examples.toml"] + "dice = [1]\n",
        PAGE: "# Tavern\n\n::: calculator tavern.bill\n",
    }
    with pytest.raises(BuildError) as stopped:
        publish(files)
    assert "tavern.bill uses Python's random module" in caplog.text + str(stopped.value)
