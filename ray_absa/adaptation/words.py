"""The words of raw reviews, and their word2vec vectors."""

import logging
import re
from collections.abc import Iterable
from typing import Any

from ray_absa.adaptation.spec import AdaptSpec
from ray_absa.errors import InputError
from ray_absa.storage.scratch import scratch_folder
from ray_absa.text.tokens import normal_form

log = logging.getLogger(__name__)

_WORD = re.compile(r"[^\W\d_]+?(?=n't\b)|n't|[^\W\d_]+(?:-[^\W\d_]+)*")
_WORDS_TO_READ = 50_000_000  # a small corpus is read several times
_MOST_EPOCHS = 20
_FEWEST_WORDS = 20_000


def words_of(sentence: str) -> list[str]:
    """Return a sentence's words in lower case, with "n't" apart and without numbers."""
    return _WORD.findall(normal_form(sentence))


def train_vectors(sentences: Iterable[str], spec: AdaptSpec) -> Any:
    """Return gensim's word2vec vectors for `sentences`. Raises InputError if they are too few.

    It trains on one thread, because on several it gives other vectors each time.
    """
    from gensim.models import Word2Vec

    with scratch_folder() as folder:
        corpus, count = folder / "words.txt", 0
        with corpus.open("w", encoding="utf-8") as file:
            for words in filter(None, map(words_of, sentences)):
                count += len(words)
                file.write(" ".join(words) + "\n")
        if count < _FEWEST_WORDS:
            raise InputError(
                f"The reviews hold {count:,} words. Word vectors need at least {_FEWEST_WORDS:,}, "
                "and are good from about a million. Add reviews, or give --vectors."
            )
        log.info("Training word2vec on %s words.", f"{count:,}")
        return Word2Vec(
            corpus_file=str(corpus),
            vector_size=spec.width,
            window=spec.window,
            min_count=3,
            max_final_vocab=200_000,
            epochs=min(_MOST_EPOCHS, max(1, round(_WORDS_TO_READ / count))),
            workers=1,
            seed=spec.seed,
        ).wv
