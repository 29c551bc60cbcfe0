"""Cut a multilingual encoder's vocabulary, which is most of its size, to what some texts need."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer

from ray_absa.errors import InputError
from ray_absa.text.document import Document
from ray_absa.text.tokens import WordTokenizer
from ray_absa.training.live import load_pretrained

_LAST_CYRILLIC = "\u052f"  # Latin, Greek and the common marks come before it


def cut_vocabulary(name: str, texts: Sequence[str], size: int, folder: Path) -> None:
    """Write the encoder `name` to `folder`, with the `size` tokens that are most use for `texts`.

    Single letters are kept, so that a word whose tokens are gone can still be spelt.
    """
    from transformers import PreTrainedTokenizerFast

    encoder, tokenizer, special = load_pretrained(name)
    fields = json.loads(tokenizer.backend_tokenizer.to_str())
    if fields["model"]["type"] != "Unigram":
        raise InputError(f"vocabulary: {name} has no SentencePiece vocabulary to cut.")
    vocabulary = fields["model"]["vocab"]

    words = Counter(word for text in texts for word in Document(text).spaced_words())
    tokenize = WordTokenizer(tokenizer.backend_tokenizer, special.unknown, True, True)
    counts: Counter[int] = Counter()
    for tokens, count in zip(tokenize(list(words)), words.values(), strict=True):
        counts.update(dict.fromkeys(tokens, count))
    markers = {token["id"] for token in fields["added_tokens"]}

    def rank(token: int) -> tuple[bool, bool, int, float]:
        piece, log_probability = vocabulary[token]
        is_letter = len(piece) == 1 and piece <= _LAST_CYRILLIC
        return token in markers, is_letter, counts[token], log_probability

    kept = sorted(sorted(range(len(vocabulary)), key=rank, reverse=True)[:size])
    new_ids = {token: new for new, token in enumerate(kept)}
    fields["model"]["vocab"] = [[vocabulary[t][0], round(vocabulary[t][1], 3)] for t in kept]
    fields["model"]["unk_id"] = new_ids[fields["model"]["unk_id"]]
    for token in fields["added_tokens"]:
        token["id"] = new_ids[token["id"]]
    for marker in fields["post_processor"].get("special_tokens", {}).values():
        marker["ids"] = [new_ids[token] for token in marker["ids"]]

    rows = encoder.get_input_embeddings().weight.detach()[kept]
    encoder.set_input_embeddings(torch.nn.Embedding.from_pretrained(rows, freeze=False))
    encoder.config.vocab_size = len(kept)
    encoder.save_pretrained(folder)
    PreTrainedTokenizerFast(
        tokenizer_object=Tokenizer.from_str(json.dumps(fields)), **tokenizer.special_tokens_map
    ).save_pretrained(folder)
