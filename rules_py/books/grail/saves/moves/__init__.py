"""What happens to a roster in play."""

from .fighting import *
from .points import *
from .sides import *
