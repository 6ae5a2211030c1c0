"""A table's house rules: its settings, reworded rows, notes and random tables."""
