"""Labelled sets: their formats, the catalog, downloads, and what is held out."""
