"""A book that is Markdown alone, or has Python beside its declarations."""

import json
import re
from pathlib import Path

import pytest

from rules_py.site.build.errors import BuildError
from rules_py.site.build.imports import find_needs

POST = (Path(__file__).parents[1] / "plain/post.md").read_text("utf-8")
JA, EN = "docs/ja/index.md", "docs/en/index.md"
PLAIN = {"tavern.py": None, "examples.toml": None, "glossary.toml": None}
STATS = "```rules\nBody: 1..6\nMax HP = Body × 3 + 10\nPace = (Body + 7) ÷ 2 (round down)\n```\n"
PYTHON = """
from typing import Annotated, NamedTuple

from rules_py.core import Between, Table, Text, rule
from tavern_declared import Pace


class Far(NamedTuple):
    metres: Annotated[int, Text("Metres")]


@rule("Sprint")
def sprint(t: Table, *, body: Annotated[int, Text("Body"), Between(1, 6)]) -> Far:
    return Far(Pace.on(t)(Body=body).Pace * 10)
"""


def told(caplog):
    """Each mistake's file, line and words."""
    found = (re.fullmatch(r".*/(.+?):(\d+): (.*)", it) for it in caplog.messages)
    return [(it[1], int(it[2]), it[3]) for it in found]


def test_a_page_shows_its_declarations_as_rules_with_their_tools(publish, caplog, tmp_path):
    read = publish(PLAIN | {JA: re.sub(r" \{#.*\}", "", POST) + "\n```question\n体力は【体力】。\n→ 最大HP\n```\n"})
    page = read("").article
    assert caplog.text == ""
    assert not page.select("pre, code, .rc-declared-title, [data-table] figcaption")
    assert "体力は【体力】" not in page.text
    assert "行動値＝（敏捷×2＋知恵）÷2（切り捨て）" in [it.text for it in page.select(".rc-declared p")]
    calculators = [it["data-rule"] for it in page.select("rule-calculator")]
    assert calculators == ["tavern.最大HP_最大MP_行動値", "tavern.行為判定", "tavern.対抗判定"]
    assert page.select_one("output[name=最大HP]")["data-value"] == "16"
    assert [it["data-example"] for it in page.select(".rc-example")] == ["キャラクター作成", "塀を越える"]
    assert page.select_one("[data-table='tavern.夜道表'] [data-rows]")["data-dice"] == "d66a"
    for name in ("create", "play", "sheet", "practice"):
        assert read(name).select(f"rule-{name}")
    answers = json.loads((tmp_path / "site/answers.json").read_bytes())
    spots = {it["id"]: it.get("to") for it in answers if it["kind"] == "rule"}
    assert (spots["tavern.最大MP"], spots["tavern.夜道表"]) == ("#副能力値", "#table-tavern-夜道表")
    assert page.select("h2#副能力値")


def test_another_language_embeds_a_rule_by_its_name_or_label(publish, caplog):
    glossary = '"体力" = "Body"\n[hp]\nja = "最大HP"\nen = "Max HP"\n["行為判定"]\nen = "Action check"\n'
    embeds = ["max hp", "能力値", "tavern.行為判定", "対抗判定", "最大MP", "行動値"]
    english = "# Post\n\n## Rules\n\n" + "\n\n".join(f"::: rule {it}" for it in embeds)
    english += "\n\n[19](value:Max HP?Body=3), or [Body × 3 + 10](formula:Max HP): [yours](own:Max HP)."
    page = publish(PLAIN | {"glossary.toml": glossary, JA: POST, EN: english})("").article
    assert caplog.text == ""
    assert page.select_one(".rc-declared").text == "Max HP = Body × 3 + 10"
    assert [it["aria-label"] for it in page.select("rule-calculator")][:2] == ["Max HP", "Action check"]
    assert [it.text for it in page.select(".rc-declared-title")] == ["Action check", "対抗判定"]
    assert page.select_one(".rb-own")["data-own"] == "tavern.最大HP.最大HP"
    # Where the practice questions lead.
    assert page.select("#derived")


def test_python_stands_beside_the_declarations_and_uses_them(publish, tmp_path):
    markdown = f"# Ale\n\n{STATS}\n[50](value:sprint?body=4) and [22](value:Max HP?Body=4)."
    assert "50 and 22." in publish(PLAIN | {"tavern.py": PYTHON, EN: markdown})("").article.text
    files = find_needs(["tavern"], tmp_path).files
    assert files["tavern.py"] == PYTHON.encode()
    assert b"Max HP = Body" in files["tavern_declared.py"]
    assert str(tmp_path).encode() not in files["tavern_declared.py"]


def test_the_lab_finds_a_declared_rule_beside_python(publish):
    markdown = f"# Ale\n\n{STATS}\n```example Ox\nBody 4 → Max HP 22\n```"
    lab = publish(PLAIN | {"tavern.py": PYTHON, EN: markdown})("lab").select_one("rule-notebook")
    cells = next(it["cells"] for it in json.loads(lab["data-starters"]) if it["name"] == "A book's rule")
    assert cells[0][1].startswith("import tavern_declared\n")
    assert cells[1][1].endswith("(Body=4)")


def test_only_a_books_own_fences_declare(publish):
    sample = "```rules\nLuck: 1..6\nFate = Luck + 1\n```"
    markdown = f"---\ntitle: Ale\n---\n# Ale\n\n<!--\n{sample}\n-->\n\n````markdown\n{sample}\n````\n\n!!! note\n\n"
    markdown += "".join(f"    {it}\n" for it in STATS.splitlines())
    read = publish(PLAIN | {EN: markdown, "docs/en/manual/index.md": f"# Manual\n\n{sample}"})
    assert "Fate" not in str(read("").select(".rc-declared, rule-calculator"))
    assert "Max HP" in read("").select_one(".admonition .rc-declared").text
    assert "Fate" in read("").pre.text
    assert "Fate" in read("manual").pre.text


def test_an_authors_words_stay_words(publish):
    words = "'''\"\"\"\\<img src=x>{0}"
    page = publish(PLAIN | {EN: f"# Ale\n\n```table Luck\n1d2 | What\n1 | {words}\n2 | Rain\n```"})("").article
    assert page.td.text == words


def test_further_calculators_of_a_block_are_folded(publish):
    page = publish(PLAIN | {EN: "# Ale\n\n" + STATS.replace("Pace =", "Hurt = 1d6 + Body\nHeal = 2d6\nPace =")})("")
    assert [it.summary.text for it in page.select(".rb-folded-rule:has(> rule-calculator)")] == ["Hurt", "Heal"]
    assert len(page.select("rule-calculator")) == 3


def test_a_figure_may_show_its_working(publish, caplog):
    right = ["2×3＋10＝16", "2 * 3 + 10 = 6 + 10 = 16", "Max HP = (2 × 3) + 10 = 16", "Max HP = 16"]
    wrong = ["2×4＋8＝16", "2×3＋10＝17", "2×3＋10＝7＋10＝16", "2×3＋10", "＝"]
    links = [f"[{it}](value:Max HP?Body=2)" for it in (*right, *wrong)] + ["[(2+7)÷2 = 4.5 → 4](value:Pace?Body=2)"]
    with pytest.raises(BuildError):
        publish(PLAIN | {EN: "# Ale\n\n" + "\n".join(links) + f"\n\n{STATS}"})
    assert [line for _, line, _ in told(caplog)] == [7, 8, 9, 10, 11]
    assert told(caplog)[0][2].endswith("but the book gives '2 × 3 + 10 = 16'")


def test_a_mistake_in_a_declaration_is_told_once_and_the_rest_is_still_checked(publish, caplog):
    markdown = "# Ale\n\n" + STATS.replace("Body × 3", "Bdoy × 3")
    markdown += "[19](value:Max HP?Body=3) [9](value:Pace?Body=3)\n\n::: rule Pcae\n\n```chek Try\n```\n\n```rules\n"
    with pytest.raises(BuildError):
        publish(PLAIN | {EN: markdown})
    expected = {
        5: '"Body"',
        8: "gives '5'",
        10: "did you mean 'Pace'",
        12: "did you mean 'check'",
        15: "end this fence",
    }
    assert [line for _, line, _ in told(caplog)] == list(expected)
    assert all(expected[line] in words for _, line, words in told(caplog))


def test_a_project_that_names_no_books_has_none(publish, caplog, tmp_path):
    nameless = PLAIN | {"mkdocs.yml": "site_name: Notes"}
    assert publish(nameless | {EN: "# Notes\n\nOnly prose."})("").h1
    assert json.loads((tmp_path / "site/answers.json").read_bytes()) == []
    with pytest.raises(BuildError):
        publish(nameless | {EN: f"# Notes\n\n{STATS}"})
    assert "index.md:3: declarations need a book" in caplog.text


@pytest.mark.parametrize(
    ("settings", "line", "words"),
    [
        ("site_name: 酒場\nextra:\n  books: [random]", 3, "random はPythonがすでに使っている"),
        ("site_name: 酒場\nextra:\n  books: [yaml]", 3, "yaml はPythonがすでに使っている"),
        ("site_name: 酒場\nextra:\n  books: [my-game]", 3, "ハイフンのない名前"),
        ("extra:\n  books: [tavern, inn]", 1, "「site_name: …」の行が必要です"),
    ],
)
def test_a_mistake_in_the_settings_is_told_in_japanese(publish, caplog, settings, line, words):
    with pytest.raises(BuildError):
        publish(PLAIN | {"mkdocs.yml": settings, JA: f"# 酒場\n\n{STATS}"}, lang="ja")
    ((file, number, message),) = told(caplog)
    assert (file, number, words in message) == ("mkdocs.yml", line, True)


@pytest.mark.parametrize(("line", "names"), [("", ["Inn & out", "酒場"]), ("site_name: Ours\n", ["Ours", "Ours"])])
def test_a_site_of_one_book_is_called_by_its_title_unless_it_has_a_name(publish, line, names):
    files = {"mkdocs.yml": f"{line}extra:\n  books: [tavern]", "book.toml": 'title = { en = "Inn & out", ja = "酒場" }'}
    read = publish(PLAIN | files | {EN: f"# Rules\n\n{STATS}", JA: "# ルール\n\n::: rule Pace\n"})
    assert [read(it).title.text for it in ("", "ja")] == names


def test_a_translation_leaves_the_first_language_where_it_was_published(publish, tmp_path):
    settings = "site_name: A\nextra:\n  books: [tavern]\n  root_language: ja\n"
    read = publish(PLAIN | {"mkdocs.yml": settings, JA: f"# 酒場\n\n{STATS}", EN: "# Tavern\n\n::: rule Pace\n"})
    assert (read("").html["lang"], read("en").html["lang"]) == ("ja", "en")
    assert read("play").select_one("a.rb-language")["href"] == "../en/play/"
    assert read("en/play").select_one("a.rb-language")["href"] == "../../play/"
    assert not (tmp_path / "site/fragments").exists()


def test_a_figure_may_have_its_unit(publish, caplog):
    page = f"# 酒場\n\n{STATS}\n[19点](value:Max HP?Body=3)、[18％](value:Max HP?Body=3)\n"
    with pytest.raises(BuildError):
        publish(PLAIN | {JA: page})
    assert ["18％" in words for _, _, words in told(caplog)] == [True]
