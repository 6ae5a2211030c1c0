"""A saved party: its state, the moves that change it, what it lends to calculators, and its play screen."""

from . import faults as faults
from . import lending as lending
from .moves import *
from .screen import *
from .state import *
from .summary import *
