"""Everything that changes a party in play."""

from .actions import *
from .nightfall import *
from .party import *
