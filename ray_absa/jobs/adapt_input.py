"""Read a dump once for `adapt`: its sentences, and a sample of its reviews with their ratings."""

import json
import logging
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ray_absa.adaptation.sample import Rated, ReviewSample
from ray_absa.adaptation.spec import AdaptSpec
from ray_absa.datasets.held_out import held_out
from ray_absa.errors import InputError
from ray_absa.readers.dumps import Columns, Source, plan_sources
from ray_absa.readers.files import find_files
from ray_absa.readers.table import cell_text
from ray_absa.report.ratings import read_rating
from ray_absa.text.language import Guess, detect_language, language_name
from ray_absa.text.markup import without_markup
from ray_absa.text.rules import ENGLISH
from ray_absa.text.segments import split_sentences

log = logging.getLogger(__name__)

# Under this share, what passes for English is mostly too short to be told from other languages.
_LEAST_ENGLISH = 0.1
_TWO_WAY_RATINGS = {
    **dict.fromkeys(("true", "yes", "recommended", "positive"), 1.0),
    **dict.fromkeys(("false", "no", "not recommended", "negative"), 0.0),
}


def sources_of(spec: AdaptSpec) -> Sequence[Source]:
    """Return the files of the dump, with their columns of text and ratings."""
    names = [spec.text_column] if isinstance(spec.text_column, str) else spec.text_column or ()
    wanted = Columns(text=tuple(names), rating=spec.rating_column)
    return plan_sources(find_files(spec.reviews), wanted)


def read_dump(sources: Sequence[Source], spec: AdaptSpec, sentences: Path) -> list[Rated]:
    """Write every sentence to the file `sentences`, and return a sample of the reviews."""
    tests = held_out(())  # public test sentences are left out, since they measure the result
    sample = ReviewSample(spec.sample, spec.seed)
    languages: Counter[str] = Counter()
    is_english_only = spec.method == "usage"  # the other methods' vectors take any text
    for column in dict.fromkeys(filter(None, (source.columns.rating for source in sources))):
        log.info("Reading the ratings from the column %r.", column)
    with sentences.open("w", encoding="utf-8") as file:
        for source in sources:
            keeping = replace(
                source, columns=replace(source.columns, keep=(source.columns.rating,))
            )
            for review in keeping.reviews():
                if review.error or not review.text:
                    continue
                plain = without_markup(review.text)
                language = detect_language(plain)
                if not language.is_doubtful:
                    languages[language.code] += 1
                if language.code != ENGLISH and is_english_only:
                    continue
                found = (plain[start:end] for start, end in split_sentences(plain))
                if kept := [sentence for sentence in found if sentence not in tests]:
                    file.write(json.dumps(kept) + "\n")
                    if language == Guess(ENGLISH) and plain not in tests:
                        sample.add(review.text, _rating(review.kept[0]))
    if is_english_only:
        _report_languages(languages)
    reviews = sample.reviews()
    if spec.rating_column and all(math.isnan(review.rating) for review in reviews):
        raise InputError(f"The column {spec.rating_column!r} holds no numbers, and no yes or no.")
    return reviews


def _report_languages(languages: Counter[str]) -> None:
    """Say how many reviews were left out, or refuse a dump that has next to no English."""
    english, total = languages[ENGLISH], languages.total()
    if english == total:
        return
    commonest = language_name(next(code for code, _ in languages.most_common() if code != ENGLISH))
    found = f"Reviews that are not in English: {total - english:,}, most often in {commonest}"
    if english < _LEAST_ENGLISH * total:
        raise InputError(
            f"{found}. Adapting learns from English reviews only. For another language, list "
            "the words in a file of corrections, and score with --overrides."
        )
    log.warning("%s. They are left out.", found)


def _rating(value: object) -> float:
    cell = (cell_text(value) or "").strip().lower()
    return _TWO_WAY_RATINGS.get(cell, read_rating(cell))


def stored_sentences(sentences: Path) -> Iterator[str]:
    """Yield the sentences that `read_dump` wrote."""
    with sentences.open(encoding="utf-8") as file:
        for line in file:
            yield from json.loads(line)
