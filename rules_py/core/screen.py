"""A play screen as data: its vitals, the moves that it offers, and what is drawn as tiles and rows."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from rules_py.core.rule import AnyRule
from rules_py.core.text import Text
from rules_py.core.tracker import Tracker

MOST_PINNED = 4
MOST_IN_FRONT = 8
"""For a screen that nobody has laid out."""
_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Tile(NamedTuple):
    """A button that plays a move with `inputs`, or that `opens` its panel with them.

    `move` names the move, if it is not the one that offers the tile; on a board it is the main one unless named.
    `figure` is the number to roll against, or a price. A `marked` tile stands out, a `barred` one cannot be tapped, and
    a `minor` one is folded away until it is searched for.
    """

    label: Text | str
    inputs: Mapping[str, object] = _NOTHING
    figure: Text | str | int = ""
    move: str = ""
    opens: bool = False
    marked: bool = False
    barred: bool = False
    minor: bool = False


class Status(NamedTuple):
    """Something that holds for now, such as a symptom. With `until`, in seconds since 1970, it counts down.

    `effect` says under it what it does.
    """

    text: Text
    until: int | None = None
    effect: Text | None = None


class Row(NamedTuple):
    """Someone on a board. In a group, the row that names a member's `save` has the box that ticks them."""

    name: Text | str
    figures: Sequence[Text | str | int] = ()
    statuses: Sequence[Status] = ()
    tiles: Sequence[Tile] = ()
    tone: Literal["", "accent", "soft", "dark"] = ""
    save: str = ""


class Board(NamedTuple):
    """A table of people. `head` labels each row's figures."""

    head: Sequence[Text | str]
    rows: Sequence[Row]


class Move(NamedTuple):
    """A rule as a screen offers it. Its button plays it at once, or opens a panel if there is anything to ask.

    The save, the clock and the book's switches are supplied, and so is `given`. The other inputs are asked for: they
    begin at `start` or their defaults, and go back there after the move unless they are `kept`. Those in `fold` are
    folded away. Those in `late` are asked once the result is seen, if `late_when(result)` holds, and play the move
    again with the same dice.

    `tiles` finish the move in one tap. Inputs that they set and that are choices are not asked for again.
    A `live` move changes nothing and rolls nothing: its panel shows the answer as the reader types.
    A move that rolls nothing may `preview` values: its panel shows what they would be if it were played.
    Its result names its dice by their headings, beside the lines of working that are tagged `totals`, if it has that.
    What was typed for it is dropped when a tap changes what `typed_for` returns, such as who fights whom.
    With `confirm` the panel opens even if it asks nothing. The button is shown only `when` that function returns true.

    Calculators of the rules in `matches` link here with the inputs that have the same names. `carry` may add others,
    or return None if the calculator's inputs are for some other move.

    On the play screen, a rule of a group's state is played among the saves seated there, and so may change others.
    `as_member(save id)` returns the inputs that name the chosen save in it. Its `start` and `tiles` get that state.
    Its `when` gets the save's, and may ask for `group`: the group's as stored, without its characters, or None.

    Each function is passed those it names of `state`, `now` and the switches. `tiles` also gets the move's inputs and
    groups, and `carry` the calculator's inputs and its `rule`; an unfinished input is at its default or is left out.
    `tiles` may ask for `opened`, the names of the inputs that a tile opened the panel with. `start` may ask, with a
    default, for a choice that has been made in the panel or by that tile.
    """

    rule: AnyRule
    label: Text | None = None
    name: str = ""
    given: Mapping[str, object] = _NOTHING
    start: Mapping[str, object] | Callable[..., Mapping[str, object]] = _NOTHING
    kept: Collection[str] = ()
    fold: Collection[str] = ()
    late: Collection[str] = ()
    late_when: Callable[[Any], object] | None = None
    tiles: Sequence[Tile] | Callable[..., Iterable[Tile]] = ()
    live: bool = False
    confirm: bool = False
    when: Callable[..., object] | None = None
    matches: Collection[AnyRule] = ()
    carry: Callable[..., Mapping[str, object] | None] | None = None
    preview: Sequence[str] = ()
    as_member: Callable[[str], Mapping[str, str]] | None = None
    totals: str = ""
    typed_for: Callable[..., object] | None = None

    @property
    def id(self) -> str:
        """What tiles and links call it: its `name`, or else its rule's."""
        return self.name or self.rule.id.partition(".")[2]

    @property
    def title(self) -> Text:
        """The words on its button."""
        return self.label or self.rule.title


class Screen(NamedTuple):
    """What `::: play` draws, on the page of the same `name`.

    `vitals` is a rule of the state. Its `pinned` values stay at the top, where `"hp/max_hp"` shows one over another,
    and so do the `statuses`. Its `shown` values are on the screen, and the rest are folded away.
    The `main` move's panel is always open. The `front` moves have buttons, those in `more` are behind one, and those
    that are `tiled` are reached only from tiles. `statuses` and `board` are called as the main move's `tiles` is.
    A screen whose moves roll nothing says `dice=False`, and does not ask whose dice to use.

    A screen with a `group` plays several saves at once. The group's state has `members`: rows with a `save` (its id),
    a `character` (its state) and `ticked`, which the screen fills in, beside fields of the book's own.
    If such a field has since moved into the save, `hand_over(state, member)` returns the member with it moved.
    """

    vitals: AnyRule | None = None
    pinned: Sequence[str] = ()
    shown: Collection[str] = ()
    statuses: Callable[..., Iterable[Status]] | None = None
    board: Callable[..., Board] | None = None
    main: Move | None = None
    front: Sequence[Move] = ()
    more: Sequence[Move] = ()
    tiled: Sequence[Move] = ()
    name: str = "play"
    group: Tracker[Any] | None = None
    dice: bool = True
    hand_over: Callable[[Any, Any], Any] | None = None

    @property
    def moves(self) -> dict[str, Move]:
        """Every move by its id."""
        return {move.id: move for move in (self.main, *self.front, *self.more, *self.tiled) if move}
