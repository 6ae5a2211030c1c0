"""Changes to a table's rules, each stored with the step that undoes it."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules_py.app.house_rules.rules import unreadable
from rules_py.app.house_rules.words import of_type
from rules_py.app.storage.store import Store
from rules_py.core.errors import ReadError
from rules_py.core.saves import FORMAT, compact, require_version
from rules_py.core.text import Text
from rules_py.core.typed import read_json

KEY = "house:undo"
_MOST_STEPS = 20
_MOST_CHARACTERS = 600_000


class Step(NamedTuple):
    """One change, with the items as they were `before` it. Changes in a row to one `control` are a single step."""

    id: str
    en: str
    ja: str
    control: str
    before: Mapping[str, str | None]

    @property
    def what(self) -> Text:
        """What was done."""
        return Text(self.en, self.ja)


def steps(store: Store) -> list[Step]:
    """Return the steps, oldest first. A history that cannot be read is begun afresh."""
    return list(_read(store.get(KEY) or "{}"))


@lru_cache(maxsize=1)
def _read(text: str) -> list[Step]:
    try:
        item = read_json(text)
        require_version(item["format"], FORMAT)
        return [
            Step(str(a), str(b), str(c), str(d), {key: it and of_type(it, str) for key, it in dict(before).items()})
            for a, b, c, d, before in item["steps"]
        ]
    except (ValueError, TypeError, LookupError):
        return []


def require_readable(store: Store, keys: Collection[str]) -> None:
    """Raise `ReadError` if any of these items cannot be read, and so must not be written over."""
    for key, problem in unreadable(store).items():
        if key in keys:
            raise ReadError(problem)


def commit(store: Store, texts: Mapping[str, str | None], what: Text) -> None:
    """Store items as one step."""
    before = {key: store.get(key) for key in texts}
    for key, text in texts.items():
        store.put(key, text)
    record(store, before, what)


def record(store: Store, before: Mapping[str, str | None], what: Text, control: str = "") -> None:
    """Add the step that leads from these items to those now stored, if they differ."""
    before = {key: text for key, text in before.items() if text != store.get(key)}
    if not before:
        return
    history = steps(store)
    if control and history and history[-1].control == control:
        if all(text == store.get(key) for key, text in history[-1].before.items()):
            _keep(store, history[:-1])
        return
    history = [*history, Step(store.new_id(), what.en, what.ja, control, before)][-_MOST_STEPS:]
    while len(history) > 1 and sum(len(it or "") for step in history for it in step.before.values()) > _MOST_CHARACTERS:
        del history[0]
    _keep(store, history)


def undo(store: Store, step_id: str) -> Step | None:
    """Take back the last step, if it is still the one that the reader saw."""
    history = steps(store)
    if not history or history[-1].id != step_id:
        return None
    last = history.pop()
    require_readable(store, last.before)
    for key, text in last.before.items():
        store.put(key, text)
    _keep(store, history)
    return last


def _keep(store: Store, history: list[Step]) -> None:
    store.put(KEY, compact({"format": FORMAT, "steps": history}) if history else None)
