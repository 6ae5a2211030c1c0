"""How far a reader has come in a book: the kinds of question that they have tried, and the scenes finished."""

from typing import Any

from rules_py.app.storage.jotting import Jotting
from rules_py.app.storage.store import Store
from rules_py.core.practice import Question
from rules_py.core.saves import FORMAT

RIGHT_AGAIN = 2
_KEY = "progress"


class Progress(Jotting):
    """`owed` has, for each kind that was tried, how many right answers it still needs."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._is_newer = False
        super().__init__(store.get(_KEY))

    def _read(self, stored: dict[str, Any]) -> None:
        self.owed = {kind: min(max(int(count), 0), RIGHT_AGAIN) for kind, count in stored.get("owed", {}).items()}
        self.scenes = [str(name) for name in stored.get("scenes", ())]

    def _pass_over(self, found: object) -> None:
        self._is_newer = isinstance(found, int) and found > FORMAT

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
        before = self.text()
        self.owed |= {kind: count for kind, count in other.owed.items() if kind not in self.owed}
        self.scenes += [it for it in other.scenes if it not in self.scenes]
        if self._is_newer or self.text() == before:
            return False
        self._write()
        return True

    def _write(self) -> None:
        # A page kept for offline use may be older than the one that wrote the item.
        if not self._is_newer:
            self._store.put(_KEY, self.text())
