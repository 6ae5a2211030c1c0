"""Taps on each play screen, with a party of eight."""

from collections.abc import Iterator
from statistics import median
from typing import Any

from playwright.sync_api import Locator, Page

from benchmarks.figures import Figure
from benchmarks.pages import TWO_FRAMES
from benchmarks.stage import Stage
from rules_py.core.library import Library
from rules_py.core.saves import read_save, write_save

_PARTY = 8
THREE_FRAMES = 50
_PAST_A_DOUBLE_TAP = 550

# For each screen, the buttons that open a move, and then the one whose tap is timed.
_MOVES = {
    "cthulhu/play": (".rc-table .rc-tile",),
    "cthulhu/keeper": ('.rc-moves [data-move="group_roll_san"]', ".rc-result-bar .rc-tile"),
    "cypher/play": ('.rc-moves [data-move="damage"]', ".rc-result-bar .rc-tile"),
    "grail/play": ('.rc-table .rc-tile[data-move="strike"]',),
    "uroboros/play": ('.rc-moves [data-move="take_damage"]', ".rc-result-bar .rc-tile"),
    "wasteland/play": (".rc-person .rc-tile",),
}


def _party(book_id: str, text: str) -> dict[str, str]:
    """Eight copies of a save, each with eight members if it has any, and without tickets to be asked about."""
    tracker = Library.builtin().book(book_id).tracker
    assert tracker
    state: Any = read_save(book_id, tracker, text)
    if members := getattr(state, "members", ()):
        state = state._replace(members=(members * _PARTY)[:_PARTY])
    if hasattr(state, "tickets"):
        state = state._replace(tickets=0)
    saves = {f"save:{n}": write_save(book_id, tracker, state._replace(name=f"No. {n}")) for n in range(_PARTY)}
    return {f"rulebook:{book_id}:{key}": it for key, it in (saves | {"chosen": "0"}).items()}


def timed_tap(page: Page, button: Locator) -> float:
    """The milliseconds from a tap to its answer."""
    page.wait_for_timeout(_PAST_A_DOUBLE_TAP)
    button.first.click()
    return float(page.evaluate("probes.keystroke"))


def tap(stage: Stage) -> Iterator[Figure]:
    """From the tap that plays a move to its result, laid out. The keeper's is a sanity check for all eight."""
    with stage.reading() as page:
        for address, (*opening, playing) in _MOVES.items():
            book = address.partition("/")[0]
            page.evaluate("localStorage.clear()")
            page.goto(f"{stage.ours.url}{book}/play/")
            page.wait_for_selector("rule-play[data-live]")
            timed_tap(page, page.locator('[data-action="adopt"]'))
            text = page.evaluate("Object.entries(localStorage).find(([key]) => key.includes(':save:'))[1]")
            page.evaluate(
                "items => localStorage.clear() ?? void Object.assign(localStorage, items)", _party(book, text)
            )
            page.goto(f"{stage.ours.url}{address}/")
            page.wait_for_selector("rule-play[data-live]")
            times = []
            for _ in range(3 * stage.rounds):
                for button in opening:
                    timed_tap(page, page.locator(button))
                times.append(timed_tap(page, page.locator(f"{playing}:enabled")))
                while page.locator(".rc-result-bar [data-awaited] button").count():
                    timed_tap(page, page.locator(".rc-result-bar [data-awaited] button"))
                assert page.locator(".rc-result").count(), "a refusal is not the work to be measured"
                timed_tap(page, page.locator('[data-action="undo"]'))
            detail = f"median of {len(times)} taps; the first {times[0]:.0f} ms, the slowest other {max(times[1:]):.0f}"
            yield Figure(
                f"tap, {address}", median(times), THREE_FRAMES if "keeper" in address else TWO_FRAMES, " ms", detail
            )
