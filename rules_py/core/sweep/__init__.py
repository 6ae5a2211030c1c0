"""Sweeps: one value's odds as one or two inputs or settings vary. A rules page fetches this only when it is used."""
