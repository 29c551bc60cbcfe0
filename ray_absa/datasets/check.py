"""Look over labelled data before paying for training."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from ray_absa.datasets.catalog import SPLITS, catalog
from ray_absa.datasets.sets import read_labelled, sentence_key
from ray_absa.errors import InputError

_SHORTEST_COUNTED = 26  # letters and digits; shorter sentences recur by chance


def check(sources: Sequence[str]) -> dict[str, Any]:
    """Return label counts, spans that miss their text, and sentences that two splits share.

    With no sources, checks every labelled public set that has been downloaded.
    """
    sources = sources or [
        name
        for name, public in catalog().items()
        if public.is_labelled and all(file.is_present() for file in public.files.values())
    ]
    if not sources:
        raise InputError("No labelled set has been downloaded. Run: ray-absa data download")
    splits, keys = [], {}
    for source in sources:
        public = catalog().get(source)
        for split in [s for s in SPLITS if s in public.files] if public else [""]:
            file = read_labelled(source, split)
            name = f"{source} {split}".strip()
            labels: dict[str, dict[str, int]] = {}
            for (kind, polarity), count in sorted(file.counts.items()):
                labels.setdefault(kind, {})[polarity] = count
            splits.append(
                {
                    "name": name,
                    "texts": len(file.examples),
                    "labels": labels,
                    "misaligned": file.misaligned,
                }
            )
            found = {sentence_key(example.text) for example in file.examples}
            keys[name, split] = {key for key in found if len(key) >= _SHORTEST_COUNTED}

    overlaps = [
        {"of": held_out, "sentences": len(keys[held_out, role]), "in": trained, "shared": shared}
        for (held_out, role), (trained, other_role) in permutations(keys, 2)
        if role != "train" and other_role in ("train", "")
        if (shared := len(keys[held_out, role] & keys[trained, other_role]))
    ]
    return {"splits": splits, "overlaps": overlaps}
