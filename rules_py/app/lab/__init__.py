"""Python that a reader edits and runs: cells, the lab, and the source of a rule."""
