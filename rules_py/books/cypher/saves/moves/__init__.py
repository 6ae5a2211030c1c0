"""Everything that changes a character, short of editing the sheet."""

from .armour import *
from .condition import *
from .levels import *
from .purse import *
