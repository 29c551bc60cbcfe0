"""The Analyzer of the papers' models."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ray_absa.inference.analyzer import Analyzer, PendingText
from ray_absa.inference.architectures import ARCHITECTURES
from ray_absa.inference.aspects import Target
from ray_absa.inference.config import PairConfig
from ray_absa.inference.encoding import Floats, Ints
from ray_absa.inference.explanation import Explanation, by_word
from ray_absa.inference.pairs import Pair, PairEncoder, padded
from ray_absa.inference.reading import softmax
from ray_absa.inference.runtime import run_by_length
from ray_absa.inference.spans import opinion_on
from ray_absa.lexicon.table import GENERIC, Lexicon
from ray_absa.records import Opinion
from ray_absa.text.document import Document

_OUTPUTS = ("polarity", "attention", "local_context")
_PAIRS_AT_ONCE = 8192


@dataclass(frozen=True, slots=True)
class Answer:
    """The network's outputs for a pair. The last two are by token of its sentence."""

    pair: Pair
    logits: Floats
    attention: Floats
    local_context: Floats


class PairAnalyzer(Analyzer):
    """Judges given aspects, with one pass of the network for each."""

    config: PairConfig
    finds_aspects = False

    def answers(self, pairs: Sequence[Pair]) -> list[Answer]:
        """Run the network, and return its outputs for each pair, in order."""
        found: dict[int, Answer] = {}

        def run(indices: Ints) -> None:
            outputs = self._runtime(padded([pairs[index] for index in indices]), _OUTPUTS)
            for index, logits, attention, local in zip(indices.tolist(), *outputs, strict=True):
                sentence = slice(1, 1 + len(pairs[index].words))
                found[index] = Answer(pairs[index], logits, attention[sentence], local[sentence])

        run_by_length(self._runtime, np.array([len(pair.roles) for pair in pairs]), run)
        return [found[index] for index in range(len(pairs))]

    def pairs(self, document: Document, targets: Sequence[Target]) -> dict[Target, list[Pair]]:
        """Return the network's inputs for each target, after the user's corrections."""
        by_aspect: dict[str, list[Target]] = defaultdict(list)
        for target in dict.fromkeys(targets):
            name = target if isinstance(target, str) else document.text[slice(*target)].lower()
            own = self._corrections and name in self._corrections.aspects
            by_aspect[name if own else GENERIC].append(target)
        pairs: dict[Target, list[Pair]] = {}
        for aspect, asked in by_aspect.items():
            encoded = self._encode(document, self._words(document, aspect), asked)
            pairs.update(zip(asked, encoded, strict=True))
        return pairs

    def _use(self, lexicon: Lexicon) -> None:
        self._encode = PairEncoder(self.config, self._tokenizer, lexicon)

    def _run(self, jobs: Sequence[PendingText], clauses: bool) -> None:
        waiting: list[tuple[PendingText, dict[Target, list[Pair]]]] = []
        pairs: list[Pair] = []
        for job in jobs:
            waiting.append((job, self.pairs(job.document, job.targets or ())))
            pairs += (pair for windows in waiting[-1][1].values() for pair in windows)
            if len(pairs) < _PAIRS_AT_ONCE and job is not jobs[-1]:
                continue
            answers = iter(self.answers(pairs))
            for done, asked in waiting:
                logits = {t: [next(answers).logits for _ in found] for t, found in asked.items()}
                done.result.opinions = [
                    opinion_on(done.document, t, softmax(np.mean(logits[t], 0)), self.config)
                    for t in done.targets or ()
                ]
            waiting, pairs = [], []

    def _explain(self, document: Document, opinion: Opinion) -> Explanation:
        answers = self.answers(self.pairs(document, [opinion.target])[opinion.target])
        polarity = self.config.polarities.index(opinion.polarity)
        surest = max(answers, key=lambda answer: softmax(answer.logits)[polarity])
        words, starts = np.unique(surest.pair.words, return_index=True)
        lexicon = surest.pair.lexicon[1:].mean(1)
        if not ARCHITECTURES[self.config.architecture].uses_lexicon:
            lexicon = np.zeros_like(lexicon)
        return by_word(
            document, opinion, words, starts, surest.attention, lexicon, surest.local_context
        )
