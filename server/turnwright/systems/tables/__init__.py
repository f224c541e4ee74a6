"""Figures that systems look up, kept as data files."""
