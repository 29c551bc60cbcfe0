"""The Analyzers of a replica: one for each lexicon, and for each list of categories in use."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ray_absa.endpoint.limits import categories_as_json, check_category_count
from ray_absa.errors import InputError
from ray_absa.inference.analyzer import Analyzer
from ray_absa.inference.selection import select_categories
from ray_absa.lexicon.corrections import Corrections
from ray_absa.lexicon.table import Lexicon

_CACHED_LISTS = 64


@dataclass(frozen=True)
class VersionedAnalyzer:
    """An Analyzer, and what a reply says of it."""

    analyzer: Analyzer
    used: dict[str, Any]  # the reply's `categories`, `model`, `lexicon` and `overrides`


class AnalyzerRegistry:
    """A new one is made for each upload, so that one request never sees two versions."""

    def __init__(
        self,
        base: VersionedAnalyzer,
        lexicons: Mapping[str, Lexicon],
        corrections: Corrections | None,
    ) -> None:
        """`base` gives the network and the categories that all the Analyzers start from."""
        overrides = corrections and {"name": "overrides", "fingerprint": corrections.fingerprint()}
        self.by_lexicon: dict[str, VersionedAnalyzer] = {}
        for name, lexicon in lexicons.items():
            version = {"name": name, "fingerprint": lexicon.fingerprint()}
            self.by_lexicon[name] = VersionedAnalyzer(
                base.analyzer.using(lexicon, corrections),
                base.used | {"lexicon": version, "overrides": overrides},
            )
        self._cached = lru_cache(_CACHED_LISTS)(self._with_categories)

    def get(self, lexicon: str, categories: object = None) -> VersionedAnalyzer:
        """Return the Analyzer for a request's `lexicon` and `categories`, or raise InputError.

        Categories that were not used lately are encoded first, which blocks.
        """
        if lexicon not in self.by_lexicon:
            names = ", ".join(self.by_lexicon)
            raise InputError(f"No lexicon is called {lexicon}. They are: {names}.")
        if categories is None:
            return self.by_lexicon[lexicon]
        try:
            return self._cached(lexicon, categories_as_json(categories))
        except RecursionError:
            raise InputError("The categories are nested too deeply.") from None

    def _with_categories(self, lexicon: str, categories: str) -> VersionedAnalyzer:
        base = self.by_lexicon[lexicon]
        selection = select_categories(base.analyzer.config, json.loads(categories))
        check_category_count(len(selection.categories or ()))
        analyzer = base.analyzer.with_categories(selection)
        warm_up(analyzer)
        names = selection.names(analyzer.config)
        return VersionedAnalyzer(analyzer, base.used | {"categories": names})


def warm_up(analyzer: Analyzer) -> None:
    """Have an Analyzer encode its categories now, so that no batch has to wait for that."""
    analyzer.analyze(["It is good."])
