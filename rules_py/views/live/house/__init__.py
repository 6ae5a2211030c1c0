"""A table's own rules: its settings, reworded rows, notes and random tables. Imported only by what shows them."""
