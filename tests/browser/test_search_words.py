"""What players' words find in the built index. These run under Node, with the search worker's own code.

A row of a .tsv is a language, a query, and the pages of which one must be among the first three results.
"""

import json
import subprocess
from pathlib import Path

import pytest

from tests.browser.support import ROOT

ROWS = [
    line.split("\t")
    for name in ("search.tsv", "search-kinds.tsv")
    for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()
]
REPEATS = ("reference", "glossary", "notes", "learn")


@pytest.fixture(scope="module")
def find(site):
    command = ["node", ROOT / "tests/search.mjs", site.folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as node:

        def find(query, lang="en", reading=""):
            print(json.dumps([lang, query, reading]), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield find


def addresses(found):
    return [result["url"] for result in found["results"]]


@pytest.mark.parametrize(("lang", "query", "pages"), ROWS, ids=range(1, len(ROWS) + 1))
def test_the_page_is_among_the_first_three(find, lang, query, pages):
    found = find(query, lang)
    assert found["state"] != "none"
    assert {url.partition("#")[0].strip("/") for url in addresses(found)[:3]} & set(pages.split())


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize(
    "spellings",
    [
        ("armour", "armor", "ＡＲＭＯＲ", "armours"),
        ("defence roll", "defense rolls", "how do I do a defense roll?"),
        ("parry", "parrying", "parried", "parries"),
        ("受け流し", "受流し", "受けながし", "うけながし", "ウケナガシ", "受け流すには？"),
        ("探索フェイズ", "探索フェーズ", "たんさくふぇいず", "探索ﾌｪｲｽﾞ"),
        ("サーヴァント", "サーバント"),
        ("かばう", "庇う", "かばって"),
    ],
)
def test_spellings_of_one_word_find_the_same_section(find, lang, spellings):
    assert len({addresses(find(query, lang))[0] for query in spellings}) == 1


@pytest.mark.parametrize(
    ("query", "books"),
    [
        ("critical", ["cthulhu", "grail"]),
        ("healing", ["cthulhu", "grail", "uroboros", "wasteland"]),
        ("能力値", ["cthulhu", "cypher", "grail", "wasteland"]),
    ],
)
def test_the_book_being_read_comes_first(find, query, books):
    assert [addresses(find(query, reading=book))[0].partition("/")[0] for book in books] == books


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("ダメージ食らったらどうなる", "wasteland/actions/#damage"),
        ("だめーじくらった", "wasteland/actions/#damage"),
        ("鎧着たら素早さ下がる？", "cypher/equipment/#armour"),
        ("死んだらどうなる", "cypher/hp-and-mp/#recovery"),
        ("どっちが先に動く", "cthulhu/combat/#round"),
        ("who goes first", "cthulhu/combat/#round"),
        ("ミスったら", "grail/checks/#fumble"),
        ("攻撃をよけたい", "cthulhu/combat/#defence"),
    ],
)
def test_what_is_said_at_the_table_finds_the_rule_first(find, query, address):
    lang = "en" if query.isascii() else "ja"
    assert addresses(find(query, lang, reading=address.partition("/")[0]))[0] == address


def test_a_book_with_only_part_of_the_query_does_not(find):
    assert addresses(find("sanity check", reading="grail"))[0] == "cthulhu/sanity/#check"


def test_a_query_may_name_the_book(find):
    assert addresses(find("grail critical"))[0] == "grail/checks/#critical"
    assert addresses(find("クトゥルフのファンブル", "ja"))[0] == "cthulhu/checks/#criticals"


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("query", ["special", "hobby points", "night check", "joker", "達観", "令呪", "銀貨"])
def test_a_rule_comes_before_what_repeats_it(find, lang, query):
    repeats = [url.split("/")[1] in REPEATS for url in addresses(find(query, lang))]
    assert not repeats[0]
    assert any(repeats)


def test_a_guess_is_offered_as_the_nearest(find):
    for query, address in {"reloding": "cthulhu/firearms/#reload", "wyvren": "cthulhu/ccfolia/#wyvern"}.items():
        found = find(query)
        assert (found["state"], addresses(found)[0]) == ("nearest", address)
    assert find("reloa")["state"] == "found"


@pytest.mark.parametrize("query", ["qqqqzzzzxxxx", "🎲", "((((", "\ud83c", "\\"])
def test_with_nothing_near_the_books_pages_are_offered(find, query):
    found = find(query, reading="grail")
    assert found["state"] == "none"
    assert "grail/combat/" in addresses(found)
    assert "cypher/" in addresses(find(query))


def test_the_names_of_an_objects_properties_are_words_like_any_other(find):
    assert addresses(find("constructor __proto__ toString wyvern"))[0] == "cthulhu/ccfolia/#wyvern"


def test_a_section_found_by_another_name_shows_that_name(find):
    assert find("starvation")["results"][0]["text"][:2] == ["", "starvation"]
