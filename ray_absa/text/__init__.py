"""Sentences, words and tokens, always with offsets into the original text."""
