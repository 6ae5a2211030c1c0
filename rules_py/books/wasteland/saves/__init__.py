"""A saved party: its state, guided creation, the moves that change it, what it lends, and its play screen."""

from . import faults as faults
from . import lending as lending
from .creation import *
from .moves import *
from .screen import *
from .state import *
from .summary import *
