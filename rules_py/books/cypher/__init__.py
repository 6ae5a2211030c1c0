"""Cypher to the World, Additional 3rd Edition: making a character (chapter 1)."""

from .cards import *
from .character import *
from .combat import *
from .equipment import *
from .play import *
from .questions import *
from .scores import *
from .sheet import *
from .skills import *
from .tracker import *
from .vitals import *
