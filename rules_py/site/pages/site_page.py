"""One page while it is being rendered: where it stands, and what other pages will want from it."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from rules_py.core import COLON, AuthorError, Setting, Text
from rules_py.site.build.edition import Edition
from rules_py.site.build.errors import blaming
from rules_py.site.pages.book_embeds import Place
from rules_py.site.pages.contents import Contents, SiteFolder
from rules_py.site.pages.site_book import SiteBook
from rules_py.site.pages.sources import Source
from rules_py.site.pages.tree import Node, put


@dataclass
class Embed:
    """A `:::` line, or what a notebook's cell draws in its stead, and the id of the heading under which it stands."""

    name: str
    argument: str
    options: Mapping[str, Any]
    section: str = ""


@dataclass(frozen=True)
class Note:
    """A call-out, and the heading and the switch settings under which it stands."""

    kind: str
    anchor: str
    section: str
    when: str


@dataclass
class SitePage(Place):
    """A page of the rulebook. `terms` maps each glossary term that it uses to the first section that does.

    `tree` is its content, from when its Markdown has been rendered. `written` are the links that MkDocs checks.
    """

    edition: Edition
    contents: Contents
    page: Page
    notes: list[Note] = field(default_factory=list)
    embeds: list[Embed] = field(default_factory=list)
    terms: dict[str, str] = field(default_factory=dict)
    settings_read: set[Setting[Any]] = field(default_factory=set)
    written: set[str] = field(default_factory=set)
    tree: Node = field(init=False)

    def __post_init__(self) -> None:
        book_id = self.site_book.book.id if self.site_book else None
        edition, root = self.edition, self.link("./")
        super().__init__(edition.library, book_id, edition.lang, root, at_root=self.contents.at_root)
        self.titles |= {it.site_book.book.id: it.short for it in self.contents.books if it.site_book}

    @cached_property
    def site_folder(self) -> SiteFolder | None:
        return self.contents.folder_of(self.page.file)

    @property
    def site_book(self) -> SiteBook | None:
        return self.site_folder.site_book if self.site_folder else None

    @property
    def name(self) -> str:
        """The page's name within its folder, such as "index"; empty outside any folder."""
        return (self.site_folder and self.site_folder.name_of(self.page.file)) or ""

    @property
    def title(self) -> str:
        """The page's title in menus, as plain text. Known once the page is rendered."""
        return (self.site_folder and self.site_folder.titles.get(self.name)) or unescape(str(self.page.title))

    @property
    def is_notebook(self) -> bool:
        return self.page.file.src_uri.endswith(".ipynb")

    @property
    def is_reading(self) -> bool:
        """Whether the page states rules, so that its calculators and examples are an aid to it and not its point."""
        return bool(
            self.site_folder
            and self.site_book
            and self.name in ("index", "reference", "all", *self.site_folder.groups.get("rules", ()))
        )

    @property
    def is_whole_book(self) -> bool:
        return bool(self.embedded("whole-book"))

    @property
    def has_spreads(self) -> bool:
        """Whether a wide screen has anything to set beside the text."""
        return self.tree.css_matches(".rb-spread")

    def embedded(self, *names: str) -> list[Embed]:
        """The page's embeds of these kinds."""
        return [it for it in self.embeds if it.name in names]

    def add_under_title(self, html: str) -> None:
        """Put HTML straight under the page's title, and so above whatever was put there before."""
        put(html, after=self.tree.css_first("h1"))

    def add_at_end(self, html: str) -> None:
        put(html, after=self.tree.last_child)

    def link(self, url: str, anchor: str = "") -> str:
        """The relative address from this page to `url`, which is given from the language's root."""
        return get_relative_url(url, self.page.url) + (f"#{anchor}" if anchor else "")

    def copied(self, element: Node, source: "SitePage") -> Node:
        """A copy of part of another page, with its relative links made to work from this one."""
        copy = element.clone()
        for attribute in ("href", "src"):
            for link in copy.css(f"[{attribute}]"):
                url = urlsplit(urljoin(f"/{source.page.url}", link.attrs.sget(attribute)))
                if not (url.scheme or url.netloc):
                    link.attrs[attribute] = self.link(url.path.lstrip("/") or "./", url.fragment)
        return copy

    @cached_property
    def source(self) -> Source:
        file = self.page.file
        return Source(Path(file.abs_src_path or self.edition.page_path(file.src_uri)))

    def mistake(self, problem: Text, near: str | int) -> AuthorError:
        """An error at a line of this page: given by its number, or the next that holds the text `near`."""
        line = near if isinstance(near, int) else self.source.next_match(re.escape(near))()
        return AuthorError(problem, file=self.source.path, line=line)

    def noting(self) -> AbstractContextManager[None]:
        """Take whatever the block raises for a mistake, and go on with the page."""
        return self.edition.mistakes.noting(self.source.path, self.site_book.book.folder if self.site_book else None)

    @contextmanager
    def at(self, line: Callable[[], int], what: str) -> Iterator[None]:
        """Likewise, as a mistake in `what` on that line. One that has been told at its cause is not told again."""
        mistakes = self.edition.mistakes
        try:
            with blaming(self.site_book.book.folder if self.site_book else self.edition.project):
                yield
        except AuthorError as error:
            # A page outside the books may embed one that this build leaves out.
            if error not in mistakes and (self.site_book or not self.edition.partial):
                mistakes.add(self.mistake(what + COLON + error.placed, line()))
