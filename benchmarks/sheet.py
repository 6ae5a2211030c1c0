"""Keys on the sheet and taps in play, for a reader who has kept a great deal."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from benchmarks.figures import Figure
from benchmarks.pages import TWO_FRAMES
from benchmarks.play import THREE_FRAMES, timed_tap
from benchmarks.stage import Stage
from rules_py.core.examples import read_examples
from rules_py.core.library import Library
from rules_py.core.saves import write_save

_BETWEEN_KEYS = 150


def _stored(book_id: str, states: list[object]) -> dict[str, str]:
    tracker = Library.builtin().book(book_id).tracker
    assert tracker
    saves = {f"save:{n:03}": write_save(book_id, tracker, tracker.state.parse(it)) for n, it in enumerate(states)}
    return {f"rulebook:{book_id}:{key}": it for key, it in (saves | {"chosen": "000"}).items()}


def _investigators(count: int) -> dict[str, str]:
    state = read_examples(Library.builtin().book("cthulhu"))["cthulhu-roll-skill"].check().inputs["state"]
    return _stored("cthulhu", [state._replace(name=f"No. {n}", tickets=0) for n in range(count)])


def _roster(size: int) -> dict[str, str]:
    return _stored("grail", [{"members": [{"name": f"No. {n}", "hp": 20, "max_hp": 30} for n in range(size)]}])


def _open(page: Page, address: str, items: dict[str, str]) -> None:
    page.evaluate("items => localStorage.clear() ?? void Object.assign(localStorage, items)", items)
    page.goto(address)
    page.evaluate("probes.settled()")


def _figure(name: str, times: list[float], target: float = TWO_FRAMES) -> Figure:
    return Figure(name, median(times), target, " ms", f"median of {len(times)}; slowest {max(times):.0f} ms")


def keys(stage: Stage) -> Iterator[Figure]:
    """A typed key stores a draft. An arrow key stores the save, which the rest of the page then follows."""
    cases = (
        ("1 save", "cthulhu", _investigators(1), "san"),
        ("200 saves", "cthulhu", _investigators(200), "san"),
        ("roster of 70", "grail", _roster(70), "members.35.hp"),
    )
    with stage.reading() as page:
        for name, book, items, path in cases:
            _open(page, f"{stage.ours.url}{book}/sheet/", items)
            page.locator(f'rule-sheet [name="{path}"]').focus()
            for kind, pair in (("typed key", ("1", "Backspace")), ("arrow key", ("ArrowUp", "ArrowDown"))):
                times = []
                for key in pair * 2 * stage.rounds:
                    page.wait_for_timeout(_BETWEEN_KEYS)
                    page.keyboard.press(key)
                    times.append(page.evaluate("probes.keystroke"))
                yield _figure(f"{kind}, {name}", times)
        _open(page, f"{stage.ours.url}cthulhu/play/", _investigators(200))
        tile = page.locator(".rc-table .rc-tile")
        yield _figure("tap, 200 saves", [timed_tap(page, tile) for _ in range(3 * stage.rounds)], THREE_FRAMES)
