"""Guided creation."""
