"""Calculators, worked examples, and the dice and figures in a page's text."""
