"""A folder with mkdocs.yml, docs/LANG/ and, if it names its own books, their Python."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mkdocs.exceptions import ConfigurationError
from mkdocs.utils.yaml import yaml_load

from rules_py.core.data import decode
from rules_py.core.library import Book, Library
from rules_py.core.text import LANGS, Lang
from rules_py.site.build.errors import BuildError
from rules_py.site.build.mistakes import Mistakes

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
        """The languages that have pages. The first is served at the site's root."""
        found = tuple(lang for lang in LANGS if (self.folder / "docs" / lang).is_dir())
        if not found:
            raise BuildError(
                f"{self.folder} has no pages: put them in docs/en/ or docs/ja/",
                f"{self.folder} にページがありません。docs/ja/ か docs/en/ に置いてください",
            )
        return found

    @property
    def lang(self) -> Lang:
        """The language that its author writes in, and is told of mistakes in."""
        return self.languages[0]

    def books(self) -> list[str]:
        """The module names of the project's books, which this makes importable."""
        names = (self.config(self.languages[0]).get("extra") or {}).get("books") or []
        if not isinstance(names, list) or not all(isinstance(it, str) and _is_importable(it) for it in names):
            raise self.mistake_in_books(
                "extra.books must be a list of names without spaces or hyphens, as in books: [my_game]",
                "extra.books には、books: [my_game] のように、空白やハイフンのない名前を並べてください",
            )
        sys.path.insert(0, str(self.folder))
        return names

    def mistake_in_books(self, en: str, ja: str) -> BuildError:
        """An error at the line that names the books."""
        file = self.folder / "mkdocs.yml"
        before = re.split(rb"\bbooks *:", file.read_bytes(), maxsplit=1)[0]
        return BuildError(en, ja, file=file, line=before.rstrip(b"\r\n").count(b"\n") + 1)

    def library(self, modules: list[str], mistakes: Mistakes) -> Library:
        """Import some of `books()`. One whose Python has a mistake is left out."""
        whole = []
        for module in modules:
            known = len(mistakes)
            with mistakes.noting("mkdocs.yml"):
                book = Book(module)
                for rule in book.rules.values():
                    # Declarations are read on first use, which must not be in a reader's browser.
                    with mistakes.noting(rule.definition.__code__.co_filename, book.folder):
                        _ = rule.inputs, rule.values
            whole += [module] if len(mistakes) == known else []
        return Library(whole)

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
