"""Adapt a lexicon from start to finish. The per-aspect part scores sentences on Ray Data."""

import json
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ray_absa.adaptation.changes import Changes
from ray_absa.adaptation.paper import adapt_as_published
from ray_absa.adaptation.self_seeded import adapt_self_seeded
from ray_absa.adaptation.spec import AdaptSpec
from ray_absa.adaptation.usage import adapt_by_use, gradable_words, plain_uses
from ray_absa.adaptation.words import sentences_of, train_vectors
from ray_absa.datasets.vectors import read_vectors
from ray_absa.distributed.resources import Resources
from ray_absa.inference.loading import Setup
from ray_absa.jobs.lexicon_output import lexicon_output
from ray_absa.jobs.score import score
from ray_absa.lexicon.sources import named_lexicon
from ray_absa.readers.files import find_files
from ray_absa.scoring.output import OutputFolder
from ray_absa.storage.scratch import scratch_folder

log = logging.getLogger(__name__)


def adapt(
    spec: AdaptSpec, output: str | Path, resources: Resources, *, overwrite: bool = False
) -> Changes:
    """Write the adapted lexicon to `output`, and return how it differs from the one before."""
    target = lexicon_output(output, overwrite=overwrite)
    find_files(spec.reviews)
    setup = Setup.of(spec.model, categories=spec.categories)
    base = named_lexicon(spec.lexicon) if spec.lexicon else setup.lexicon
    target.path.parent.mkdir()

    vectors = (
        read_vectors(spec.vectors) if spec.vectors else train_vectors(sentences_of(spec), spec)
    )
    if spec.method == "self-seeded":
        adapted = adapt_self_seeded(base, vectors)
    else:
        adapted = adapt_as_published(base, vectors, spec)
    if spec.per_aspect:
        words = gradable_words(sentences_of(spec))
        sentences = plain_uses(sentences_of(spec), words, spec.seed)
        log.info("Scoring %s sentences, to see how each word is used.", f"{len(sentences):,}")
        adapted = adapt_by_use(adapted, words, _scored(sentences, spec, resources))
    target.write(adapted.to_csv())
    return Changes(base, adapted, vectors.key_to_index)


def _scored(
    sentences: list[str], spec: AdaptSpec, resources: Resources
) -> Iterator[dict[str, Any]]:
    if not sentences:
        return
    with scratch_folder() as folder:
        sample, scores = folder / "sample.jsonl", folder / "scores"
        sample.write_text("".join(json.dumps({"text": text}) + "\n" for text in sentences))
        score(
            sample,
            scores,
            model=spec.model,
            categories=spec.categories,
            address=resources.address,
            workers=resources.workers,
            gpus_per_worker=resources.gpus_per_worker,
        )
        for table in OutputFolder(scores).batches():
            yield from table.to_pylist()
