"""What `rules-py new` does with its arguments, and what it prints."""

import shlex
from pathlib import Path

from rules_py.core import Text
from rules_py.core.text import Lang
from rules_py.site.new.project import book_id, starter, write_project


def new(folder: Path, lang: Lang) -> str:
    """Make a project from a starter. Returns what to tell its author."""
    book = book_id(folder, lang)
    files = starter("python", lang, book)
    title = files[f"docs/{lang}/index.md"].partition("\n")[0].removeprefix("# ")
    write_project(folder, book, title, lang, files)
    page, serve = folder / "docs" / lang / "index.md", f"rules-py serve --project {shlex.quote(str(folder))}"
    made = Text(
        f"Made the book {book}. Its page is {page}. See it with: {serve}",
        f"ブック {book} を作りました。本文は {page} です。表示するには：{serve}",
    )
    return made.say(lang)
