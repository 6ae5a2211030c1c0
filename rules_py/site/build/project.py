"""A folder with mkdocs.yml, docs/LANG/ and, if it names its own books, their Python."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mkdocs.exceptions import ConfigurationError
from mkdocs.utils.yaml import yaml_load

from rules_py.core.data import decode
from rules_py.core.library import Library
from rules_py.core.text import LANGS, Lang
from rules_py.site.build.errors import BuildError, blaming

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
            raise BuildError(f"{folder} has no mkdocs.yml: start a project with `rules-py new DIR`")
        return cls(folder.resolve())

    @property
    def languages(self) -> tuple[Lang, ...]:
        """The languages that have pages. The first is served at the site's root."""
        found = tuple(lang for lang in LANGS if (self.folder / "docs" / lang).is_dir())
        if not found:
            raise BuildError(f"{self.folder} has no pages: put them in docs/en/ or docs/ja/")
        return found

    def books(self) -> list[str]:
        """The module names of the project's books, which this makes importable."""
        names = self.config(self.languages[0]).get("extra", {}).get("books")
        if names is None:
            return [f"rules_py.books.{book}" for book in Library.builtin().ids]
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise BuildError(f"{self.folder / 'mkdocs.yml'}: extra.books must be a list of module names")
        sys.path.insert(0, str(self.folder))
        return names

    def library(self, modules: list[str]) -> Library:
        """Import some of `books()`, and report a mistake in one with its file."""
        library = Library(modules)
        for book_id in library.ids:
            with blaming(self.folder, str(self.folder / "mkdocs.yml")):
                book = library.book(book_id)
            for rule in book.rules.values():
                # Declarations are read on first use, which must not be in a reader's browser.
                with blaming(book.folder, rule.definition.__code__.co_filename):
                    _ = rule.inputs, rule.values
        return library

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
        files = (self.folder / "docs" / lang).rglob("*.ipynb", recurse_symlinks=True)
        return (self.folder / "notebooks" / lang).is_dir() or any(files)


def _read(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            settings = yaml_load(stream)
    except ConfigurationError as error:
        decode(file.read_bytes(), file)  # If the encoding is at fault, YAML's own words do not say so.
        raise BuildError(f"{file}: {error}") from error
    if not isinstance(settings, dict):
        raise BuildError(f"{file}: expected settings such as `site_name: My rules`")
    # MkDocs takes these as a list or as a mapping. Only mappings can add to ours.
    for key in ("plugins", "markdown_extensions"):
        if isinstance(listed := settings.get(key) or [], list):
            items = [item if isinstance(item, dict) else {item: {}} for item in listed]
            settings[key] = {name: options for item in items for name, options in item.items()}
    return settings


def _merge(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    both = [key for key in over if isinstance(under.get(key), dict) and isinstance(over[key], dict)]
    return under | over | {key: _merge(under[key], over[key]) for key in both}
