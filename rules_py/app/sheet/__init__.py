"""The sheet: saves, their import and export, and the log."""
