"""One keeper's house rules for Call of Cthulhu, 6th edition."""

from .bta import *
from .checks import *
from .combat import *
from .defence import *
from .firearms import *
from .growth import *
from .madness import *
from .sanity import *
from .sanity_scene import *
from .symptoms import *
from .wounds import *
