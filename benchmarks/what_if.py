"""The sweep that each calculator opens on. `python -m benchmarks.what_if SITE` measures a site already built."""

import json
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright
from selectolax.lexbor import LexborHTMLParser

from benchmarks.figures import Figure
from benchmarks.python import Message, Python
from benchmarks.stage import CHROMIUM, Host, Stage

_SLOWEST = 5
_LARGEST = {"varied": ["vit", "level"], "typed": {"vit": "1..100", "level": "1..25"}}


def _calculators(site: Path) -> dict[str, Message]:
    """The spec of each calculator that has the button, on the English pages, less those that repeat another."""
    found: dict[str, tuple[str, Message]] = {}
    for file in sorted(site.rglob("index.html")):
        page = file.parent.relative_to(site)
        for it in LexborHTMLParser(file.read_text("utf-8")).css('[lang=en] rule-calculator:has([data-action="vary"])'):
            spec = json.loads(it.attrs.sget("data-spec"))
            found.setdefault(json.dumps({**spec, "frame": None}), (f"{spec['rule']} on {page.name or 'home'}", spec))
    return {f"{name} #{place}": spec for place, (name, spec) in enumerate(found.values())}


def _panel(python: Python, spec: Message, memory: Message | None = None) -> Message:
    calculator = python.timed({"op": "rule-calculator", "spec": spec})[0]["memory"]
    own = {name: spec[name] for name in ("frame", "book", "rule", "layout")}
    return {"op": "what_if", "spec": own | {"calculator": calculator}, "memory": memory}


def _longest_reply(python: Python, request: Message) -> float:
    """The longest that a key could wait behind a sweep."""
    times = []
    while True:
        reply, time = python.timed(request, whole=False)
        times.append(time)
        request = request | {"memory": reply["memory"], "current": True}
        if reply["data"]["done"]:
            return max(times)


def _figures(browser: Browser, host: Host, rounds: int) -> Iterator[Figure]:
    calculators, waits = _calculators(host.folder), []
    hp = next(it for it in calculators.values() if it["rule"] == "cypher.max_hp")
    times: dict[str, list[float]] = {}
    for _ in range(min(rounds, 3)):
        with browser.new_page() as page:
            python = Python(page, host.folder, host.url)
            # The panel's own download and import, by a sweep that no calculator opens on.
            python.timed(_panel(python, hp, {"typed": {"vit": "1..5"}}))
            for name, spec in calculators.items():
                reply, time = python.timed(_panel(python, spec))
                assert 'role="alert"' not in reply["html"], f"{name}: a refusal is not the work to be measured"
                if "rw-chart" in reply["html"]:
                    times.setdefault(name, []).append(time)
            waits.append(_longest_reply(python, _panel(python, hp, _LARGEST)))
    ranked = sorted(((median(each), name.partition(" #")[0]) for name, each in times.items()), reverse=True)
    slowest = ", ".join(f"{name} {time:.0f} ms" for time, name in ranked[:_SLOWEST])
    detail = f"{len(ranked)} calculators; {slowest}"
    yield Figure("sweep, median", median(time for time, _ in ranked), 100, " ms", detail)
    yield Figure("sweep, longest reply", median(waits), 50, " ms", "in one of 2,500 points")


def row(stage: Stage) -> Iterator[Figure]:
    """From the panel's first request to its chart, in a new worker each round."""
    return _figures(stage.browser, stage.ours, stage.rounds)


if __name__ == "__main__":
    with Host(Path(sys.argv[1])) as built, sync_playwright() as playwright:
        threading.Thread(target=built.serve_forever, daemon=True).start()
        with playwright.chromium.launch(executable_path=CHROMIUM) as chromium:
            print(*_figures(chromium, built, 3), sep="\n")
