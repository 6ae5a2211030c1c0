"""How each stored version of a party becomes the next."""

from rules_py.core import numbered

MIGRATIONS = (numbered("members"),)
