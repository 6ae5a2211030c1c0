"""Fixtures for every test."""

import json
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from rules_py.app.runtime import entry


@pytest.fixture(autouse=True)
def _seeded_dice(request):
    """The worker's entry point rolls the same dice for a test in every run."""
    entry._random.seed(request.node.nodeid)


class Rolled(NamedTuple):
    """BCDice's answer. `sides` is the size of each die that it rolled, in order."""

    text: str
    success: bool
    failure: bool
    critical: bool
    fumble: bool
    sides: list[int]

    @property
    def last(self):
        """What follows the last arrow: the total, the verdict or the row."""
        return self.text.rpartition("＞")[2].strip()


class BCDice:
    """The real BCDice, from npm. Both methods return None for what it does not understand.

    `dice` are the faces it must roll, no more and no fewer. Without them every die shows 1.
    """

    def __init__(self, process):
        self._process = process

    def roll(self, command, dice=None, system="Cthulhu"):
        return self._ask({"system": system, "command": command, "dice": dice})

    def table(self, text, dice=None):
        return self._ask({"system": "DiceBot", "table": text, "dice": dice})

    def _ask(self, request):
        print(json.dumps(request), file=self._process.stdin, flush=True)
        reply = json.loads(self._process.stdout.readline())
        if reply is None:
            return None
        assert "error" not in reply, f"{request}: {reply['error']}"
        assert request["dice"] is None or len(reply["sides"]) == len(request["dice"]), f"{request}: dice left over"
        return Rolled(**reply)


@pytest.fixture(scope="session")
def bcdice():
    command = ["node", Path(__file__).with_name("bcdice.mjs")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        yield BCDice(process)
