"""Grids of fits, and their cells."""
