"""The one way in which a save or a house rule changes, and its undoing.

A step that changed several saves is in the history of each under one id, and is undone for all of them or for none.
"""

from collections.abc import Mapping
from typing import NamedTuple

from rules_py.app.storage import log
from rules_py.app.storage.items import StoredItem, item_of
from rules_py.app.storage.steps import History, StoredStep, difference, restored
from rules_py.app.storage.store import DELETED, SAVE, Store, fingerprint
from rules_py.core import ReadError, Text

UNDO_STEPS = 20
_UNDO_CHARACTERS = 500_000
Texts = Mapping[str, str | None]


class Step(NamedTuple):
    """A change that can be undone. A move's step has the id of its line in the log."""

    id: str
    what: Text
    is_move: bool = False


def commit(
    store: Store,
    texts: Texts,
    what: Text,
    *,
    is_move: bool = False,
    continues: str = "",
    deletes: bool = False,
    discards: bool = False,
) -> Step:
    """Store the next text of each item, with the step that undoes them all. Raises `ReadError` if one is protected.

    A change that `continues` the last step, given by its id, is undone with it. One that `deletes` something goes ahead
    without its step if storage has no room for that. One that `discards` removes items even if they are protected.
    """
    step = Step(store.new_id(), what, is_move)
    histories: dict[tuple[StoredItem[History], str], list[str]] = {}
    for key in texts:
        histories.setdefault(_history_of(key), []).append(key)
    with store.all_or_nothing():
        for (history, name), keys in histories.items():
            key, steps = keys[0], _steps(store, keys[0])
            before: dict[str, str | None] = {it: store.get(it) for it in keys}
            is_merged = bool(steps) and steps[-1]["id"] == continues
            if is_merged:
                before |= _undone(store, key, steps.pop())
            stored = StoredStep(id=step.id, en=what.en, ja=what.ja)
            if not name:
                stored["items"] = before
            elif store.open(*item_of(key)).problem:
                stored["before"] = before[key]
            else:
                stored |= difference(before[key] or texts[key] or "", texts[key] or "")
            stored |= {"move": True} if is_move else {}
            stored |= {"with": list(texts)} if len(histories) > 1 else {}
            for it in keys:
                store.remove(it) if discards else store.put(it, texts[it])
            is_void = is_merged and all(store.get(it) == text for it, text in before.items())
            _keep(store, key, steps if is_void else [*steps, stored])
            if deletes:
                store.spare.append(history.key + name)
    return step


def last_step(store: Store, key: str) -> Step | None:
    """Return the step that `undo` would take back."""
    steps = _steps(store, key)
    return Step(steps[-1]["id"], Text(steps[-1]["en"], steps[-1]["ja"]), "move" in steps[-1]) if steps else None


def undo(store: Store, key: str, step_id: str) -> Step | None:
    """Take back an item's last step, if it is still this one. Raises `ReadError` if others in it have moved on."""
    step = last_step(store, key)
    if step is None or step.id != step_id:
        return None
    # A save that has been deleted since may yet be restored.
    keys = [it if store.get(it) else it.replace(SAVE.key, DELETED.key) for it in _steps(store, key)[-1].get("with", ())]
    histories = {it: _steps(store, it) for it in (key, *filter(store.get, keys))}
    for other, steps in histories.items():
        if not steps or steps[-1]["id"] != step.id:
            save = store.readable(other.removeprefix(SAVE.key))
            who = save.name if save else Text("The group", "一覧の画面")
            raise ReadError(
                f"That changed several saves at once. {who.en} has had a change since: undo that one first.",
                f"複数のデータをまとめて変えた操作です。先に「{who.ja}」のその後の変更を取り消してください。",
            )
    for other, steps in histories.items():
        for it, text in _undone(store, other, steps.pop()).items():
            store.put(it, text)
        _keep(store, other, steps)
    if step.is_move:
        log.strike(store, step.id)
    return step


def _history_of(key: str) -> tuple[StoredItem[History], str]:
    item, name = item_of(key)
    assert item.history
    return item.history, name


def _undone(store: Store, key: str, step: StoredStep) -> Texts:
    return step.get("items") or {key: restored(store.get(key) or "", step)}


def _steps(store: Store, key: str) -> list[StoredStep]:
    """Return an item's history, unless it is damaged or leads up to some other text."""
    history = store.read(*_history_of(key))
    return list(history.steps) if history.after is None or history.after == fingerprint(store.get(key)) else []


def _keep(store: Store, key: str, steps: list[StoredStep]) -> None:
    history, name = _history_of(key)
    del steps[:-UNDO_STEPS]
    while len(steps) > 1 and sum(len(it.text) for it in steps) > _UNDO_CHARACTERS:
        del steps[0]
    store.write(history, History(tuple(steps), fingerprint(store.get(key)) if name else None), name)
