"""Builds a project into a static site: MkDocs once for each language, around one shared runtime."""

import io
import logging
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException
from nbformat.reader import NotJSONError

from rules_py.app.play.check_moves import check_moves
from rules_py.core.examples import read_examples
from rules_py.core.fields import book_of
from rules_py.core.library import Library
from rules_py.site.build.bundle import write_runtime
from rules_py.site.build.edition import Edition
from rules_py.site.build.errors import BuildError, blaming
from rules_py.site.build.offline import write_manifest, write_service_worker
from rules_py.site.build.output import replacing
from rules_py.site.build.project import Project
from rules_py.site.build.scripts import first_paint_script, write_index, write_scripts

log = logging.getLogger(__name__)

Name = TypeVar("Name", bound=str)

SHARED = "assets/rulebook"
"""Where the files that all languages share go. Each has its content's hash in its path, so may be cached for ever."""
UNUSED = ("assets/javascripts/lunr", "assets/javascripts/workers", "assets/stylesheets/palette*", "assets/**/*.map")


def build(
    project: Project,
    out: Path,
    *,
    url: str | None = None,
    books: Sequence[str] = (),
    languages: Sequence[str] = (),
    preview: bool = False,
) -> None:
    """Build for the address `url` into `out`. Naming `books` or `languages` gives a quick build of those alone."""
    by_id = {book_of(module): module for module in project.books()}
    modules = [by_id[book] for book in _choose("book", books, list(by_id))]
    chosen = _choose("language", languages, project.languages)
    with replacing(out) as site:
        library = _checked_library(modules, project)
        runtime = write_runtime(site / SHARED, modules, project.folder)
        script, style, worker = write_scripts(site / SHARED, runtime)
        first_paint = first_paint_script()
        folders: dict[str, str] = {}
        for lang in chosen:
            edition = Edition(
                library,
                project.folder,
                lang,
                project.languages,
                script=f"{SHARED}/{script}",
                style=f"{SHARED}/{style}",
                worker=f"{SHARED}/{worker}",
                first_paint=first_paint,
                partial=bool(books or languages),
                preview=preview,
            )
            write_pages(edition, site / edition.folder, url)
            write_index(site / edition.folder / "search.json")
            write_manifest(site, edition)
            folders[lang] = edition.folder
        _warn_of_failing_moves(library)
        if not preview:
            write_service_worker(site, folders, SHARED)


def _choose(kind: str, asked: Sequence[str], known: Sequence[Name]) -> list[Name]:
    for name in asked:
        if name not in known:
            raise BuildError(f"there is no {kind} {name!r}: choose from {', '.join(known)}")
    return [name for name in known if name in asked or not asked]


def _checked_library(modules: list[str], project: Project) -> Library:
    """Import each book and run all its examples, whether or not a page shows them."""
    library = project.library(modules)
    for book in map(library.book, library.ids):
        with blaming(book.folder, str(book.folder / "examples.toml")):
            for example in read_examples(book).values():
                example.check()
    return library


def _warn_of_failing_moves(library: Library) -> None:
    """Only warn, since the rest of such a book is usable."""
    for book in map(library.book, library.ids):
        try:
            with blaming(book.folder, book.id):
                check_moves(book)
        except BuildError as error:
            log.warning("a move fails on the play screen: %s", error)


def write_pages(edition: Edition, out: Path, url: str | None = None) -> None:
    """Have MkDocs write one language's pages into `out`. `url` is the address of the site's root."""
    project = Project(edition.project)
    settings = project.config(edition.lang)
    if not project.may_have_notebooks(edition.lang):
        # Loading Jupyter would take a third of a small book's build.
        del settings["plugins"]["mkdocs-jupyter"]
    settings.setdefault("theme", {})["language"] = edition.lang
    settings.setdefault("extra", {})["edition"] = edition
    if url := url or settings.get("site_url"):
        settings["site_url"] = f"{url.rstrip('/')}/{edition.folder}"
    # MkDocs empties the folder that it builds into, and `out` already holds the runtime.
    with tempfile.TemporaryDirectory() as scratch:
        settings |= {
            "config_file_path": str(project.folder / "mkdocs.yml"),
            "docs_dir": str(project.folder / "docs" / edition.lang),
            "site_dir": scratch,
            "strict": not edition.partial,
        }
        try:
            config = load_config(io.StringIO("{}"), **settings)
            config.plugins.on_startup(command="build", dirty=False)
            mkdocs_build(config)
            config.plugins.on_shutdown()
        except MkDocsException as error:
            raise BuildError(error.message.strip()) from error
        except NotJSONError as error:
            # MkDocs has just named the file.
            raise BuildError("Jupyter could not open that notebook: save it as UTF-8 JSON, without a BOM") from error
        for pattern in UNUSED:
            for path in list(Path(scratch).glob(pattern)):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copytree(scratch, out, dirs_exist_ok=True)
