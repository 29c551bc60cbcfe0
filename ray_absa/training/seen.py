"""Tell which texts a model was trained on, from the specs that its config records."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from ray_absa.datasets.catalog import catalog
from ray_absa.datasets.held_out import HeldOut
from ray_absa.datasets.sets import hashed_dev, read_labelled
from ray_absa.errors import InputError
from ray_absa.inference.folder import BUNDLED, CONFIG
from ray_absa.storage.fetching import fetched
from ray_absa.storage.paths import expand, is_remote


class SeenTexts:
    """The labelled texts that a model and its forerunners learnt. Ask with `text in seen`.

    It knows only those whose files are on this machine.
    """

    def __init__(self, encoder: str | None = None) -> None:
        """`encoder` is a spec's: "bundled", a model folder, or a name that has no config here."""
        self._fits: list[tuple[HeldOut, HeldOut]] = []
        if encoder is None:
            return
        folder = BUNDLED if encoder == "bundled" else Path(fetched(encoder))
        with suppress(OSError, ValueError):  # loading the model reports a damaged config
            recorded = set(_recorded_data(json.loads((folder / CONFIG).read_bytes())))
            self._fits = [_texts_of(data, _versions(data)) for data in sorted(recorded)]

    def __contains__(self, text: str) -> bool:
        return any(text in train and text not in dev for train, dev in self._fits)


def _recorded_data(node: Any) -> Iterator[str]:
    """Yield the sources and dev share of each spec in a config, as JSON."""
    if isinstance(node, dict):
        if "data" in node and "dev_share" in node:
            sources = [(s["source"], s.get("dev"), s.get("selects", True)) for s in node["data"]]
            yield json.dumps([sources, node["dev_share"]])
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _recorded_data(child)


def _versions(data: str) -> tuple[int | None, ...]:
    """Return when each source's file was changed, or None if it is not here."""
    paths = [_local_file(source) for source, _, _ in json.loads(data)[0]]
    return tuple(path.stat().st_mtime_ns if path else None for path in paths)


def _local_file(source: str) -> Path | None:
    public = catalog().get(source)
    if public and (file := public.files.get("train")):
        return file.local_path if file.is_present() else None
    # A config may come from anyone, so its URLs are never opened.
    path = Path(expand(source))
    return path if not is_remote(source) and path.is_file() else None


@lru_cache(maxsize=8)
def _texts_of(data: str, _versions: tuple[int | None, ...]) -> tuple[HeldOut, HeldOut]:
    """Return one fit's training and dev texts. Cached, because each cell of an experiment asks."""
    sources, dev_share = json.loads(data)
    train, dev = HeldOut(), HeldOut()
    for source, dev_source, selects in sources:
        texts = _read(source, "train")
        train.add(texts)
        public = catalog().get(source)
        if dev_source:
            dev.add(_read(dev_source, "dev"))
        elif public and "dev" in public.files:
            (dev if selects else train).add(_read(source, "dev"))
        elif selects:
            dev.add(hashed_dev(texts, dev_share))
    return train, dev


def _read(source: str, split: str) -> list[str]:
    with suppress(InputError):  # the file is no longer a labelled one
        if _local_file(source):
            return [example.text for example in read_labelled(source, split).examples]
    return []
