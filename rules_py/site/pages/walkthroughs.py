"""Each book's notebooks, published by mkdocs-jupyter as ordinary Markdown pages."""

import json
import re
from copy import deepcopy
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from mkdocs.config.defaults import MkDocsConfig

from rules_py.app.house_rules.html.control import differs_slot
from rules_py.app.kit.html.markup import Html, join, tag
from rules_py.core.fields import book_of
from rules_py.core.settings import watching
from rules_py.site.build.edition import Edition
from rules_py.site.build.project import Project
from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.tree import Node, put
from rules_py.site.pages.words import words

TERM_LINK = re.compile(r"\]\(#term-([\w-]+)\)")
_PAGE_LINK = re.compile(r"\]\(\.\./\.\./\.\./docs/\w+/([\w/-]+)\.md")
_SOURCE_LINK = re.compile(r"\]\(([\w./-]+)\.(?:md|ipynb)(?=[#)])")
_HEADING_ID = re.compile(r"<!-- (#[\w-]+) -->$", re.MULTILINE)
_CALL_OUT = re.compile(r"^<!-- (\w+) -->\n> \*\*(.+)\*\*\n>((?:\n>.*)+)", re.MULTILINE)
_REPLAY = re.compile(r"^<!-- replay -->((?:\n>.*)+)", re.MULTILINE)
_SPEAKER = re.compile(r"^\*\*(.+?)\*\*[:：] *", re.MULTILINE)
_OUTPUTS = re.compile(r"<!-- outputs (\d+) -->")


def mount(edition: Edition, config: MkDocsConfig) -> None:
    """Have mkdocs-jupyter publish notebooks/LANG/FOLDER/ beside the pages of that book or other folder."""
    if "mkdocs-jupyter" not in config.plugins:
        return
    left_out = set(map(book_of, Project(edition.project).books())) - set(edition.library.ids)
    folders = sorted((edition.project / "notebooks" / edition.lang).glob("[!.]*/"))
    options = config.plugins["mkdocs-jupyter"].config
    options["notebook_dirs"] = {it.name: str(it) for it in folders if it.name not in left_out}
    options["custom_template"] = str(Path(__file__).with_name("notebook.md.j2"))


def as_markdown(converted: str, site_page: SitePage) -> str:
    """Run the notebook, write its download, and return our template's Markdown with the cells' results in it."""
    # Imported here, as IPython would slow the build of a book that has no notebook.
    from rules_py.site.pages.lessons import run_lesson

    with watching() as read:
        notebook = run_lesson(Path(str(site_page.page.file.abs_src_path)))
    # A notebook may declare settings of its own, which no table has.
    site_page.settings_read |= read.intersection(site_page.book.settings.values() if site_page.site_book else ())
    _write_download(site_page, deepcopy(notebook))
    # mkdocs-jupyter appends a style sheet.
    markdown = in_page_syntax(unescape(converted.partition("<style>")[0]).strip())
    return _OUTPUTS.sub(lambda it: "\n" + "\n\n".join(map(_output, notebook.cells[int(it[1])].outputs)), markdown)


def _output(output: Any) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return f"::: output {json.dumps(data['text/html'])}"
    if "text/markdown" in data:
        return str(data["text/markdown"])
    text = data.get("text/plain") or output.get("text", "")
    fence = "`" * max(map(len, ["```", *re.findall("`+", text)])) + "`"
    return f"{fence}text\n{text.rstrip()}\n{fence}"


def in_page_syntax(markdown: str) -> str:
    """Translate what a notebook writes another way, so that Jupyter shows it cleanly and can follow its links."""
    markdown = _REPLAY.sub(_replay, markdown)
    markdown = _CALL_OUT.sub(lambda box: f'!!! {box[1]} "{box[2]}"' + re.sub(r"\n> ?", "\n    ", box[3]), markdown)
    markdown = _PAGE_LINK.sub(r"](../\1.md", TERM_LINK.sub(r"](term:\1)", markdown))
    return _HEADING_ID.sub(r"{\1}", markdown)


def _replay(quotation: re.Match[str]) -> str:
    lines = _SPEAKER.sub(r"\1\n:   ", re.sub(r"\n> ?", "\n", quotation[1]))
    return f'<div class="rb-replay" markdown="1">\n{lines}\n\n</div>'


def add_heading_parts(site_page: SitePage) -> None:
    """Under the title: one switch that shows all the Python, and a place to say which settings are not the reader's."""
    _mark_cells(site_page.tree)
    switch = site_page.tree.css_matches(".rb-python") and (
        tag("input.rb-python-switch", type="checkbox", role="switch", id="show-python"),
        tag("label", words(site_page.edition.lang)["show_python"], for_="show-python", data_search_exclude=True),
    )
    site_page.add_under_title(join(switch, differs_slot(site_page.settings_read)))


def _mark_cells(tree: Node) -> None:
    """Make each cell an element that the lab's script can edit, which knows how many after it are its outputs."""
    for place, cell in enumerate(tree.css(".rb-python"), 1):
        after, outputs = cell.next, 0
        while after and not (after.is_element_node and "data-cell-end" in after.attributes):
            outputs += after.is_element_node
            after = after.next
        marks = {"data_place": place, "data_outputs": outputs, "data_search_exclude": True}
        put(tag("rule-cell.rb-python", Html(cell.inner_html), **marks), instead_of=cell)
    for end in tree.css("[data-cell-end]"):
        end.remove()


def _write_download(site_page: SitePage, notebook: Any) -> None:
    """Write the copy that readers download, with its fresh results as text, and its links pointed at the site."""
    file, address = site_page.page.file, site_page.page.canonical_url or ""
    up = "" if file.name == "index" else "../"

    def on_site(link: re.Match[str]) -> str:
        return "](" + urljoin(address, re.sub(r"(?<![^/])index/$", "", f"{up}{link[1]}/"))

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _SOURCE_LINK.sub(on_site, _PAGE_LINK.sub(r"](../\1.md", cell.source))
        for output in cell.get("outputs", ()):
            if "data" in output:
                output.data = {"text/plain": output.data.get("text/plain", "")}
    copy = Path(file.abs_dest_path).with_name(Path(file.src_uri).name)
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_text(json.dumps(notebook, ensure_ascii=False, indent=1), "utf-8")
