"""What changes a saved caster in play: upkeep, HP and experience."""

from .growing import *
from .hit_points import *
from .maintaining import *
