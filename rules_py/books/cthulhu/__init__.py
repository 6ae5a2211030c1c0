"""One keeper's house rules for Call of Cthulhu, 6th edition."""

from .abilities import *
from .bta import *
from .caps import *
from .checks import *
from .combat import *
from .creation import *
from .defence import *
from .firearms import *
from .growth import *
from .madness import *
from .piece import *
from .points import *
from .questions import *
from .review import *
from .sanity import *
from .sanity_risk import *
from .sanity_scene import *
from .saves.lending import *
from .saves.moves.rolls import *
from .saves.moves.upkeep import *
from .saves.state import *
from .saves.summary import *
from .skills import *
from .symptoms import *
from .weapons import *
from .wounds import *
