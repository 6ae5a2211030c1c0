"""What the keeper can ask the investigators to roll."""

from rules_py.core import Text

from ...abilities import STANDARD_ROLLS
from ..state import Investigator
from ..targets import Aim, capped
from .state import Scene

_OFTEN_ROLLED = ("spot_hidden", "listen", "library_use", "psychology", "dodge", *STANDARD_ROLLS)


def skill_names(state: Scene) -> dict[str, Text]:
    """Return all that anyone in the scene can roll, with what keepers ask for most at the top."""
    every: dict[str, Aim] = {}
    for character in (Investigator(), *(it.character for it in state.members)):
        every |= capped(character)
    return {key: every[key].name for key in (*_OFTEN_ROLLED, *every)}
