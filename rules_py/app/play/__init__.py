"""Play screens."""
