"""Everything that changes a character, short of editing the sheet."""

from .condition import *
from .creation import *
from .levels import *
from .purse import *
