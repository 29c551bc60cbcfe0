"""Draw sentences from raw reviews, to pretrain on or for a teacher to label."""

import heapq
import random
import re
import zlib
from collections.abc import Iterator
from itertools import islice

from ray_absa.datasets.sets import sentence_key
from ray_absa.readers.dumps import review_texts
from ray_absa.text.language import detect_language
from ray_absa.text.rules import ENGLISH
from ray_absa.text.segments import split_sentences
from ray_absa.training.corpus import Corpus
from ray_absa.training.spec import UnlabelledSource

_CHARACTERS = range(4, 300)
# Turns, negations and wishes are where a small model goes wrong, so they are drawn more often.
_HARD = re.compile(
    r"\b(?:but|though|although|however|except|unfortunately|wish|only|too|not|no|never)\b|n't",
    re.IGNORECASE,
)
_HARD_WEIGHT = 2.5


def choose_sentences(source: UnlabelledSource, corpus: Corpus, seed: int) -> list[str]:
    """Return a weighted sample with no dev or test sentence, in one pass and bounded memory."""
    draw = random.Random(seed)
    keyed = (
        (draw.expovariate(_HARD_WEIGHT if _HARD.search(sentence) else 1), sentence)
        for text in review_texts([source.path], source.text_column)
        if not (source.holds_back_half and is_held_back(text))
        for sentence in _pieces(text, source, draw)
        if len(sentence) in _CHARACTERS
    )
    # Twice as many, to leave enough once the slower filters have run.
    candidates = [sentence for _, sentence in heapq.nsmallest(2 * source.sentences, keyed)]
    distinct = {sentence_key(sentence): sentence for sentence in candidates}
    usable = (
        sentence
        for key, sentence in distinct.items()
        if key and not corpus.is_held_out(sentence)
        if source.language != ENGLISH or detect_language(sentence).code == ENGLISH
    )
    return list(islice(usable, source.sentences))


def is_held_back(review: str) -> bool:
    """Return whether a review is in the half of its dump that may be kept for measuring."""
    return zlib.crc32(review.encode(errors="ignore")) % 2 == 1


def _pieces(text: str, source: UnlabelledSource, draw: random.Random) -> Iterator[str]:
    """Cut a review into sentences, each with up to `neighbours` of those that follow it."""
    sentences = split_sentences(text, source.language)
    first = 0
    while first < len(sentences):
        start = sentences[first][0]
        last = min(first + draw.randint(0, source.neighbours), len(sentences) - 1)
        while last > first and sentences[last][1] - start >= _CHARACTERS.stop:
            last -= 1
        yield text[start : sentences[last][1]]
        first = last + 1
