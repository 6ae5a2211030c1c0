"""A project that builds as it stands, and is ready to push to GitHub."""

import json
import keyword
import sys
import zlib
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from unicodedata import normalize

from rules_py.core import Text
from rules_py.core.text import LANGS, Lang
from rules_py.site.build.errors import BuildError
from rules_py.site.build.output import is_vacant
from rules_py.site.build.wheel import write_wheel

STARTERS = Path(__file__).with_name("starters")
ADDRESSES = (*LANGS, "all", "assets", "create", "index", "lab", "play", "practice", "search", "sheet", "table")
"""What a site has at its root, where a book's pages would go."""

_YAML_WORDS = ("true", "false", "yes", "no", "on", "off", "null")
_IGNORED = "/site/\n.venv/\n__pycache__/\n.ipynb_checkpoints/\n.DS_Store\n"
_ABOUT_ID = Text(
    "The book's id. Saves are kept under it, so leave it as it is once people play.",
    "本のIDです。セーブはこのIDで保存されるので、公開したあとは変えないでください。",
)


def book_id(folder: Path, lang: Lang) -> str:
    """The id of a new project's book: the folder's name, made into what a module and an address can be."""
    name = normalize("NFKC", folder.resolve().name)
    if name.lower() in ADDRESSES:
        problem = Text(
            f"the folder's name becomes the book's id, and the site itself uses /{name.lower()}/: choose another",
            f"フォルダ名が本のIDになりますが、/{name.lower()}/ はサイト自身が使います。別の名前にしてください",
        )
        raise BuildError(f"{folder}: {problem.say(lang)}")
    stem = "_".join("".join(it if it.isalnum() and f"a{it}".isidentifier() else " " for it in name).split())
    if not stem:
        # A fixed word would let two such books on one host share their saves.
        stem = f"book_{zlib.crc32(name.encode(errors='replace')):08x}"
    is_word = keyword.iskeyword(stem) or stem.lower() in (*ADDRESSES, *_YAML_WORDS)
    is_module = stem in sys.stdlib_module_names or getattr(find_spec(stem), "origin", None)
    return f"book_{stem}" if is_word or is_module or not stem.isidentifier() else stem


def starter(kind: str, lang: Lang, book: str) -> dict[str, str]:
    """The files of the `plain` or the `python` starter, by their paths."""
    folder = STARTERS / f"{kind}-{lang}"
    files = [it for it in folder.rglob("*") if it.is_file() and "__pycache__" not in it.parts]
    return {
        it.relative_to(folder).as_posix().replace("BOOK", book): it.read_text("utf-8").replace("BOOK", book)
        for it in files
    }


def write_project(folder: Path, book: str, title: str, lang: Lang, own: Mapping[str, str]) -> None:
    """Write a book's `own` files, and what every project has, into a new or empty folder."""
    if not is_vacant(folder):
        problem = Text(
            " is not empty: choose a new or empty folder",
            " は空ではありません。新しいフォルダか、空のフォルダを指定してください",
        )
        raise BuildError(f"{folder}{problem.say(lang)}")
    wheel = write_wheel(folder)
    name = json.dumps(title, ensure_ascii=False)
    extra = f"  # {_ABOUT_ID.say(lang)}\n  books: [{book}]\n  root_language: {lang}\n"
    files = {
        "mkdocs.yml": f"extra:\n{extra}",
        "book.toml": f'title = {name}\naccent = {{ light = "#1d6654", dark = "#7fd6bd" }}\n',
        "requirements.txt": f"./{wheel.name}[site]\n",
        ".gitignore": _IGNORED,
        ".github/workflows/publish.yml": (STARTERS / "publish.yml").read_text("utf-8"),
    }
    for path, text in {**files, **own}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, "utf-8", newline="\n")
