"""Measures taken on the shipped worker alone: from posting a request to having its reply."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count, cycle, islice
from random import Random
from statistics import median

from benchmarks.figures import Figure, ratio
from benchmarks.python import Message, Python, calculator_request, odds_request, request
from benchmarks.stage import Stage
from rules_py.app.storage.log import SHOWN
from rules_py.core.examples import Example, read_examples
from rules_py.core.library import Library
from rules_py.core.saves import FORMAT, write_export, write_save

_LIBRARY = Library.builtin()
_MIB = 2**20
_ODDS_EVERY = 50
_TWELVE_CHECKS = (
    "0/1", "0/1d2", "0/1d3", "1/1d3", "0/1d4", "1/1d4+1", "0/1d6", "1/1d8", "1d3/1d10", "1/1d6", "1d6/1d20",
    "1d10/1d100",
)  # fmt: skip


@contextmanager
def _python(stage: Stage) -> Iterator[Python]:
    with stage.blank() as page:
        yield Python(page, stage.ours.folder, stage.ours.url)


def _examples() -> list[Example]:
    return [example for book in _LIBRARY.ids for example in read_examples(_LIBRARY.book(book)).values()]


def odds(stage: Stage) -> Iterator[Figure]:
    """The odds of every worked example that has any, in a new worker each round."""
    baseline, calculators = stage.baseline, {example.id: calculator_request(example) for example in _examples()}
    times: dict[str, list[float]] = {}
    for _ in range(min(stage.rounds, 3)):
        with _python(stage) as python:
            for name, calculator in calculators.items():
                if python.timed(calculator)[0]["data"]["odds"]:
                    times.setdefault(name, []).append(python.timed(odds_request(calculator))[1])
    ranked = sorted(((median(rounds), name) for name, rounds in times.items()), reverse=True)
    detail = f"{len(ranked)} examples; " + ", ".join(f"{name} {time:.0f} ms" for time, name in ranked[:3])
    yield Figure("odds, slowest example", ranked[0][0] / baseline, 0.05, "x", detail)


def risk(stage: Stage) -> Iterator[Figure]:
    """A paste of twelve sanity checks, to its table and then its chart, in a new worker each round."""
    calculator = calculator_request(read_examples(_LIBRARY.book("cthulhu"))["cthulhu-scenario-risk"])
    typed = {"san": "80", "idea": "65", "checks": "\n".join(_TWELVE_CHECKS)}
    events = [{"action": "edit", "argument": name, "value": it} for name, it in typed.items()]
    times = []
    for _ in range(min(stage.rounds, 3)):
        with _python(stage) as python:
            python.timed(calculator)
            reply, answer = python.timed(calculator | {"events": events})
            assert _TWELVE_CHECKS[-1] in reply["html"].partition("</textarea>")[2], "it must have been answered"
            times.append(answer + python.timed(calculator | {"op": "odds", "memory": reply["memory"]})[1])
    yield Figure("twelve sanity checks", median(times), 300, " ms")


def heap(stage: Stage) -> Iterator[Figure]:
    """Every book's examples, each rolled afresh, with odds now and then."""
    calculators = [calculator_request(example) | {"events": [{"action": "roll"}]} for example in _examples()]
    # Shuffled, so that the first hundred have imported every book. A book's own code is no growth.
    Random(0).shuffle(calculators)

    def answers() -> Iterator[Message]:
        for turn, calculator in enumerate(cycle(calculators)):
            yield calculator | {"millis": turn}
            if turn % _ODDS_EVERY == 0:
                yield odds_request(calculator)

    stream = answers()
    with _python(stage) as python:
        python.ask_all(list(islice(stream, 100)))
        early = python.heap()
        for _ in range(9):
            python.ask_all(list(islice(stream, 1100)))
        late = python.heap()
    yield Figure("heap growth", late / early, 1.10, "x", "after 10,000 answers, against after 100")
    yield Figure("heap", late / _MIB, 64, " MiB")


def _roster(size: int, turn: int) -> Message:
    tracker = _LIBRARY.book("grail").tracker
    assert tracker
    members = [{"name": f"Servant {turn}-{place}", "hp": 20, "max_hp": 30} for place in range(size)]
    store = {
        "grail:chosen": "1",
        "grail:save:1": write_save("grail", tracker, tracker.state.parse({"members": members})),
    }
    edit = {"action": "up", "argument": "members.0.hp"}
    return request("rule-sheet", "grail", example=None) | {
        "changes": store,
        "memory": {"showing": "1"},
        "events": [edit],
    }


def _log(size: int, turn: int) -> Message:
    line = {"format": FORMAT, "time": turn, "en": "Check | Target 60 | 1D100 → 42 | Success", "ja": "判定"}
    lines = {f"cthulhu:log:{place:04}": json.dumps(line) if place < size else None for place in range(SHOWN)}
    return request("rule-log", "cthulhu") | {"changes": lines}


def _paste(size: int, turn: int) -> Message:
    calculator = calculator_request(read_examples(_LIBRARY.book("cthulhu"))["cthulhu-review-returning"])
    palette = "\n".join(f"CCB<={20 + place % 50} 芸術（第{turn}-{place}番）" for place in range(size))
    return calculator | {"events": [{"action": "edit", "argument": "text", "value": palette}]}


def _saves(size: int, turn: int) -> Message:
    tracker = _LIBRARY.book("cthulhu").tracker
    assert tracker
    states = (tracker.state.parse({"name": f"Visitor {turn}-{place}"}) for place in range(size))
    file = write_export("cthulhu", (write_save("cthulhu", tracker, it) for it in states), {})
    return request("rule-sheet", "cthulhu", example=None) | {"events": [{"action": "file", "value": file}]}


def scale(stage: Stage) -> Iterator[Figure]:
    """Each at its usual size and ten times that, new each time so that no cache helps."""
    sizes = (("roster", _roster, 7), ("log", _log, 50), ("paste", _paste, 20), ("saves", _saves, 20))
    turns = count()
    with _python(stage) as python:

        def time(make: Callable[[int, int], Message], size: int) -> float:
            reply, milliseconds = python.timed(make(size, next(turns)))
            assert 'role="alert"' not in reply["html"], "a refusal is not the work to be measured"
            return milliseconds

        for name, make, usual in sizes:
            pairs = [(time(make, 10 * usual), time(make, usual)) for _ in range(4 * stage.rounds + 1)]
            yield ratio(f"{name}, {10 * usual} against {usual}", pairs[1:], 10)
