"""What `rules-py new` does with its arguments, and what it prints."""

import shlex
from pathlib import Path

from rules_py.core import Text
from rules_py.core.text import Lang
from rules_py.site.new.project import book_id, starter, write_project


def new(folder: Path, lang: Lang | None, *, python: bool, source: Path | None) -> str:
    """Make a project from a starter, or from the rule text in `source`. Returns what to tell its author."""
    report = ""
    if source:
        from rules_py.site.importer.book import import_file

        imported = import_file(source, lang)
        lang, title, report = imported.lang, imported.title, imported.report.say(imported.lang)
        book = book_id(folder, lang)
        files = {f"docs/{lang}/index.md": imported.page}
    else:
        lang = lang or "en"
        book = book_id(folder, lang)
        files = starter("python" if python else "plain", lang, book)
        title = files[f"docs/{lang}/index.md"].partition("\n")[0].removeprefix("# ")
    write_project(folder, book, title, lang, files)
    page, serve = folder / "docs" / lang / "index.md", f"rules-py serve --project {shlex.quote(str(folder))}"
    made = Text(
        f"Made the book {book}. Its page is {page}. See it with: {serve}",
        f"本を作りました（ID：{book}）。本文は {page} です。表示するには：{serve}",
    )
    return f"{report}\n\n{made.say(lang)}".lstrip()
