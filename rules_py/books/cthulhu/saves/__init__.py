"""Saved investigators: their state, the moves that change it, what it lends, and the screens that play it."""
