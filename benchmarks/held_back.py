"""The half of the raw reviews that neither the multilingual model nor the detector has met."""

import gzip
import json
from pathlib import Path

from ray_absa.storage.paths import expand
from ray_absa.text.markup import without_markup
from ray_absa.text.segments import has_content, split_sentences
from ray_absa.training.unlabelled import is_held_back

FEW_WORDS = 4


def reviews(language):
    """Yield each review's text, and the sign of its rating: 0 if it has no clear one."""
    for path in sorted(Path(expand("$RAY_ABSA_DATA/reviews-by-domain")).glob(f"{language}_*.gz")):
        signs = {0: -1, 1: 1} if "games" in path.name else {1: -1, 2: -1, 4: 1, 5: 1}
        with gzip.open(path, "rt", encoding="utf-8") as file:
            for row in map(json.loads, file):
                if is_held_back(row["text"]):
                    yield row["text"], signs.get(row.get("rating"), 0)


def is_short(text):
    return len(text.split()) <= FEW_WORDS and has_content(text, 0, len(text))


def short_openings(rated, language):
    """Yield the titles and first sentences of up to four words. Few whole reviews are so short."""
    for text, sign in rated:
        plain = without_markup(text[:200])
        for start, end in split_sentences(plain, language)[:1]:
            if is_short(plain[start:end]):
                yield plain[start:end], sign
