"""The one way from texts to opinions."""

import copy
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from tokenizers import Tokenizer

from ray_absa.errors import InputError
from ray_absa.inference.aspects import Aspect, Target, category_named, resolve
from ray_absa.inference.config import ModelConfig
from ray_absa.inference.explanation import Explanation
from ray_absa.inference.runtime import Runtime
from ray_absa.lexicon.corrections import Corrections
from ray_absa.lexicon.table import GENERIC, Lexicon
from ray_absa.records import MAX_TEXT_CHARACTERS, Analysis, Opinion, Outcome
from ray_absa.text.document import Document
from ray_absa.text.language import foreign_language

# Enough sentences to fill batches of one length; few enough to bound memory.
_CHUNK_CHARACTERS = 400_000


@dataclass(slots=True)
class PendingText:
    document: Document
    targets: list[Target] | None
    result: Analysis


class Analyzer(ABC):
    """Finds aspects and their polarity. Make one with `ray_absa.load`; threads may share it."""

    finds_aspects: ClassVar[bool]

    def __init__(
        self,
        config: ModelConfig,
        tokenizer: Tokenizer,
        lexicon: Lexicon,
        runtime: Runtime,
        *,
        categories: str | Sequence[str] | None = None,
    ) -> None:
        """`lexicon` is the one that the model was trained with."""
        self.config = config
        self._tokenizer = tokenizer
        self._runtime = runtime
        self._own_lexicon = self._lexicon = lexicon
        self._corrections: Corrections | None = None
        self._domain, self._detected = select_categories(config, categories)
        self._use(lexicon)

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
        jobs: list[PendingText] = []
        characters = 0
        for text, wanted in zip(texts, given, strict=True):
            prepared = self._prepare(text, wanted)
            if isinstance(prepared, Analysis):
                results.append(prepared)
                continue
            results.append(prepared.result)
            jobs.append(prepared)
            characters += len(prepared.document.text)
            if characters >= _CHUNK_CHARACTERS:
                self._run(jobs)
                jobs, characters = [], 0
        if jobs:
            self._run(jobs)
        return results

    def explain(self, text: str, aspects: Sequence[Aspect] | None = None) -> list[Explanation]:
        """The attention, lexicon values and local-context tags behind each opinion in a text."""
        (result,) = self.analyze([text], [aspects])
        if result.error:
            raise InputError(result.error)
        document = Document(text or "")
        return [self._explain(document, opinion) for opinion in result.opinions]

    def using(self, lexicon: Lexicon, corrections: Corrections | None) -> Self:
        """An Analyzer that shares this one's network."""
        other = copy.copy(self)
        other._lexicon, other._corrections = lexicon, corrections
        if lexicon is not self._lexicon:
            other._use(lexicon)
        return other

    @abstractmethod
    def _use(self, lexicon: Lexicon) -> None: ...

    @abstractmethod
    def _run(self, jobs: Sequence[PendingText]) -> None:
        """Put the opinions in each job's result."""

    @abstractmethod
    def _explain(self, document: Document, opinion: Opinion) -> Explanation: ...

    def _words(self, document: Document, aspect: str = GENERIC) -> list[str]:
        """As the network should read them."""
        if self._corrections:
            return self._corrections.rewrite(document, aspect)
        return document.spaced_words()

    def _prepare(self, text: object, aspects: object) -> PendingText | Analysis:
        """Return the work that a text needs, or its result if it needs none."""
        if _is_missing(text):
            text = ""
        if not isinstance(text, str):
            return Analysis.failed(Outcome.NOT_TEXT, f"got {type(text).__name__}")
        if len(text) > MAX_TEXT_CHARACTERS:
            cause = f"{len(text):,} characters; the limit is {MAX_TEXT_CHARACTERS:,}"
            return Analysis.failed(Outcome.TOO_LONG, cause)
        document = Document(text)
        if language := foreign_language(document.plain.text):
            return Analysis.failed(Outcome.NOT_ENGLISH, f"it looks like {language}")
        result = Analysis(language="en") if text.strip() else Analysis(outcome=Outcome.EMPTY)
        if _is_missing(aspects):
            if document.words and not self.finds_aspects:
                return Analysis.failed(Outcome.BAD_ASPECT, needs_aspects(self.config))
            return PendingText(document, None, result) if document.words else result
        try:
            targets = resolve(document, aspects, self.config.categories)
        except InputError as error:
            return Analysis.failed(Outcome.BAD_ASPECT, str(error))
        return PendingText(document, targets, result) if targets else result


def needs_aspects(config: ModelConfig) -> str:
    return f"this {config.architecture} model cannot find aspects, so it needs them given"


def select_categories(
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
