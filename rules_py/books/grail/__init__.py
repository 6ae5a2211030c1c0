"""A fan-made Holy Grail War game: the rule terms of its TYPE I, II and III."""

from .attacks import *
from .battlefield import *
from .checks import *
from .contracts import *
from .hit_points import *
from .own_numbers import *
from .questions import *
from .ranks import *
from .resources import *
from .saves import *
from .scene import *
from .settings import *
from .terms import *
