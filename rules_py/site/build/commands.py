"""The commands that work on a project. Importing this needs no extra, so that it can say which one is missing."""

import argparse
import logging
import os
import signal
import sys
import tempfile
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from rules_py.core import AuthorError, Text
from rules_py.core.library import Library
from rules_py.core.text import LANGS, Lang
from rules_py.site.build.errors import BuildError

PYTHON = (3, 13)
EXTRA = ("ipywidgets", "jsonschema", "material", "mkdocs", "mkdocs_jupyter", "platformdirs", "pyodide_build")


def main(argv: list[str]) -> int:
    """Run the command that `argv` starts with, and return the exit status."""
    args = _parser().parse_args(argv)
    try:
        args.run(args)
    except (AuthorError, OSError) as error:
        words = error.placed.say(_lang(args)) if isinstance(error, AuthorError) else error
        print(f"rules-py: {words}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _lang(args: argparse.Namespace) -> Lang:
    """The language to speak: the one that was asked for, or else the project's."""
    asked = [it for it in LANGS if it in (args.lang or ())]
    if len(asked) == 1:
        return asked[0]
    with suppress(AuthorError, ImportError, OSError):
        from rules_py.site.build.project import Project

        return Project.at(getattr(args, "project", None)).lang
    return "en"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rules-py")
    commands = parser.add_subparsers(required=True)
    build = commands.add_parser("build", description="Build the site. Set SITE_URL to the address it will have.")
    build.add_argument("out", type=Path, metavar="OUT", help="a new or empty folder, or an earlier build")
    build.add_argument("--preview", action="store_true", help=argparse.SUPPRESS)
    build.add_argument("--wait", action="store_true", help=argparse.SUPPRESS)
    build.set_defaults(run=_build)
    serve = commands.add_parser("serve", description="Build the site and serve it on localhost.")
    serve.add_argument("out", type=Path, metavar="OUT", nargs="?", help="keep the build in this folder")
    serve.add_argument("--port", type=_port, default=8000, help="default 8000; 0 takes any free port")
    serve.set_defaults(run=_serve)
    here = Path() if Path("mkdocs.yml").is_file() and Path("book.toml").is_file() else None
    for command, note in ((build, ""), (serve, ", built again on every change")):
        about = f"your own project{note}; by default, this folder if it has a book.toml"
        command.add_argument("--project", type=Path, metavar="DIR", default=here, help=about)
        command.add_argument("--book", action="append", default=[], metavar="ID", help="only this book; repeatable")
        command.add_argument("--lang", action="append", default=[], metavar="LANG", help="only this language")
    check = commands.add_parser("check", description="Report every mistake in a project, with its file and line.")
    where = check.add_mutually_exclusive_group()
    where.add_argument("folder", type=Path, metavar="DIR", nargs="?", help="the project; by default, this folder")
    where.add_argument("--project", type=Path, metavar="DIR", default=Path(), help="the same")
    check.add_argument("--lang", choices=LANGS, help="the language of the report; by default, the project's")
    check.set_defaults(run=_check)
    new = commands.add_parser("new", description="Start a project for your own book.")
    new.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder; its name is the book's id")
    new.add_argument("--lang", choices=LANGS, help="the book's language; by default the text's, or en")
    start = new.add_mutually_exclusive_group()
    start.add_argument("--from", type=Path, dest="source", metavar="FILE", help="your rule text: plain, or Markdown")
    start.add_argument("--python", action="store_true", help="start with a rule written in Python")
    new.set_defaults(run=_new)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("expected a number from 0 to 65535")
    return int(text)


def project_library(folder: Path) -> Library:
    """The books of the project in `folder`. Each mistake in them gets a line, and one in Python ends the program."""
    try:
        _need_extra("--project")
        from rules_py.site.build.mistakes import Mistakes
        from rules_py.site.build.project import Project

        project = Project.at(folder)
        modules, mistakes = project.books(), Mistakes(project.folder)
        library = project.library(modules, mistakes)
    except (AuthorError, OSError) as error:
        sys.exit(f"rules-py: {error}")
    if mistakes:
        mistakes.tell(project.lang)
    return library if len(library.ids) == len(modules) else sys.exit(1)


def _need_extra(purpose: str) -> None:
    if not all(map(find_spec, EXTRA)):
        raise BuildError(f"{purpose} needs the `site` extra: install rules-py again with [site] after its name")


def _prepare() -> None:
    if sys.version_info[:2] != PYTHON:
        need, have = ("{}.{}".format(*version) for version in (PYTHON, sys.version_info))
        raise BuildError(f"building the site needs Python {need}, as Pyodide runs it, not {have}: install under {need}")
    _need_extra("building the site")
    logging.basicConfig(format="%(message)s")


def _build(args: argparse.Namespace) -> None:
    _prepare()
    from rules_py.site.build.preview import SHOWN
    from rules_py.site.build.project import Project
    from rules_py.site.build.site import build, warm_up

    url = os.environ.get("SITE_URL")
    if url and not url.startswith(("http://", "https://")):
        raise BuildError(f"SITE_URL must be a whole address, such as https://example.org/rules/, not {url!r}")
    project = Project.at(args.project)
    if args.preview:
        # A later edit stops it, and it must then clear up.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    if args.wait:
        warm_up(project)
        if not sys.stdin.readline():
            return
    shown = partial(print, SHOWN, flush=True) if args.preview else None
    build(project, args.out, url=url, books=args.book, languages=args.lang, shown=shown)
    print(Text(f"Built {args.out}", f"{args.out} に書き出しました").say(_lang(args)))


def _check(args: argparse.Namespace) -> None:
    _need_extra("checking a project")
    from rules_py.site.build.project import Project
    from rules_py.site.build.site import check

    logging.basicConfig(format="%(message)s", stream=sys.stdout)
    args.project = args.folder or args.project
    check(Project.at(args.project), lang := _lang(args))
    print(Text("No mistakes found.", "直すところはありません。").say(lang))


def _serve(args: argparse.Namespace) -> None:
    _prepare()
    from rules_py.site.build.preview import PreviewServer
    from rules_py.site.build.project import Project
    from rules_py.site.build.server import SiteServer
    from rules_py.site.build.site import build

    project = Project.at(args.project)
    # Stopped either way, the temporary build is removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as scratch:
        out = args.out or Path(scratch)
        only = [*(f"--book={book}" for book in args.book), *(f"--lang={lang}" for lang in args.lang)]
        try:
            server = (
                PreviewServer(out, args.port, project.folder, only, _lang(args))
                if args.project
                else SiteServer(out, args.port)
            )
        except OSError as error:
            raise BuildError(f"cannot use port {args.port} ({error.strerror}): choose another with --port") from error
        with server:
            if isinstance(server, PreviewServer):
                server.refresh()
            else:
                build(project, out, url=server.url, books=args.book, languages=args.lang)
            ready = Text(
                f"Serving at {server.url} (Ctrl+C stops)",
                f"ブラウザで {server.url} を開いてください（止めるには Ctrl＋C）",
            )
            print(ready.say(_lang(args)), flush=True)
            server.serve_forever(poll_interval=0.1)


def _new(args: argparse.Namespace) -> None:
    from rules_py.site.new.command import new

    print(new(args.folder, args.lang, python=args.python, source=args.source))
