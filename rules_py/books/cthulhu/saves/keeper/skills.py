"""What the keeper can ask the investigators to roll."""

from collections.abc import Mapping
from functools import lru_cache

from rules_py.core import Text

from ...abilities import STANDARD_ROLLS
from ...skills import Skill
from ..state import Investigator
from ..targets import Aim, capped
from .state import Scene

_OFTEN_ROLLED = ("spot_hidden", "listen", "library_use", "psychology", "dodge", *STANDARD_ROLLS)


def skill_names(state: Scene) -> Mapping[str, Text]:
    """Return all that anyone in the scene can roll, with what keepers ask for most at the top."""
    return _names(*((tuple(it.character.skills), it.character.mythos) for it in state.members))


@lru_cache(maxsize=4)
def _names(*sheets: tuple[tuple[Skill, ...], int]) -> Mapping[str, Text]:
    every: dict[str, Aim] = {}
    for skills, mythos in (((), 0), *sheets):
        every |= capped(Investigator(skills=skills, mythos=mythos))
    return {key: every[key].name for key in (*_OFTEN_ROLLED, *every)}
