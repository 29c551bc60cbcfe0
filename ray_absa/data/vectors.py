"""Word vectors from GloVe and word2vec files, through gensim."""

import gzip
import zipfile
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from ray_absa.data.catalog import catalog, public_path
from ray_absa.errors import InputError
from ray_absa.paths import fetched, shown

_MOST_WORDS = 400_000  # the files put the commonest first


def vectors_path(name: str) -> Path:
    """`name` is a file, or a public set such as glove-840b."""
    path = public_path(name, "vectors") if name in catalog() else Path(fetched(name))
    if not path.is_file():
        raise InputError(f"There is no file of word vectors at {shown(name)}.")
    return path


def read_vectors(name: str) -> Any:
    """Gensim's KeyedVectors, shared between callers."""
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
    # Gensim reads no zip, and fails on the words with spaces that GloVe 840B has.
    with _opened(path) as lines, TemporaryDirectory() as folder:
        plain, width, count = Path(folder, "vectors.txt"), None, 0
        with plain.open("wb") as out:
            for line in map(bytes.rstrip, lines):
                if width is None and line.count(b" ") > 1:  # word2vec's header has one space
                    width = line.count(b" ")
                if line.count(b" ") == width:
                    out.write(line + b"\n")
                    count += 1
                if count == _MOST_WORDS:
                    break
        if not count:
            raise ValueError("it holds no vectors")
        return KeyedVectors.load_word2vec_format(plain, no_header=True, unicode_errors="replace")


def _opened(path: Path) -> IO[bytes] | gzip.GzipFile:
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            return archive.open(archive.namelist()[0])
    return gzip.open(path) if path.suffix == ".gz" else path.open("rb")
