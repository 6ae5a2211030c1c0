"""Rules in Jupyter."""
