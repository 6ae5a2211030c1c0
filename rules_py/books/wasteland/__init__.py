"""サバイバルTRPG 廃棄世界漂流 by hibohiboo: staying alive in the dumping ground of a broken world."""

from .character import *
from .checks import *
from .layers import *
from .questions import *
from .saves import *
from .scene import *
from .session import *
from .settings import *
from .survival import *
