"""Streaming readers of review dumps: files, archives, formats and columns."""
