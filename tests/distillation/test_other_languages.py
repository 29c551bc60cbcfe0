import string
from itertools import product

import pytest
import torch
from tokenizers import Tokenizer
from tokenizers.models import Unigram
from tokenizers.pre_tokenizers import Metaspace
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from fitting import step_of
from helpers import TERMS, WORDS
from ray_absa import InputError
from ray_absa.distillation.vocabulary import cut_vocabulary
from ray_absa.labels import Example
from ray_absa.text.document import Document
from ray_absa.training.corpus import Corpus, gather
from ray_absa.training.live import load_pretrained
from ray_absa.training.spec import UnlabelledSource
from ray_absa.training.start import starting_model
from ray_absa.training.topic_space import TopicSpace
from ray_absa.training.unlabelled import choose_sentences, is_held_back

pytestmark = pytest.mark.usefixtures("no_public_data")

MARKERS = {"cls": "<s>", "pad": "<pad>", "sep": "</s>", "unk": "<unk>", "mask": "<mask>"}


def test_a_cut_vocabulary_keeps_the_used_tokens_with_their_vectors_and_spells_the_rest(tmp_path):
    *first, last = MARKERS.values()
    pieces = [*first, "猫", "▁malo", "▁bueno", "▁", *string.ascii_lowercase, "▁hotel", last]
    tokenizer = Tokenizer(Unigram([(piece, -1.0 - len(piece) / 10) for piece in pieces], unk_id=3))
    tokenizer.pre_tokenizer = Metaspace()
    roles = {f"{role}_token": token for role, token in MARKERS.items()}
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, **roles).save_pretrained(tmp_path / "all")
    sizes = {"hidden_size": 12, "intermediate_size": 4, "num_hidden_layers": 1}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(tmp_path / "all")

    cut_vocabulary(str(tmp_path / "all"), ["hotel bueno"], len(pieces) - 2, tmp_path / "cut")
    whole, _, _ = load_pretrained(str(tmp_path / "all"))
    cut, tokenizer, special = load_pretrained(str(tmp_path / "cut"))
    assert tokenizer.tokenize(" hotel bueno malo") == ["▁hotel", "▁bueno", "▁", *"malo"]
    assert special.mask == len(pieces) - 3
    for piece, number in tokenizer.get_vocab().items():
        before = whole.get_input_embeddings().weight[pieces.index(piece)]
        assert torch.equal(cut.get_input_embeddings().weight[number], before)


def test_a_wordpiece_vocabulary_is_not_cut(tiny_encoder, tmp_path):
    with pytest.raises(InputError, match="no SentencePiece vocabulary"):
        cut_vocabulary(tiny_encoder, ["zip"], 10, tmp_path)


def test_a_translation_may_order_its_words_freely_and_english_may_not(tiny):
    live, _ = starting_model(tiny, gather(tiny))
    space, english = TopicSpace("bundled"), "dirty towels everywhere"
    wanted = space.anchor([Document(english)], torch.device("cpu"), torch.float32)

    def loss(example, topics):
        return float(space.loss(topics, step_of(live, example), torch.float32))

    spanish = Example("toallas sucias siempre", language="es", original=english)
    assert loss(spanish, wanted.flip(0)) == pytest.approx(0, abs=1e-4)
    assert loss(Example(english), wanted) == pytest.approx(0, abs=1e-4)
    assert loss(Example(english), wanted.flip(0)) > 0.5 and loss(spanish, -wanted) > 1
    assert loss(Example("toallas sucias siempre", language="es"), -wanted) == 0


def test_half_of_a_dump_can_be_held_back(write):
    reviews = [f"a {term} is {word}." for term, word in product(TERMS, WORDS)]
    path = str(write("raw.txt", "\n".join(reviews)))
    source = UnlabelledSource(path=path, sentences=len(reviews), holds_back_half=True)
    chosen = choose_sentences(source, Corpus(), seed=1)
    assert set(chosen) == {review for review in reviews if not is_held_back(review)}
    assert 0 < len(chosen) < len(reviews)
