"""A scene as data: a ready-made character, and a short story that the reader's moves on the play screen carry on."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from rules_py.core.fields import book_module_of
from rules_py.core.screen import Move
from rules_py.core.text import Lang, Text

_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Then(NamedTuple):
    """Where the story goes `when` that function returns true, and what the game master `says` on the way.

    It leaves its `mark`, a word that later functions find in `marks`.
    """

    to: str
    says: Text | None = None
    when: Callable[..., object] | None = None
    mark: str = ""


class Way(NamedTuple):
    """Something that the reader may do at a beat: the play screen's `move` with `inputs`, or with no move just a word.

    Its button plays it, and the same move made with the screen's own controls counts too. `given` has what the game
    master adds, such as a modifier: the screen starts there, and the move counts even if the reader changes it.
    The first of `then` that holds is followed, so the last has no `when`. A way is barred unless its `when` holds.
    """

    label: Text
    then: Sequence[Then]
    move: str = ""
    inputs: Mapping[str, object] = _NOTHING
    given: Mapping[str, object] = _NOTHING
    when: Callable[..., object] | None = None


class Beat(NamedTuple):
    """One step of a scene, or with no `ways` an ending.

    The story leaves it for the first of `unless` that holds, on arrival or after any move that it did not ask for.
    An ending that leaves nobody to play says `afresh`, and offers to keep the character as they began.
    One whose words change the character says what it `leaves`: a function from the state to the one that is kept.
    """

    id: str
    title: Text
    text: Text
    hint: Text | None = None
    ways: Sequence[Way] = ()
    unless: Sequence[Then] = ()
    afresh: bool = False
    leaves: Callable[[Any], Any] | None = None


class Scene(NamedTuple):
    """A story that begins at the first of its `beats`, with the state that `character(say)` returns.

    `say(en, ja)` picks a name for the reader's language.
    `unless` applies at every beat but an ending, before the beat's own. `switches` are its positions of the book's
    switches, and a move's value of the same name sets one. `moves` are any that it needs beside the play screen's.
    One that is played with `cards` offers to draw them, and not to roll.

    Each function is passed those it names of `state`, `now`, `marks` and the switches. A way's `then` also gets the
    move's `result` and its inputs. Words may hold figures from these, as in `{state.hp}`. An input may be a `Text`, of
    which the character's language is used.
    """

    title: Text
    goal: Text
    character: Callable[[Callable[[str, str], str]], Any]
    beats: Sequence[Beat]
    unless: Sequence[Then] = ()
    switches: Mapping[str, object] = _NOTHING
    moves: Sequence[Move] = ()
    cards: bool = False

    def first_state(self, lang: Lang) -> Any:
        """Return the character as they begin."""
        return self.character(lambda en, ja: Text(en, ja).say(lang))

    @property
    def by_id(self) -> dict[str, Beat]:
        """Every beat by its id."""
        return {beat.id: beat for beat in self.beats}

    @property
    def book_module(self) -> str:
        """The module of the book that it was written in."""
        return book_module_of(self.character.__module__)
