"""The log: one stored line for each move, and for each roll that a calculator finishes."""

from collections.abc import Collection
from typing import NamedTuple

from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Outcome
from rules_py.app.kit.words import entry_words, in_words, is_asked, is_block, summary
from rules_py.app.storage.store import Store
from rules_py.core.errors import ReadError
from rules_py.core.play import Line
from rules_py.core.rule import AnyRule
from rules_py.core.saves import FORMAT, compact
from rules_py.core.text import COMMA, Text
from rules_py.core.typed import read_json

SHOWN = 500
_MOST_ROLLS = 24
_LONGEST = 200
_LATEST = 10**14
_UNDONE = "-undone"


class Logged(NamedTuple):
    """A line of the log. `time` is in milliseconds since 1970."""

    time: int
    words: Text
    undone: bool


def line(rule: AnyRule, outcome: Outcome, who: Text, without: Collection[str] = ()) -> Text:
    """Say who did what, with which inputs and dice, and how it came out. Inputs in `without` go unsaid."""
    state = outcome.inputs.get("state")
    given = ((it, outcome.inputs[name]) for name, it in rule.inputs.items() if is_asked(it) and name not in without)
    inputs = COMMA.join(
        field.label + " " + in_words(field, value, state)
        for field, value in given
        if value is not None and value != field.default and not is_block(field, value) and len(str(value)) <= _LONGEST
    )
    if outcome.caption and inputs.en.partition(" ")[2] == outcome.caption.en:
        inputs = Text()  # The caption is the one input.
    made = outcome.asked[:-1] if outcome.awaited else outcome.asked
    rolls: list[Text | str] = [*map(entry_words, made[:_MOST_ROLLS]), *["…"] * (len(made) > _MOST_ROLLS)]
    result = (
        Text("Given up half done", "途中で中止")
        if outcome.values is None
        else summary(rule.values, outcome.values, state)
    )
    warnings = (it.text for it in outcome.working if isinstance(it, Line) and it.role == "warning")
    parts = (who, outcome.caption or rule.title, inputs, COMMA.join(rolls), result, Text(" ").join(warnings))
    return Text(" | ", "｜").join(part for part in parts if part.en)


def record(store: Store, entry_id: str, words: Text) -> None:
    """Write a line, replacing what was under `entry_id`."""
    store.put(f"log:{entry_id}", compact({"format": FORMAT, "time": store.millis, "en": words.en, "ja": words.ja}))


def strike(store: Store, entry_id: str) -> None:
    """Mark a line as undone. The mark is an item of its own, so that no screen need read the log."""
    store.put(f"log:{entry_id}{_UNDONE}", compact({"format": FORMAT, "time": store.millis}))


def clear(store: Store) -> None:
    """Remove every line."""
    for entry_id in store.under("log"):
        store.put(f"log:{entry_id}", None)


def lines(store: Store) -> list[Logged]:
    """Return the latest lines that can be read, oldest first."""
    stored, found = store.under("log"), []
    for entry_id, text in stored.items():
        try:
            entry = read_json(text)
            words = Text(str(entry["en"]), str(entry["ja"]))
            found.append(Logged(min(max(int(entry["time"]), 0), _LATEST), words, entry_id + _UNDONE in stored))
        except (ReadError, LookupError, TypeError, ValueError, OverflowError):
            continue
    return found[-SHOWN:]


class RollLogger:
    """Logs a calculator's rolls. Typing 100 passes through 1 and 10, so a further digit corrects the line before."""

    def __init__(self, store: Store, die: str = "", typed: str = "", entry_id: str = "") -> None:
        self._store = store
        self.memory = (die, typed, entry_id)

    def note(self, event: Event, rule: AnyRule, outcome: Outcome, who: Text) -> None:
        """Log what a roll, a choice or a typed die has come to."""
        die, before, entry_id = self.memory
        typed = str(event.value or "")
        same_die = bool(die and before) and event.argument == die and typed != before
        if same_die and before.startswith(typed):
            self.memory = (die, typed, "")
            return
        if not (same_die and entry_id and typed.startswith(before)):
            entry_id = self._store.new_id()
        elif outcome.values is None:
            self._store.remove(f"log:{entry_id}")
        self.memory = (event.argument, typed, entry_id)
        if outcome.values is not None and outcome.rolls:
            record(self._store, entry_id, line(rule, outcome, who))
