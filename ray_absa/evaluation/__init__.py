"""Metrics of an Analyzer on labelled examples."""
