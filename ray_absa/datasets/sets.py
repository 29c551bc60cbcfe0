"""Open labelled data by name or path, and tell which sentences it shares with other data."""

import re
from dataclasses import replace
from pathlib import Path

from ray_absa.datasets.catalog import catalog, public_path
from ray_absa.datasets.labelled import LabelledFile
from ray_absa.datasets.public_formats import read_hu_liu, read_three_lines, read_xml
from ray_absa.errors import InputError
from ray_absa.storage.fetching import fetched
from ray_absa.storage.paths import shown

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def read_labelled(source: str | Path, split: str = "test") -> LabelledFile:
    """Read one split of a public set, or a file in any of the labelled formats."""
    if public := catalog().get(str(source)):
        file = read_labelled(public_path(str(source), split))
        file.examples = [replace(example, domain=public.domain) for example in file.examples]
        return file

    path = Path(fetched(source))
    if not path.is_file():
        raise InputError(
            f"{shown(source)} is neither a file nor a public set (see: ray-absa data list)."
        )
    suffixes = [suffix.lower() for suffix in path.suffixes]
    if path.suffix.lower() in (".seg", ".raw", ".txt"):
        file = read_three_lines(path) if b"$T$" in path.read_bytes() else read_hu_liu(path)
    elif ".xml" in suffixes:
        file = read_xml(path)
    else:
        from ray_absa.datasets.own_labels import read_own_labels

        file = read_own_labels(path)
    if not file.counts:
        raise InputError(f"{path} holds no labels.")
    return file


def sentence_key(text: str) -> str:
    """What two copies of a sentence share, however they were cased, spaced or tokenised."""
    return _NOT_ALPHANUMERIC.sub("", text.lower())


def public_test_sentences() -> list[str]:
    """The test sentences of every public set that has been downloaded."""
    return [
        example.text
        for name, public in catalog().items()
        if "test" in public.files and public.files["test"].is_present()
        for example in read_labelled(name, "test").examples
    ]
