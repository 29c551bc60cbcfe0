"""The Analyzer of the one-pass model."""

from collections.abc import Sequence

import numpy as np

from ray_absa.inference.analyzer import Analyzer, PendingText
from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.encoding import Encoder
from ray_absa.inference.explanation import Explanation, by_word
from ray_absa.inference.reading import Reading
from ray_absa.lexicon.corrections import Corrections
from ray_absa.lexicon.table import Lexicon
from ray_absa.records import Opinion
from ray_absa.text.document import Document


class OnePassAnalyzer(Analyzer):
    config: OnePassConfig
    finds_aspects = True

    def read(
        self, documents: Sequence[Document], words: Sequence[list[str]] | None = None
    ) -> Reading:
        """One pass over the documents, before any threshold is applied."""
        return Reading(self.config, self._runtime, documents, self._encode(documents, words))

    def _use(self, lexicon: Lexicon) -> None:
        self._encode = Encoder(self.config, self._tokenizer, lexicon, self._own_lexicon)

    def _run(self, jobs: Sequence[PendingText]) -> None:
        documents = [job.document for job in jobs]
        words = list(map(self._words, documents))
        reading = self.read(documents, words)
        for index, job in enumerate(jobs):
            job.result.opinions = (
                reading.found(index, self._domain, self._detected)
                if job.targets is None
                else [reading.given(index, target, self._domain) for target in job.targets]
            )
        if self._corrections and self._corrections.aspects:
            self._correct_by_aspect(self._corrections, jobs, words)

    def _correct_by_aspect(
        self, corrections: Corrections, jobs: Sequence[PendingText], words: Sequence[list[str]]
    ) -> None:
        """Read a text again for each of its aspects that has corrections of its own."""
        again = [
            (job, aspect, rewritten)
            for job, as_read in zip(jobs, words, strict=True)
            for aspect in corrections.aspects & {o.aspect.lower() for o in job.result.opinions}
            if (rewritten := corrections.rewrite(job.document, aspect)) != as_read
        ]
        if not again:
            return
        reading = self.read([job.document for job, _, _ in again], [w for _, _, w in again])
        for index, (job, aspect, _) in enumerate(again):
            job.result.opinions = [
                reading.judged_again(index, opinion)
                if opinion.aspect.lower() == aspect
                else opinion
                for opinion in job.result.opinions
            ]

    def _explain(self, document: Document, opinion: Opinion) -> Explanation:
        start, end = opinion.sentence_start, opinion.sentence_end
        sentence = Document(document.text[start:end])
        encoded = self._encode([sentence], [self._words(sentence, opinion.aspect.lower())])
        if isinstance(target := opinion.target, str):
            category = self.config.categories.index(target)
            reading = Reading(self.config, self._runtime, [sentence], encoded)
            window = reading.surest_window(0, len(encoded.lengths), category)
        else:
            first, stop = sentence.words_in(target[0] - start, target[1] - start)
            window = int(encoded.window_words[:, 1].searchsorted(first, "right"))

        batch = encoded.batch(np.array([window]))
        (attention,), (local,) = self._runtime(batch.inputs, ("attention", "local_context"))
        length = batch.mask.shape[1]
        if isinstance(target, str):
            rows = attention[length + category], batch.lexicon[0, :, 1 + category], local[0] * 0
        else:
            own = batch.columns[(batch.words >= first) & (batch.words < stop)]
            rows = attention[own].mean(0), batch.lexicon[0, :, 0], local[own].mean(0)
        attended, lexicon, tagged = (row[:-1] for row in rows)  # less the end marker
        return by_word(sentence, opinion, batch.words, batch.columns, attended, lexicon, tagged)
