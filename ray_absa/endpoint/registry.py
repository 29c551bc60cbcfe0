"""The lexicons and corrections that a replica serves, each with its Analyzer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ray_absa.endpoint.settings import DEFAULT
from ray_absa.inference.analyzer import Analyzer
from ray_absa.lexicon.corrections import Corrections
from ray_absa.lexicon.table import Lexicon


@dataclass(frozen=True)
class VersionedAnalyzer:
    analyzer: Analyzer
    versions: dict[str, Any]  # of the model, the lexicon and the corrections


@dataclass(frozen=True)
class AnalyzerRegistry:
    """Never changed, only replaced, so a request is answered throughout by what it names."""

    editions: dict[str, VersionedAnalyzer]

    @classmethod
    def of(
        cls,
        analyzer: Analyzer,
        model: dict[str, str],
        lexicons: Mapping[str, Lexicon],
        corrections: Corrections | None,
    ) -> "AnalyzerRegistry":
        overrides = corrections and {"name": "overrides", "fingerprint": corrections.fingerprint()}
        editions = {}
        for name, lexicon in lexicons.items():
            version = {"name": name, "fingerprint": lexicon.fingerprint()}
            versions = {"model": model, "lexicon": version, "overrides": overrides}
            editions[name] = VersionedAnalyzer(analyzer.using(lexicon, corrections), versions)
        return cls(editions)

    @property
    def default(self) -> VersionedAnalyzer:
        return self.editions[DEFAULT]
