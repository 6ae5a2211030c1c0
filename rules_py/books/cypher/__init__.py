"""Cypher to the World, Additional 3rd Edition: making a character (chapter 1)."""

from .cards import *
from .combat import *
from .equipment import *
from .questions import *
from .saves import *
from .scene import *
from .scores import *
from .settings import *
from .skills import *
from .vitals import *
