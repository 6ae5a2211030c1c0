"""A folder with mkdocs.yml, docs/LANG/ and, if it names its own books, their Python."""

import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mkdocs.exceptions import ConfigurationError
from mkdocs.utils.yaml import yaml_load

from rules_py.core import AuthorError, Text
from rules_py.core.data import decode
from rules_py.core.library import DECLARED, Book, Library
from rules_py.core.text import LANGS, Lang
from rules_py.site.build.declared import DeclaredBooks
from rules_py.site.build.errors import BuildError
from rules_py.site.build.mistakes import Mistakes
from rules_py.site.pages.sources import did_you_mean

BASE_CONFIG = Path(__file__).with_name("base.yml")


@dataclass(frozen=True)
class Project:
    folder: Path

    @classmethod
    def at(cls, folder: Path | None) -> "Project":
        """The project in `folder`. Without one, the rulebook itself: the wheel's copy, or else the checkout."""
        if folder is None:
            shipped = Path(__file__).parents[1] / "rulebook"
            folder = shipped if shipped.is_dir() else Path(__file__).parents[3]
        if not (folder / "mkdocs.yml").is_file():
            raise BuildError(
                f"{folder} has no mkdocs.yml: start a project with `rules-py new DIR`",
                f"{folder} に mkdocs.yml がありません。`rules-py new フォルダー名` でプロジェクトを作ってください",
            )
        return cls(folder.resolve())

    @property
    def languages(self) -> tuple[Lang, ...]:
        """The languages that have pages. The first, `extra.root_language` or else English, is served at the root."""
        root = None
        with suppress(AuthorError):  # Whoever needs the settings reports what is wrong with them.
            root = self._extra().get("root_language")
        ordered = sorted(LANGS, key=lambda lang: lang != root)
        found = tuple(lang for lang in ordered if (self.folder / "docs" / lang).is_dir())
        if not found:
            raise BuildError(
                f"{self.folder} has no pages: put them in docs/en/ or docs/ja/",
                f"{self.folder} にページがありません。docs/ja/ か docs/en/ に置いてください",
            )
        return found

    @property
    def lang(self) -> Lang:
        """The language that its author writes in, and is told of mistakes in."""
        with suppress(AuthorError):
            return self._declared().written_in()
        return self.languages[0]

    def books(self) -> list[str]:
        """The module names of the project's books, which this makes importable."""
        declared = self._declared()
        if str(self.folder) not in sys.path:
            sys.path.insert(0, str(self.folder))
        if declared not in sys.meta_path:
            sys.meta_path.insert(0, declared)
        return list(declared.books)

    def generated(self) -> dict[str, bytes]:
        """The modules that hold the pages' declarations, by their files' names."""
        names = [name for book in self.books() for name in (book, book + DECLARED)]
        return {f"{name}.py": source for name in names if (source := self._declared().source(name))}

    def _extra(self) -> dict[str, Any]:
        file = self.folder / "mkdocs.yml"
        extra = _read(file).get("extra") if file.is_file() else None
        return extra if isinstance(extra, dict) else {}

    def _declared(self) -> DeclaredBooks:
        if self._extra().get("root_language", LANGS[0]) not in LANGS:
            raise self._mistake_at(
                "root_language",
                "extra.root_language is en or ja",
                "extra.root_language には、ja か en を書いてください",
            )
        languages = self.languages
        names = (self.config(languages[0]).get("extra") or {}).get("books") or []
        if not isinstance(names, list) or not all(isinstance(it, str) and _is_importable(it) for it in names):
            raise self._mistake_in_books(
                "extra.books must be a list of names without spaces or hyphens, as in books: [my_game]",
                "extra.books には、books: [my_game] のように、空白やハイフンのない名前を並べてください",
            )
        for name in names:
            if name in sys.stdlib_module_names:
                raise self._name_taken(name)
        return DeclaredBooks(self.folder, languages, names)

    def _name_taken(self, name: str) -> BuildError:
        return self._mistake_in_books(
            f"Python already has a module named {name}: give the book another name",
            f"{name} はPythonがすでに使っている名前です。本には別の名前を付けてください",
        )

    def _mistake_in_books(self, en: str, ja: str) -> BuildError:
        return self._mistake_at("books", en, ja)

    def _mistake_at(self, key: str, en: str, ja: str) -> BuildError:
        """An error at the line of a setting."""
        file = self.folder / "mkdocs.yml"
        before = re.split(rf"\b{key} *:".encode(), file.read_bytes(), maxsplit=1)[0]
        return BuildError(en, ja, file=file, line=before.rstrip(b"\r\n").count(b"\n") + 1)

    def library(self, modules: list[str], mistakes: Mistakes) -> Library:
        """Import some of `books()`. One whose Python has a mistake is left out."""
        whole = []
        for module in modules:
            known = len(mistakes)
            with mistakes.noting("mkdocs.yml"):
                book = Book(module)
                self._require_well_named(book)
                for rule in book.rules.values():
                    # Declarations are read on first use, which must not be in a reader's browser.
                    with mistakes.noting(rule.definition.__code__.co_filename, book.folder):
                        _ = rule.inputs, rule.values
            whole += [module] if len(mistakes) == known else []
        library = Library(whole)
        for declared in filter(None, (library.book(it).declared for it in library.ids)):
            for file, line, message in declared.mistakes:
                mistakes.add(AuthorError(message, file=file, line=line))
        return library

    def _require_well_named(self, book: Book) -> None:
        """A book may be only prose, but not if it was probably meant to be one of the project's modules."""
        is_elsewhere = not book.folder.is_relative_to(self.folder)
        if book.declared and is_elsewhere and all(it.source is not None for it in book.rules.values()):
            raise self._name_taken(book.module)
        if book.declared and not book.declared.shown:
            files = (*self.folder.glob("*.py"), *(it.parent for it in self.folder.glob("*/__init__.py")))
            if (hint := did_you_mean(book.module, {it.stem for it in files} - {*self.books()}, 0.7)).en:
                problem = (
                    Text(f"there is no module {book.module}", f"{book.module} というモジュールはありません") + hint
                )
                raise self._mistake_in_books(problem.en, problem.ja)

    def config(self, lang: str) -> dict[str, Any]:
        """MkDocs settings: ours, then mkdocs.yml over them, then mkdocs.LANG.yml over that."""
        merged: dict[str, Any] = {}
        for file in (BASE_CONFIG, self.folder / "mkdocs.yml", self.folder / f"mkdocs.{lang}.yml"):
            if file.is_file():
                merged = _merge(merged, _read(file))
        return merged

    def may_have_notebooks(self, lang: str) -> bool:
        """Whether a language has a notebook, or plugins or hooks of its own, which may bring one from elsewhere."""
        config = self.config(lang)
        if "hooks" in config or config["plugins"] != _read(BASE_CONFIG)["plugins"]:
            return True
        files = (self.folder / "docs" / lang).rglob("*.ipynb", recurse_symlinks=True)  # type: ignore[call-arg]
        return (self.folder / "notebooks" / lang).is_dir() or any(files)


def _is_importable(name: str) -> bool:
    return all(part.isidentifier() for part in name.split("."))


def _read(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            settings = yaml_load(stream)
    except ConfigurationError as error:
        decode(file.read_bytes(), file)  # If the encoding is at fault, YAML's own words do not say so.
        line = re.findall(r"line (\d+)", str(error))[-1:] or ["1"]
        words = " ".join(re.sub(r'in ".*?", ', "", str(error)).split())
        in_japanese = f"この行を読めません。字下げと、半角の「: 」を確かめてください（{words}）"
        raise BuildError(words, in_japanese, file=file, line=int(line[0])) from error
    if not isinstance(settings, dict):
        raise BuildError(
            "expected settings such as `site_name: My rules`",
            "`site_name: 題名` のような設定を書いてください",
            file=file,
            line=1,
        )
    # MkDocs takes these as a list or as a mapping. Only mappings can add to ours.
    for key in ("plugins", "markdown_extensions"):
        if isinstance(listed := settings.get(key) or [], list):
            items = [item if isinstance(item, dict) else {item: {}} for item in listed]
            settings[key] = {name: options for item in items for name, options in item.items()}
    return settings


def _merge(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    both = [key for key in over if isinstance(under.get(key), dict) and isinstance(over[key], dict)]
    return under | over | {key: _merge(under[key], over[key]) for key in both}
