"""Turns a rule text into the page of a book. It needs only the standard library."""
