"""The bundled models' topic vectors of the built-in categories, stored to save reading them.

Reading every domain's wordings takes as long as 500 short reviews, in each process. A wording that
is not stored is read as usual, so a file that is out of date only costs time.
"""

import zlib
from collections.abc import Mapping

import numpy as np

from ray_absa.inference.categories import DOMAIN_FILES, builtin_categories, builtin_domains
from ray_absa.inference.category_vectors import wordings
from ray_absa.inference.encoding import Floats
from ray_absa.inference.folder import LEXICON, WEIGHTS, ModelFolder
from ray_absa.inference.reading import GRID


def builtin_wordings() -> list[str]:
    """Return every text that stands for a built-in category."""
    categories = (c for domain in builtin_domains() for c in builtin_categories(domain))
    return sorted({text for category in categories for text in wordings(category)})


def read_wordings(folder: ModelFolder) -> dict[str, Floats]:
    """Return the sum of each stored wording's word vectors, if these weights gave them."""
    size = (folder.path / WEIGHTS).stat().st_size  # spares most other models the checksum
    for path in DOMAIN_FILES.glob("*.npz"):
        with np.load(path, allow_pickle=False) as stored:
            if stored["size"] == size and stored["checksum"] == _checksum(folder):
                sums = stored["sums"].astype(np.float32) / GRID
                return dict(zip(stored["texts"].tolist(), sums, strict=True))
    return {}


def write_wordings(folder: ModelFolder, sums: Mapping[str, Floats]) -> None:
    """Store a bundled model's sums. Word vectors lie on a grid, so whole numbers lose nothing."""
    np.savez_compressed(
        DOMAIN_FILES / f"{folder.path.name}.npz",
        size=(folder.path / WEIGHTS).stat().st_size,
        checksum=_checksum(folder),
        texts=list(sums),
        sums=(np.stack(list(sums.values())) * GRID).astype(np.int32),
    )


def _checksum(folder: ModelFolder) -> int:
    return zlib.crc32(folder.weights(), zlib.crc32((folder.path / LEXICON).read_bytes()))
