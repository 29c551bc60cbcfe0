"""What each architecture is made of. Code asks this table, and never tests a name."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Traits:
    """The parts that tell one architecture from another."""

    family: Literal["one-pass", "atlx", "lca", "pretraining"]
    body: Literal["lstm", "mhsa", "bert"]  # what reads the words
    uses_lexicon: bool = False
    local_path: bool = False  # LCA's second path, over the aspect's local context
    attends_last: bool = False  # LCF's self-attention over the fused states
    context_aware: bool = False  # whether the settings `lce` and `lcp` apply

    @property
    def has_encoder(self) -> bool:
        """Whether it starts from a pretrained encoder, and not from word vectors."""
        return self.body == "bert"


ARCHITECTURES = {
    "one-pass": Traits("one-pass", "bert", uses_lexicon=True),
    "at-lstm": Traits("atlx", "lstm"),
    "atlx": Traits("atlx", "lstm", uses_lexicon=True),
    "lstm": Traits("lca", "lstm"),
    "lca-lstm": Traits("lca", "lstm", local_path=True, context_aware=True),
    "lca-mhsa": Traits("lca", "mhsa", local_path=True, context_aware=True),
    "bert-spc": Traits("lca", "bert"),
    "lcf-bert": Traits("lca", "bert", local_path=True, attends_last=True),
    "lca-bert": Traits("lca", "bert", local_path=True, context_aware=True),
    "masked-language-model": Traits("pretraining", "bert"),
}
