"""Find a term that was given by name."""

import re

from ray_absa.text.segments import Span


def find_term(text: str, term: str, *, plural: bool = False) -> list[Span]:
    """Every occurrence, whatever its letter case and spacing. "tea" is not in "steak"."""
    words = term.replace("’", "'").split()
    if not words:
        return []
    pattern = r"\s+".join(map(re.escape, words)).replace("'", "['’]") + ("e?s" if plural else "")
    before = r"(?<![^\W_])" if words[0][0].isalnum() else ""
    after = r"(?![^\W_])" if words[-1][-1].isalnum() else ""
    return [match.span() for match in re.finditer(before + pattern + after, text, re.IGNORECASE)]
