"""What crosses between a page and Python. `messages.js` gives the page the same shapes."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from rules_py.app.kit.events import Event
from rules_py.app.kit.html.markup import Frame
from rules_py.app.kit.shapes import load
from rules_py.app.storage.store import Store

M = TypeVar("M")


class Request(NamedTuple):
    """An element's question. `op` is its tag name, or `odds`, and `spec` is what the element knows of itself.

    `changes` has each item, as `BOOK:KEY`, that differs from what this Python was last told; None if it has gone.
    If the page is `current`, showing the last reply and every change since, a reply without `html` leaves it as it is.
    """

    op: str
    spec: Mapping[str, Any]
    memory: object = None
    events: Sequence[Event] = ()
    changes: Mapping[str, str | None] = {}
    millis: int = 0
    current: bool = False


class Reply(NamedTuple):
    """The answer. `data` is for the element's own script.

    The runtime adds the rest: the `writes` to commit, the items that are `spare` if those do not fit, and the keys
    that were `read`, where one that ends in a colon stands for all that begin so. With `again` there is no answer yet,
    and the same request gets further.
    """

    html: str | None = None
    memory: object = None
    data: Mapping[str, object] = {}
    writes: Mapping[str, str | None] = {}
    spare: Sequence[str] = ()
    read: Sequence[str] = ()
    again: bool = False


class Call(NamedTuple):
    """A request as a feature's `elements.py` is handed it, before the rest of its spec as keywords."""

    request: Request
    frame: Frame
    book: str
    store_of: Callable[[str], Store]

    @property
    def store(self) -> Store:
        """The items of the element's own book."""
        return self.store_of(self.book)

    @property
    def events(self) -> Sequence[Event]:
        """What the reader has done since the last reply."""
        return self.request.events

    def memory(self, shape: type[M]) -> M:
        """Return the memory of the last reply, or a new one."""
        return load(shape, self.request.memory or {})

    def is_shown(self, memory: object) -> bool:
        """Tell whether the reader has only typed on, so that the page shows already all that a reply would."""
        is_typing = bool(self.events) and all(it.action == "type" for it in self.events)
        return is_typing and self.request.current and memory == self.memory(type(memory))
