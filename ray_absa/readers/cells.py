"""What kind of value a cell holds, as far as its text shows."""

import re

_NUMBER = re.compile(r"\s*[-+]?\d[\d.,]*\s*")
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*[.,;:!?]*")
_DIGIT = re.compile(r"\d")
_LOWER_CASE = re.compile(r"[a-z]")
_LONGEST_CODE = 80


def is_number(cell: str) -> bool:
    """Return whether `cell` is a plain number."""
    return bool(_NUMBER.fullmatch(cell))


def is_code(cell: str) -> bool:
    """Return whether `cell` is a number, a date or an id: it has digits, and is not a phrase."""
    cell = cell.strip()
    if len(cell) > _LONGEST_CODE or not _DIGIT.search(cell):
        return False
    if cell.endswith((".", ")")):  # the number of an item in a list
        return False
    return " " not in cell or not _LOWER_CASE.search(cell)


def is_prose(cell: str) -> bool:
    """Return whether `cell` has three words or more, and is not capitalised like a name."""
    words = [word for word in cell[:300].split() if _WORD.fullmatch(word)]
    return len(words) >= 3 and any(word.islower() for word in words)
