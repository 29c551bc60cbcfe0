"""Lexicons that fit a domain or an aspect, learnt from raw reviews and their ratings."""
