"""No page, glossary or label states as fixed a figure that a setting changes."""

import re
import tomllib
from pathlib import Path

import pytest

from rules_py.app.kit.figures import MARKED
from rules_py.core import Between
from rules_py.core.library import Library
from rules_py.core.settings import watching
from rules_py.core.text import LANGS

LIBRARY = Library.builtin()
DOCS = Path(__file__).parents[2] / "docs"
COINCIDENCES = tomllib.loads(Path(__file__).with_name("coincidences.toml").read_text("utf-8"))

# Code, addresses, an embed's options, list numbers, a table's row numbers, and tags.
NOT_PROSE = re.compile(
    r"`[^`]*`|\]\([^)]*\)|\{ ?[#.][^}]*\}|^    \w+ = .*|^::: .*|^\d+\. |^\| \d+ \||<[^>]*>", re.MULTILINE
)
# A multiplier, a modifier, a die, a count of something else, or part of a longer number is not the figure.
BEFORE = r"(?<![\d.×÷+＋−/dD–〜A-Za-z])(?<![×÷] )"
AFTER = r"(?![\d/dD–〜つ倍回度行番個種]|分の|\.\d)"


def figures(book, lang):
    """The book's own value of each number that a table may change, and each figure that is worked out from one."""
    numbers = {it for it in book.settings.values() if type(it.default) is int}
    found = {str(it.default) for it in numbers}
    for figure in book.figures.values():
        with watching() as read:
            words = figure().say(lang)
        # A single word, such as "two", is too common to look for.
        if read & numbers and re.search(r"\d| ", words):
            found.add(words)
    return found


def stated(book, lang, text):
    """Each figure that `text` states without following its setting, in its surroundings."""
    prose = NOT_PROSE.sub(" ", MARKED.sub("…", text)).replace("*", "").replace("[", "")
    for phrase in COINCIDENCES.get(book.id, {}).get(lang, ()):
        prose = prose.replace(phrase, "…")
    found = (it for figure in figures(book, lang) for it in re.finditer(BEFORE + re.escape(figure) + AFTER, prose))
    return [prose[max(0, it.start() - 16) : it.end() + 16] for it in found]


def texts(book, lang):
    yield from ((page.name, page.read_text("utf-8")) for page in sorted((DOCS / lang / book.id).glob("*.md")))
    glossary = tomllib.loads((book.folder / "glossary.toml").read_text("utf-8"))
    yield "glossary.toml", "\n".join(term["meaning"][lang] for term in glossary.values())
    fields = [it for rule in book.rules.values() for it in (*rule.inputs.values(), *rule.values.values())]
    yield "labels", "\n".join(sorted({words.say(lang) for it in fields for words in (it.label, it.hint) if words}))


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("book_id", LIBRARY.ids)
def test_each_figure_follows_its_setting(book_id, lang):
    book = LIBRARY.book(book_id)
    assert [(name, it) for name, text in texts(book, lang) for it in stated(book, lang, text)] == []


@pytest.mark.parametrize("lang", LANGS)
def test_it_fails_for_any_figure_that_is_left_unmarked(lang):
    book, tried = LIBRARY.book("cthulhu"), 0
    for name, text in texts(book, lang):
        for mark in MARKED.finditer(text):
            if mark[1] in figures(book, lang):
                tried += 1
                assert stated(book, lang, text[: mark.start()] + mark[1] + text[mark.end() :]), (name, mark[0])
    assert tried > 30


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("book_id", LIBRARY.ids)
def test_each_reading_is_offered_beside_its_rule(book_id, lang):
    book = LIBRARY.book(book_id)
    pages = dict(texts(book, lang))
    for name, it in book.settings.items():
        # This one contradicts its source, so only the table's page offers it.
        if not isinstance(it.kind, Between) and name != "modifier_steps":
            assert f"::: setting {name}\n" in pages[f"{it.see.partition('/')[0]}.md"], name
