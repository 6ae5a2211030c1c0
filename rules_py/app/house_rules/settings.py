"""Changing the table's settings, from whichever page, and putting its house rules in force."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from rules_py.app.house_rules.items import ROWS, SETTINGS
from rules_py.app.kit.drafts import change
from rules_py.app.kit.events import Event
from rules_py.app.runtime.controller import Controller
from rules_py.app.storage import history
from rules_py.app.storage.store import NOT_SAVED, Store
from rules_py.core import InputError, ReadError, Text
from rules_py.core.fields import spell
from rules_py.core.settings import by_name, in_force, read_settings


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


@dataclass
class SettingMemory:
    """`typed` is what a setting's box holds if that is no value of it, and `step` the id of its last change.

    Typing 15 passes through 1, which nobody chose. So until the box is left, its `last` text is kept with the
    value from `before` that.
    """

    typed: str | None = None
    step: str = ""
    last: str = ""
    before: str = ""


class SettingControl(Controller[SettingMemory]):
    """The control of one setting."""

    def __init__(self, store: Store, name: str, memory: SettingMemory | None = None) -> None:
        super().__init__(store, memory or SettingMemory())
        self.setting = store.book.settings[name]
        self.error: InputError | None = None
        if self.memory.typed is not None:
            try:
                self.setting.field.read(self.memory.typed)
            except InputError as error:
                self.error = error

    @property
    def _stored(self) -> str:
        return spell(self.store.read(SETTINGS).values.get(self.setting, self.setting.default))

    @property
    def draft(self) -> str:
        """What the control shows."""
        return self._stored if self.memory.typed is None else self.memory.typed

    def apply(self, event: Event) -> None:
        name, memory = self.setting.name, self.memory
        drafts = {name: self.draft}
        if event.action != "edit":
            memory.last = ""
        if not change({name: self.setting.field}, drafts, event):
            return
        if not (memory.last and memory.last == self.draft and drafts[name].startswith(memory.last)):
            memory.before = self._stored
        typed = drafts[name]
        memory.last, memory.typed, self.error = typed * (event.action == "edit"), None, None
        try:
            self.setting.field.read(typed)
        except InputError as error:
            self.error, memory.typed = error, typed
        memory.step = change_setting(self.store, name, memory.before if self.error else typed, None, memory.step)

    def refuse(self, event: Event, error: InputError | ReadError) -> None:
        self.error = InputError(self.setting.name, NOT_SAVED + error.message)
