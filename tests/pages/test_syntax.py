"""What the page syntax turns into."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from rules_py.site.build.errors import BuildError

ALE = """# Ale

## Paying {#paying}

Pay by the [mug](term:mug).
::: calculator tavern.bill
    example = "two-mugs"
::: example two-mugs

!!! ruling "No tabs"
    See [the start](index.md) and [above](#paying).

<div data-when="rowdy=true" markdown>

::: calculator tavern.bill

!!! ruling "Breakages"
    They cost extra.

</div>

!!! mistake
    Forgetting to pay.

Write `::: example x` or `<div data-when="x=1">`.

```
::: calculator nothing
```
"""
WHOLE = "The whole book on one page"
BOOK = {
    "docs/en/tavern/index.md": "# Tavern\n\n[Notes](notes.md), [ale](ale.md) and [a mug](glossary.md#term-mug).",
    "docs/en/tavern/ale.md": ALE,
    "docs/en/tavern/glossary.md": "# Glossary\n\n::: glossary",
    "docs/en/tavern/notes.md": "# Notes\n\n::: notes",
}


def texts(elements):
    return [" ".join(element.text.split()) for element in elements]


def test_embeds_stand_as_blocks_with_their_answers(publish):
    page = publish(BOOK)("tavern/ale")
    assert [it["data-value"] for it in page.select("rule-calculator output[name=coins]")] == ["6", "6"]
    assert page.select("[data-book=tavern] [data-when][data-off] rule-calculator")
    assert not page.select("p rule-calculator")
    assert texts(page.select("article code")) == ["::: example x", '<div data-when="x=1">', "::: calculator nothing"]


def test_call_outs_are_labelled_and_gathered_with_working_links(publish):
    read = publish(BOOK)
    boxes = read("tavern/ale").select(".admonition")
    assert [box["id"] for box in boxes] == ["ruling-paying", "ruling-paying-2", "mistake-paying"]
    assert texts(box.p for box in boxes) == ["Our ruling No tabs", "Our ruling Breakages", "Common mistake"]
    first, second = read("tavern/notes").select(".admonition")
    assert [link["href"] for link in first.select("a")] == ["../", "../ale/#paying", "../ale/#ruling-paying"]
    assert texts(second.select(".rb-when")) == texts(read("tavern/ale").select(".rb-when")) == ["Rowdy: Yes"]


def test_a_term_leads_to_its_entry_which_leads_back(publish):
    read = publish(BOOK)
    term = read("tavern/ale").select_one("a.rb-term")
    assert (term["href"], term["data-meaning"]) == ("../glossary/#term-mug", 'One <b>"drink"</b>.')
    entry = read("tavern/glossary").select_one("#term-mug").parent
    assert texts([entry]) == ['Mug 杯 はい One <b>"drink"</b>. See Ale']
    assert entry.a["href"] == "../ale/#paying"


def test_without_an_order_pages_follow_the_links_of_the_first(publish):
    read = publish(BOOK)
    assert texts(read("tavern").select(".rb-menu-pages a")) == ["Overview", "Ale", "Notes", "Glossary", WHOLE]
    assert [link["href"] for link in read("tavern/ale").select(".rb-pager a")] == ["../", "../notes/"]
    assert read("").select_one(".rb-books .rb-cover")["href"] == "tavern/"


def test_the_menu_is_grouped_by_what_a_page_is_for(publish):
    read = publish(BOOK | {f"docs/en/tavern/{name}.md": f"# {name}" for name in ("create", "practice", "zythum")})
    groups = {it.text: texts(it.find_next("ul").select("a")) for it in read("tavern").select(".rb-menu-group")}
    assert list(groups.items()) == [
        ("Learn", ["Overview", "practice"]),
        ("Rules", ["Ale", "zythum"]),
        ("Play", ["create"]),
        ("Reference", ["Notes", "Glossary", WHOLE]),
    ]
    assert [name for name in ("ale", "create", "practice") if read(f"tavern/{name}").select("[data-reading]")] == [
        "ale"
    ]


def test_calculators_and_examples_are_paired_with_the_text_before_them(publish):
    page = publish(BOOK)("tavern/ale")
    [spread] = page.select("article > .rb-spread")
    rule, beside, after = spread.find_all(recursive=False)
    assert texts([rule]) == ["Pay by the mug."]
    assert len(beside.select(":scope > [data-example]")) == 2
    assert [it["id"] for it in after.select(".admonition")] == ["ruling-paying"]


def test_the_index_holds_prose_and_leaves_out_forms_and_working(publish, tmp_path):
    assert "tallied" in publish(BOOK)("tavern/ale").text
    index = {page["url"]: page for page in json.loads((tmp_path / "site/search.json").read_bytes())["pages"]}
    section = index["tavern/ale/"]["sections"][1]
    assert (section["anchor"], section["title"], section["rules"]) == ("paying", "Paying", ["The bill"])
    assert "Pay by the mug." in section["text"]
    assert "Mugs drunk" not in section["text"]
    assert "tallied" not in section["text"]


@pytest.mark.parametrize(("lang", "label"), [("en", "Erratum"), ("ja", "正誤")])
def test_one_page_in_one_language_is_a_whole_site(publish, lang, label):
    markdown = "# 酒場\n\n::: calculator tavern.bill\n\n!!! erratum\n    一行目と\n    二行目。"
    page = publish({f"docs/{lang}/index.md": markdown, "book.toml": None, "glossary.toml": None})("")
    assert page.html["lang"] == lang
    assert page.select("[data-book=tavern] rule-calculator")
    assert texts(page.select(".admonition p")) == [label, "一行目と二行目。"]
    assert not page.select(".rb-language")


def test_a_folder_in_one_language_is_reached_from_the_other(publish):
    pages = {f"docs/{lang}/tavern/index.md": "# Tavern" for lang in ("en", "ja")}
    read = publish(pages | {"docs/en/manual/index.md": "# Manual"})
    assert read("ja/tavern").find("a", string="Manual (English)")["href"] == "../../manual/"
    assert read("ja/tavern").select_one(".rb-language")["href"] == "../../tavern/"
    assert read("manual").select_one(".rb-language")["href"] == "../ja/"


def test_a_notebook_is_a_page_with_one_switch_for_its_python(publish, tmp_path):
    shown = '<div class="shown">*a* &amp; 🎲\n\n    <svg viewbox="0 0 1 1"></svg></div>'
    cells = [
        new_markdown_cell(
            "# A night out\n\n> Order a [mug](term:mug) & see [ale](ale.md#paying).\n\n::: example two-mugs"
        ),
        new_code_cell('1 < 2 & len("&lt;")'),
        new_code_cell(f"from IPython.display import HTML\nHTML({shown!r})"),
    ]
    notebook = nbformat.writes(new_notebook(cells=cells))
    page = publish(BOOK | {"notebooks/en/tavern/learn.ipynb": notebook})("tavern/learn")
    assert page.title.text == "A night out · Tavern · Tavern rules"
    assert [link["href"] for link in page.select("blockquote a")] == ["../glossary/#term-mug", "../ale/#paying"]
    assert page.select("[data-example=two-mugs]")
    assert texts(page.select("[role=switch]:not([checked]) ~ .rb-python code"))[0] == '1 < 2 & len("&lt;")'
    assert str(page.select_one(".shown")) == shown
    taken = nbformat.read(tmp_path / "site/tavern/learn" / page.select_one("a[download]")["href"], 4)
    assert [it.source for it in taken.cells] == [it.source.replace("(ale.md#", "(../ale/#") for it in cells]
    assert "mathjax" not in str(page).lower()


def test_a_notebook_is_run_for_its_html(publish):
    stale = [new_output("display_data", {"text/plain": "stored words"})]
    cells = [
        new_markdown_cell("# Learn\n\nA [mug](#term-mug) of [ale](../../../docs/en/tavern/ale.md#paying)."),
        new_code_cell("import tavern\nfrom rules_py.views import calculator, show"),
        new_code_cell("mugs = 2\nshow(tavern.bill, mugs=mugs)", outputs=stale),
        new_code_cell("calculator(tavern.bill, mugs=mugs + 1)"),
        new_code_cell("mugs", outputs=[new_output("display_data", {"text/plain": "2"})]),
    ]
    page = publish(BOOK | {"notebooks/en/tavern/learn.ipynb": nbformat.writes(new_notebook(cells=cells))})(
        "tavern/learn"
    )
    assert [it["data-value"] for it in page.select("output[name=coins]")] == ["6", "9"]
    assert "stored words" not in page.text
    assert texts(page.select("article > .highlight code")) == ["2"]
    assert [it["href"] for it in page.select("article > p:not([class]) a")] == [
        "../glossary/#term-mug",
        "../ale/#paying",
    ]


def test_no_saved_result_is_published_on_the_page_or_in_the_download(publish, tmp_path):
    stale = [new_output("display_data", {"text/html": "stale", "text/plain": "stale"})]
    sources = [
        "import tavern\nfrom pathlib import Path",
        "print('a', Path('price.txt').read_text())\ndisplay(tavern.bill(mugs=2).coins)\nprint('````')",
        "%precision 1\n1 / 3",
        "'unseen';",
    ]
    cells = [new_markdown_cell("# Learn"), *(new_code_cell(it, outputs=stale) for it in sources)]
    cells.append(new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}))
    notebook = nbformat.writes(new_notebook(cells=cells))
    page = publish(BOOK | {"notebooks/en/tavern/learn.ipynb": notebook, "notebooks/en/tavern/price.txt": "3"})
    fresh = ["a 3", "6", "````", "0.3", "ZeroDivisionError: division by zero"]
    assert texts(page("tavern/learn").select("article > .highlight code")) == fresh
    taken = nbformat.read(tmp_path / "site/tavern/learn/learn.ipynb", 4)
    nbformat.validate(taken)
    outputs = [it for cell in taken.cells[1:] for it in cell.outputs]
    assert [(it.get("text") or it.data["text/plain"]).strip() for it in outputs] == fresh


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("show(ale)", "NameError"),
        ("1 +", "SyntaxError"),
        ("%nothing", "UsageError"),
        ("class Bad:\n    def _repr_html_(self): return 1 / 0\nBad()", "ZeroDivisionError"),
    ],
)
def test_a_cell_that_fails_stops_the_build_and_is_named(publish, caplog, source, error):
    cells = [new_markdown_cell("# Learn"), new_code_cell(source)]
    with pytest.raises(BuildError):
        publish(BOOK | {"notebooks/en/tavern/learn.ipynb": nbformat.writes(new_notebook(cells=cells))})
    assert f"learn.ipynb:12: cell 2: {error}" in caplog.text


def test_a_download_put_back_into_a_project_is_not_let_install_anything(publish, caplog):
    cells = [new_code_cell("1", id="install"), new_markdown_cell("# Learn")]
    with pytest.raises(BuildError):
        publish(BOOK | {"notebooks/en/tavern/learn.ipynb": nbformat.writes(new_notebook(cells=cells))})
    assert "cell 1: it installs" in caplog.text


def test_a_notebook_outside_any_book_may_draw_a_rule_and_a_setting_of_its_own(publish):
    cells = [
        new_markdown_cell("# Prices\n\nSee [ale](../../../docs/en/tavern/ale.md)."),
        new_code_cell("from pathlib import Path\nexec(Path('../../../tavern.py').read_text('utf-8'))"),
        new_code_cell("from rules_py.core import Setting\nfrom rules_py.views import calculator"),
        new_code_cell("calculator(bill, mugs=Setting('mugs', 'Mugs', Between(1, 9), 4).value)"),
    ]
    notebook = nbformat.writes(new_notebook(cells=cells))
    page = publish(BOOK | {"notebooks/en/guide/prices.ipynb": notebook})("guide/prices")
    assert page.select_one("output[name=coins]")["data-value"] == "12"
    assert page.select_one("article a[href='../../tavern/ale/']")
    assert not page.select("rule-calculator, rule-follower")


def test_a_download_links_to_the_sites_pages_and_not_to_their_sources(publish, tmp_path):
    links = "[a](ale.md#paying) [b](../../../docs/en/tavern/index.md) [c](https://example.org/a.md)"
    notebook = nbformat.writes(new_notebook(cells=[new_markdown_cell(f"# Learn\n\n{links}")]))
    settings = "site_url: https://example.org/inn/"
    publish(BOOK | {"notebooks/en/tavern/learn.ipynb": notebook, "mkdocs.en.yml": settings})
    assert nbformat.read(tmp_path / "site/tavern/learn/learn.ipynb", 4).cells[0].source.split()[2:] == [
        "[a](https://example.org/inn/tavern/ale/#paying)",
        "[b](https://example.org/inn/tavern/)",
        "[c](https://example.org/a.md)",
    ]


def test_an_exchange_at_the_table_is_set_out_by_speaker(publish):
    markdown = "# Learn\n\n<!-- replay -->\n> **GM**: A *door*.\n>\n> **灯里**：押します。\n\nIt opens."
    notebook = nbformat.writes(new_notebook(cells=[new_markdown_cell(markdown)]))
    page = publish(BOOK | {"notebooks/en/tavern/learn.ipynb": notebook})("tavern/learn")
    assert texts(page.select(".rb-replay :is(dt, dd)")) == ["GM", "A door.", "灯里", "押します。"]


def test_a_notebook_hides_page_syntax_from_jupyter(publish):
    markdown = "# Learn\n\n## Doors <!-- #doors -->\n\n<!-- mistake -->\n> **Pulling**\n>\n> It says push."
    notebook = nbformat.writes(new_notebook(cells=[new_markdown_cell(markdown)]))
    page = publish(BOOK | {"notebooks/en/tavern/learn.ipynb": notebook})("tavern/learn")
    assert "It says push." in page.select_one("#mistake-doors").text


def test_a_notebook_among_the_pages_is_published_too(publish):
    notebook = nbformat.writes(new_notebook(cells=[new_markdown_cell("# Lore\n\nOld tales.")]))
    assert "Old tales." in publish(BOOK | {"docs/en/lore.ipynb": notebook})("lore").text


def test_a_notebook_that_a_hook_adds_is_published(publish):
    hook = """
from pathlib import Path
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File

@event_priority(50)
def on_files(files, config):
    files.append(File("lore.ipynb", str(Path(__file__).parent), config.site_dir, True))
"""
    notebook = nbformat.writes(new_notebook(cells=[new_markdown_cell("# Lore\n\nOld tales.")]))
    files = {"mkdocs.en.yml": "hooks: [hook.py]", "hook.py": hook, "lore.ipynb": notebook}
    assert "Old tales." in publish(BOOK | files)("lore").text


def test_a_book_without_notebooks_builds_without_jupyter(publish, monkeypatch):
    monkeypatch.setattr("mkdocs_jupyter.plugin.Plugin.on_config", lambda *_, **__: pytest.fail("Jupyter was loaded"))
    assert "Pay by the" in publish(BOOK)("tavern/ale").text


def test_plugins_may_be_left_empty_but_not_be_a_word(publish, caplog):
    assert publish(BOOK | {"mkdocs.en.yml": "plugins:\n  # - tags"})("tavern/ale").select("rule-calculator")
    with pytest.raises(BuildError):
        publish(BOOK | {"mkdocs.en.yml": "plugins: search"})
    assert "Expected a list or dict" in caplog.text


def test_call_outs_written_on_the_notes_page_are_shown_once(publish):
    notes = '# Notes\n\n::: notes\n\n??? erratum "Two, not ten"\n    A slip.\n\n'
    notes += '## Sources {#sources}\n\n!!! gap "No date"\n    None is given.'
    page = publish(BOOK | {"docs/en/tavern/notes.md": notes})("tavern/notes")
    errata, rulings, gaps = page.select(".rb-notes")
    assert [it["id"] for it in page.select(".admonition[id]")] == ["erratum", "gap-sources"]
    assert texts([errata, gaps]) == ["Erratum Two, not ten A slip.", "See Sources"]
    assert gaps.a["href"] == "#gap-sources"
    assert len(rulings.select(".admonition")) == 2
