"""サバイバルTRPG 廃棄世界漂流 by hibohiboo: staying alive in the dumping ground of a broken world."""

from .board import *
from .character import *
from .checks import *
from .layers import *
from .moves import *
from .nightfall import *
from .party import *
from .questions import *
from .session import *
from .survival import *
