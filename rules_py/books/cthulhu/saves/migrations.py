"""How a save written by an earlier version becomes one of today's."""

MIGRATIONS = ()
