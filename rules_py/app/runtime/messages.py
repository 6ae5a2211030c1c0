"""What crosses between a page and Python. `assets/js/lib/messages.js` gives the page the same shapes."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rules_py.app.kit.drafts import Drafts
from rules_py.app.kit.events import Event, Memory
from rules_py.app.kit.form import Entries
from rules_py.app.kit.html.markup import Frame
from rules_py.core.text import Lang


class Spec(NamedTuple):
    """What the build wrote into an element. `frame` is its language, id and the address of its book.

    The search box adds its `query`, the book that the reader is `reading`, and the `subjects` that it may be about.
    """

    book: str
    frame: tuple[Lang, str, str | None]
    rule: str = ""
    layout: Sequence[Any] = ()
    start: tuple[Drafts, Entries] | None = None
    screen: str = ""
    example: object = None
    sections: Mapping[str, str] = {}
    scene: bool = False
    query: str = ""
    reading: str = ""
    subjects: Sequence[Mapping[str, Any]] = ()
    asked: Sequence[Any] = ()


class Request(NamedTuple):
    """An element's question.

    `op` is its tag name, `odds`, `dice`, `figures`, `likeness` or `restore`. `store` has the stored items that it
    needs, `millis` is the time since 1970, and `zone` is the reader's offset from UTC in minutes.
    `shelf` is as for `Store`, and `drawn` has the stamps of the rows that are on the page. If the page is
    `current`, showing the last reply and every change since, a reply without `html` leaves it as it is.
    """

    op: str
    spec: Spec
    memory: Memory | None = None
    events: Sequence[Event] = ()
    store: Mapping[str, str] = {}
    millis: int = 0
    zone: int = 0
    shelf: Mapping[str, int] = {}
    drawn: Sequence[str] = ()
    current: bool = False

    @classmethod
    def read(cls, text: str) -> "Request":
        """Read a request's JSON. Raises `TypeError` for a field that is unknown or missing."""
        fields = json.loads(text)
        return cls(
            **fields | {"spec": Spec(**fields["spec"]), "events": [Event(**it) for it in fields.get("events", ())]}
        )

    @property
    def frame(self) -> Frame:
        """Where the reply is shown."""
        return Frame(*self.spec.frame)


class Reply(NamedTuple):
    """The answer. `writes` are items to store, or with None to remove.

    With `again` there is no answer until every item is sent, of another `book` if that is named.
    `in_use` has the saves to send besides the chosen one.
    A calculator's `odds` changes whenever they must be asked for again, and `lit` has each table, row and cell in use.
    Odds that are still being worked out have no `html`, only something to show `meanwhile`.
    Dice in the text give the `row` of their table, and `figures` has each formula's figure and whose it is.
    `go` is an address to go on to. `elsewhere` has, by book, the parts of an imported file to send on to `restore`.
    `first` is one part of the element, to show at once. The page then asks for the rest.
    """

    html: str | None = None
    memory: Memory | None = None
    writes: Mapping[str, str | None] = {}
    again: bool | None = None
    in_use: Sequence[str] | None = None
    lit: Sequence[tuple[str, str, int | None]] | None = None
    odds: str | None = None
    meanwhile: str | None = None
    download: Mapping[str, str] | None = None
    row: int | None = None
    figures: Sequence[tuple[str, str]] | None = None
    go: str | None = None
    elsewhere: Mapping[str, str] | None = None
    book: str | None = None
    first: str | None = None

    def write(self) -> str:
        """Return the reply's JSON, without the fields that it does not use."""
        return json.dumps({name: value for name, value in self._asdict().items() if value is not None})
