"""Learn a word's polarity for each category from the model's verdicts on sentences that hold it."""

import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import pairwise
from statistics import fmean, stdev
from typing import Any

from ray_absa.adaptation.words import words_of
from ray_absa.lexicon.table import GENERIC, Lexicon

_WORDS = 400
_DEGREES = ("very", "too")
_AMOUNTS = (*_DEGREES, "few", "first", "least", "many", "much")
_LEAST_GRADED_SHARE = 0.02
_SENTENCES_PER_WORD = 150
_SENTENCE_CHARACTERS = range(15, 100)
# In these, the sentence's verdict may not be the word's.
_TURNED = re.compile(r"\b(?:but|not|no|never|though|although|however|if|than)\b|n['’]t|\?", re.I)
_FEWEST_USES = 8
_LEAST_VALUE = 0.3
_LEAST_T = 3  # standard errors from zero


def gradable_words(sentences: Iterable[str]) -> list[str]:
    """Those that often follow "very" or "too". A general lexicon lacks many, such as "cheap"."""
    uses: Counter[str] = Counter()
    graded: Counter[str] = Counter()
    for words in map(words_of, sentences):
        uses.update(words)
        graded.update(word for before, word in pairwise(words) if before in _DEGREES)
    return [
        word
        for word, count in graded.most_common()
        if count >= max(_FEWEST_USES, _LEAST_GRADED_SHARE * uses[word]) and word not in _AMOUNTS
    ][:_WORDS]


def plain_uses(sentences: Iterable[str], words: Collection[str], seed: int) -> list[str]:
    """An even sample of short sentences for each word, in one pass and bounded memory."""
    draw = random.Random(seed)
    samples: dict[str, list[str]] = {word: [] for word in words}
    seen: dict[str, int] = defaultdict(int)
    for sentence in sentences:
        if len(sentence) in _SENTENCE_CHARACTERS and not _TURNED.search(sentence):
            for word in sorted(samples.keys() & words_of(sentence)):
                seen[word] += 1
                if seen[word] <= _SENTENCES_PER_WORD:
                    samples[word].append(sentence)
                elif (place := draw.randrange(seen[word])) < _SENTENCES_PER_WORD:
                    samples[word][place] = sentence
    return sorted({sentence for sample in samples.values() for sentence in sample})


def adapt_by_use(
    base: Lexicon, words: Collection[str], scored: Iterable[dict[str, Any]]
) -> Lexicon:
    """Add entries for the words whose sign depends on the category, or is not the generic one."""
    wanted = set(words)
    verdicts: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in scored:
        for word in sorted(wanted.intersection(words_of(row["text"]))):
            for opinion in row["opinions"]:
                if opinion["kind"] == "category":
                    chances = opinion["probabilities"]
                    verdicts[word][opinion["aspect"]].append(
                        chances["positive"] - chances["negative"]
                    )

    means = base.means()
    changes: dict[tuple[str, str], float] = {}
    for word, by_category in verdicts.items():
        clear = {
            name: round(fmean(uses), 2) for name, uses in by_category.items() if _is_clear(uses)
        }
        signs = {value > 0 for value in (*clear.values(), means.get((word, GENERIC))) if value}
        if len(signs) > 1:
            changes |= {(word, name): value for name, value in clear.items()}
    return base.changed(changes)


def _is_clear(uses: list[float]) -> bool:
    if len(uses) < _FEWEST_USES:
        return False
    return abs(fmean(uses)) >= max(_LEAST_VALUE, _LEAST_T * stdev(uses) / math.sqrt(len(uses)))
