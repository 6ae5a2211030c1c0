"""What a play screen has under way. It is stored, so that a reload, Back and a second tab all find the same move."""

from typing import Any, NamedTuple

from rules_py.app.kit.drafts import Drafts, draft
from rules_py.app.kit.form import Entries
from rules_py.app.play.report import Report
from rules_py.app.storage.jotting import Jotting, read_tape
from rules_py.core.screen import Screen


class PendingMove(NamedTuple):
    """A move that has begun. Its inputs and its moment are fixed; `typing` is the roll that is being typed in."""

    move: str
    drafts: Drafts
    now: int
    tape: Entries
    typing: list[str]


class LastMove(NamedTuple):
    """The move that was last finished here, and the id of its step. `late` has the drafts that may yet amend it."""

    step: str
    turn: PendingMove
    report: Report
    late: Drafts


class ScreenState(Jotting):
    """`panel` is the open move's id, and `fixed` the inputs that a tile opened it with. `typed` has drafts by move."""

    def __init__(self, screen: Screen, text: str | None = None) -> None:
        self._screen = screen
        super().__init__(text)

    def _read(self, stored: dict[str, Any]) -> None:
        self.panel = str(stored.get("panel", ""))
        self.fixed = self._drafts(self.panel, stored["fixed"]) if stored.get("fixed") else {}
        self.typed = {move: self._drafts(move, drafts) for move, drafts in stored.get("typed", {}).items()}
        self.find = str(stored.get("find", ""))
        self.all_tiles = bool(stored.get("all_tiles"))
        self.away = list(map(str, stored.get("away", ())))
        self.unticked = list(map(str, stored.get("unticked", ())))
        self.turn = self._turn(*stored["turn"]) if stored.get("turn") else None
        self.last = None
        if stored.get("last"):
            step, turn, report, late = stored["last"]
            self.last = LastMove(str(step), self._turn(*turn), Report.read(report), self._drafts(turn[0], late))

    def _drafts(self, move: str, stored: dict[str, Any]) -> Drafts:
        fields = self._screen.moves[move].rule.inputs
        return {name: draft(fields[name], it) for name, it in stored.items()}

    def _turn(
        self, move: str, drafts: dict[str, Any], now: int, tape: dict[str, Any], typing: list[str]
    ) -> PendingMove:
        return PendingMove(move, self._drafts(move, drafts), int(now), read_tape(tape), list(map(str, typing)))
