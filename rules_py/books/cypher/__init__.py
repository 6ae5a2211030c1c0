"""Cypher to the World, Additional 3rd Edition: making a character (chapter 1)."""

from .abilities import *
from .combat import *
from .equipment import *
from .skills import *
from .vitals import *
