"""The log: one stored line for each move, and for each roll that a calculator finishes."""

from collections.abc import Collection
from dataclasses import replace

from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Outcome
from rules_py.app.kit.words import entry_words, in_words, is_asked, is_block, summary
from rules_py.app.storage.store import LOG, Logged, Store
from rules_py.core import COMMA, AnyRule, Text
from rules_py.core.play import Line

SHOWN = 500
_MOST_ROLLS = 24
_LONGEST = 200
_UNDONE = "-undone"
Typing = tuple[str, str, str]
"""The die that was last typed into, its text, and the id of its line."""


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
    """Write a line, replacing what was under `entry_id`, and drop the oldest past the limit."""
    store.write(LOG, Logged(store.millis, words.en, words.ja), entry_id)
    for key in store.keys(LOG)[:-SHOWN]:
        store.remove(key)


def strike(store: Store, entry_id: str) -> None:
    """Mark a line as undone."""
    store.write(LOG, Logged(store.millis), entry_id + _UNDONE)


def lines(store: Store) -> list[Logged]:
    """Return the latest lines that can be read, oldest first."""
    stored = store.under(LOG)
    found = (
        replace(store.read(LOG, it), undone=True) if it + _UNDONE in stored else store.read(LOG, it) for it in stored
    )
    return [it for it in found if it.en][-SHOWN:]


def log_roll(store: Store, last: Typing, event: Event, rule: AnyRule, outcome: Outcome, who: Text) -> Typing:
    """Log what a roll, a choice or a typed die has come to, and return what to pass as `last` the next time.

    Typing 100 passes through 1 and 10, so a further digit corrects the line before.
    """
    die, before, entry_id = last
    typed = str(event.value or "")
    same_die = bool(die and before) and event.argument == die and typed != before
    if same_die and before.startswith(typed):
        return die, typed, ""
    if not (same_die and entry_id and typed.startswith(before)):
        entry_id = store.new_id()
    elif outcome.values is None:
        store.remove(LOG.key + entry_id)
    if outcome.values is not None and outcome.rolls:
        record(store, entry_id, line(rule, outcome, who))
    return event.argument, typed, entry_id
