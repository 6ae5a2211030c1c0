"""Changing the table's settings, from whichever page, and putting its house rules in force."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from rules_py.app.house_rules.items import ROWS, SETTINGS
from rules_py.app.kit.drafts import change
from rules_py.app.kit.events import Event
from rules_py.app.runtime.controller import Controller
from rules_py.app.storage import history
from rules_py.app.storage.store import NOT_SAVED, Store
from rules_py.core.errors import InputError, ReadError
from rules_py.core.fields import spell
from rules_py.core.settings import by_name, in_force, read_settings
from rules_py.core.text import Text


def house_rules_in_force(store: Store) -> AbstractContextManager[None]:
    """Run a block under the table's settings and reworded rows."""
    return in_force(store.read(SETTINGS).values, store.read(ROWS))


def change_house_rules(
    store: Store, texts: history.Texts, what: Text, *, continues: bool = False, deletes: bool = False
) -> None:
    """Store as one step whichever of these items differ. Raises `ReadError` if one of them is protected."""
    if differing := {key: text for key, text in texts.items() if text != store.get(key)}:
        history.commit(store, differing, what, continues=continues, deletes=deletes)


def change_setting(store: Store, name: str, raw: object, what: Text | None = None) -> None:
    """Store one setting as it was typed. Raises `InputError`, named after the setting, if that is no value of it."""
    table, settings = store.read(SETTINGS), store.book.settings
    values, _ = read_settings(settings, by_name(table.values) | {name: settings[name].field.read(raw)})
    texts = {SETTINGS.key: SETTINGS.text(table._replace(values=values))}
    change_house_rules(store, texts, what or settings[name].label, continues=what is None)


@dataclass
class SettingMemory:
    """`typed` is what a setting's box holds if that is no value of it."""

    typed: str | None = None


class SettingControl(Controller[SettingMemory]):
    """The control of one setting."""

    def __init__(self, store: Store, name: str, memory: SettingMemory | None = None) -> None:
        super().__init__(store, memory or SettingMemory())
        self.setting = store.book.settings[name]
        self.error: InputError | None = None
        if self.memory.typed is not None:
            self.handle(Event("edit", name, self.memory.typed))

    @property
    def draft(self) -> str:
        """What the control shows."""
        stored = self.store.read(SETTINGS).values.get(self.setting, self.setting.default)
        return spell(stored) if self.memory.typed is None else self.memory.typed

    def apply(self, event: Event) -> None:
        name = self.setting.name
        drafts = {name: self.draft}
        if change({name: self.setting.field}, drafts, event):
            self.memory.typed = drafts[name]
            change_setting(self.store, name, drafts[name])
            self.error = self.memory.typed = None

    def refuse(self, event: Event, error: InputError | ReadError) -> None:
        if isinstance(error, InputError):
            self.error = error
        else:
            self.error, self.memory.typed = InputError(self.setting.name, NOT_SAVED + error.message), None
