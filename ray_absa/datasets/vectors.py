"""Word vectors from GloVe and word2vec files, through gensim."""

import gzip
import zipfile
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import IO, Any

import numpy as np

from ray_absa.datasets.catalog import catalog, public_path
from ray_absa.errors import InputError
from ray_absa.storage.fetching import fetched
from ray_absa.storage.paths import shown

_MOST_WORDS = 400_000  # the files put the commonest first


def vectors_path(name: str) -> Path:
    """Return the path of a file of vectors, or of a public set such as glove-840b."""
    path = public_path(name, "vectors") if name in catalog() else Path(fetched(name))
    if not path.is_file():
        raise InputError(f"There is no file of word vectors at {shown(name)}.")
    return path


def read_vectors(name: str) -> Any:
    """Return the vectors as gensim's KeyedVectors, which callers share and must not change."""
    path = vectors_path(name)
    try:
        return _read(path, path.stat().st_mtime_ns)
    except (ValueError, EOFError, IndexError, zipfile.BadZipFile, gzip.BadGzipFile) as error:
        raise InputError(f"{shown(name)} is not a GloVe or word2vec file: {error}") from error


@lru_cache(maxsize=1)
def _read(path: Path, _modified: int) -> Any:
    from gensim.models import KeyedVectors

    if ".bin" in path.suffixes:
        return KeyedVectors.load_word2vec_format(
            path, binary=True, limit=_MOST_WORDS, unicode_errors="replace"
        )
    with _opened(path) as lines:
        words: dict[str, None] = {}
        rows = np.loadtxt(islice(_numbers(lines, words), _MOST_WORDS), np.float32, ndmin=2)
    table = KeyedVectors(rows.shape[1])
    table.add_vectors(list(words), rows)
    return table


def _numbers(lines: Iterable[bytes], words: dict[str, None]) -> Iterator[bytes]:
    """The rest of each new word's line, while `words` collects the words.

    Gensim's reader is several times slower, and fails on the words with spaces that GloVe 840B has.
    """
    width = None
    for line in map(bytes.rstrip, lines):
        if width is None and line.count(b" ") > 1:  # word2vec's header has one space
            width = line.count(b" ")
        word, _, numbers = line.partition(b" ")
        if line.count(b" ") == width and (key := word.decode(errors="replace")) not in words:
            words[key] = None
            yield numbers
    if not words:
        raise ValueError("it holds no vectors")


def _opened(path: Path) -> IO[bytes] | gzip.GzipFile:
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            return archive.open(archive.namelist()[0])
    return gzip.open(path) if path.suffix == ".gz" else path.open("rb")
