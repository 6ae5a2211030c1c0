"""How each stored version of a caster becomes the next."""

from rules_py.core import numbered

MIGRATIONS = (numbered("maintained"),)
