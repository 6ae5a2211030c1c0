"""Answers in the search box: what a query asks about, and what its numbers are for. Nothing here changes a save."""
