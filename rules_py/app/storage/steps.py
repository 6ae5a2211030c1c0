"""The stored form of a history of changes."""

import json
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from rules_py.app.kit.shapes import dump, load
from rules_py.app.storage.items import StoredItem
from rules_py.core.typed import read_json

# What one step leads to is what the next starts from.
_parsed = lru_cache(maxsize=64)(json.loads)


class StoredStep(dict[str, Any]):
    """A step's `id`, its words in `en` and `ja`, and what it changed.

    For a save, that is the fields as they `was` and the `rows` that changed by place, or the whole text `before`.
    For items that share a history, it is those `items` as they were.
    """

    @cached_property
    def text(self) -> str:
        """Its JSON, which each of the next nineteen steps writes out again."""
        return dump(self)


class History(NamedTuple):
    """Steps, oldest first. A save's count only while its text has the fingerprint that they lead up to, `after`."""

    steps: tuple[StoredStep, ...] = ()
    after: str | None = None


def difference(before: str, after: str) -> dict[str, Any]:
    """Return a save's fields as they were, or its whole text if they would not restore it, as after a migration."""
    old, new = _parsed(before)["state"], _parsed(after)
    step: dict[str, Any] = {"was": {}}
    for name, value in old.items():
        now = new["state"].get(name)
        if now == value:
            continue
        if isinstance(value, list) and isinstance(now, list) and len(value) == len(now):
            step.setdefault("rows", {})[name] = {str(at): row for at, row in enumerate(value) if row != now[at]}
        else:
            step["was"][name] = value
    return step if restored(after, step) == before else {"before": before}


def restored(text: str, step: Mapping[str, Any]) -> str:
    """Return a save's text as it was before a step."""
    if "before" in step:
        return str(step["before"])
    save = _parsed(text)
    state = save["state"] | step["was"]
    for name, rows in step.get("rows", {}).items():
        state[name] = [rows.get(str(at), row) for at, row in enumerate(state[name])]
    return dump(save | {"state": state})


def _read(text: str, *_: object) -> History:
    stored = read_json(text)
    # The first release's steps have no id. Their place serves, as a history only ever changes at its end.
    steps = tuple(StoredStep({"id": str(place), **step}) for place, step in enumerate(stored["steps"]))
    for step in steps:
        load(list[str], [step["id"], step["en"], step["ja"], *step.get("with", ()), step.get("before", "")])
        load(list[dict[str, Any]], [{} if "before" in step else step["was"], *step.get("rows", {}).values()])
    return History(steps, load(str, stored["after"]))


def _write(history: History) -> str:
    steps = ",".join(it.text for it in history.steps)
    return steps and f'{{"after":"{history.after}","steps":[{steps}]}}'


UNDO = StoredItem("undo:", History, _read, _write, version=None)
