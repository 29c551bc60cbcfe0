"""From the names that a user gives to a working Analyzer."""

import hashlib
import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from ray_absa.errors import InputError, needs_extra
from ray_absa.inference.analyzer import Analyzer
from ray_absa.inference.categories import GENERAL, Categories
from ray_absa.inference.config import ModelConfig, OnePassConfig
from ray_absa.inference.devices import has_cuda
from ray_absa.inference.folder import LEXICON, MULTILINGUAL, ModelFolder
from ray_absa.inference.one_pass_analyzer import OnePassAnalyzer
from ray_absa.inference.pair_analyzer import PairAnalyzer
from ray_absa.inference.runtime import Runtime
from ray_absa.inference.second_model import SecondModel
from ray_absa.inference.selection import Selection, read_if_file, select_categories
from ray_absa.inference.stored_wordings import read_wordings
from ray_absa.lexicon.corrections import Corrections
from ray_absa.lexicon.files import read_corrections, read_lexicon
from ray_absa.lexicon.table import Lexicon
from ray_absa.storage.paths import shown

log = logging.getLogger(__name__)

_SAMPLE_TEXTS = 200
_SAMPLE_CHARACTERS = 400  # of each; a review shows its domain early
_FEWEST_SAMPLE_TEXTS = 20
# A dump is of one domain if it has this share of all reviews, and that share of the sure ones.
_SHARE_OF_ALL, _SHARE_OF_SURE = 0.4, 0.75


def analyzer_type(config: ModelConfig) -> type[Analyzer]:
    """Return the class that runs a model with this config."""
    return OnePassAnalyzer if isinstance(config, OnePassConfig) else PairAnalyzer


def open_runtime(folder: ModelFolder, device: str, threads: int | None) -> Runtime:
    """Load a folder's network on "cpu", "cuda", "cuda:N" or "auto"."""
    if threads is not None and threads < 1:
        raise InputError(f"threads must be at least 1, not {threads}.")
    if device == "auto":
        device = "cuda" if has_cuda() else "cpu"
    if device == "cpu":
        from ray_absa.inference.cpu_runtime import CpuRuntime

        return CpuRuntime(folder, threads)
    if device.partition(":")[0] != "cuda":
        raise InputError(f"The device is {device!r}. Use auto, cpu, cuda or cuda:N.")
    with needs_extra("train"):
        from ray_absa.inference.torch_runtime import TorchRuntime

    return TorchRuntime.from_folder(folder, device)


def _load_multilingual(threads: int | None, device: str) -> Analyzer:
    return Setup.of(MULTILINGUAL).load(threads, device)


@dataclass(frozen=True)
class Setup:
    """All that decides a result, checked and ready to send to a worker."""

    model: str | None  # None is both bundled models, wherever the worker has them installed
    own_lexicon: Lexicon
    lexicon: Lexicon
    corrections: Corrections | None
    categories: Selection
    names: dict[str, str]  # of the lexicon and the overrides, as they were given

    @classmethod
    def of(
        cls,
        model: str | Path | None = None,
        lexicon: str | Path | None = None,
        overrides: str | Path | None = None,
        categories: Categories | None = None,
    ) -> "Setup":
        """Read and check the arguments of `ray_absa.load`."""
        folder = ModelFolder.open(model)
        selection = select_categories(folder.config, read_if_file(categories))
        own = read_lexicon(folder.path / LEXICON)
        aspects = [*selection.names(folder.config), *Selection().names(folder.config)]
        return cls(
            model=folder.origin,
            own_lexicon=own,
            lexicon=read_lexicon(lexicon, dict.fromkeys(aspects)) if lexicon else own,
            corrections=read_corrections(overrides) if overrides else None,
            categories=selection,
            names={
                "lexicon": shown(lexicon or "the model's own"),
                "overrides": shown(overrides or ""),
            },
        )

    def load(self, threads: int | None = None, device: str = "auto") -> Analyzer:
        """Return an Analyzer that runs on `device`, by default with every core."""
        folder = ModelFolder.open(self.model)
        second = self._second_folder()
        load_second = partial(_load_multilingual, threads, device)
        return analyzer_type(folder.config)(
            folder.config,
            folder.tokenizer(),
            self.own_lexicon,
            open_runtime(folder, device, threads),
            categories=self.categories,
            second_model=SecondModel(load_second, second.config.languages) if second else None,
            stored_wordings=read_wordings(folder),
        ).using(self.lexicon, self.corrections)

    def _second_folder(self) -> ModelFolder | None:
        """Return the model for other languages. A model that the user named has none."""
        return ModelFolder.open(MULTILINGUAL) if self.model is None else None

    def for_dump(self, sample: Sequence[str]) -> "Setup":
        """Return this setup with the domain decided, if the sample is plainly of one."""
        texts = [text[:_SAMPLE_CHARACTERS] for text in sample if text and text.strip()]
        config = ModelFolder.open(self.model).config
        if self.categories.is_chosen or not config.has_topics or len(config.domains) == 1:
            return self
        if len(texts) < _FEWEST_SAMPLE_TEXTS:
            return self
        analyzer = self.load(device="cpu")
        assert isinstance(analyzer, OnePassAnalyzer)
        guesses = analyzer.guess_domains(texts[:: -(-len(texts) // _SAMPLE_TEXTS)])
        sure = Counter(domain for domain in guesses if domain != GENERAL)
        domain, count = sure.most_common(1)[0] if sure else (GENERAL, 0)
        if count < max(_SHARE_OF_ALL * len(guesses), _SHARE_OF_SURE * sure.total(), 1):
            log.info(
                "The reviews are not plainly of one domain, so each gets its own categories. "
                "To choose a list, pass --categories."
            )
            return self
        log.info("Using the %s categories. To choose others, pass --categories.", domain)
        return replace(self, categories=Selection(domain))

    def describe(self) -> dict[str, Any]:
        """Return what was used, by name and by content."""
        folder = ModelFolder.open(self.model)
        fingerprint = folder.fingerprint()
        if second := self._second_folder():
            both = fingerprint + second.fingerprint()
            fingerprint = hashlib.sha256(both.encode()).hexdigest()[:16]
        used = {
            "model": {"name": shown(self.model or "bundled"), "fingerprint": fingerprint},
            "lexicon": {"name": self.names["lexicon"], "fingerprint": self.lexicon.fingerprint()},
            "overrides": self.corrections
            and {"name": self.names["overrides"], "fingerprint": self.corrections.fingerprint()},
            "domain": self.categories.domain,
            "categories": sorted(self.categories.names(folder.config)),
        }
        if not folder.config.has_topics:
            return used
        lists = self.categories.lists(folder.config)
        wording = {
            "fingerprint": hashlib.sha256(repr(lists).encode()).hexdigest()[:16],
            "descriptions": {c.name: c.description for each in lists for c in each}
            if self.categories.is_chosen
            else {},
        }
        return used | {"category_wording": wording}
