"""Tell which texts a model was trained on, from the specs that its config records."""

import json
import string
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ray_absa.datasets.catalog import catalog
from ray_absa.datasets.held_out import HeldOut
from ray_absa.datasets.sets import hash_fraction, hashed_dev, read_labelled
from ray_absa.errors import InputError
from ray_absa.inference.folder import CONFIG, model_path
from ray_absa.storage.paths import expand, is_remote

_PROBES = 64
_PROBE_LENGTH = 40
_NOT_LETTERS = bytes(set(range(256)) - set(string.ascii_lowercase.encode()))


class _Source(NamedTuple):
    """One entry of a recorded spec's `data`, whose file is on this machine."""

    name: str
    dev: str | None
    selects: bool
    path: Path
    modified: int  # so that a changed file is read again


class SeenTexts:
    """The labelled texts that a model, its teachers and its base learnt. Ask with `text in seen`.

    It knows only those whose files are on this machine.
    """

    def __init__(self, encoder: str, own_texts: Collection[str] | None = None) -> None:
        """`encoder` is a spec's: "bundled", a model folder, or a name that has no config here.

        Reading every public set takes seconds. With a user's `own_texts`, only the sets that hold
        one of a sample of them are read.
        """
        probes = None if own_texts is None else _probes(own_texts)
        self._fits = [
            _texts_of(tuple(s for s in sources if _may_hold(s, probes)), dev_share)
            for sources, dev_share in set(_recorded_fits(_config_of(encoder)))
        ]

    def __contains__(self, text: str) -> bool:
        return any(text in train and text not in dev for train, dev in self._fits)


def _config_of(encoder: str) -> Any:
    folder = model_path(encoder)
    try:
        return json.loads((folder / CONFIG).read_bytes())
    except (OSError, ValueError):  # loading the model reports a missing or damaged config
        return None


def _recorded_fits(node: Any) -> Iterator[tuple[tuple[_Source, ...], float]]:
    """Yield the sources and the dev share of each spec in a config."""
    if isinstance(node, dict):
        if "data" in node and "dev_share" in node:
            sources = (
                _Source(
                    entry["source"], entry["dev"], entry["selects"], path, path.stat().st_mtime_ns
                )
                for entry in node["data"]
                if (path := _local_file(entry["source"]))
            )
            yield tuple(sources), node["dev_share"]
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _recorded_fits(child)


def _local_file(source: str) -> Path | None:
    public = catalog().get(source)
    if public and (file := public.files.get("train")):
        return file.local_path if file.is_present() else None
    # A config may come from anyone, so its URLs are never opened.
    path = Path(expand(source))
    return path if not is_remote(source) and path.is_file() else None


def _probes(texts: Collection[str]) -> list[bytes]:
    """Return the first letters of a sample of the texts."""
    sample = sorted(texts, key=lambda text: hash_fraction(text, "probe"))[:_PROBES]
    return [_letters(text.encode(errors="ignore"))[:_PROBE_LENGTH] for text in sample]


def _may_hold(source: _Source, probes: list[bytes] | None) -> bool:
    if probes is None or source.name not in catalog():
        return True
    letters = _letters(source.path.read_bytes())
    return any(probe in letters for probe in probes if len(probe) == _PROBE_LENGTH)


def _letters(content: bytes) -> bytes:
    return content.lower().translate(None, _NOT_LETTERS)


@lru_cache(maxsize=8)
def _texts_of(sources: tuple[_Source, ...], dev_share: float) -> tuple[HeldOut, HeldOut]:
    """Return one fit's training and dev texts. Cached, because each cell of an experiment asks."""
    train, dev = HeldOut(), HeldOut()
    for source in sources:
        texts = _read(source.name, "train")
        train.add(texts)
        public = catalog().get(source.name)
        if source.dev:
            dev.add(_read(source.dev, "dev"))
        elif public and "dev" in public.files:
            (dev if source.selects else train).add(_read(source.name, "dev"))
        elif source.selects:
            dev.add(hashed_dev(texts, dev_share))
    return train, dev


def _read(source: str, split: str) -> list[str]:
    with suppress(InputError):  # the file is no longer a labelled one
        if _local_file(source):
            return [example.text for example in read_labelled(source, split).examples]
    return []
