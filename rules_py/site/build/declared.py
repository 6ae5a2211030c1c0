"""A book's declarations as a module, so that the build, the browser, the command and a wheel all import the same.

`BOOK_declared` holds the pages' fences as data, and compiles them. If the author has written no module `BOOK`, that is
made too. Neither is written to the project.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.abc import SourceLoader
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any

from markdown import Markdown
from markdown.extensions.attr_list import AttrListExtension
from markdown.extensions.toc import TocExtension
from pymdownx.slugs import slugify

from rules_py.core.library import DECLARED
from rules_py.core.text import Lang
from rules_py.plain import Block, Fence, is_declaration, read_fences
from rules_py.site.pages.schemas import GLOSSARY, read_checked

HEADING_ID = slugify(case="lower")
"""Makes the id of a heading that has none. It keeps Japanese as it is."""

_COMMENT = re.compile(r"^ *<!--.*?-->", re.DOTALL | re.MULTILINE)
_MODULE = """\
from rules_py.core import Text
from rules_py.plain import Block, compile_book

DECLARED = compile_book({book!r}, [Block(*it) for it in {blocks!r}], {{key: Text(*it) for key, it in {labels!r}}})
globals().update(DECLARED.held)
"""


def fences_of(markdown: str, file: str = "") -> list[Fence]:
    """A page's fences, but for those that are commented out."""
    return list(read_fences(_COMMENT.sub(lambda it: "\n" * it[0].count("\n"), markdown), file))


@dataclass(frozen=True)
class DeclaredBooks:
    """Finds the generated modules of the project in `folder`, once it is on `sys.meta_path`."""

    folder: Path
    languages: Sequence[Lang]
    books: Sequence[str]

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        source = self.source(name)
        origin = str(self.folder / f"{name}.py")
        return None if source is None else spec_from_file_location(name, origin, loader=_Loader(origin, source))

    def source(self, name: str) -> bytes | None:
        """The text of a module, if it is one that is generated."""
        book = name.removesuffix(DECLARED)
        if book not in self.books or "." in book:
            return None
        if name == book:
            return None if self.has_python(book) else f"from {book}{DECLARED} import *\n".encode()
        blocks = [tuple(it) for lang in self.languages for it in self._blocks(book, lang)]
        if not blocks and self.has_python(book):
            return None
        return _MODULE.format(book=book, blocks=blocks, labels=list(self._labels(book))).encode()

    def has_python(self, book: str) -> bool:
        """Whether somebody wrote a module of this name. A mere folder is none, nor is a site's installed wheel."""
        if not (origin := getattr(PathFinder.find_spec(book), "origin", None)):
            return False
        return Path(origin).parent == self.folder or not Path(origin).with_stem(book + DECLARED).is_file()

    def written_in(self) -> Lang:
        """The language whose pages hold the most declarations, or else the first."""
        if not self.languages[1:]:
            return self.languages[0]
        return max(self.languages, key=lambda lang: sum(len(self._blocks(it, lang)) for it in self.books))

    def _blocks(self, book: str, lang: Lang) -> list[Block]:
        docs = self.folder / "docs" / lang
        is_at_root = len(self.books) == 1 and not any((docs / book).rglob("*.md"))
        root, pages = (docs, docs.glob("*.md")) if is_at_root else (docs / book, (docs / book).rglob("*.md"))
        found: list[Block] = []
        for path in sorted(pages, key=lambda it: (it.stem != "index", it)) if "." not in book else ():
            page = path.relative_to(root).with_suffix("").as_posix()
            if not re.search(r"(^|/)\.", page):
                address = re.sub(r"(^|(?<=/))(index|README)/$", "", f"{page}/")
                found += _blocks_of(path, path.relative_to(self.folder).as_posix(), address)
        return found

    def _labels(self, book: str) -> Iterator[tuple[str, tuple[str, str]]]:
        """The glossary's names in both languages, by either. An entry's key stands in for one that it lacks."""
        own = self.written_in()
        package = self.folder / book
        path = (package if (package / "__init__.py").is_file() else self.folder) / "glossary.toml"
        # The build tells of its faults.
        for key, entry in read_checked(path, GLOSSARY, lambda _: None).items():
            names = {"en": entry, "ja": entry, own: key} if isinstance(entry, str) else {"en": key, "ja": key} | entry
            yield from ((it, (names["en"], names["ja"])) for it in dict.fromkeys((names["en"], names["ja"])))


def _blocks_of(path: Path, file: str, address: str) -> Iterator[Block]:
    """A page's declarations, each with the address of its section. The build tells of a page that is not UTF-8."""
    try:
        markdown = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        return
    fences = fences_of(markdown, file)
    if not (blocks := [it.block for it in fences if is_declaration(it.block.info)]):
        return
    fenced = {number for it in fences for number in range(it.block.line, it.ends + 1)}
    lines = enumerate(markdown.split("\n"), 1)
    headings = {number: line for number, line in lines if line.startswith("#") and number not in fenced}
    # Given their names, Markdown would look for the extensions in every installed package.
    parser: Any = Markdown(extensions=[AttrListExtension(), TocExtension(slugify=HEADING_ID)])
    ids = re.findall(r'<h(\d)[^>]*? id="([^"]*)"', parser.convert("\n\n".join(headings.values())))
    anchors = {number: f"#{anchor}" * (level != "1") for number, (level, anchor) in zip(headings, ids, strict=False)}
    for block in blocks:
        yield block._replace(see=address + anchors.get(max((it for it in anchors if it < block.line), default=0), ""))


class _Loader(SourceLoader):
    """Serves a module as if it lay in the project, so that the files beside it are found."""

    def __init__(self, origin: str, source: bytes) -> None:
        self._origin = origin
        self._source = source

    def get_filename(self, fullname: str) -> str:
        return self._origin

    def get_data(self, path: str) -> bytes:
        return self._source if path == self._origin else Path(path).read_bytes()
