"""Cells: what they cost a reader who never opens one, and one who does."""

from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.figures import Figure, ratio
from benchmarks.stage import Stage
from rules_py.site.build.offline import KEPT_FOR_THE_LAB

WALKTHROUGH = "cthulhu/learn/"
_FETCHED = """async () => {
    const kept = await Promise.all((await caches.keys()).map(async (it) => (await caches.open(it)).keys()));
    return [...kept.flat().map((it) => it.url), ...performance.getEntriesByType("resource").map((it) => it.name)] }"""
_RUN = """(cell) => new Promise((resolve) => {
    const begun = performance.now();
    cell.querySelector("[data-action=run]").click();
    const check = () => cell.hasAttribute("data-busy") || resolve([cell.dataset.state, performance.now() - begun]);
    new MutationObserver(check).observe(cell, { attributes: true }) })"""


def row(stage: Stage) -> Iterator[Figure]:
    """A rules page and a walk-through with the site kept offline, and then that walk-through's first output."""
    baseline, unopened, opened, first, again = stage.baseline, [], [], [], []
    for _ in range(stage.rounds):
        with stage.reading() as page:
            page.evaluate("to => probes.link(to)", stage.ours.url + WALKTHROUGH)
            unopened.append(_kilobytes(stage, page))
            page.locator("#show-python").check()
            page.wait_for_selector("rule-cell[data-state]")
            first.append((_run(page), baseline))
            again.append((_run(page), baseline))
            opened.append(_kilobytes(stage, page))
    detail = f"{min(opened):.0f} KB once a cell has run, before the host's gzip"
    yield Figure("the lab's files, unopened", max(unopened), 0, " KB", detail)
    yield ratio("a cell's first run", first, 1.5)
    yield ratio("its next run", again, 0.05)


def _kilobytes(stage: Stage, page: Page) -> float:
    paths = {it.partition("?")[0].removeprefix(stage.ours.url) for it in page.evaluate(_FETCHED)}
    files = (stage.ours.folder / it for it in paths)
    return sum(it.stat().st_size for it in files if any(map(it.match, KEPT_FOR_THE_LAB))) / 1000


def _run(page: Page) -> float:
    state, milliseconds = page.locator('rule-cell:not([data-outputs="0"])').first.evaluate(_RUN)
    assert state == "done"
    return float(milliseconds)
