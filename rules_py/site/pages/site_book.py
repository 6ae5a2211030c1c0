"""A book as the site presents it: its book.toml and glossary.toml, read and checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rules_py.app.kit.figures import MARKED
from rules_py.core import AuthorError, Text
from rules_py.core.library import Book
from rules_py.core.text import LANGS, Lang
from rules_py.site.pages.figures import marked_attributes
from rules_py.site.pages.schemas import BOOK, GLOSSARY, read_checked

OPEN_BOOK = "M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5v13"


@dataclass(frozen=True)
class Term:
    """One entry of a glossary. `marked` is its meaning as written, with any figures that follow the settings."""

    id: str
    name: Text
    reading: str
    marked: Text

    @property
    def meaning(self) -> Text:
        return Text(MARKED.sub(r"\1", self.marked.en), MARKED.sub(r"\1", self.marked.ja))

    @property
    def anchor(self) -> str:
        return f"term-{self.id}"

    def other_names(self, lang: Lang) -> list[tuple[str, str]]:
        """The (language, name) pairs to show beside the name in `lang`, without repeats."""
        names = {self.name.say("ja"): "ja", self.reading: "ja", self.name.say("en"): "en"}
        return [(code, name) for name, code in names.items() if name and name != self.name.say(lang)]


@dataclass(frozen=True)
class SiteBook:
    """A book with its title, look, page order and glossary. `pages` is empty when the book leaves the order open.

    `accent` is CSS for either theme, and `colour` the light theme's alone.
    """

    book: Book
    title: Text
    short: Text
    tagline: Text
    order: int
    accent: str
    colour: str
    emblem: str
    pages: tuple[str, ...]
    nav_titles: Mapping[str, Text]
    glossary: Mapping[str, Term]


def read_site_book(book: Book) -> SiteBook:
    """Read the book's files. Both are optional, as is every key of book.toml; a mistake raises AuthorError."""
    path = book.folder / "book.toml"
    data = read_checked(path, BOOK)
    pages, nav_titles, accent = data.get("pages", []), data.get("nav_titles", {}), data.get("accent")
    if pages and (unlisted := [name for name in nav_titles if name not in pages]):
        raise AuthorError(f"{path}: nav_titles has {unlisted[0]!r}, which pages does not list")
    title = data.get("title", book.id)
    return SiteBook(
        book=book,
        title=_text(title),
        short=_text(data.get("short", title)),
        tagline=_text(data.get("tagline", "")),
        order=data.get("order", 0),
        accent=f"light-dark({accent['light']}, {accent['dark']})" if accent else "",
        colour=accent["light"] if accent else "",
        emblem=data.get("emblem", OPEN_BOOK),
        pages=tuple(pages),
        nav_titles={name: _text(value) for name, value in nav_titles.items()},
        glossary=_glossary(book, book.folder / "glossary.toml"),
    )


def _glossary(book: Book, path: Path) -> dict[str, Term]:
    terms = {}
    for term_id, entry in read_checked(path, GLOSSARY).items():
        meaning = _text(entry["meaning"])
        try:
            for lang in LANGS:
                marked_attributes(book, meaning.say(lang), lang)
        except AuthorError as error:
            raise AuthorError(f"{path}: {term_id}.meaning: {error}") from error
        terms[term_id] = Term(term_id, _text(entry), str(entry.get("reading", "")), meaning)
    return terms


def _text(value: str | dict[str, Any]) -> Text:
    return Text(value) if isinstance(value, str) else Text(value.get("en", ""), value.get("ja", ""))
