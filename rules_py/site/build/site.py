"""Builds a project into a static site: MkDocs once for each language, around one shared runtime."""

import io
import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from rules_py.core import AuthorError
from rules_py.core.fields import book_of
from rules_py.core.library import Library
from rules_py.core.text import Lang
from rules_py.site.build.bundle import SANDBOX, write_runtime
from rules_py.site.build.checks import check_book, check_lessons
from rules_py.site.build.edition import Edition
from rules_py.site.build.errors import BuildError
from rules_py.site.build.imports import find_needs
from rules_py.site.build.mistakes import Mistakes, telling
from rules_py.site.build.offline import write_manifest, write_service_worker
from rules_py.site.build.output import replacing
from rules_py.site.build.processes import meanwhile
from rules_py.site.build.project import Project
from rules_py.site.build.scripts import first_paint_script, write_index, write_scripts, write_style
from rules_py.site.pages.logged import collecting_logged
from rules_py.site.pages.site_book import read_site_book

Name = TypeVar("Name", bound=str)

SHARED = "assets/rulebook"
"""Where the files that all languages share go. Each has its content's hash in its path, so may be cached for ever."""
_STAND_INS = (f"{SHARED}/preview.js", f"{SHARED}/preview-worker.js")
"""What pages call the script and the worker until their hashes are known. A preview's pages go on doing so."""
UNUSED = ("assets/javascripts/lunr", "assets/javascripts/workers", "assets/stylesheets/palette*", "assets/**/*.map")


def build(
    project: Project,
    out: Path,
    *,
    url: str | None = None,
    books: Sequence[str] = (),
    languages: Sequence[str] = (),
    shown: Callable[[], object] | None = None,
) -> None:
    """Build for the address `url` into `out`. Naming `books` or `languages` gives a quick build of those alone.

    Given `shown`, it is a preview: the pages are put in place first and that is called, and all else follows.
    """
    chosen = _choose("language", languages, project.languages)
    if any(out.resolve().is_relative_to(project.folder / "docs" / it) for it in project.languages):
        raise BuildError(
            f"{out} is among the pages, so the next build would publish it too: choose a folder such as site",
            f"{out} はページのフォルダーの中にあります。site など、その外のフォルダーを指定してください",
        )
    with replacing(out) as site, telling(project.folder, chosen[0] if len(chosen) == 1 else project.lang) as mistakes:
        by_id = {book_of(module): module for module in project.books()}
        modules = [by_id[book] for book in _choose("book", books, list(by_id))]
        library = checked_books(project, modules, mistakes)

        script, worker = (f"{it}?{time.time_ns()}" for it in _STAND_INS)
        edition = Edition(
            library, project.folder, chosen[0], project.languages, script, worker=worker, mistakes=mistakes
        )
        edition = replace(edition, partial=bool(books or languages), preview=bool(shown))
        if not mistakes.stop_the_build:
            edition = replace(edition, style=f"{SHARED}/{write_style(site / SHARED)}", first_paint=first_paint_script())
        editions = [replace(edition, lang=lang) for lang in chosen]
        if shown or mistakes.stop_the_build:
            for it in editions:
                _write_language(site, it, url)
        else:
            _write_side_by_side(site, editions, modules, url)
    if shown:
        shown()
        for name, alias in zip(_write_shared(out, project, modules), _STAND_INS, strict=True):
            shutil.copyfile(out / name, out / alias)
        for it in editions:
            write_index(out / it.folder / "search.json")


def _write_side_by_side(site: Path, editions: list[Edition], modules: list[str], url: str | None) -> None:
    """Write the last language here, while the runtime and each other language have a process of their own."""
    *others, own = editions
    with ExitStack() as processes:
        shared = processes.enter_context(meanwhile(partial(_write_shared, site, Project(own.project), modules)))
        # Books that have been imported do not pickle.
        jobs = [partial(_write_language, site, replace(it, library=Library(modules)), url) for it in others]
        written = [processes.enter_context(meanwhile(it)) for it in jobs]
        _write_language(site, own, url)
        for it in written:
            own.mistakes.update(it.result())
        script, worker = shared.result()
    if not own.mistakes.stop_the_build:
        for page in filter(Path.is_file, site.rglob("*.html")):
            html = page.read_bytes().replace(own.script.encode(), script.encode())
            page.write_bytes(html.replace(own.worker.encode(), worker.encode()))
        write_service_worker(site, {it.lang: it.folder for it in editions}, SHARED)


def _write_language(site: Path, edition: Edition, url: str | None) -> Mistakes:
    Project(edition.project).books()
    write_pages(edition, site / edition.folder, url)
    if not (edition.preview or edition.mistakes.stop_the_build):
        write_index(site / edition.folder / "search.json")
    return edition.mistakes


def _write_shared(site: Path, project: Project, modules: list[str]) -> list[str]:
    """Write Python and the scripts, and return the addresses of the script and the worker."""
    project.books()
    runtime = write_runtime(site / SHARED, modules, find_needs(modules, project.folder))
    return [f"{SHARED}/{it}" for it in write_scripts(site / SHARED, runtime)]


def warm_up(project: Project) -> None:
    """Load all that a build of `project` will need but its own files, by checking a project of one page."""
    with tempfile.TemporaryDirectory() as scratch, suppress(AuthorError):
        folder = Path(scratch).resolve()
        (folder / "docs/ja").mkdir(parents=True)
        (folder / "docs/ja/index.md").write_text("# 準備\n\n```rules\nA: 1..6\nB = A + 1d6\n```\n", "utf-8")
        (folder / "mkdocs.yml").write_text("site_name: A\nextra: {books: [_warm_up]}\n", "utf-8")
        check(Project(folder), "ja")
        find_needs(SANDBOX, folder)
        import_module("jsonschema")
        if any(map(project.may_have_notebooks, project.languages)):
            import_module("mkdocs_jupyter.plugin")
            import_module("rules_py.site.pages.lessons")


def check(project: Project, lang: Lang) -> None:
    """Tell every mistake that a build would, and those that nbval finds. It needs neither Node nor Pyodide."""
    with tempfile.TemporaryDirectory() as site, telling(project.folder, lang) as mistakes:
        library = checked_books(project, project.books(), mistakes)
        for it in project.languages:
            edition = Edition(library, project.folder, it, project.languages, preview=True, mistakes=mistakes)
            write_pages(edition, Path(site, it))
        check_lessons(project, mistakes)
    if mistakes:
        raise mistakes.failure()


def _choose(kind: str, asked: Sequence[str], known: Sequence[Name]) -> list[Name]:
    for name in asked:
        if name not in known:
            raise BuildError(f"there is no {kind} {name!r}: choose from {', '.join(known)}")
    return [name for name in known if name in asked or not asked]


def checked_books(project: Project, modules: list[str], mistakes: Mistakes) -> Library:
    """Import each book and try all that it declares, whether or not a page shows it."""
    library = project.library(modules, mistakes)
    for book in map(library.book, library.ids):
        check_book(book, mistakes)
    if len(library.ids) < len(modules):
        # Every embed of such a book would be a mistake too.
        raise mistakes.failure()
    with mistakes.noting():
        find_needs(modules, project.folder, engine=False)
    return library


def _settings(edition: Edition) -> dict[str, Any]:
    """The project's MkDocs settings. A site of one book is called by that book's title, unless it has a name."""
    project = Project(edition.project)
    settings = project.config(edition.lang)
    if "site_name" not in settings and len(books := project.books()) == 1:
        # The plugin reads the book too, and tells its mistakes.
        book = read_site_book(edition.library.book(book_of(books[0])), tell=lambda _: None)
        settings["site_name"] = book.title.say(edition.lang)
    return settings


def write_pages(edition: Edition, out: Path, url: str | None = None) -> None:
    """Have MkDocs write one language's pages into `out`. `url` is the address of the site's root."""
    project = Project(edition.project)
    settings = _settings(edition)
    if not project.may_have_notebooks(edition.lang):
        # Loading Jupyter would take a third of a small book's build.
        del settings["plugins"]["mkdocs-jupyter"]
    settings.setdefault("theme", {})["language"] = edition.lang
    settings.setdefault("extra", {})["edition"] = edition
    if url := url or settings.get("site_url"):
        settings["site_url"] = f"{url.rstrip('/')}/{edition.folder}"
    # MkDocs empties the folder that it builds into, and `out` already holds the runtime.
    with tempfile.TemporaryDirectory() as scratch, collecting_logged(edition):
        settings |= {
            "config_file_path": str(project.folder / "mkdocs.yml"),
            "docs_dir": str(project.folder / "docs" / edition.lang),
            "site_dir": scratch,
            "strict": False,
        }
        try:
            config = load_config(io.StringIO("{}"), **settings)
            config.plugins.on_startup(command="build", dirty=False)
            mkdocs_build(config)
            config.plugins.on_shutdown()
        except MkDocsException as error:
            # It has usually logged the cause.
            if not edition.mistakes.stop_the_build:
                edition.mistakes.add(AuthorError(error.message.strip()))
            return
        for pattern in UNUSED:
            for path in list(Path(scratch).glob(pattern)):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copytree(scratch, out, dirs_exist_ok=True)
    write_manifest(out, edition, settings)
