"""Measures taken on real pages, as a reader meets them."""

from collections.abc import Iterator
from statistics import median, quantiles

from benchmarks.figures import Figure, ratio
from benchmarks.stage import Stage, first_answer

TWO_FRAMES = 2 * 1000 / 60


def _pages_with(stage: Stage, markup: str) -> list[str]:
    folder = stage.ours.folder
    files = (file for file in sorted(folder.rglob("index.html")) if markup in file.read_text("utf-8"))
    return [f"{stage.ours.url}{file.parent.relative_to(folder).as_posix()}/" for file in files]


def return_visit(stage: Stage) -> Iterator[Figure]:
    """Opening a rules page again."""
    yield ratio("return visit", stage.return_visits, 0.40)


def first_visit(stage: Stage) -> Iterator[Figure]:
    """Opening a rules page with nothing cached, on a slow link."""

    def visit(address: str) -> float:
        with stage.blank() as page:
            return first_answer(page.context, address)

    # The server compresses each file once, which must not fall in a round.
    for address in stage.addresses:
        visit(address)
    stage.ours.slow = stage.stock.slow = True
    pairs = [(visit(stage.addresses[0]), visit(stage.addresses[1])) for _ in range(stage.rounds)]
    stage.ours.slow = stage.stock.slow = False
    yield ratio("first visit", pairs, 0.70)


def link(stage: Stage) -> Iterator[Figure]:
    """Following a link to each page that has a calculator, none of them seen before."""
    baseline = stage.baseline
    with stage.reading() as page:
        addresses = _pages_with(stage, "<rule-calculator")
        times = {address: page.evaluate("to => probes.link(to)", address) for address in addresses}
    middle, slowest = median(times.values()), max(times, key=lambda address: times[address])
    detail = f"median of {len(times)} pages, {middle:.0f} ms; slowest {times[slowest]:.0f} ms, "
    yield Figure("next page", middle / baseline, 0.10, "x", detail + slowest.removeprefix(stage.ours.url))


def keystroke(stage: Stage) -> Iterator[Figure]:
    """Arrow keys in the first number of every calculator and sheet, each while the last one's odds are under way."""
    times: list[tuple[float, str]] = []
    with stage.reading() as page:
        for address in _pages_with(stage, "<rule-calculator"):
            page.evaluate("to => probes.link(to)", address)
            for button in page.locator('rule-sheet [data-action="new"][data-argument="example"]').all():
                button.click()
                page.evaluate("probes.settled()")
            for panel in page.locator(":is(rule-calculator, rule-sheet):has(.rc-number input:visible)").all():
                name = panel.get_attribute("data-rule") or address.removeprefix(stage.ours.url)
                panel.locator(".rc-number input:visible").first.focus()
                page.wait_for_timeout(50)
                for key in ("ArrowUp", "ArrowDown") * 2:
                    page.keyboard.press(key)
                    times.append((page.evaluate("probes.keystroke"), name))
            page.evaluate("probes.settled().then(() => localStorage.clear())")
    cuts, (worst, name) = quantiles((time for time, _ in times), n=20), max(times)
    detail = f"{len(times)} keys; median {cuts[9]:.1f} ms; slowest {worst:.0f} ms, {name}"
    yield Figure("keystroke, 95th percentile", cuts[18], TWO_FRAMES, " ms", detail)


def shift(stage: Stage) -> Iterator[Figure]:
    """Whether anything moves as Python takes over from the built answers."""
    with stage.reading() as page:
        score = page.evaluate("probes.shift")
        addresses = _pages_with(stage, "data-spec")
        moved = {address: page.evaluate("to => probes.movement(to)", address) for address in addresses}
    yield Figure("layout shift on opening", score, 0, "", "the browser's own score")
    names = [address.removeprefix(stage.ours.url) for address, pixels in moved.items() if pixels]
    yield Figure("movement on going live", max(moved.values()), 0, " px", " ".join([f"{len(moved)} pages", *names]))
