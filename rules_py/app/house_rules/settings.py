"""Changing the table's settings, from whichever page, and putting its house rules in force."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules_py.app.house_rules.items import ROWS, SETTINGS
from rules_py.app.kit.drafts import change
from rules_py.app.kit.events import Event
from rules_py.app.runtime.controller import Controller
from rules_py.app.storage import history
from rules_py.app.storage.store import NOT_SAVED, Store
from rules_py.core import InputError, ReadError, Setting, Text
from rules_py.core.fields import spell
from rules_py.core.settings import by_name, in_force, read_settings
from rules_py.core.typed import narrow


def house_rules_in_force(store: Store) -> AbstractContextManager[None]:
    """Run a block under the table's settings and reworded rows."""
    return in_force(store.read(SETTINGS).values, store.read(ROWS))


def change_house_rules(
    store: Store, texts: history.Texts, what: Text, *, continues: str = "", deletes: bool = False
) -> str:
    """Store as one step whichever of these items differ, and return the id of the step to go on from.

    Raises `ReadError` if one of them is protected.
    """
    differing = {key: text for key, text in texts.items() if text != store.get(key)}
    return history.commit(store, differing, what, continues=continues, deletes=deletes).id if differing else continues


def change_setting(store: Store, name: str, raw: object, what: Text | None = None, continues: str = "") -> str:
    """Do the same for one setting as it was typed. Raises `InputError`, under its name, if that is no value of it."""
    table, settings = store.read(SETTINGS), store.book.settings
    values, _ = read_settings(settings, by_name(table.values) | {name: settings[name].field.read(raw)})
    texts = {SETTINGS.key: SETTINGS.text(table._replace(values=values))}
    return change_house_rules(store, texts, what or settings[name].label, continues=continues)


class Turned(NamedTuple):
    """The setting that an element last changed, and the id of that step.

    Typing 150 passes through 15, which nobody chose. So until the box is left, the value `so_far` is kept with the one
    from `before` the typing began.
    """

    name: str = ""
    step: str = ""
    so_far: str = ""
    before: str = ""


def turn_setting(store: Store, last: Turned, name: str, typed: str, *, is_typing: bool) -> Turned:
    """Store what a setting's control holds, or if that is no value of it take back what was typed on the way there."""
    setting, last = store.book.settings[name], last if last.name == name else Turned()
    stored = _stored(store, setting)
    before = last.before if last.so_far == stored and narrow(typed).strip().startswith(stored) else stored
    step = change_setting(store, name, before if error_in(setting, typed) else typed, continues=last.step)
    return Turned(name, step, _stored(store, setting) if is_typing else "", before)


def error_in(setting: Setting[Any], typed: str) -> InputError | None:
    """Say why some text is no value of a setting, if it is not."""
    try:
        setting.field.read(typed)
    except InputError as error:
        return error
    return None


def _stored(store: Store, setting: Setting[Any]) -> str:
    return spell(store.read(SETTINGS).values.get(setting, setting.default))


@dataclass
class SettingMemory:
    """`typed` is what a setting's box holds if that is no value of it."""

    typed: str | None = None
    turned: Turned = field(default_factory=Turned)


class SettingControl(Controller[SettingMemory]):
    """The control of one setting."""

    def __init__(self, store: Store, name: str, memory: SettingMemory | None = None) -> None:
        super().__init__(store, memory or SettingMemory())
        self.setting = store.book.settings[name]
        self.error = None if self.memory.typed is None else error_in(self.setting, self.memory.typed)

    @property
    def draft(self) -> str:
        """What the control shows."""
        return _stored(self.store, self.setting) if self.memory.typed is None else self.memory.typed

    def apply(self, event: Event) -> None:
        name, memory = self.setting.name, self.memory
        drafts = {name: self.draft}
        if not change({name: self.setting.field}, drafts, event):
            memory.turned = memory.turned._replace(so_far="")
            return
        self.error = error_in(self.setting, drafts[name])
        memory.typed = drafts[name] if self.error else None
        memory.turned = turn_setting(self.store, memory.turned, name, drafts[name], is_typing=event.action == "edit")

    def refuse(self, event: Event, error: InputError | ReadError) -> None:
        self.error = InputError(self.setting.name, NOT_SAVED + error.message)
