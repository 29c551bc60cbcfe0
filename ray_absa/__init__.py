"""Aspect-based sentiment analysis on Ray. Start with `load`, or `score` for a file."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ray_absa.errors import InputError
from ray_absa.records import Analysis, Opinion, Phrase

if TYPE_CHECKING:
    from pathlib import Path

    from ray_absa.inference.analyzer import Analyzer
    from ray_absa.inference.categories import Categories
    from ray_absa.jobs.score import score
    from ray_absa.scoring.flat import read_scores
    from ray_absa.scoring.scorer import Scorer

__version__ = "0.1.0"
__all__ = [
    "Analysis",
    "Analyzer",
    "InputError",
    "Opinion",
    "Phrase",
    "Scorer",
    "load",
    "read_scores",
    "run",
    "score",
]

# Imported on first use, so that importing the package loads no heavy library.
_LAZY = {
    "Analyzer": "ray_absa.inference.analyzer",
    "Scorer": "ray_absa.scoring.scorer",
    "read_scores": "ray_absa.scoring.flat",
    "score": "ray_absa.jobs.score",
}


def load(
    model: str | Path | None = None,
    *,
    lexicon: str | Path | None = None,
    overrides: str | Path | None = None,
    categories: Categories | None = None,
    threads: int | None = None,
    device: str = "auto",
) -> Analyzer:
    """Load a model folder. By default, each text goes to the bundled model for its language.

    Args:
        model: a folder or its URL, or "bundled-multilingual" for that model alone.
        lexicon: a CSV file that replaces the model's sentiment lexicon.
        overrides: a CSV file of words and phrases that the model must read with a given polarity.
        categories: a domain such as "hotel", a list of names, a mapping of names to descriptions,
            or a YAML or CSV file of the same. By default each review's domain is guessed.
        threads: how many cores to use; by default all.
        device: "cpu", "cuda", "cuda:N", or "auto" for a GPU if torch has one.
    """
    from ray_absa.inference.loading import Setup

    return Setup.of(model, lexicon, overrides, categories).load(threads, device)


def run(spec: str | Path | Mapping[str, Any], *, address: str | None = None) -> Any:
    """Run any spec, from a YAML file or as its keys, as `ray-absa run` does."""
    from ray_absa.jobs.registry import job_of
    from ray_absa.specs import read_fields

    return job_of(spec if isinstance(spec, Mapping) else read_fields(spec)).run(address)


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'ray_absa' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
