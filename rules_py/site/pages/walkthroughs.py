"""Each book's notebooks, published by mkdocs-jupyter as ordinary Markdown pages."""

import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import urljoin

from mkdocs.config.defaults import MkDocsConfig

from rules_py.app.house_rules.html.control import differs_slot
from rules_py.app.kit.html.markup import join, tag
from rules_py.core.settings import watching
from rules_py.site.build.edition import Edition
from rules_py.site.pages.cells import drawn
from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.words import words

TERM_LINK = re.compile(r"\]\(#term-([\w-]+)\)")
_PAGE_LINK = re.compile(r"\]\(\.\./\.\./\.\./docs/\w+/[\w-]+/([\w/-]+)\.md")
_HEADING_ID = re.compile(r"<!-- (#[\w-]+) -->$", re.MULTILINE)
_CALL_OUT = re.compile(r"^<!-- (\w+) -->\n> \*\*(.+)\*\*\n>((?:\n>.*)+)", re.MULTILINE)
_REPLAY = re.compile(r"^<!-- replay -->((?:\n>.*)+)", re.MULTILINE)
_SPEAKER = re.compile(r"^\*\*(.+?)\*\*[:：] *", re.MULTILINE)
_OUTPUTS = re.compile(r"<!-- outputs (\d+) -->(.*?)<!-- end of outputs -->", re.DOTALL)


def mount(edition: Edition, config: MkDocsConfig) -> None:
    """Have mkdocs-jupyter publish notebooks/LANG/BOOK/ beside the book's pages."""
    if "mkdocs-jupyter" not in config.plugins:
        return
    folders = {book_id: edition.project / "notebooks" / edition.lang / book_id for book_id in edition.library.ids}
    options = config.plugins["mkdocs-jupyter"].config
    options["notebook_dirs"] = {book_id: str(folder) for book_id, folder in folders.items() if folder.is_dir()}
    options["custom_template"] = str(Path(__file__).with_name("notebook.md.j2"))


def as_markdown(converted: str, site_page: SitePage) -> str:
    """The Markdown that our template wrote, with its cells drawn, less the style sheet that mkdocs-jupyter appends."""
    with watching() as read:
        fresh = drawn(Path(str(site_page.page.file.abs_src_path)))
    site_page.settings_read |= read

    def outputs(cell: re.Match[str]) -> str:
        html = fresh.get(int(cell[1]))
        return f"::: output {json.dumps(html)}" if html else cell[2]

    return _OUTPUTS.sub(outputs, in_page_syntax(unescape(converted.partition("<style>")[0]).strip()))


def in_page_syntax(markdown: str) -> str:
    """Translate what a notebook writes another way, so that Jupyter shows it cleanly and can follow its links."""
    markdown = _REPLAY.sub(_replay, markdown)
    markdown = _CALL_OUT.sub(lambda box: f'!!! {box[1]} "{box[2]}"' + re.sub(r"\n> ?", "\n    ", box[3]), markdown)
    markdown = _PAGE_LINK.sub(r"](\1.md", TERM_LINK.sub(r"](term:\1)", markdown))
    return _HEADING_ID.sub(r"{\1}", markdown)


def _replay(quotation: re.Match[str]) -> str:
    lines = _SPEAKER.sub(r"\1\n:   ", re.sub(r"\n> ?", "\n", quotation[1]))
    return f'<div class="rb-replay" markdown="1">\n{lines}\n\n</div>'


def add_heading_parts(site_page: SitePage) -> None:
    """Under the title: one switch that shows all the Python, and a place to say which settings are not the reader's."""
    switch = site_page.tree.css_matches(".rb-python") and (
        tag("input.rb-python-switch", type="checkbox", role="switch", id="show-python"),
        tag("label", words(site_page.edition.lang)["show_python"], for_="show-python", data_search_exclude=True),
    )
    site_page.add_under_title(join(switch, differs_slot(site_page.settings_read)))


def link_download(site_page: SitePage) -> None:
    """Point the links of the copy that readers download at the site, as it will have no docs/ beside it."""
    file, address = site_page.page.file, site_page.page.canonical_url
    if address:
        copy = Path(file.abs_dest_path).with_name(Path(file.src_uri).name)
        text = _PAGE_LINK.sub(
            lambda link: "](" + urljoin(address, f"../{link[1]}/".replace("/index/", "/")), copy.read_text("utf-8")
        )
        copy.write_text(text, "utf-8")
