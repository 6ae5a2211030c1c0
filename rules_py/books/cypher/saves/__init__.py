"""A saved character: their state and sheet, the moves that change it, what it lends, and its play screen."""

from . import faults as faults
from . import lending as lending
from .moves import *
from .screen import *
from .sheet import *
from .state import *
from .summary import *
