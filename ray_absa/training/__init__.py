"""Fitting, measuring, distilling and exporting models."""
