"""The search box, and its answers. Nothing here changes a save."""
