"""A book as the site presents it: its book.toml, glossary.toml and names.toml, read and checked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rules_py.app.kit.figures import MARKED
from rules_py.core import AuthorError, Text
from rules_py.core.data import key_line
from rules_py.core.library import Book
from rules_py.core.text import LANGS, Lang
from rules_py.site.pages.figures import marked_attributes
from rules_py.site.pages.schemas import BOOK, GLOSSARY, NAMES, read_checked

Names = tuple[str, ...]
"""What else players call a thing, in every language: a reader may ask in either, whichever the page is in."""

OPEN_BOOK = "M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5v13"


@dataclass(frozen=True)
class Term:
    """One entry of a glossary. `marked` is its meaning as written, with any figures that follow the settings."""

    id: str
    name: Text
    reading: str
    marked: Text
    also: Names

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

    `accent` is CSS for either theme, and `colour` the light theme's alone. `names` are the other names of each
    `PAGE#HEADING-ID`, and of each `PAGE` as a whole.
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
    names: Mapping[str, Names]

    def mistake(self, problem: Text, file: str, *keys: str) -> AuthorError:
        """An error at a key of one of the book's files."""
        return _mistake(problem, self.book.folder / file, *keys)


def _fail(error: AuthorError) -> None:
    raise error


def read_site_book(book: Book, tell: Callable[[AuthorError], None] = _fail) -> SiteBook:
    """Read the book's files. All are optional, as is every key of book.toml. Each mistake is told, and left out."""
    path = book.folder / "book.toml"
    data = read_checked(path, BOOK, tell)
    pages, nav_titles, accent = data.get("pages", []), data.get("nav_titles", {}), data.get("accent")
    for name in (it for it in nav_titles if pages and it not in pages):
        problem = Text(
            f"nav_titles has {name!r}, which pages does not list", f"nav_titles の {name} が pages にありません"
        )
        tell(_mistake(problem, path, "nav_titles", name))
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
        glossary=_glossary(book, book.folder / "glossary.toml", tell),
        names={key: _names(it) for key, it in read_checked(book.folder / "names.toml", NAMES, tell).items()},
    )


def _glossary(book: Book, path: Path, tell: Callable[[AuthorError], None]) -> dict[str, Term]:
    """The entries that have a meaning. The others only label what the pages declare."""
    terms = {}
    for term_id, entry in read_checked(path, GLOSSARY, tell).items():
        if isinstance(entry, str) or "meaning" not in entry:
            continue
        meaning = _text(entry["meaning"])
        try:
            for lang in LANGS:
                marked_attributes(book, meaning.say(lang), lang)
        except AuthorError as error:
            tell(_mistake(f"{term_id}.meaning: " + error.message, path, term_id, "meaning"))
            meaning = Text(MARKED.sub(r"\1", meaning.en), MARKED.sub(r"\1", meaning.ja))
        reading, also = str(entry.get("reading", "")), _names(entry.get("also", {}))
        terms[term_id] = Term(term_id, _text(entry), reading, meaning, also)
    return terms


def _mistake(problem: Text, path: Path, *keys: str) -> AuthorError:
    return AuthorError(problem, file=path, line=key_line(path.read_bytes(), *keys))


def _names(lists: Mapping[str, list[str]]) -> Names:
    return tuple(dict.fromkeys(name.strip() for names in lists.values() for name in names))


def _text(value: str | dict[str, Any]) -> Text:
    return Text(value) if isinstance(value, str) else Text(value.get("en", ""), value.get("ja", ""))
