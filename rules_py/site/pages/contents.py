"""The site's table of contents: which pages make up each book and each other folder, and in what order."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from rules_py.core import AuthorError, Text
from rules_py.core.data import decode
from rules_py.core.fields import book_of
from rules_py.core.library import Book
from rules_py.site.build.edition import Edition
from rules_py.site.build.mistakes import Mistakes
from rules_py.site.build.project import Project
from rules_py.site.pages.site_book import OPEN_BOOK, SiteBook
from rules_py.site.pages.words import LANGUAGES, words

AIDS = ("learn", "practice", "reference", "glossary", "notes")
"""The pages of a book that serve its rules rather than state them."""

_GROUPS = {
    "learn": ("index", "learn", "practice"),
    "rules": (),
    "play": ("play", "create", "sheet", "table"),
    "reference": ("reference", "glossary", "notes", "all"),
}

UNREAD = "# ?"
_EMBEDS_GLOSSARY = re.compile(r"^::: +glossary\b", re.MULTILINE)


@dataclass(frozen=True)
class SiteFolder:
    """A book, or another folder of pages such as a manual. `titles` holds those that replace a page's H1 in menus."""

    title: str
    short: str
    pages: dict[str, File]
    titles: dict[str, str]
    site_book: SiteBook | None = None
    glossary: File | None = None

    @property
    def url(self) -> str:
        return next(iter(self.pages.values())).url

    @property
    def emblem(self) -> str:
        return self.site_book.emblem if self.site_book else OPEN_BOOK

    @property
    def groups(self) -> dict[str, list[str]]:
        """The names of the pages under each heading of the menu. A folder that is no book has one group."""
        return _grouped(self.pages, self.site_book) if self.site_book else {"": list(self.pages)}

    def name_of(self, file: File) -> str | None:
        """The name under which this folder holds `file`, if it does."""
        return next((name for name, own in self.pages.items() if own.src_uri == file.src_uri), None)


class Contents:
    """The folders of one language's site, books first. Building it drops the pages that a partial build leaves out."""

    def __init__(self, edition: Edition, site_books: Iterable[SiteBook], files: Files, config: MkDocsConfig) -> None:
        self._edition = edition
        self.rights = config.copyright
        folders: dict[str, dict[str, File]] = {}
        for file in files.documentation_pages():
            # MkDocs would stop at a wrong encoding, without naming the file.
            if file.abs_src_path and page_text(Path(file.abs_src_path), edition.mistakes) == UNREAD:
                if file.src_uri.endswith(".ipynb"):
                    files.remove(file)
                    continue
                file.content_string = UNREAD
            folder, _, rest = file.src_uri.partition("/")
            name = str(PurePosixPath(rest or folder).with_suffix(""))
            folders.setdefault(folder if rest else "", {})[name] = file
        self.loose = folders.pop("", {})
        every_book = [book_of(module) for module in Project(edition.project).books()]
        self.at_root = len(every_book) == 1 and every_book[0] not in folders
        if self.at_root:
            folders[every_book[0]], self.loose = self.loose, {}
        ordered = sorted(site_books, key=lambda site_book: site_book.order)
        for site_book in ordered:
            if found := folders.get(site_book.book.id):
                self._add_tools(site_book, found, files, config)
        books = [self._book(site_book, folders.pop(site_book.book.id, {})) for site_book in ordered]
        self.books = [site_folder for site_folder in books if site_folder.pages]
        for left_out in every_book:
            for file in folders.pop(left_out, {}).values():
                files.remove(file)
        self.others = [_folder(name, pages) for name, pages in folders.items()]
        self.abroad = self._abroad([*every_book, *folders])

    def folder_of(self, file: File) -> SiteFolder | None:
        return next((site_folder for site_folder in self.books + self.others if site_folder.name_of(file)), None)

    def translations(self, file: File) -> list[tuple[str, str]]:
        """Each other language, with the address from the site's root of this page there, or else of its home."""
        edition = self._edition
        found: list[tuple[str, str]] = []
        for lang in edition.languages:
            if lang != edition.lang:
                there = any((edition.project / tree / lang / file.src_uri).exists() for tree in ("docs", "notebooks"))
                if not file.abs_src_path:  # Generated here, and so wherever the book has pages.
                    there = any((edition.project / "docs" / lang / file.src_uri).parent.glob("*.md"))
                prefix = "" if lang == edition.languages[0] else f"{lang}/"
                found.append((lang, prefix + (file.url.removeprefix("./") if there else "")))
        return found

    def _add_tools(self, site_book: SiteBook, found: dict[str, File], files: Files, config: MkDocsConfig) -> None:
        """Write the page of each of a book's tools, or add its embed to the author's page if that has none."""
        for name, (title, embeds) in _tools(site_book.book).items():
            stem = name if self.at_root else f"{site_book.book.id}/{name}"
            own = found.get(name) or files.get_file_from_path(f"{stem}/index.md")
            if own is None:
                blocks = [f"# {words(self._edition.lang)[title]}", *(f"::: {embed}" for embed in embeds)]
                found[name] = File.generated(config, f"{stem}.md", content="\n\n".join(blocks))
                files.append(found[name])
            elif (
                name in found
                and name != "all"
                and not re.search(rf"^ *::: *{embeds[0].split()[0]}\b", own.content_string, re.MULTILINE)
            ):
                own.content_string += f"\n\n::: {embeds[0]}\n"

    def _book(self, site_book: SiteBook, found: dict[str, File]) -> SiteFolder:
        lang, book = self._edition.lang, site_book.book
        listed = site_book.pages or _as_linked(found)
        for problem in () if self._edition.partial else _unlike(listed, found, book, lang):
            self._edition.mistakes.add(site_book.mistake(problem, "book.toml", "pages"))
        groups = _grouped([name for name in dict.fromkeys((*listed, *found)) if name in found], site_book)
        pages = {name: found[name] for names in groups.values() for name in names}
        titles = {"index": words(lang)["index"]} | {name: text.say(lang) for name, text in site_book.nav_titles.items()}
        glossary = next((file for file in pages.values() if _EMBEDS_GLOSSARY.search(file.content_string)), None)
        return SiteFolder(site_book.title.say(lang), site_book.short.say(lang), pages, titles, site_book, glossary)

    def _abroad(self, here: list[str]) -> list[tuple[str, str]]:
        """The title and address of each folder that only the site's first language has."""
        first = self._edition.languages[0]
        indexes = sorted((self._edition.project / "docs" / first).glob("*/index.md"))
        return [
            (f"{_title(page_text(index, self._edition.mistakes), name)} ({LANGUAGES[first]})", f"{name}/")
            for index in indexes
            if (name := index.parent.name) not in here
        ]


def page_text(path: Path, mistakes: Mistakes) -> str:
    """A page's text. One that cannot be read is a mistake, and reads as a bare title."""
    with mistakes.noting(path):
        text = decode(content := path.read_bytes(), path).replace("\r\n", "\n")
        if path.suffix == ".ipynb":
            _require_json(content.decode(), path)
        return text
    return UNREAD


def _require_json(text: str, path: Path) -> None:
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        raise AuthorError(
            "Jupyter could not open this notebook: save it as UTF-8 JSON, without a BOM",
            "Jupyterで開けないノートブックです。BOMなしのUTF-8のJSONで保存してください",
            file=path,
            line=error.lineno,
        ) from error


def _unlike(listed: Sequence[str], found: dict[str, File], book: Book, lang: str) -> Iterator[Text]:
    """How the pages that book.toml lists differ from those that there are."""
    for name in (it for it in listed if it not in found):
        yield Text(
            f"pages lists {name!r}, but {book.id} has no such page under docs/{lang}",
            f"pages にある {name} のページが、docs/{lang} にありません（本：{book.id}）",
        )
    for file in (file for name, file in found.items() if name not in listed and name not in _tools(book)):
        yield Text(
            f"pages does not list docs/{lang}/{file.src_uri}", f"pages に docs/{lang}/{file.src_uri} がありません"
        )


def _tools(book: Book) -> dict[str, tuple[str, list[str]]]:
    """The pages that every book with the means has, by name: the theme's word for the title, and the embeds."""
    tools = {name: ("play", [f"play {name}"]) for name in book.screens}
    if book.tracker and book.guide:
        tools.setdefault("create", ("create", ["create"]))
    if book.tracker:
        tools.setdefault("sheet", ("sheet", ["sheet", "log"]))
    if book.questions:
        tools.setdefault("practice", ("step_practice", ["practice"]))
    if book.tracker or book.settings or book.rewordable:
        tools.setdefault("table", ("house_rules", ["house-rules"]))
    tools.setdefault("all", ("whole_book", ["whole-book"]))
    return tools


def _grouped(names: Iterable[str], site_book: SiteBook) -> dict[str, list[str]]:
    """Sort a book's pages into the groups that have any, keeping their order within each."""
    homes = {name: group for group, known in _GROUPS.items() for name in known}
    homes |= dict.fromkeys(site_book.book.screens, "play")
    groups: dict[str, list[str]] = {group: [] for group in _GROUPS}
    for name in names:
        groups[homes.get(name, "rules")].append(name)
    return {group: held for group, held in groups.items() if held}


def _folder(name: str, found: dict[str, File]) -> SiteFolder:
    title = _title(found["index"].content_string if "index" in found else "", name)
    return SiteFolder(title, title, {page: found[page] for page in _as_linked(found)}, {})


def _as_linked(found: dict[str, File]) -> tuple[str, ...]:
    """The index, then the pages in the order in which it links to them, then the rest."""
    linked = re.findall(r"\]\(([^)#]+)\.(?:md|ipynb)", found["index"].content_string) if "index" in found else []
    return tuple(name for name in dict.fromkeys(["index", *linked, *found]) if name in found)


def _title(markdown: str, default: str) -> str:
    heading = re.search(r"^# +([^{\n]+)", markdown, re.MULTILINE)
    return heading[1].strip() if heading else default
