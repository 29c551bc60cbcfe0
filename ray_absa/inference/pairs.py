"""The papers' models, which read a sentence once for each aspect that they are given."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ray_absa.inference.aspects import Target
from ray_absa.inference.config import PairConfig
from ray_absa.inference.encoding import Floats, Ints
from ray_absa.lexicon.table import GENERIC, Lexicon
from ray_absa.records import LONGEST_PAIR, Role
from ray_absa.text.document import Document
from ray_absa.text.tokens import WordTokenizer, normal_form

_LONGEST_ASPECT = 13  # tokens
_WINDOW = LONGEST_PAIR - _LONGEST_ASPECT - 3
_NEGATION = re.compile(r"(?<=\w)n['’]t\Z", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Pair:
    """By token, for "[start] sentence [end] aspect [end]"."""

    token_ids: Ints
    roles: Ints
    distance: Ints  # LCA's SRD: tokens away from the term
    lexicon: Floats
    words: Ints  # by token of the sentence alone: the word that it is part of


def padded(pairs: Sequence[Pair]) -> dict[str, NDArray[np.generic]]:
    """Return a batch of the network's inputs. Padding has the role 0, and is never read."""
    length = max(len(pair.roles) for pair in pairs)
    inputs = {}
    for name in ("token_ids", "roles", "distance", "lexicon"):
        rows = [getattr(pair, name) for pair in pairs]
        inputs[name] = np.zeros((len(rows), length, *rows[0].shape[1:]), rows[0].dtype)
        for place, row in zip(inputs[name], rows, strict=True):
            place[: len(row)] = row
    return inputs


def pieces_of(word: str) -> list[str]:
    """Split "don't" into "do" and "n't", as the papers' data and ATLX's lexicon have it."""
    match = _NEGATION.search(word)
    return [word[: match.start()], " n't"] if match else [word]


class PairEncoder:
    """Turns a text and its aspects into the network's inputs."""

    def __init__(self, config: PairConfig, tokenizer: Tokenizer, lexicon: Lexicon) -> None:
        self._special = config.special_tokens
        self._tokenize = WordTokenizer(tokenizer, self._special.unknown)
        self._lexicon = lexicon
        self._width = config.lexicon_width

    def __call__(
        self, document: Document, words: Sequence[str], targets: Sequence[Target]
    ) -> list[list[Pair]]:
        """For each target, one pair. A category takes several if the text is long."""
        split = [(n, piece) for n, word in enumerate(words) for piece in pieces_of(word)]
        encoded = self._tokenize([piece for _, piece in split])
        tokens = list(chain.from_iterable(encoded))
        sizes = list(map(len, encoded))
        owners = np.repeat([n for n, _ in split], sizes)
        forms = [normal_form(p) for (_, p), n in zip(split, sizes, strict=True) for _ in range(n)]

        def pair(start: int, stop: int, aspect: list[int], distance: Ints, name: str) -> Pair:
            special, after = self._special, len(aspect[:_LONGEST_ASPECT])
            ids = [special.start, *tokens[start:stop], special.end, *aspect[:after], special.end]
            roles = [Role.MARKER, Role.SENTENCE, Role.MARKER, Role.ASPECT, Role.CLOSING]
            values = [self._values(form, name) for form in forms[start:stop]]
            return Pair(
                np.array(ids, np.int64),
                np.repeat(np.array(roles, np.int64), [1, stop - start, 1, after, 1]),
                np.pad(distance, (0, after + 1)),
                np.pad(np.array(values, np.float32), ((1, after + 2), (0, 0))),
                owners[start:stop],
            )

        def about_term(start: int, end: int) -> list[Pair]:
            first, stop = owners.searchsorted(document.words_in(start, end)).tolist()
            first = min(first, stop - 1)  # a word inside a corrected phrase has no token
            left = max(0, min(first - _WINDOW // 2, len(tokens) - _WINDOW))
            right = min(left + _WINDOW, len(tokens))
            positions = np.arange(left - 1, right + 1, dtype=np.int64)
            distance = np.maximum(first - positions, positions - stop + 1).clip(0)
            return [pair(left, right, tokens[first:stop], distance, GENERIC)]

        def about_category(name: str) -> list[Pair]:
            spaced = Document(name).spaced_words()
            aspect = list(chain.from_iterable(self._tokenize(spaced))) or [self._special.unknown]
            edges = np.linspace(0, len(tokens), math.ceil(len(tokens) / _WINDOW) + 1).astype(int)
            return [
                pair(start, stop, aspect, np.zeros(stop - start + 2, np.int64), name)
                for start, stop in zip(edges.tolist(), edges[1:].tolist(), strict=False)
            ]

        return [about_category(t) if isinstance(t, str) else about_term(*t) for t in targets]

    def _values(self, form: str, aspect: str) -> Sequence[float]:
        """The first n columns. A narrower lexicon is filled up with its mean."""
        entries = self._lexicon.entries
        values = entries.get((form, aspect)) or entries.get((form, GENERIC)) or (0.0,)
        return (values + (sum(values) / len(values),) * self._width)[: self._width]
