"""Waking from a snapshot."""

import subprocess
import sys

VISITS = """
import random
from rules_py.app.runtime import boot
from rules_py.app.runtime import entry

own = random.Random()
boot.boot("[]", "{}")
boot.prepare_snapshot()
states = [(it, it.getstate()) for it in (own, random._inst, entry._random)]
for _ in range(2):
    for generator, state in states:
        generator.setstate(state)
    boot.wake("", str)
    print(*(generator.getrandbits(64) for generator, _ in states))
"""


def test_every_generator_is_seeded_anew_even_an_authors_own():
    # In a process of its own, since waking changes the importers and freezes the heap.
    done = subprocess.run([sys.executable, "-c", VISITS], capture_output=True, text=True, check=True)
    assert len(set(done.stdout.split())) == 6
