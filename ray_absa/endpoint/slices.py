"""A request is scored a slice at a time, so that small ones pass between a large one's slices."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ray_absa.inference.analyzer import Analyzer

_CHARACTERS_PER_TOKEN = 4  # near enough, and known without tokenising on the event loop
_SLICE_TOKENS = 1024
BATCH_TOKENS = 2048


@dataclass
class Slice:
    analyzer: Analyzer
    texts: list[str | None] = field(default_factory=list)
    aspects: list[Any] = field(default_factory=list)
    tokens: int = 0


def slices(
    analyzer: Analyzer, texts: Sequence[str | None], aspects: Sequence[Any]
) -> Iterator[Slice]:
    current = Slice(analyzer)
    for text, asked in zip(texts, aspects, strict=True):
        tokens = 2 + len(text or "") // _CHARACTERS_PER_TOKEN
        if current.texts and current.tokens + tokens > _SLICE_TOKENS:
            yield current
            current = Slice(analyzer)
        current.texts.append(text)
        current.aspects.append(asked)
        current.tokens = min(current.tokens + tokens, BATCH_TOKENS)
    if current.texts:
        yield current


def analyze_together(batch: Sequence[Slice]) -> list[list[dict[str, Any]]]:
    """The results of each slice."""
    by_analyzer: dict[Analyzer, list[Slice]] = defaultdict(list)
    for piece in batch:
        by_analyzer[piece.analyzer].append(piece)
    results = {
        analyzer: iter(
            analyzer.analyze(
                [text for piece in pieces for text in piece.texts],
                [asked for piece in pieces for asked in piece.aspects],
            )
        )
        for analyzer, pieces in by_analyzer.items()
    }
    return [[next(results[piece.analyzer]).to_dict() for _ in piece.texts] for piece in batch]
