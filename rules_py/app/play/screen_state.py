"""What a play screen has under way. It is stored, so that a reload, Back and a second tab all find the same move."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules_py.app.kit.drafts import Drafts, draft
from rules_py.app.kit.form import Entries
from rules_py.app.play.report import Report
from rules_py.app.storage.items import StoredItem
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


@dataclass
class ScreenState:
    """`panel` is the open move's id, and `fixed` the inputs that a tile opened it with. `typed` has drafts by move."""

    panel: str = ""
    fixed: Drafts = field(default_factory=dict)
    typed: dict[str, Drafts] = field(default_factory=dict)
    find: str = ""
    all_tiles: bool = False
    away: list[str] = field(default_factory=list)
    unticked: list[str] = field(default_factory=list)
    turn: PendingMove | None = None
    last: LastMove | None = None

    def fitted(self, screen: Screen) -> "ScreenState":
        """Return it with each draft in its input's shape, or afresh if it names a move or input that has gone."""
        held = [*self.typed.items(), *([(self.panel, self.fixed)] if self.fixed else [])]
        held += [(it.move, it.drafts) for it in (self.turn, self.last and self.last.turn) if it]
        held += [(self.last.turn.move, self.last.late)] if self.last else []
        try:
            for move, drafts in held:
                fields = screen.moves[move].rule.inputs
                drafts |= {name: draft(fields[name], it) for name, it in drafts.items()}
        except KeyError:
            return ScreenState()
        return self


SCREEN = StoredItem("screen:", ScreenState)
