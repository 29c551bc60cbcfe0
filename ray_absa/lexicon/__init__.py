"""Sentiment lexicons: the table, its source formats, merging and corrections."""
