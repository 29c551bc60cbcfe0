"""Lexicons that fit a domain or an aspect, made from unlabelled reviews."""
