"""A saved character: its state and sheet, guided creation, its moves, what it lends, and its play screen."""

from . import faults as faults
from . import following as following
from . import lending as lending
from .creation import *
from .moves import *
from .screen import *
from .sheet import *
from .state import *
from .steps import *
from .summary import *
