"""What stands behind every live element: it applies the reader's events, and remembers what the page must hand back."""

import json
from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from rules_py.app.kit.events import Event
from rules_py.app.kit.shapes import MISSHAPEN, load
from rules_py.app.storage.store import Store
from rules_py.core import InputError, ReadError, Text

M = TypeVar("M")


class Controller(ABC, Generic[M]):
    """One exchange with an element. Its `memory` is a dataclass, which the page returns with the next request.

    `problem` is why the last event did nothing.
    """

    def __init__(self, store: Store, memory: M) -> None:
        self.store = store
        self.memory = memory
        self.problem: Text | None = None

    def handle(self, *events: Event) -> None:
        """Apply the page's events in turn. One that fails changes nothing that is stored."""
        for event in events:
            try:
                with self.store.all_or_nothing():
                    self._resume(event.value) if event.action == "resume" else self.apply(event)
            except (InputError, ReadError) as error:
                self.refuse(event, error)

    def _resume(self, kept: str) -> None:
        try:
            self.memory = load(type(self.memory), json.loads(kept))
        except MISSHAPEN:
            return
        self.resumed()

    @abstractmethod
    def apply(self, event: Event) -> None:
        """Apply one event, or raise `InputError` or `ReadError`."""

    def refuse(self, event: Event, error: InputError | ReadError) -> None:
        """Note why an event did nothing."""
        del event
        self.problem = error.message

    def resumed(self) -> None:
        """Take up a memory that the tab had kept, perhaps from another version of the site."""
        return
