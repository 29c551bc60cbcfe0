"""A request is scored a slice at a time, so that small ones pass between a large one's slices."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from ray_absa.inference.analyzer import Analyzer

_CHARACTERS_PER_TOKEN = 4  # near enough, and known without tokenising on the event loop
_TOKENS_PER_ASPECT = 4  # a category that is asked about may have to be encoded
_SLICE_TOKENS = 1024
_BATCH_TOKENS = 2048

Results = list[dict[str, Any]]


@dataclass
class Slice:
    """Some of a request's texts, and an estimate of the work that they take."""

    analyzer: Analyzer
    texts: list[str | None] = field(default_factory=list)
    aspects: list[Any] = field(default_factory=list)
    tokens: int = 0


def slices(
    analyzer: Analyzer, texts: Sequence[str | None], aspects: Sequence[Any]
) -> Iterator[Slice]:
    """Yield the texts in order, each with its aspects, in slices of about equal work."""
    current = Slice(analyzer)
    for text, asked in zip(texts, aspects, strict=True):
        tokens = 2 + len(text or "") // _CHARACTERS_PER_TOKEN
        tokens += _TOKENS_PER_ASPECT * len(asked or ())
        if current.texts and current.tokens + tokens > _SLICE_TOKENS:
            yield current
            current = Slice(analyzer)
        current.texts.append(text)
        current.aspects.append(asked)
        current.tokens += tokens
    if current.texts:
        yield current


class Batcher:
    """A batch is whatever arrived while the last one ran, so a lone slice does not wait.

    Serve's own batching sends a slice that does not fit to the back, again and again.
    """

    def __init__(self) -> None:
        self._waiting: deque[tuple[Slice, asyncio.Future[Results]]] = deque()
        self._working: asyncio.Task[None] | None = None
        # Its own, since other work can fill the event loop's pool of threads.
        self._thread = ThreadPoolExecutor(1)

    async def score(self, piece: Slice) -> Results:
        """Return the result of each text in a slice, as plain values."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((piece, answer))
        if not self._working or self._working.done():
            self._working = asyncio.create_task(self._work())
        results: Results = await answer
        return results

    async def _work(self) -> None:
        while self._waiting:
            batch, tokens = {}, 0
            while self._waiting and tokens < _BATCH_TOKENS:
                piece, answer = self._waiting.popleft()
                if not answer.cancelled():  # its client has gone
                    batch[answer] = piece
                    tokens += piece.tokens
            try:
                work = self._thread.submit(_analyze_together, list(batch.values()))
                outcomes = await asyncio.wrap_future(work)
            except Exception as error:  # or the clients would wait for ever
                for answer in (answer for answer in batch if not answer.cancelled()):
                    answer.set_exception(error)
                continue
            for answer, results in zip(batch, outcomes, strict=True):
                if not answer.cancelled():
                    answer.set_result(results)


def _analyze_together(batch: Sequence[Slice]) -> list[Results]:
    """Return the results of each slice, with one call for all that share an Analyzer."""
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
