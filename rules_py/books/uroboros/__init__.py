"""Uroboros_Order 〜無限蛇の理〜, sections 10 and 11: magic and supernatural powers for a game of playing cards."""

from .casting import *
from .creation import *
from .growth import *
from .powers import *
from .questions import *
from .saves import *
from .scene import *
from .settings import *
from .spells import *
from .terms import *
from .upkeep import *
