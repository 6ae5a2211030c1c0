"""What a reader's events do to forms, saves and the log. Nothing here draws."""
