"""The sentences and words of raw reviews, and their word2vec vectors."""

import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ray_absa.adaptation.spec import AdaptSpec
from ray_absa.datasets.held_out import held_out
from ray_absa.errors import InputError
from ray_absa.readers.dumps import review_sentences
from ray_absa.text.tokens import normal_form

log = logging.getLogger(__name__)

_WORD = re.compile(r"[^\W\d_]+?(?=n't\b)|n't|[^\W\d_]+(?:-[^\W\d_]+)*")
_WORDS_TO_READ = 50_000_000  # a small corpus is read several times
_MOST_EPOCHS = 20
_FEWEST_WORDS = 20_000


def words_of(sentence: str) -> list[str]:
    return _WORD.findall(normal_form(sentence))


def sentences_of(spec: AdaptSpec) -> Iterator[str]:
    """Without the public test sentences, since the lexicon feeds a model that they measure."""
    tests = held_out(())
    return (s for s in review_sentences(spec.reviews, spec.text_column) if s not in tests)


def train_vectors(sentences: Iterable[str], spec: AdaptSpec) -> Any:
    """On one thread, because word2vec on several gives other vectors each time."""
    from gensim.models import Word2Vec

    with TemporaryDirectory() as folder:
        corpus, count = Path(folder, "words.txt"), 0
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
