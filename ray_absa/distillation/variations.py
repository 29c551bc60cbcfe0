"""Rewordings of the gold texts, for a teacher to label: raw reviews are seldom in their style."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence

from ray_absa.labels import Example

_WORD = re.compile(r"\s*(?:[\w'’]+|\S)")
_CLAUSE_START = re.compile(r"(?=, | but | and | though | although | while | so )")
_SPLICED_SHARE = 0.4
_SWAPPED_SHARE = 0.3


def make_variations(
    examples: Sequence[Example], count: int, seed: int
) -> dict[tuple[str, str], list[str]]:
    """About `count` new texts, by domain and language."""
    by_origin = defaultdict(list)
    for example in examples:
        by_origin[str(example.domain), example.language].append(example.text)
    draw = random.Random(seed)
    return {
        origin: _varied(texts, count * len(texts) // len(examples), draw)
        for origin, texts in by_origin.items()
    }


def _varied(texts: Sequence[str], count: int, draw: random.Random) -> list[str]:
    """Splice clauses, and swap words for others that stand between the same neighbours."""
    fillers = defaultdict(list)
    for text in texts:
        words = ["", *_WORD.findall(text), ""]
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            fillers[before, after].append(word)
    clauses = [parts for text in texts if len(parts := _CLAUSE_START.split(text)) > 1]

    made = []
    for text in draw.choices(texts, k=count):
        if clauses and draw.random() < _SPLICED_SHARE:
            head, tail = draw.choices(clauses, k=2)
            text = "".join(head[: draw.randrange(1, len(head))])
            text += "".join(tail[draw.randrange(1, len(tail)) :])
        words = ["", *_WORD.findall(text), ""]
        for place in range(1, len(words) - 1):
            others = fillers.get((words[place - 1], words[place + 1]))
            if others and draw.random() < _SWAPPED_SHARE:
                words[place] = draw.choice(others)
        made.append("".join(words))
    known = set(texts)
    return [text for text in dict.fromkeys(made) if text not in known]
