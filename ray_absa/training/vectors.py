"""A vocabulary and its word vectors, for the models that have no pretrained encoder."""

from collections.abc import Collection, Iterable

import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from ray_absa.datasets.vectors import read_vectors
from ray_absa.inference.config import SpecialTokens

_LENGTH = 6.0  # near that of GloVe's, so that any set trains with the papers' settings
_SPECIAL = {"padding": "[PAD]", "unknown": "[UNK]", "start": "[CLS]", "end": "[SEP]"}
_COMMONEST_WORDS = 30_000  # of the file's own order, kept for the text that users bring
_UNSEEN_SPREAD = 0.01


def build_vocabulary(
    vectors: str, training_words: Iterable[str], other_words: Collection[str]
) -> tuple[Tokenizer, SpecialTokens, torch.Tensor]:
    """Return a tokenizer, its special tokens, and a vector for each of its words.

    It has every training word, and those other words that the file `vectors` has. A training
    word without a vector starts near zero, as the unknown word does.
    """
    table = read_vectors(vectors)
    known = [word for word in table.index_to_key[:_COMMONEST_WORDS] if word == word.lower()]
    known += sorted(word for word in other_words if word in table)
    words = list(dict.fromkeys([*_SPECIAL.values(), *sorted(set(training_words)), *known]))

    rows = torch.empty(len(words), table.vector_size).uniform_(-_UNSEEN_SPREAD, _UNSEEN_SPREAD)
    found = [n for n, word in enumerate(words) if word in table and n >= len(_SPECIAL)]
    stored = torch.from_numpy(table.vectors[[table.key_to_index[words[n]] for n in found]])
    rows[found] = torch.nn.functional.normalize(stored.float()) * _LENGTH
    rows[0] = 0

    ids = {word: n for n, word in enumerate(words)}
    tokenizer = Tokenizer(models.WordLevel(ids, _SPECIAL["unknown"]))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    special = {role: ids[token] for role, token in _SPECIAL.items()}
    return tokenizer, SpecialTokens(**special, mask=special["unknown"]), rows
