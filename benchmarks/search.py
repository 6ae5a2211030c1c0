"""Search: how soon results follow a key, and what its index costs a reader who has not turned to it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles

from benchmarks.figures import Figure, ratio
from benchmarks.pages import TWO_FRAMES
from benchmarks.stage import RULES_PAGE, Stage, first_answer

QUERIES = {
    "English": ("", ["how many times can I parry", "temporary insanty", "max hp vit 18 level 3", "armor"]),
    "Japanese": ("ja/", ["SANチェックでファンブルしたらどうなる", "おうきゅうてあて", "ダメージ計算", "魔法の維持"]),
}
# Two runs of the same visit differ by about this much.
NO_SLOWER = 1.03


def keys(stage: Stage) -> Iterator[Figure]:
    """Queries typed a letter at a time on a live rules page, and first visits with the index and without it."""
    for lang, (edition, queries) in QUERIES.items():
        with stage.reading() as page:
            page.goto(stage.ours.url + edition + RULES_PAGE)
            page.evaluate("probes.firstAnswer.then(probes.settled)")
            page.locator(".rb-search-button").click()
            loading = page.evaluate("probes.results()")
            times = []
            for query in queries * stage.rounds:
                page.locator(".md-search__input").clear()
                for letter in query:
                    page.wait_for_timeout(100)
                    page.keyboard.insert_text(letter)
                    times.append(page.evaluate("probes.results()"))
        cuts = quantiles(times, n=20)
        detail = f"95th percentile of {len(times)} keys; median {cuts[9]:.1f} ms; index ready in {loading:.0f} ms"
        yield Figure(f"key to results, {lang}", cuts[18], TWO_FRAMES, " ms", detail)
    yield _first_answer(stage)


def _first_answer(stage: Stage) -> Figure:
    def visit() -> float:
        with stage.blank() as page:
            return first_answer(page.context, stage.addresses[0])

    def without() -> float:
        names = ("search.json", "answers.json", "search-*.js")
        with _emptied([file for name in names for file in stage.ours.folder.rglob(name)]):
            return visit()

    # The server compresses each file once, which must not fall in a round.
    visit()
    stage.ours.slow = True
    pairs = []
    for turn in range(stage.rounds):
        # Each goes first in turn, as a visit pays for the closing of the one before it.
        times = {way: way() for way in ((without, visit) if turn % 2 else (visit, without))}
        pairs.append((times[visit], times[without]))
    stage.ours.slow = False
    return ratio("first answer, index to none", pairs, NO_SLOWER)


@contextmanager
def _emptied(files: list[Path]) -> Iterator[None]:
    contents = {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in files}
    for file in files:
        file.write_bytes(b"")
    try:
        yield
    finally:
        for file, (content, modified) in contents.items():
            file.write_bytes(content)
            # A file that seems changed would be compressed again.
            os.utime(file, ns=(modified, modified))
