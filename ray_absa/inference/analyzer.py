"""The one way from texts to opinions."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tokenizers import Tokenizer

from ray_absa.errors import InputError
from ray_absa.inference.aspects import Aspect, Target, category_named, resolve
from ray_absa.inference.encoding import Encoder
from ray_absa.inference.folder import ModelConfig
from ray_absa.inference.reading import Reading
from ray_absa.inference.runtime import Runtime
from ray_absa.lexicon.corrections import Corrections
from ray_absa.lexicon.table import Lexicon
from ray_absa.records import MAX_TEXT_CHARACTERS, Analysis
from ray_absa.text.document import Document
from ray_absa.text.language import foreign_language

# Enough sentences to fill batches of one length; few enough to bound memory.
_CHUNK_CHARACTERS = 400_000


@dataclass(slots=True)
class _Job:
    document: Document
    targets: list[Target] | None
    result: Analysis


class Analyzer:
    """Finds aspects and their polarity. Make one with `ray_absa.load`; threads may share it."""

    def __init__(
        self,
        config: ModelConfig,
        tokenizer: Tokenizer,
        lexicon: Lexicon,
        runtime: Runtime,
        *,
        corrections: Corrections | None = None,
        categories: str | Sequence[str] | None = None,
    ) -> None:
        self.config = config
        self._encode = Encoder(config, tokenizer, lexicon)
        self._runtime = runtime
        self._corrections = corrections
        self._domain, self._detected = narrow(config, categories)

    @property
    def categories(self) -> list[str]:
        """Every category that can be asked about."""
        return list(self.config.categories)

    @property
    def device(self) -> str:
        return self._runtime.device

    def analyze(
        self,
        texts: Iterable[str | None],
        aspects: Iterable[Sequence[Aspect] | None] | None = None,
    ) -> list[Analysis]:
        """One result per text, in order.

        `aspects` has an entry per text: the aspects to judge, or None to find them. A text that
        cannot be analysed gets an `error`, and does not affect the others.
        """
        if isinstance(texts, str | bytes | Mapping):
            raise InputError("analyze takes a list of texts. For one text, pass [text].")
        texts = list(texts)
        given = [None] * len(texts) if aspects is None else list(aspects)
        if len(given) != len(texts):
            raise InputError(
                f"There are {len(texts)} texts but {len(given)} lists of aspects. "
                "Give one list, or None, for each text."
            )

        results: list[Analysis] = []
        jobs: list[_Job] = []
        characters = 0
        for text, wanted in zip(texts, given, strict=True):
            results.append(Analysis())
            if job := self._prepare(text, wanted, results[-1]):
                jobs.append(job)
                characters += len(job.document.text)
            if characters >= _CHUNK_CHARACTERS:
                self._run(jobs)
                jobs, characters = [], 0
        self._run(jobs)
        return results

    def read(
        self, documents: Sequence[Document], words: Sequence[list[str]] | None = None
    ) -> Reading:
        """One pass over the documents, before any threshold is applied."""
        return Reading(self.config, self._runtime, documents, self._encode(documents, words))

    def _prepare(self, text: object, aspects: object, result: Analysis) -> _Job | None:
        """The work that a text needs, if any. A fault is put in `result`."""
        if _is_missing(text):
            text = ""
        if not isinstance(text, str):
            result.error = f"not text: got {type(text).__name__}"
            return None
        if len(text) > MAX_TEXT_CHARACTERS:
            result.error = (
                f"too long: {len(text):,} characters; the limit is {MAX_TEXT_CHARACTERS:,}"
            )
            return None
        document = Document(text)
        if language := foreign_language(document.plain.text):
            result.error = f"not English: it looks like {language}"
            return None
        if _is_missing(aspects):
            return _Job(document, None, result) if document.words else None
        try:
            targets = resolve(document, aspects, self.config.categories)
        except InputError as error:
            result.error = f"bad aspect: {error}"
            return None
        return _Job(document, targets, result) if targets else None

    def _run(self, jobs: Sequence[_Job]) -> None:
        if not jobs:
            return
        documents = [job.document for job in jobs]
        words = list(map(self._corrections.rewrite, documents)) if self._corrections else []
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
        self, corrections: Corrections, jobs: Sequence[_Job], words: Sequence[list[str]]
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


def narrow(
    config: ModelConfig, categories: str | Sequence[str] | None
) -> tuple[str | None, list[str]]:
    """The domain that the caller named, if any, and the categories to detect."""
    if categories is None:
        return None, config.categories
    names = categories.split(",") if isinstance(categories, str) else list(categories)
    if len(names) == 1 and (domain := names[0].strip().lower()) in config.domains:
        return domain, config.domains[domain]
    try:
        return None, [category_named(name, config.categories) for name in names]
    except InputError as error:
        raise InputError(f"{error} Or name one domain: {', '.join(config.domains)}.") from None


def _is_missing(value: object) -> bool:
    """None, or what pandas puts in an empty cell."""
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or type(value).__name__ == "NAType"
