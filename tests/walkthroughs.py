"""What a walk-through's cells display, without Jupyter."""

import json
from functools import cache
from pathlib import Path

from rules_py.app.lab.sandbox.cells import evaluate
from rules_py.views.notebook.questions import Question

ROOT = Path(__file__).parents[1]


@cache
def displays(book, lang="en"):
    """The value of each code cell."""
    cells, names = json.loads((ROOT / f"notebooks/{lang}/{book}/learn.ipynb").read_bytes())["cells"], {}
    return [evaluate("".join(it["source"]), names) for it in cells if it["cell_type"] == "code"]


def questions(book, lang="en"):
    return [it for it in displays(book, lang) if isinstance(it, Question)]
