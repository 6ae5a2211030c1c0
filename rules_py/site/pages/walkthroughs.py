"""Each book's notebooks, published by mkdocs-jupyter as ordinary Markdown pages."""

from html import unescape
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from rules_py.site.edition import Edition


def mount(edition: Edition, config: MkDocsConfig) -> None:
    """Have mkdocs-jupyter publish notebooks/LANG/BOOK/ beside the book's pages."""
    folders = {book_id: edition.project / "notebooks" / edition.lang / book_id for book_id in edition.library.ids}
    options = config.plugins["mkdocs-jupyter"].config
    options["notebook_dirs"] = {book_id: str(folder) for book_id, folder in folders.items() if folder.is_dir()}
    options["custom_template"] = str(Path(__file__).with_name("notebook.md.j2"))


def as_markdown(converted: str) -> str:
    """The Markdown that our template wrote, without the style sheet that mkdocs-jupyter appends."""
    return unescape(converted.partition("<style>")[0]).strip()
