"""Scoring a dump part by part, and the folder that holds the result."""
