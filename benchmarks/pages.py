"""Measures taken on real pages, as a reader meets them."""

from collections.abc import Iterator
from statistics import median, quantiles

from playwright.sync_api import Page, ViewportSize

from benchmarks.figures import Figure, ratio
from benchmarks.stage import Stage, first_answer
from rules_py.core.examples import read_examples
from rules_py.core.library import Library
from rules_py.core.saves import write_save
from rules_py.site.pages.contents import AIDS

TWO_FRAMES = 2 * 1000 / 60
READING = ViewportSize(width=390, height=844)
TALL = 480
_TOOLS = ("sheet", "play", "create", "table", "keeper", "all")
# With a save chosen a calculator holds another answer, so only its frame and the text can be expected to stay.
_FRAMES = "[data-spec], h2"
_EVERY_PART = f"{_FRAMES}, [data-spec] .rc-answer, .rc-odds"
_LIBRARY = Library.builtin()


def _pages_with(stage: Stage, markup: str) -> list[str]:
    folder = stage.ours.folder
    files = (file for file in sorted(folder.rglob("index.html")) if markup in file.read_text("utf-8"))
    english = (file for file in files if not file.is_relative_to(folder / "ja"))
    return [f"{stage.ours.url}{file.parent.relative_to(folder).as_posix()}/" for file in english]


def _rules_pages(stage: Stage, edition: str = "") -> list[str]:
    """The addresses of the pages that state rules: every book's, less its aids and its tools."""
    folder = stage.ours.folder
    files = (file for book in _LIBRARY.ids for file in sorted((folder / edition / book).rglob("index.html")))
    kept = (file.parent for file in files if file.parent.name not in (*AIDS, *_TOOLS))
    return [f"{stage.ours.url}{it.relative_to(folder).as_posix()}/" for it in kept]


def room(stage: Stage) -> Iterator[Figure]:
    """How much of the rules pages calculators and examples take, as the pages open on a phone."""
    with stage.reading() as page:
        page.set_viewport_size(READING)
        for lang, edition in (("English", ""), ("Japanese", "ja")):
            addresses = _rules_pages(stage, edition)
            page.goto(addresses[0])
            measured = [page.evaluate("to => probes.heights(to)", address) for address in addresses]
            whole = sum(height for height, _ in measured)
            embeds = [(height, name) for _, found in measured for name, height in found]
            tallest, name = max(embeds)
            detail = f"{len(embeds)} embeds on {len(addresses)} pages, {whole / READING['height']:.0f} screens"
            yield Figure(f"embeds' share, {lang}", 100 * sum(it for it, _ in embeds) / whole, 100 / 3, "%", detail)
            tall = sum(height > TALL for height, _ in embeds)
            yield Figure(f"over {TALL} px, {lang}", tall, 10, "", f"tallest {tallest:.0f} px, {name}")


def return_visit(stage: Stage) -> Iterator[Figure]:
    """Opening a rules page and a play screen again."""
    visits = stage.return_visits
    yield ratio("return visit, rules page", [(it.rules, it.stock) for it in visits], 0.30)
    yield ratio("return visit, play screen", [(it.play, it.stock) for it in visits], 0.30)
    yield Figure("frames before own vitals", max(it.blank for it in visits), 0, "", "the worst round")
    yield Figure("layout shift, play screen", max(it.shift for it in visits), 0, "", "the worst round")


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
    yield ratio("first visit", pairs, 0.48)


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
        yield Figure("layout shift on opening", score, 0, "", "the browser's own score")
        yield _movement("movement on going live", stage, page, _pages_with(stage, "data-spec"), _EVERY_PART)
        page.evaluate("items => void Object.assign(localStorage, items)", dict(_chosen_saves()))
        yield _movement("the same, a save chosen", stage, page, _rules_pages(stage), _FRAMES)


def _movement(name: str, stage: Stage, page: Page, addresses: list[str], parts: str) -> Figure:
    moved = {address: page.evaluate("to => probes.movement(to)", [address, parts]) for address in addresses}
    names = [address.removeprefix(stage.ours.url) for address, pixels in moved.items() if pixels]
    return Figure(name, max(moved.values()), 0, " px", " ".join([f"{len(moved)} pages", *names]))


def _chosen_saves() -> Iterator[tuple[str, str]]:
    """The stored items that choose, in each book, the first state among its examples."""
    for book in map(_LIBRARY.book, _LIBRARY.ids):
        assert book.tracker
        states = (example.check().inputs.get("state") for example in read_examples(book).values())
        state = next(it for it in states if isinstance(it, book.tracker.state.record))
        yield f"rulebook:{book.id}:save:1", write_save(book.id, book.tracker, state)
        yield f"rulebook:{book.id}:chosen", "1"
