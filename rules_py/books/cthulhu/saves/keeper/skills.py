"""What each investigator rolls against. It is asked on every tap, for everyone, so the answers are kept."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from rules_py.core import Text

from ...abilities import STANDARD_ROLLS
from ..state import Investigator
from ..targets import Aim, aims
from .state import Scene

_OFTEN_ROLLED = ("spot_hidden", "listen", "library_use", "psychology", "dodge", *STANDARD_ROLLS)

_aims = lru_cache(maxsize=64)(aims)


def aims_of(
    character: Investigator, now: int, modifier: int = 0, needs: Sequence[str] = (), sleepless: bool = False
) -> Mapping[str, Aim]:
    """Return an investigator's `aims`. What bears on no target is left out, so that they outlast a wound."""
    afflictions = tuple(character.current(now).values())
    bare = character._replace(san=0, lost_this_hour=0, hp=0, mp=0, tickets=0, earned=(), afflictions=afflictions)
    return _aims(bare, 0, modifier, tuple(needs), sleepless)


def skill_names(state: Scene) -> dict[str, Text]:
    """Return all that anyone in the scene can roll, with what keepers ask for most at the top."""
    characters = (Investigator(), *(it.character._replace(afflictions=()) for it in state.members))
    every: dict[str, Aim] = {}
    for character in characters:
        every |= aims_of(character, 0)
    return {key: every[key].name for key in (*_OFTEN_ROLLED, *every)}
