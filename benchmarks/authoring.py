"""What an author waits for: the preview after a save, `check`, a longer book, and the build of the whole site."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure, ratio
from benchmarks.stage import COMMAND, HERE, Stage, run
from rules_py.core.text import LANGS

_POST = (HERE.parent / "tests/plain/post.md").read_text("utf-8")
_STOCK = "site_name: A\ndocs_dir: {docs}\ntheme: material\nplugins: []\n"
# Long enough for the next build's process to have loaded the engine, as it has when an author saves again.
_BETWEEN_SAVES_MS = 3000
_SHOWS = "words => document.querySelector('.rc-declared') && document.body.textContent.includes(words)"
# No edit is ever made twice, as the build's cache would know it.
_edits = count(time.time_ns() // 10**6 % 10**6 + 10**6)


@contextmanager
def _project() -> Iterator[Path]:
    """The one page of a new project."""
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch, "post/docs/ja/index.md")
        page.parent.mkdir(parents=True)
        page.parents[2].joinpath("mkdocs.yml").write_text("site_name: Post\nextra:\n  books: [post]\n", "utf-8")
        yield page


def _save(page: Path, text: str) -> str:
    """Write the page with one more formula, which is new, and return how that is printed."""
    formula = f"幸運＝体力＋{next(_edits)}−1000000"
    page.write_text(f"{text}\n```rules\n{formula}\n```\n", "utf-8")
    return formula


def _timed(command: str, page: Path, text: str) -> float:
    """The milliseconds that `build` or `check` takes after an edit."""
    _save(page, text)
    out = [page.parents[3] / "site"] * (command == "build")
    return run(*COMMAND, command, *out, "--project", page.parents[2])


def serve(stage: Stage) -> Iterator[Figure]:
    """From saving a formula to an open page that shows it, and to its calculators being live again."""
    with _project() as file, stage.browser.new_context() as context:
        _timed("build", file, _POST)
        builds = [_timed("build", file, _POST) for _ in range(stage.rounds)]
        shown, live = [], []
        command = [*COMMAND, "serve", "--port=0", f"--project={file.parents[2]}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                page = context.new_page()
                page.goto(
                    next(it for line in server.stdout or () for it in line.split() if it.startswith("http://localhost"))
                )
                page.wait_for_selector("rule-calculator[data-live]", timeout=0)
                for _ in builds:
                    page.wait_for_timeout(_BETWEEN_SAVES_MS)
                    start = time.perf_counter()
                    page.wait_for_function(_SHOWS, arg=_save(file, _POST), polling=10, timeout=0)
                    shown.append((time.perf_counter() - start) * 1000)
                    page.wait_for_selector("rule-calculator[data-live]", timeout=0)
                    live.append((time.perf_counter() - start) * 1000)
            finally:
                server.terminate()
    yield ratio("serve, against a build", list(zip(shown, builds, strict=True)), 0.5)
    yield Figure("serve, save to page", median(shown) / 1000, 1, " s", f"live again after {median(live) / 1000:.1f} s")


def check(stage: Stage) -> Iterator[Figure]:
    """`check` against a build of the same game."""
    with _project() as page:
        _timed("build", page, _POST)
        pairs = [(_timed("check", page, _POST), _timed("build", page, _POST)) for _ in range(stage.rounds)]
    yield ratio("check, against a build", pairs, 0.5)


def _book(rules: int) -> str:
    """Sections of three formulas and a check each."""
    sections = (
        f"## 技{n}\n\n```rules\n攻{n}値＝体力×2＋{n}\n防{n}値＝体力＋{n}\n総{n}値＝攻{n}値＋防{n}値\n```\n\n"
        f"体力3なら[{6 + n}](value:攻{n}値?体力=3)です。\n\n```check 技{n}判定\n2D6＋防{n}値 ≧ {n + 9}\n```\n"
        for n in range(1, rules // 4 + 1)
    )
    return "\n".join(["# 長い本\n\n```rules\n体力: 1..6\n```\n", *sections])


def plain(stage: Stage) -> Iterator[Figure]:
    """`check` on a book of 200 declared rules against one of 20."""
    with _project() as page:
        pairs = [(_timed("check", page, _book(200)), _timed("check", page, _book(20))) for _ in range(stage.rounds)]
    yield ratio("check, 200 rules to 20", pairs, 10)


def build(stage: Stage) -> Iterator[Figure]:
    """The whole site with an empty cache and then a full one, against stock MkDocs on the same Markdown."""
    cold: list[tuple[float, float]] = []
    warm: list[tuple[float, float]] = []
    for _ in range(min(stage.rounds, 3)):
        folder, stock = stage.folder(), 0.0
        for lang in LANGS:
            (config := folder / "mkdocs.yml").write_text(_STOCK.format(docs=HERE.parent / "docs" / lang), "utf-8")
            stock += run(sys.executable, "-m", "mkdocs", "build", "--quiet", "-f", config, NO_MKDOCS_2_WARNING="1")
        for pairs in (cold, warm):
            pairs.append((run(*COMMAND, "build", folder / "ours", XDG_CACHE_HOME=str(folder / "cache")), stock))
    yield ratio("build, cold cache", cold, 7.5)
    yield ratio("build, warm cache", warm, 3)
