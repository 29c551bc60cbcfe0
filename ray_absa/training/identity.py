"""Name a fit by all that decides its weights, so that a changed one never reuses old work."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from pathlib import Path

from pydantic_core import to_json

from ray_absa.datasets.catalog import catalog, sha256_of
from ray_absa.datasets.vectors import vectors_path
from ray_absa.inference.architectures import ARCHITECTURES
from ray_absa.inference.folder import model_path
from ray_absa.inference.selection import read_if_file
from ray_absa.labels import Example
from ray_absa.lexicon.sources import named_lexicon
from ray_absa.readers.files import find_files
from ray_absa.training.spec import NarrowingSpec, OnePassSpec, PairSpec, PretrainSpec, TrainSpec

_ENCODER_FILES = ("*.safetensors", "config.json", "tokenizer.json", "vocab.*", "lexicon.csv")


def fingerprint(spec: TrainSpec, examples: Iterable[Example], *more: object) -> str:
    """Return a short name for `spec`, the content of its files, `examples` and `more`.

    Reading the spec's files for this also finds the bad ones before any work starts.
    """
    settings = spec.model_dump_json(exclude={"threads", "device", "int8"})
    return short_digest((settings, list(_contents(spec)), digest_of(examples), more))


def short_digest(content: object) -> str:
    """Return a short name for anything whose `repr` shows all of it."""
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]


def digest_of(examples: Iterable[Example]) -> str:
    """Return the SHA-256 of the texts and labels of `examples`, in their order."""
    digest = hashlib.sha256()
    for e in examples:
        checked = sorted(e.categories_checked)  # a set's order varies
        digest.update(
            to_json([e.text, e.terms, e.categories, e.domain, e.all_terms_marked, checked])
        )
        digest.update(
            to_json(
                [
                    e.phrases,
                    e.all_phrases_marked,
                    e.mentions_marked,
                    e.implicit_opinions,
                    e.descriptions,
                    e.language,
                ]
            )
        )
        digest.update(e.word_probabilities)
    return digest.hexdigest()


def _contents(spec: TrainSpec) -> Iterator[str]:
    if isinstance(spec, PretrainSpec):
        yield from (file.fingerprint() for file in find_files([s.path for s in spec.unlabelled]))
    elif spec.lexicon and ARCHITECTURES[spec.architecture].uses_lexicon:
        yield named_lexicon(spec.lexicon).fingerprint()
    if isinstance(spec, OnePassSpec):
        yield repr(read_if_file(spec.categories))
    if isinstance(spec, PairSpec) and not ARCHITECTURES[spec.architecture].has_encoder:
        path = vectors_path(spec.vectors)
        yield spec.vectors if spec.vectors in catalog() else _digest(path)
    else:
        others = spec.averaged_with if isinstance(spec, NarrowingSpec) else []
        for folder, pattern in product(map(model_path, [spec.encoder, *others]), _ENCODER_FILES):
            yield from map(_digest, sorted(folder.glob(pattern)))


def _digest(path: Path) -> str:
    status = path.stat()
    return _cached_digest(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@cache
def _cached_digest(path: Path, *_version: int) -> str:
    return sha256_of(path)
