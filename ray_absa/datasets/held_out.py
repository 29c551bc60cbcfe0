"""Keep dev and test sentences out of training text, however a copy was cased or tokenised."""

import glob
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path

from ray_absa.datasets.catalog import catalog
from ray_absa.datasets.sets import public_test_sentences, read_labelled
from ray_absa.errors import InputError
from ray_absa.storage.fetching import fetched
from ray_absa.storage.paths import shown

# In letters and digits. "I would highly recommend this product" has 32, and recurs by chance.
_SHORTEST_DISTINCTIVE = 35
_LONGEST_RUN = 4  # of pieces that one sentence may have been cut into, as by "Dr." or "3.5"
_IGNORED = re.compile(r"[^\w.!?…\n]+|_+")
_STOPS = re.compile(r"[.!?…\n]+")


class HeldOut:
    """Texts that training must not see. Ask with `text in held_out`.

    A text is held out if it shares a distinctive sentence with one of them, or if it has no
    sentence of its own. So a review is not lost for saying "Highly recommended." as well.
    """

    def __init__(self, keys: Iterable[str] = ()) -> None:
        self._keys = set(keys)

    def add(self, texts: Iterable[str]) -> None:
        """Hold out these texts, and each of their sentences."""
        for pieces in filter(None, map(_pieces, texts)):
            self._keys.update(pieces, ["".join(pieces)], _distinctive_runs(pieces))

    def copy(self) -> "HeldOut":
        """Return an independent copy."""
        return HeldOut(self._keys)

    def __contains__(self, text: str) -> bool:
        pieces = _pieces(text)
        if not pieces:
            return False
        if "".join(pieces) in self._keys or self._keys.issuperset(pieces):
            return True
        return not self._keys.isdisjoint(_distinctive_runs(pieces))


def held_out(patterns: Iterable[str] = ()) -> HeldOut:
    """Return the public test sets that are here, and the labelled files that the globs match."""
    test_files = (public.files["test"] for public in catalog().values() if "test" in public.files)
    tests = _public_tests(tuple(file.location for file in test_files if file.is_present())).copy()
    for pattern in patterns:
        path = fetched(pattern)
        paths = [path] if Path(path).is_file() else sorted(glob.glob(path))
        if not paths:
            raise InputError(f"hold_out: no file matches {shown(pattern)}.")
        tests.add(example.text for path in paths for example in read_labelled(path).examples)
    return tests


@cache
def _public_tests(_present: tuple[str, ...]) -> HeldOut:
    """Cached by the files that are present, because each cell of an experiment asks."""
    tests = HeldOut()
    tests.add(public_test_sentences())
    return tests


def _pieces(text: str) -> list[str]:
    """Return the letters and digits between stops.

    The sentence splitter is not used, since it cuts a lower-cased or tokenised copy elsewhere.
    """
    return [piece for piece in _STOPS.split(_IGNORED.sub("", text.lower())) if piece]


def _distinctive_runs(pieces: list[str]) -> Iterator[str]:
    """Yield each run of neighbouring pieces that is too long to recur by chance."""
    for first in range(len(pieces)):
        runs = accumulate(pieces[first : first + _LONGEST_RUN])
        yield from (run for run in runs if len(run) >= _SHORTEST_DISTINCTIVE)
