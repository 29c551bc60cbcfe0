"""A random sample of a dump's reviews, in bounded memory and whatever the order of its rows."""

import hashlib
import heapq
from typing import NamedTuple

_HELD_BACK_ONE_IN = 5


class Rated(NamedTuple):
    """A review's text and rating, and the hash by which it is drawn."""

    draw: int
    text: str
    rating: float  # NaN if it has none

    @property
    def is_held_back(self) -> bool:
        """Whether it is among the fifth of reviews that test a lexicon."""
        return self.draw % _HELD_BACK_ONE_IN == 0


class ReviewSample:
    """Keeps the `size` distinct texts with the highest hashes."""

    def __init__(self, size: int, seed: int) -> None:
        self._size, self._seed = size, seed
        self._heap: list[Rated] = []
        self._draws: set[int] = set()

    def add(self, text: str, rating: float) -> None:
        """Offer a review. Of several with one text, the first counts."""
        digest = hashlib.sha256(f"{self._seed} {text}".encode(errors="replace")).digest()
        draw = int.from_bytes(digest[:8])
        if draw not in self._draws:
            self._draws.add(draw)
            heapq.heappush(self._heap, Rated(draw, text, rating))
            if len(self._heap) > self._size:
                self._draws.remove(heapq.heappop(self._heap).draw)

    def reviews(self) -> list[Rated]:
        """Return the sample, in a random order that is the same on every run."""
        return sorted(self._heap)
