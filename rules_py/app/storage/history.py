"""The one way in which a save changes, and its undoing.

A step holds only the fields and rows that it changed. One that changed several saves is in the history of each under
one id, and is undone for all of them or for none.
"""

import json
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from rules_py.app.storage import log
from rules_py.app.storage.store import Store, fingerprint
from rules_py.core.errors import ReadError
from rules_py.core.saves import compact
from rules_py.core.text import Text
from rules_py.core.typed import read_json

UNDO_STEPS = 20
_UNDO_CHARACTERS = 500_000
# What one step leads to is what the next starts from.
_parsed = lru_cache(maxsize=64)(json.loads)


class Step(NamedTuple):
    """A change that can be undone. A move's step has the id of its line in the log."""

    id: str
    what: Text
    is_move: bool = False


class _Stored(dict[str, Any]):
    """A step as it is stored, which never changes."""

    @cached_property
    def text(self) -> str:
        return compact(self)


def commit(store: Store, texts: Mapping[str, str], step: Step, *, continues: bool = False) -> None:
    """Store the next text of each item as one step. An edit that `continues` the last of its name is undone with it."""
    for key, text in texts.items():
        steps, before = _steps(store, key), store.get(key) or text
        if continues and steps and steps[-1]["en"] == step.what.en:
            before = _restored(before, steps.pop())
        entry: dict[str, Any] = {"id": step.id, "en": step.what.en, "ja": step.what.ja, **_difference(before, text)}
        if step.is_move:
            entry["move"] = True
        if len(texts) > 1:
            entry["with"] = list(texts)
        store.put(key, text)
        _keep(store, key, [*steps, _Stored(entry)][-UNDO_STEPS:])


def last_step(store: Store, key: str) -> Step | None:
    """Return the step that `undo` would take back."""
    steps = _steps(store, key)
    return Step(steps[-1]["id"], Text(steps[-1]["en"], steps[-1]["ja"]), "move" in steps[-1]) if steps else None


def undo(store: Store, key: str, step_id: str) -> Step | None:
    """Take back an item's last step, if it is still this one. Raises `ReadError` if others in it have moved on."""
    step = last_step(store, key)
    if step is None or step.id != step_id:
        return None
    histories = {it: _steps(store, it) for it in _steps(store, key)[-1].get("with", [key]) if store.get(it)}
    for other, steps in histories.items():
        if not steps or steps[-1]["id"] != step.id:
            save = store.readable(other.removeprefix("save:"))
            who = save.name if save else Text("The group", "一覧の画面")
            raise ReadError(
                f"That changed several saves at once. {who.en} has had a change since: undo that one first.",
                f"複数のデータをまとめて変えた操作です。先に「{who.ja}」のその後の変更を取り消してください。",
            )
    for other, steps in histories.items():
        store.put(other, _restored(store.get(other) or "", steps.pop()))
        _keep(store, other, steps)
    if step.is_move:
        log.strike(store, step.id)
    return step


def _difference(before: str, after: str) -> dict[str, Any]:
    """Return the fields as they were, or the whole text if they would not restore it, as after a migration."""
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
    return step if _reverted(new, step) == before else {"before": before}


def _restored(text: str, step: Mapping[str, Any]) -> str:
    return str(step["before"]) if "before" in step else _reverted(json.loads(text), step)


def _reverted(save: dict[str, Any], step: Mapping[str, Any]) -> str:
    state = save["state"] | step["was"]
    for name, rows in step.get("rows", {}).items():
        state[name] = [rows.get(str(at), row) for at, row in enumerate(state[name])]
    return compact(save | {"state": state})


def _history_key(key: str) -> str:
    return f"undo:{key.partition(':')[2]}"


# Each step that is written would otherwise parse and write out again the nineteen before it, for each save in a group.
_known: dict[str, tuple[str, str | None, list[_Stored]]] = {}


def _keep(store: Store, key: str, steps: list[_Stored]) -> None:
    opening = compact({"after": fingerprint(store.get(key)), "steps": []}).removesuffix("]}")
    while len(text := opening + ",".join(it.text for it in steps) + "]}") > _UNDO_CHARACTERS and len(steps) > 1:
        del steps[0]
    store.put(_history_key(key), text if steps else None)
    _known[key] = text, store.get(key), list(steps)


def _steps(store: Store, key: str) -> list[_Stored]:
    """Return an item's history, unless it is damaged or leads up to some other text."""
    texts = store.get(_history_key(key)) or "{}", store.get(key)
    if key not in _known or _known[key][:2] != texts:
        _known[key] = *texts, list(map(_Stored, _read(*texts)))
    return list(_known[key][2])


def _read(text: str, item: str | None) -> list[dict[str, Any]]:
    try:
        history = read_json(text)
        # The first release's steps have no id. Their place serves, as a history only ever changes at its end.
        steps = [{"id": str(place), **step} for place, step in enumerate(history["steps"])]
        sound = all(map(_is_sound, steps)) and history["after"] == fingerprint(item)
    except (ReadError, LookupError, TypeError, AttributeError):
        return []
    return steps if sound else []


def _is_sound(step: Mapping[str, Any]) -> bool:
    change = isinstance(step.get("was"), dict) or isinstance(step.get("before"), str)
    rows = all(isinstance(it, dict) for it in step.get("rows", {}).values())
    return (
        change
        and rows
        and all(isinstance(it, str) for it in (step["id"], step["en"], step["ja"], *step.get("with", ())))
    )
