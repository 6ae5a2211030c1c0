"""How far a reader has come in a book: the kinds of question that they have tried, and the scenes finished."""

from contextlib import suppress
from dataclasses import dataclass, field

from rules_py.app.storage.items import StoredItem
from rules_py.app.storage.store import Store
from rules_py.core.errors import ReadError
from rules_py.core.practice import Question

RIGHT_AGAIN = 2


@dataclass
class ProgressState:
    """`owed` has, for each kind that was tried, how many right answers it still needs."""

    owed: dict[str, int] = field(default_factory=dict)
    scenes: list[str] = field(default_factory=list)


PROGRESS = StoredItem("progress", ProgressState, protected="newer", exported=True, slight=True)


class Progress:
    """A reader's progress, stored as it changes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        stored = store.read(PROGRESS)
        self.owed = {kind: min(max(count, 0), RIGHT_AGAIN) for kind, count in stored.owed.items()}
        self.scenes = stored.scenes

    @property
    def learnt(self) -> list[Question]:
        """The book's kinds that were right at once, or have been right twice since they were last missed."""
        return [kind for name, kind in self._store.book.questions.items() if self.owed.get(name) == 0]

    @property
    def missed(self) -> list[Question]:
        """The book's kinds that are to come back."""
        return [kind for name, kind in self._store.book.questions.items() if self.owed.get(name)]

    def answer(self, kind: str, *, right: bool) -> None:
        """Record a first answer to a question. To be shown the answer is not to be right."""
        self.owed[kind] = max(self.owed.get(kind, 0) - 1, 0) if right else RIGHT_AGAIN
        self._write()

    def finish(self, scene: str) -> None:
        """Record that a scene has been played to an ending."""
        if scene not in self.scenes:
            self.scenes.append(scene)
            self._write()

    def take(self, other: "Progress") -> bool:
        """Add what was done elsewhere and not tried here, and tell whether there was any."""
        before = self._store.read(PROGRESS)
        self.owed |= {kind: count for kind, count in other.owed.items() if kind not in self.owed}
        self.scenes += [it for it in other.scenes if it not in self.scenes]
        self._write()
        return self._store.read(PROGRESS) != before

    def _write(self) -> None:
        # A page kept for offline use may be older than the one that wrote the item.
        with suppress(ReadError):
            self._store.write(PROGRESS, ProgressState(self.owed, self.scenes))
