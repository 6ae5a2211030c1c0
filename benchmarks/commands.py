"""The rules outside a browser: from the command line, through `batch`, and called from Python."""

import json
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from benchmarks.figures import Figure, ratio
from benchmarks.stage import COMMAND, HERE, Stage, run
from rules_py.batch import replies
from rules_py.books.cypher import max_hp
from rules_py.core.examples import read_examples
from rules_py.core.library import Library

_ECHO = "import json, sys\nfor line in sys.stdin: print(json.dumps(json.loads(line)), flush=True)"
_LINES = 20_000


def start(stage: Stage) -> Iterator[Figure]:
    """Whole commands against a Python that does nothing, after a round that leaves their bytecode."""
    project = stage.folder() / "post"
    run(*COMMAND, "new", project, "--from", HERE.parent / "tests/plain/post.md")
    for name, arguments, limit in (
        ("dice text", "dice.roll --text 2d6+1", 3.25),
        ("one rule", "cypher.max_hp --vit 12 --level 3", 3.25),
        ("one of the largest book", "cthulhu.check --target 60", 3.25),
        ("list", "list", 6.5),
        ("one of a project", "post.最大HP --体力 3 --project", 6.5),
    ):
        command = [*COMMAND, *arguments.split(), *[str(project)] * arguments.endswith("--project")]
        pairs = [(run(*command), run(sys.executable, "-c", "")) for _ in range(2 * stage.rounds + 1)]
        yield ratio(name, pairs[1:], limit)


def _lines(requests: Sequence[object]) -> bytes:
    return "".join(f"{json.dumps(it)}\n" for it in requests).encode()


def batch(stage: Stage) -> Iterator[Figure]:
    """The whole command against a Python that only reads each line as JSON and writes it back."""
    random, library = Random(0), Library.builtin()
    checks = [{"rule": "cthulhu.check", "inputs": {"target": random.randint(1, 99)}} for _ in range(_LINES)]
    examples = [it for book in library.ids for it in read_examples(library.book(book)).values()]
    mixed = [{"rule": it.rule.id, "inputs": it.inputs, "dice": it.dice} for it in examples] * 10
    for name, requests, limit in (("batch, checks", checks, 3.5), ("batch, every example", mixed, 10)):
        lines = _lines(requests)
        pairs = [
            (run(*COMMAND, "batch", given=lines), run(sys.executable, "-c", _ECHO, given=lines))
            for _ in range(stage.rounds)
        ]
        yield ratio(name, pairs, limit)


def _over(function: Callable[[Any], object], inputs: Sequence[object]) -> float:
    """The CPU milliseconds for all of them."""
    began = time.process_time()
    for it in inputs:
        function(it)
    return (time.process_time() - began) * 1000


def call(stage: Stage) -> Iterator[Figure]:
    """Maximum HP for every VIT and level, against writing those inputs as JSON and reading them back."""
    inputs = [{"vit": vit, "level": level} for vit in range(1, 41) for level in range(1, 22)]
    pairs = [
        (_over(lambda it: max_hp(**it), inputs), _over(lambda it: json.loads(json.dumps(it)), inputs))
        for _ in range(2 * stage.rounds + 1)
    ]
    yield ratio(f"{len(inputs)} library calls", pairs[1:], 2.2)


def sweep(stage: Stage) -> Iterator[Figure]:
    """A sanity check's loss at 2,500 points against 250, from `batch`'s request to its reply."""
    library = Library.builtin()

    def answer(sans: range) -> None:
        vary = {"san": list(sans), "lost_this_hour": list(range(25))}
        request = {"rule": "cthulhu.sanity_check", "inputs": {"loss": "1/1d6"}, "value": "loss", "vary": vary}
        (reply,) = replies(library, [json.dumps(request)], "en")
        assert all("odds" in it for it in reply["rows"]), "a refusal is not the work to be measured"

    pairs = [(_over(answer, [range(100)]), _over(answer, [range(4, 100, 10)])) for _ in range(stage.rounds + 1)]
    yield ratio("sweep, 2,500 points to 250", pairs[1:], 10)
