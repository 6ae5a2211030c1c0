"""Each book's notebooks, published by mkdocs-jupyter as ordinary Markdown pages."""

import re
from html import unescape
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from rules_py.site.build.edition import Edition

_HEADING_ID = re.compile(r"<!-- (#[\w-]+) -->$", re.MULTILINE)
_CALL_OUT = re.compile(r"^<!-- (\w+) -->\n> \*\*(.+)\*\*\n>((?:\n>.*)+)", re.MULTILINE)


def mount(edition: Edition, config: MkDocsConfig) -> None:
    """Have mkdocs-jupyter publish notebooks/LANG/BOOK/ beside the book's pages."""
    folders = {book_id: edition.project / "notebooks" / edition.lang / book_id for book_id in edition.library.ids}
    options = config.plugins["mkdocs-jupyter"].config
    options["notebook_dirs"] = {book_id: str(folder) for book_id, folder in folders.items() if folder.is_dir()}
    options["custom_template"] = str(Path(__file__).with_name("notebook.md.j2"))


def as_markdown(converted: str) -> str:
    """The Markdown that our template wrote, without the style sheet that mkdocs-jupyter appends."""
    return in_page_syntax(unescape(converted.partition("<style>")[0]).strip())


def in_page_syntax(markdown: str) -> str:
    """Jupyter would show a heading's id and a call-out's marks as text, so notebooks hold them in comments."""
    markdown = _CALL_OUT.sub(lambda box: f'!!! {box[1]} "{box[2]}"' + re.sub(r"\n> ?", "\n    ", box[3]), markdown)
    return _HEADING_ID.sub(r"{\1}", markdown)
