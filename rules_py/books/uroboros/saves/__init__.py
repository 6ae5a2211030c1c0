"""The saved caster: how it is made, what it holds, what it lends, its moves and its play screen."""

from . import faults as faults
from . import lending as lending
from .creation import *
from .moves import *
from .screen import *
from .state import *
from .summary import *
