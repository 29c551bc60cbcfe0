"""The one way from texts to opinions."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Self

from tokenizers import Tokenizer

from ray_absa.errors import InputError
from ray_absa.inference.aspects import Aspect, Target, resolve
from ray_absa.inference.categories import Categories
from ray_absa.inference.collector import collection_deferred
from ray_absa.inference.config import ModelConfig, OnePassConfig
from ray_absa.inference.encoding import Floats
from ray_absa.inference.explanation import Explanation
from ray_absa.inference.inputs import as_list, chunk_slices, is_missing
from ray_absa.inference.runtime import Runtime
from ray_absa.inference.second_model import SecondModel, carried_over
from ray_absa.inference.selection import Selection, select_categories
from ray_absa.lexicon.corrections import Corrections
from ray_absa.lexicon.enforcement import Enforcer
from ray_absa.lexicon.table import GENERIC, Lexicon
from ray_absa.records import MAX_TEXT_CHARACTERS, Analysis, Opinion, Outcome
from ray_absa.text.document import Document
from ray_absa.text.language import Guess, detect_language, language_name
from ray_absa.text.markup import strip_markup
from ray_absa.text.rules import ENGLISH

if TYPE_CHECKING:
    import pandas as pd


@dataclass(slots=True)
class PendingText:
    """A text that the network has yet to read, and the result to fill in."""

    document: Document
    targets: list[Target] | None  # None if the aspects are to be found
    result: Analysis
    reader: "Analyzer"  # the one whose model reads the text's language


class Analyzer(ABC):
    """Finds aspects and their polarity. Make one with `ray_absa.load`.

    Threads may share an Analyzer, and it can be pickled.
    """

    finds_aspects: ClassVar[bool]
    _second: "Analyzer | None" = None  # the second model, with this one's settings

    def __init__(
        self,
        config: ModelConfig,
        tokenizer: Tokenizer,
        lexicon: Lexicon,
        runtime: Runtime,
        *,
        categories: Categories | Selection | None = None,
        second_model: "SecondModel[Analyzer] | None" = None,
        stored_wordings: Mapping[str, Floats] | None = None,
    ) -> None:
        """`lexicon` is the one that the model was trained with.

        `second_model` reads the texts that are not surely English.
        """
        self.config = config
        self._second_model = second_model
        self._stored_wordings = stored_wordings or {}
        self._tokenizer = tokenizer
        self._runtime = runtime
        self._own_lexicon = self._lexicon = lexicon
        self._corrections: Corrections | None = None
        self._enforcer = Enforcer(lexicon)
        self._use(lexicon)
        self._select(select_categories(config, categories))

    def __getstate__(self) -> dict[str, Any]:
        """A copy may get other settings, so it sets the second model up again."""
        return self.__dict__ | {"_second": None}

    @property
    def languages(self) -> list[str]:
        """The ISO 639 codes of the languages that it reads. English is always one."""
        others = self._second_model.languages if self._second_model else ()
        return list(dict.fromkeys([ENGLISH, *self.config.languages, *others]))

    @property
    def categories(self) -> list[str]:
        """The categories that may be detected or, with fixed ones, asked about."""
        return self._selection.names(self.config) if self.has_topics else [*self.config.categories]

    @property
    def categories_chosen(self) -> bool:
        """Whether the user named a domain or a list of categories."""
        return self._selection.is_chosen

    @property
    def has_topics(self) -> bool:
        """Whether the model has topic vectors, and so takes any categories."""
        return self.config.has_topics

    @property
    def device(self) -> str:
        """Where the network runs, such as "cpu" or "cuda:0"."""
        return self._runtime.device

    def analyze(
        self,
        texts: Iterable[str | None],
        aspects: Iterable[Sequence[Aspect] | None] | None = None,
        *,
        clauses: bool = False,
    ) -> list[Analysis]:
        """Return one result for each text, in order.

        A text that cannot be analysed gets an `error`, and does not affect the others.

        Args:
            texts: a list, or a column of pandas, Arrow or Polars.
            aspects: for each text, the aspects to judge, or None to find them.
            clauses: also fill in each result's `clauses`, if the model has topic vectors.
        """
        texts = as_list(texts, "texts")
        given = [None] * len(texts) if aspects is None else as_list(aspects, "aspects")
        if len(given) != len(texts):
            raise InputError(
                f"There are {len(texts)} texts but {len(given)} lists of aspects. "
                "Give one list, or None, for each text."
            )

        # A text that is repeated with no aspects is read once.
        firsts: dict[str, int] = {}
        sources = [
            firsts.setdefault(text, number) if wanted is None and isinstance(text, str) else number
            for number, (text, wanted) in enumerate(zip(texts, given, strict=True))
        ]
        distinct = [number for number, source in enumerate(sources) if source == number]
        sizes = (len(texts[n]) if isinstance(texts[n], str) else 0 for n in distinct)
        results: dict[int, Analysis] = {}
        for part in chunk_slices(sizes):
            numbers = distinct[part]
            with collection_deferred():
                found = self._analyze_chunk([(texts[n], given[n]) for n in numbers], clauses)
            results.update(zip(numbers, found, strict=True))
        return [
            results[source] if source == number else results[source].copy()
            for number, source in enumerate(sources)
        ]

    def analyze_frame(
        self,
        frame: "pd.DataFrame",
        text_column: str | list[str] = "text",
        aspects_column: str | None = None,
    ) -> "pd.DataFrame":
        """Return a pandas table with a row for each opinion, on the index of `frame`.

        Several text columns are joined as `score` joins them. A text with an error gives no row,
        and a warning counts those.
        """
        from ray_absa.frames import analyze_frame  # Arrow is slow to import

        return analyze_frame(self.analyze, frame, text_column, aspects_column)

    def explain(self, text: str, aspects: Sequence[Aspect] | None = None) -> list[Explanation]:
        """Return the attention, lexicon values and local-context tags behind each opinion."""
        (result,) = self.analyze([text], [aspects])
        if result.error:
            raise InputError(result.error)
        if not result.opinions:
            return []
        reader, document = self._assign(text, self.languages)
        return [reader._explain(document, opinion) for opinion in result.opinions]

    def embed(self, texts: Sequence[str]) -> Floats:
        """Return the unit topic vector of each text, as a row."""
        raise InputError("This model has no topic vectors. The bundled model has.")

    def using(self, lexicon: Lexicon, corrections: Corrections | None) -> Self:
        """Return an Analyzer with this lexicon and these corrections, on the same network."""
        other = copy.copy(self)
        other._lexicon, other._corrections = lexicon, corrections
        other._enforcer = Enforcer(lexicon, corrections)
        if lexicon is not self._lexicon:
            other._use(lexicon)
        return other

    def with_categories(self, categories: Categories | Selection | None) -> Self:
        """Return an Analyzer for other categories, on the same network.

        It takes what `load` does, but opens a file only if it is given as a `Path`.
        """
        other = copy.copy(self)
        other._select(select_categories(self.config, categories))
        return other

    @abstractmethod
    def _use(self, lexicon: Lexicon) -> None:
        """Prepare to read with this lexicon."""

    @abstractmethod
    def _run(self, texts: Sequence[PendingText], clauses: bool) -> None:
        """Put the opinions in each text's result."""

    @abstractmethod
    def _explain(self, document: Document, opinion: Opinion) -> Explanation: ...

    def _analyze_chunk(
        self, asked: Sequence[tuple[object, object]], clauses: bool
    ) -> list[Analysis]:
        """Return the result of each text and its aspects."""
        languages = self.languages
        prepared = [self._prepare(text, aspects, languages) for text, aspects in asked]
        pending = [each for each in prepared if isinstance(each, PendingText)]
        for reader in dict.fromkeys(text.reader for text in pending):
            reader._judge([text for text in pending if text.reader is reader], clauses)
        return [each.result if isinstance(each, PendingText) else each for each in prepared]

    def _judge(self, texts: Sequence[PendingText], clauses: bool) -> None:
        """Run the network, and then apply the lexicon's enforced entries."""
        self._run(texts, clauses)
        if isinstance(self.config, OnePassConfig) and self.config.finds_phrases:
            for text in texts:
                self._enforcer.apply(text.document, text.result, may_add=text.targets is None)

    def _select(self, selection: Selection) -> None:
        self._selection = selection

    def _known_categories(self) -> Collection[str]:
        """Return the categories that a bare word means before it means its plural in the text."""
        return self.config.categories

    def _assign(self, text: str, languages: Collection[str]) -> tuple["Analyzer", Document]:
        """Return the Analyzer for a text's language, and the text split by its rules."""
        plain = strip_markup(text)
        guess = detect_language(plain.text, languages)
        return self._reader_of(guess), Document(text, guess.code, plain)

    def _reader_of(self, guess: Guess) -> "Analyzer":
        if not self._second_model or guess.code not in self._second_model.languages:
            return self
        if guess.code == ENGLISH and not guess.is_doubtful:
            return self
        if self._second is None:
            second = self._second_model.get()
            lexicon = carried_over(self._lexicon, self._own_lexicon, second._own_lexicon)
            self._second = second.using(lexicon, self._corrections).with_categories(self._selection)
        return self._second

    def _words(self, document: Document, aspect: str = GENERIC) -> list[str]:
        """Return the words as the network should read them."""
        if self._corrections:
            return self._corrections.rewrite(document, aspect)
        return document.spaced_words()

    def _prepare(
        self, text: object, aspects: object, languages: Collection[str]
    ) -> PendingText | Analysis:
        """Return the work that a text needs, or its result if it needs none."""
        if not isinstance(text, str):
            if not is_missing(text):
                return Analysis.failed(Outcome.NOT_TEXT, f"got {type(text).__name__}")
            text = ""
        if len(text) > MAX_TEXT_CHARACTERS:
            cause = f"{len(text):,} characters; the limit is {MAX_TEXT_CHARACTERS:,}"
            return Analysis.failed(Outcome.TOO_LONG, cause)
        reader, document = self._assign(text, languages)
        if (language := document.language) not in languages:
            cause = f"it looks like {language_name(language)}"
            return Analysis.failed(Outcome.NOT_ENGLISH, cause, language)
        result = Analysis(language=language) if text.strip() else Analysis(outcome=Outcome.EMPTY)
        if is_missing(aspects):
            if document.words and not self.finds_aspects:
                return Analysis.failed(Outcome.BAD_ASPECT, needs_aspects(self.config))
            return PendingText(document, None, result, reader) if document.words else result
        try:
            known = reader._known_categories()
            targets = resolve(document, aspects, known, any_category=self.has_topics)
        except InputError as error:
            return Analysis.failed(Outcome.BAD_ASPECT, str(error))
        return PendingText(document, targets, result, reader) if targets else result


def needs_aspects(config: ModelConfig) -> str:
    """Return why one of the papers' models cannot read a text with no aspects."""
    return f"this {config.architecture} model cannot find aspects, so it needs them given"
