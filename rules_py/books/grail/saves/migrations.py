"""How each stored version of a roster becomes the next."""

from rules_py.core import numbered

# Version 1 knew the attacker and the defender by their places, which become their ids.
MIGRATIONS = (numbered("members"),)
