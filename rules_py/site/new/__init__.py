"""`rules-py new`. It needs no extra."""
