"""What one replica does, apart from HTTP and from Ray."""

import asyncio
import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ray_absa.endpoint import limits, schemas
from ray_absa.endpoint.registry import AnalyzerRegistry, VersionedAnalyzer, warm_up
from ray_absa.endpoint.replies import to_json
from ray_absa.endpoint.settings import (
    DEFAULT,
    LIMITS,
    MAX_LEXICONS,
    MAX_REPLY_BYTES,
    ServeSettings,
)
from ray_absa.endpoint.slices import Batcher, Results, slices
from ray_absa.errors import InputError
from ray_absa.inference.categories import builtin_domains
from ray_absa.inference.config import ModelConfig
from ray_absa.inference.folder import ModelFolder
from ray_absa.inference.loading import Setup
from ray_absa.lexicon.files import Upload, read_corrections, read_lexicon
from ray_absa.lexicon.table import Lexicon

# An upload is named as in its route, below /v1/.
OVERRIDES, LEXICONS = "overrides", "lexicons/"


@dataclass(frozen=True)
class ServedFiles:
    """The files that an endpoint starts with, read and checked."""

    setup: Setup
    lexicons: dict[str, Lexicon]

    @classmethod
    def read(cls, settings: ServeSettings) -> "ServedFiles":
        """Return the files that `settings` name, or raise InputError."""
        setup = Setup.of(settings.model, settings.lexicon, settings.overrides, settings.categories)
        aspects = _lexicon_aspects(ModelFolder.open(setup.model).config)
        named = {name: read_lexicon(path, aspects) for name, path in settings.lexicons.items()}
        return cls(setup, {DEFAULT: setup.lexicon} | named)

    def fingerprint(self) -> str:
        """Return a digest that changes with any of the files."""
        lexicons = {name: lexicon.fingerprint() for name, lexicon in self.lexicons.items()}
        return hashlib.sha256(repr((self.setup.describe(), lexicons)).encode()).hexdigest()[:16]


class Service:
    """Answers requests with one copy of the model."""

    def __init__(
        self,
        files: ServedFiles,
        device: str,
        on_results: Callable[[Results], None] | None = None,
    ) -> None:
        """`on_results` is called with the results of each slice of a request."""
        self._files, self._on_results = files, on_results
        analyzer = files.setup.load(threads=1, device=device)
        warm_up(analyzer)
        selection = files.setup.categories
        used = {
            "categories": selection.names(analyzer.config) if selection.is_chosen else None,
            "model": files.setup.describe()["model"],
        }
        self._base = VersionedAnalyzer(analyzer, used)
        self._registry = self._registry_with({})
        self._batcher = Batcher()

    async def analyze(self, request: schemas.AnalyzeRequest) -> str:
        """Return the JSON of an `AnalyzeReply`, or raise InputError."""
        texts, aspects = request.texts, request.plain_aspects()
        if len(aspects) != len(texts):
            raise InputError(f"There are {len(texts)} texts but {len(aspects)} lists of aspects.")
        if request.aspects is None and request.categories is None:
            chosen = self._registry.get(request.lexicon)
        else:
            chosen = await asyncio.to_thread(self._prepare, request, aspects)

        # Each slice is turned into text at once, which takes a fraction of the memory.
        parts, size = [], 0
        for piece in slices(chosen.analyzer, texts, aspects):
            results = await self._batcher.score(piece)
            if self._on_results:
                self._on_results(results)
            parts.append(to_json(results).removeprefix("[").removesuffix("]"))
            size += len(parts[-1])
            if size > MAX_REPLY_BYTES:
                raise InputError(
                    f"The reply would be over the limit of {MAX_REPLY_BYTES:,} bytes. "
                    "Send fewer texts at a time."
                )
        return '{"results":[' + ",".join(parts) + "]," + to_json(chosen.used).removeprefix("{")

    def describe(self) -> schemas.ModelReply:
        """Return the model, its categories, the lexicons on offer, and the limits."""
        by_lexicon = self._registry.by_lexicon
        analyzer, used = by_lexicon[DEFAULT].analyzer, by_lexicon[DEFAULT].used
        config = analyzer.config
        domains = [*config.domains, *builtin_domains()] if config.has_topics else config.domains
        return schemas.ModelReply(
            model=used["model"],
            architecture=config.architecture,
            languages=analyzer.languages,
            finds_aspects=analyzer.finds_aspects,
            takes_any_category=config.has_topics,
            categories=analyzer.categories,
            domains={name: [c.name for c in config.categories_of(name)] for name in domains},
            lexicons=[each.used["lexicon"] for each in by_lexicon.values()],
            overrides=used["overrides"],
            limits=LIMITS,
        )

    def check_upload(self, name: str, content: bytes) -> None:
        """Raise InputError unless the CSV `content` can be served under `name`."""
        lexicons = {name.removeprefix(LEXICONS), *self._registry.by_lexicon}
        if name != OVERRIDES and len(lexicons) > MAX_LEXICONS:
            raise InputError(f"The limit is {MAX_LEXICONS} lexicons. Replace one of them.")
        self._registry_with({name: content})

    def use_uploads(self, uploads: Mapping[str, bytes]) -> None:
        """From now on, serve the starting files with these in their place or beside them."""
        self._registry = self._registry_with(uploads)

    def _registry_with(self, uploads: Mapping[str, bytes]) -> AnalyzerRegistry:
        lexicons, corrections = dict(self._files.lexicons), self._files.setup.corrections
        aspects = _lexicon_aspects(self._base.analyzer.config)
        for name, content in sorted(uploads.items()):
            if name == OVERRIDES:
                corrections = read_corrections(Upload("The corrections", content))
            else:
                lexicon = read_lexicon(Upload("The lexicon", content), aspects)
                lexicons[name.removeprefix(LEXICONS)] = lexicon
        return AnalyzerRegistry(self._base, lexicons, corrections)

    def _prepare(
        self, request: schemas.AnalyzeRequest, aspects: list[list[Any] | None]
    ) -> VersionedAnalyzer:
        """Check a request's aspects and categories. It can take too long for the event loop."""
        limits.check_given_aspects(request.texts, aspects)
        return self._registry.get(request.lexicon, request.categories)


def _lexicon_aspects(config: ModelConfig) -> list[str] | None:
    """Return the aspects that a lexicon may name, or None if a request may bring any."""
    return None if config.has_topics else config.categories
