"""A roll on one of the table's own random tables, from whichever page it is made."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_py.app.house_rules.rules import TABLES
from rules_py.app.house_rules.tables import RandomTable
from rules_py.app.storage import log
from rules_py.app.storage.store import Store
from rules_py.core.text import Text

_LONGEST_LOGGED = 400


class Rolled(NamedTuple):
    """A roll, as an element's memory keeps it. `id` is that of its line in the log."""

    id: str
    table: str
    faces: Sequence[int]
    total: int


def find_table(store: Store, table_id: str) -> RandomTable | None:
    """Return a table, unless another tab has changed or deleted it."""
    return next((it for it in store.read(TABLES) if it.id == table_id), None)


def roll_on(store: Store, table_id: str) -> Rolled | None:
    """Roll on a table, and log it."""
    if not (table := find_table(store, table_id)):
        return None
    faces, total, text = table.roll(store.random)
    said = " ".join(text[:_LONGEST_LOGGED].split()) + "…" * (len(text) > _LONGEST_LOGGED)
    rolled = Rolled(store.new_id(), table_id, faces, total)
    log.record(store, rolled.id, Text(" | ", "｜").join([table.title, f"{table.die} → {total}", said]))
    return rolled
