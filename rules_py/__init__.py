"""Tabletop RPG rules as typed functions, with their working, dice and exact odds."""
