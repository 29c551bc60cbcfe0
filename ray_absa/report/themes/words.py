"""The words of clauses, reduced to stems, without those that say nothing of the subject."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np
import pyarrow as pa
import yaml
from pyarrow import compute as pc
from scipy import sparse

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")

_ENDING = re.compile(r"(?:(?<=\w{4})ly|(?<=\w{3})(?:'s|ings?|i?e[ds]|[es]|(?<![aeou])y))$")
_DOUBLED_END = re.compile(r"(?<=\w\w)(\w)\1$")
_LONGEST_WORD = 30
_COMMON_SHARE = 0.01  # of the clauses; a word that is in more of them counts for less
_BRAND_SHARE = 0.015
_BRAND_CAPITALS = 0.35  # a common word is a brand if this share of its uses have a capital
_FEWEST_USES = 20  # before a word can be called common


def words_in(text: str) -> list[str]:
    """Return the words of `text` in lower case."""
    return WORD.findall(text.lower().replace("’", "'"))


@cache
def listed(*kinds: str) -> frozenset[str]:
    """Return the words of some lists in words.yaml."""
    lists = yaml.safe_load(files(__package__).joinpath("words.yaml").read_bytes())
    return frozenset(word for kind in kinds for word in lists[kind].split())


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """Return what the forms of a lower-case word share, such as crash, crashes and crashing."""
    return _DOUBLED_END.sub(r"\1", _ENDING.sub("", word))


@lru_cache(maxsize=1 << 16)
def subject_stems(text: str) -> tuple[str, ...]:
    """Return the stems of the words in `text` that can tell what it is about."""
    empty = listed("function", "negation", "verdict", "whole")
    wanted = (w for w in words_in(text) if w not in empty and 1 < len(w) <= _LONGEST_WORD)
    return tuple(stem(word) for word in wanted if not word.isdigit())


def count_stems(texts: Sequence[str]) -> tuple[sparse.csr_array, list[str]]:
    """Return a matrix of how often each text has each subject stem, and the stems in its order."""
    # Each distinct token is looked at once, so that Python does no work for each clause.
    tokens = pc.utf8_split_whitespace(pa.array(texts, pa.string()))
    encoded = pc.list_flatten(tokens).dictionary_encode()
    shape = (len(texts), len(encoded.dictionary))
    ones = np.ones(len(encoded), np.float32)
    by_token = sparse.csr_array((ones, np.array(encoded.indices), np.array(tokens.offsets)), shape)

    columns: dict[str, int] = {}
    numbers, ends = [], [0]
    for token in encoded.dictionary.to_pylist():
        numbers += [columns.setdefault(each, len(columns)) for each in subject_stems(token)]
        ends.append(len(numbers))
    content = (np.ones(len(numbers), np.float32), np.array(numbers, int), ends)
    return by_token @ sparse.csr_array(content, (shape[1], len(columns))), list(columns)


def common_stems(texts: Sequence[str]) -> dict[str, float]:
    """Return a weight below 1 for each stem that many of `texts` have. A brand's weight is 0."""
    uses = Counter(each for text in texts for each in set(subject_stems(text)))
    inner_uses: Counter[str] = Counter()  # a clause's first word may have a capital anyway
    capitals: Counter[str] = Counter()
    for word, count in Counter(w for text in texts for w in WORD.findall(text)[1:]).items():
        inner_uses[stem(word.lower())] += count
        if word.istitle() or word.isupper():
            capitals[stem(word.lower())] += count
    weights = {}
    for each, count in sorted(uses.items()):
        share = count / len(texts)
        if count >= _FEWEST_USES and share > _COMMON_SHARE:
            is_brand = share >= _BRAND_SHARE and capitals[each] > _BRAND_CAPITALS * inner_uses[each]
            weights[each] = 0.0 if is_brand else round((_COMMON_SHARE / share) ** 0.25, 3)
    return weights
