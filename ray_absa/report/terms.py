"""Count the case and plural forms of a term as one."""

import re
from functools import lru_cache

_IRREGULAR = {
    "children": "child",
    "feet": "foot",
    "men": "man",
    "women": "woman",
    "mice": "mouse",
    "teeth": "tooth",
    "knives": "knife",
    "lives": "life",
    "leaves": "leaf",
    "loaves": "loaf",
    "shelves": "shelf",
    "halves": "half",
    "scarves": "scarf",
    "lenses": "lens",
    "buses": "bus",
    "bonuses": "bonus",
    "viruses": "virus",
    "styluses": "stylus",
    "chilies": "chili",
}
# The first that fits. A key need not be a word: "cookie" and "cookies" both give "cooky".
_ENDINGS = [
    (re.compile(r"(?<=\w\w)ies?$"), "y"),
    (re.compile(r"(ch|sh|ss|x|z|\w\wo)es?$"), r"\1"),
    (re.compile(r"(?<=\w[^\Ws])s$"), ""),
]
_SEPARATORS = re.compile(r"[\s-]+")


@lru_cache(maxsize=1 << 16)
def term_key(term: str) -> str:
    return " ".join(map(_stem, _SEPARATORS.split(term.casefold().strip())))


def _stem(word: str) -> str:
    word = _IRREGULAR.get(word, word)
    for ending, replacement in _ENDINGS:
        if ending.search(word):
            return ending.sub(replacement, word)
    return word
