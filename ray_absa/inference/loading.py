"""From the names that a user gives to a working Analyzer."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ray_absa.inference.analyzer import Analyzer, select_categories
from ray_absa.inference.config import ModelConfig, OnePassConfig
from ray_absa.inference.folder import BUNDLED, LEXICON, ModelFolder
from ray_absa.inference.one_pass_analyzer import OnePassAnalyzer
from ray_absa.inference.pair_analyzer import PairAnalyzer
from ray_absa.inference.runtime import open_runtime
from ray_absa.lexicon.corrections import Corrections
from ray_absa.lexicon.files import read_corrections, read_lexicon
from ray_absa.lexicon.table import Lexicon
from ray_absa.storage.paths import absolute, shown


def analyzer_type(config: ModelConfig) -> type[Analyzer]:
    return OnePassAnalyzer if isinstance(config, OnePassConfig) else PairAnalyzer


@dataclass(frozen=True)
class Setup:
    """All that decides a result, checked and ready to send to a worker."""

    model: str | None  # None is the bundled model, wherever the worker has it installed
    own_lexicon: Lexicon
    lexicon: Lexicon
    corrections: Corrections | None
    categories: str | Sequence[str] | None
    names: dict[str, str]  # of the lexicon and the overrides, as they were given

    @classmethod
    def of(
        cls,
        model: str | Path | None = None,
        lexicon: str | Path | None = None,
        overrides: str | Path | None = None,
        categories: str | Sequence[str] | None = None,
    ) -> "Setup":
        folder = ModelFolder.open(model)
        select_categories(folder.config, categories)
        own = read_lexicon(folder.path / LEXICON)
        return cls(
            model=None if folder.path == BUNDLED else absolute(str(model)),
            own_lexicon=own,
            lexicon=read_lexicon(lexicon, folder.config.categories) if lexicon else own,
            corrections=read_corrections(overrides) if overrides else None,
            categories=categories,
            names={
                "lexicon": shown(lexicon or "the model's own"),
                "overrides": shown(overrides or ""),
            },
        )

    def load(self, threads: int | None = None, device: str = "auto") -> Analyzer:
        folder = ModelFolder.open(self.model)
        return analyzer_type(folder.config)(
            folder.config,
            folder.tokenizer(),
            self.own_lexicon,
            open_runtime(folder, device, threads),
            categories=self.categories,
        ).using(self.lexicon, self.corrections)

    def describe(self) -> dict[str, Any]:
        """What was used, by name and by content."""
        folder = ModelFolder.open(self.model)
        domain, categories = select_categories(folder.config, self.categories)
        return {
            "model": {"name": shown(self.model or "bundled"), "fingerprint": folder.fingerprint()},
            "lexicon": {"name": self.names["lexicon"], "fingerprint": self.lexicon.fingerprint()},
            "overrides": self.corrections
            and {"name": self.names["overrides"], "fingerprint": self.corrections.fingerprint()},
            "domain": domain,
            "categories": sorted(set(categories)),
        }
