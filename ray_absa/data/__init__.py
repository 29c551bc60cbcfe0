"""Labelled sets and review dumps."""
