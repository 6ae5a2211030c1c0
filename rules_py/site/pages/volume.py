"""A book as the site presents it: its book.toml and glossary.toml, read and checked."""

import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rules_py.core import AuthorError, Text
from rules_py.core.library import Book
from rules_py.core.text import LANGS, Lang
from rules_py.site.pages.figures import marked_attributes
from rules_py.views.live.figures import MARKED

OPEN_BOOK = "M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5v13"
_BOOK_KEYS = ("title", "short", "tagline", "order", "accent", "emblem", "pages", "nav_titles")
_TERM_KEYS = ("ja", "reading", "en", "meaning", "also")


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
class Volume:
    """A book with its title, look, page order and glossary. `pages` is empty when the book leaves the order open."""

    book: Book
    title: Text
    short: Text
    tagline: Text
    order: int
    accent: str
    emblem: str
    pages: tuple[str, ...]
    nav_titles: Mapping[str, Text]
    glossary: Mapping[str, Term]


def read_volume(book: Book) -> Volume:
    """Read the book's files. Both are optional, as is every key of book.toml; a mistake raises AuthorError."""
    path = book.folder / "book.toml"
    data = _table(_read(path), f"{path}", _BOOK_KEYS)
    title = _text(data.get("title", book.id), f"{path}: title")
    order, emblem, pages = data.get("order", 0), data.get("emblem", OPEN_BOOK), data.get("pages", [])
    if not isinstance(order, int):
        raise AuthorError(f"{path}: order must be a whole number")
    if not isinstance(emblem, str) or not re.fullmatch(r"[Mm][-+.,\s\dA-Za-z]+", emblem):
        raise AuthorError(f'{path}: emblem must be SVG path data for a 24x24 box, such as "M4 4h16v16H4z"')
    if not isinstance(pages, list) or not all(isinstance(name, str) and pages.count(name) == 1 for name in pages):
        raise AuthorError(f'{path}: pages must name each page once, such as ["index", "combat"]')
    nav_titles = _table(data.get("nav_titles", {}), f"{path}: nav_titles", pages)
    return Volume(
        book=book,
        title=title,
        short=_text(data["short"], f"{path}: short") if "short" in data else title,
        tagline=_text(data["tagline"], f"{path}: tagline") if "tagline" in data else Text("", ""),
        order=order,
        accent=_accent(data["accent"], f"{path}: accent") if "accent" in data else "",
        emblem=emblem,
        pages=tuple(pages),
        nav_titles={name: _text(value, f"{path}: nav_titles.{name}") for name, value in nav_titles.items()},
        glossary=_glossary(book, book.folder / "glossary.toml"),
    )


def _glossary(book: Book, path: Path) -> dict[str, Term]:
    terms = {}
    for term_id, value in _read(path).items():
        where = f"{path}: [{term_id}]"
        entry = _table(value, where, _TERM_KEYS)
        name = _text({lang: entry[lang] for lang in ("en", "ja") if lang in entry}, where)
        meaning = _text(entry.get("meaning"), f"{where} meaning")
        try:
            for lang in LANGS:
                marked_attributes(book, meaning.say(lang), lang)
        except AuthorError as error:
            raise AuthorError(f"{where} meaning: {error}") from error
        terms[term_id] = Term(term_id, name, str(entry.get("reading", "")), meaning)
    return terms


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise AuthorError(f"{path}: {error}") from error


def _table(value: object, where: str, keys: Collection[str]) -> dict[str, Any]:
    """`value` as a table that has no key outside `keys`, if any are given."""
    if not isinstance(value, dict):
        raise AuthorError(f"{where} must be a table")
    for key in value:
        if keys and key not in keys:
            raise AuthorError(f"{where}: unknown key {key!r}; the keys are {', '.join(keys)}")
    return value


def _text(value: object, where: str) -> Text:
    pair: dict[str, Any] = _table(value, where, ("en", "ja")) if isinstance(value, dict) else {"en": value}
    if not pair or not all(isinstance(words, str) and words for words in pair.values()):
        raise AuthorError(f'{where} needs text, in one language or as en = "..." and ja = "..."')
    return Text(pair.get("en") or pair["ja"], pair.get("ja") or pair["en"])


def _accent(value: object, where: str) -> str:
    """The CSS colour for a light and a dark page."""
    colours = _table(value, where, ("light", "dark"))
    if len(colours) < 2 or not all(re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", str(code)) for code in colours.values()):
        raise AuthorError(f'{where} must be two colours, such as {{ light = "#8a3324", dark = "#f0a58f" }}')
    return f"light-dark({colours['light']}, {colours['dark']})"
