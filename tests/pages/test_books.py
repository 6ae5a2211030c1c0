"""The rulebook's own pages: both languages hold the same, and nothing that a book defines is left off them."""

import json
import re
import tomllib
from pathlib import Path
from textwrap import dedent

import pytest
from bs4 import BeautifulSoup

from rules_py.core.examples import read_examples
from rules_py.core.library import Library
from rules_py.site.pages.book_embeds import Place
from rules_py.site.pages.embeds import render
from rules_py.site.pages.walkthroughs import in_page_syntax

ROOT = Path(__file__).parents[2]
LIBRARY = Library.builtin()
EMBED = re.compile(r"^( *)::: (\w+) *(\S*)((?:\n\1 +\S.*)*)", re.MULTILINE)


def sources(lang):
    """The Markdown of each page but the manual's. A notebook's code cells give the names of the rules they show."""
    docs, notebooks = ROOT / "docs" / lang, ROOT / "notebooks" / lang
    found = {path.relative_to(docs).as_posix(): path.read_text("utf-8") for path in docs.rglob("*.md")}
    for path in notebooks.glob("*/*.ipynb"):
        cells = [it for it in json.loads(path.read_bytes())["cells"] if not it["metadata"].get("glossary")]
        found[path.relative_to(notebooks).as_posix()] = "\n\n".join(map(cell_markdown, cells))
    return {name: text for name, text in found.items() if not name.startswith("manual/")}


def cell_markdown(cell):
    source = "".join(cell["source"])
    if cell["cell_type"] == "markdown":
        return in_page_syntax(source)
    return "\n".join(
        f"::: cell_{call} {rule}" for call, rule in re.findall(r"(ask|calculator|show)\(\s*([\w.]+)", source)
    )


def embeds(markdown):
    return [(name, argument, tomllib.loads(dedent(options))) for _, name, argument, options in EMBED.findall(markdown)]


def skeleton(markdown):
    """Everything about a page that does not depend on its language, in order."""

    def embed(match):
        [(name, argument, options)] = embeds(match[0])
        for worded in options.keys() & {"sentence", "odds", "more", "working", "title"}:
            options[worded] = sorted(re.findall(r"\{(.+?)\}", options[worded]))
        if "drop" in options:
            options["drop"] = len(options["drop"])
        return f"::: {name} {argument} {sorted(options.items())}"

    marks = r'^::: .*|^#+(?= )|\{ *#[\w-]+ *\}|(?:!!!|\?\?\?) \w+|<div data-when="[^"]*"'
    return re.findall(marks, EMBED.sub(embed, markdown), re.MULTILINE)


EN, JA = sources("en"), sources("ja")


def test_both_languages_have_the_same_pages():
    assert sorted(EN) == sorted(JA)
    assert {name.partition("/")[0] for name in EN if "/" in name} == set(LIBRARY.ids)


@pytest.mark.parametrize("name", sorted(EN.keys() & JA.keys()))
def test_both_languages_have_the_same_headings_embeds_and_call_outs(name):
    assert skeleton(EN[name]) == skeleton(JA[name])
    headings = re.findall(r"^##+ .*", EN[name], re.MULTILINE)
    assert [heading for heading in headings if not re.search(r"\{ *#[\w-]+ *\}\s*$", heading)] == []


def embedded(book_id, lang="en"):
    pages = {"en": EN, "ja": JA}[lang]
    return [embed for name, text in pages.items() if name.startswith(f"{book_id}/") for embed in embeds(text)]


def played(book_id):
    """The rules that are met on a play screen or in guided creation rather than on a page."""
    screens = LIBRARY.book(book_id).screens.values()
    rules = [rule for it in screens for rule in (it.vitals, *(move.rule for move in it.moves.values())) if rule]
    guide = LIBRARY.book(book_id).guide
    return {rule.id for rule in rules if "state" in rule.inputs} | {
        it.rule.id for it in (guide.stages if guide else ())
    }


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("book_id", LIBRARY.ids)
def test_every_example_is_told_on_a_page(book_id, lang):
    place = Place(LIBRARY, book_id, lang, "")
    drawn = (render(*it, place) for it in embedded(book_id, lang) if it[0] in ("calculator", "example", "moves"))
    shown = BeautifulSoup("".join(drawn), "html.parser").select("[data-example]:has(.rc-story:not([data-idle]))")
    told = {it["data-example"]: it.select_one(".rc-story").text for it in shown}
    stories = {key: it.story.say(lang) for key, it in read_examples(LIBRARY.book(book_id)).items()}
    assert [key for key, story in stories.items() if not story or story not in told.get(key, "")] == []


@pytest.mark.parametrize("book_id", LIBRARY.ids)
def test_every_rule_has_a_calculator_or_is_played(book_id):
    shown = {argument for name, argument, _ in embedded(book_id) if name == "calculator"}
    assert sorted(LIBRARY.book(book_id).rules.keys() - shown - played(book_id)) == []


@pytest.mark.parametrize("book_id", LIBRARY.ids)
def test_every_book_has_its_aids(book_id):
    assert {"glossary", "notes", "practice", "sheet", "log"} <= {name for name, _, _ in embedded(book_id)}
    assert {f"{book_id}/learn.ipynb", f"{book_id}/reference.md"} <= EN.keys()


@pytest.mark.parametrize("name", sorted(EN.keys() & JA.keys()))
def test_both_languages_show_the_same_own_figures(name):
    english, japanese = (set(re.findall(r"\]\(own:([^)]+)\)", pages[name])) for pages in (EN, JA))
    assert english == japanese
