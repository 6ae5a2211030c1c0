"""Drawing a table's own rules."""
