"""Local and remote paths, atomic writes and locks."""
