"""Drawing: what a rule, a save or a screen looks like. Nothing here changes anything."""
