"""Open labelled data by name or path, and split it by its content."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ray_absa.datasets import category_formats, tuple_formats
from ray_absa.datasets.catalog import PublicSet, catalog, public_path
from ray_absa.datasets.inline import read_inline
from ray_absa.datasets.labelled import LabelledFile
from ray_absa.datasets.public_formats import read_hu_liu, read_three_lines, read_xml
from ray_absa.errors import InputError
from ray_absa.storage.fetching import fetched
from ray_absa.storage.paths import shown

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_PUBLIC_FORMATS = {
    "triplets": tuple_formats.read_triplets,
    "acos": tuple_formats.read_acos,
    "memd": tuple_formats.read_memd,
    "quoted-quads": tuple_formats.read_quoted_quads,
    "opener": tuple_formats.read_opener,
    "m-absa": tuple_formats.read_m_absa,
    "mobasa": tuple_formats.read_mobasa,
    "clauses": category_formats.read_clauses,
    "fabsa": category_formats.read_fabsa,
    "sentihood": category_formats.read_sentihood,
    "steam": category_formats.read_steam,
}
_HASHED_SPLITS = {"test": (0.0, 0.2), "dev": (0.2, 0.3), "train": (0.3, 1.0)}


def read_labelled(source: str | Path, split: str = "test") -> LabelledFile:
    """Read one split of a public set, or a file in any of the labelled formats."""
    if public := catalog().get(str(source)):
        return _read_public(public, public_path(str(source), split), split)

    path = Path(fetched(source))
    if not path.is_file():
        raise InputError(
            f"{shown(source)} is neither a file nor a public set (see: ray-absa data list)."
        )
    suffixes = [suffix.lower() for suffix in path.suffixes]
    if path.suffix.lower() in (".seg", ".raw", ".txt"):
        file = read_three_lines(path) if b"$T$" in path.read_bytes() else read_hu_liu(path)
    elif path.suffix.lower() == ".absa":
        file = read_inline(path)
    elif path.suffix.lower() == ".standoff":
        from ray_absa.datasets.standoff import read_standoff  # it imports Arrow

        file = read_standoff(path)
    elif ".xml" in suffixes:
        file = read_xml(path)
    else:
        from ray_absa.datasets.own_labels import read_own_labels

        file = read_own_labels(path)
    if not file.counts:
        raise InputError(f"{path} holds no labels.")
    return file


def _read_file(public: PublicSet, path: Path, split: str) -> LabelledFile:
    if public.format is None:
        file = read_labelled(path)
    else:
        try:
            file = _PUBLIC_FORMATS[public.format](path, public.scheme)
        except (ValueError, LookupError, SyntaxError, TypeError) as error:
            raise InputError(
                f"{path} is not the published file ({error}). Move it away and download it again."
            ) from error
    if public.split_by_hash:
        low, high = _HASHED_SPLITS[split]
        file.examples = [e for e in file.examples if low <= hash_fraction(e.text, "split") < high]
        file.counts = Counter(
            ("category", str(label.polarity)) for e in file.examples for label in e.categories
        )
    return file


def _read_public(public: PublicSet, path: Path, split: str) -> LabelledFile:
    file = _read_file(public, path, split)
    file.examples = [
        replace(example, domain=public.domain, language=public.language)
        for example in file.examples
    ]
    if public.translation_of:
        originals = read_labelled(public.translation_of, split).examples
        pairs = zip(file.examples, originals, strict=True)
        file.examples = [replace(example, original=english.text) for example, english in pairs]
    return file


def hash_fraction(text: str, purpose: str) -> float:
    """Return a number in [0, 1) that every copy of the text shares, and each purpose draws anew."""
    digest = hashlib.sha256(f"{purpose}:{sentence_key(text)}".encode()).digest()
    return int.from_bytes(digest[:6]) / 2**48


def hashed_dev(texts: Iterable[str], share: float) -> set[str]:
    """Return about this share of the texts, and at least one.

    They are chosen by content, so a sentence that two sets share is on the same side in both.
    """
    draws = {text: hash_fraction(text, "dev") for text in texts}
    limit = max(share, min(draws.values(), default=0))
    return {text for text, draw in draws.items() if draw <= limit}


def sentence_key(text: str) -> str:
    """Return what copies of a sentence share, however they were cased, spaced or tokenised."""
    return _NOT_ALPHANUMERIC.sub("", text.lower())


def public_test_sentences() -> list[str]:
    """Return the test texts of every public set that has been downloaded."""
    return [
        example.text
        for public in catalog().values()
        if "test" in public.files and public.files["test"].is_present()
        for example in _read_file(public, public.files["test"].local_path, "test").examples
    ]
