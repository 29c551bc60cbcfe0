"""Adapt a lexicon from start to finish. The dump is read once, and a sample of it is scored."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from ray_absa.adaptation.changes import Changes, changed_hints
from ray_absa.adaptation.paper import adapt_as_published
from ray_absa.adaptation.ratings import Comparison, has_both_moods, moods, net_verdict, scaled
from ray_absa.adaptation.sample import Rated
from ray_absa.adaptation.self_seeded import adapt_self_seeded
from ray_absa.adaptation.spec import AdaptSpec
from ray_absa.adaptation.usage import with_usage
from ray_absa.adaptation.words import train_vectors
from ray_absa.datasets.vectors import read_vectors
from ray_absa.distributed.resources import Resources
from ray_absa.errors import InputError
from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.folder import ModelFolder
from ray_absa.inference.loading import Setup
from ray_absa.jobs.adapt_input import read_dump, sources_of, stored_sentences
from ray_absa.jobs.lexicon_output import lexicon_output
from ray_absa.jobs.sample_scoring import sample_scorer
from ray_absa.lexicon.sources import named_lexicon
from ray_absa.lexicon.table import Lexicon
from ray_absa.storage.scratch import scratch_folder

log = logging.getLogger(__name__)


def adapt(
    spec: AdaptSpec, output: str | Path, resources: Resources, *, overwrite: bool = False
) -> Changes:
    """Write the adapted lexicon to `output`, and return how it differs from the one before."""
    target = lexicon_output(output, overwrite=overwrite)
    if resources.address and spec.engine == "local":
        raise InputError("The engine is 'local', but there is an address. Use one of them.")
    sources = sources_of(spec)
    setup = Setup.of(spec.model, categories=spec.categories)
    base = named_lexicon(spec.lexicon) if spec.lexicon else setup.lexicon
    target.path.parent.mkdir()

    with scratch_folder() as folder:
        sentences = folder / "sentences.jsonl"
        sample = read_dump(sources, spec, sentences)
        changes = Changes(base, _with_hints(base, spec, stored_sentences(sentences)))
        if spec.method == "usage" or spec.per_aspect:
            changes = _with_evidence(changes, sample, setup, spec, resources)
        hints = changed_hints(base, changes.after.hints(base), stored_sentences(sentences))
    target.write(changes.after.to_csv())
    return replace(changes, hints=hints)


def _with_hints(base: Lexicon, spec: AdaptSpec, sentences: Iterator[str]) -> Lexicon:
    vectors = read_vectors(spec.vectors) if spec.vectors else train_vectors(sentences, spec)
    if spec.method in ("usage", "self-seeded"):
        return adapt_self_seeded(base, vectors)
    return adapt_as_published(base, vectors, spec)


def _with_evidence(
    changes: Changes, sample: list[Rated], setup: Setup, spec: AdaptSpec, resources: Resources
) -> Changes:
    """Return what the sample's evidence supports, with its test on held-back reviews."""
    config = ModelFolder.open(setup.model).config
    if not (isinstance(config, OnePassConfig) and config.finds_phrases):
        log.warning("This model finds no opinion phrases, so the lexicon gets only hints.")
        return changes
    ratings = scaled([review.rating for review in sample])
    mood = moods(ratings)
    is_test = np.array([review.is_held_back for review in sample], bool) & (mood != 0)
    if not has_both_moods(mood[is_test]):
        log.info("There are too few high and low ratings to test the lexicon on.")
        is_test[:] = False
    training = [review.text for review, held in zip(sample, is_test, strict=True) if not held]
    testing = [review.text for review, held in zip(sample, is_test, strict=True) if held]

    setup = replace(setup.for_dump(training), lexicon=changes.before)
    with sample_scorer(sum(map(len, training)), spec.engine, resources) as scored:
        changes = with_usage(changes, scored(training, setup), ratings[~is_test], spec)
        tested_before = scored(testing, setup)
        tested_after = scored(testing, replace(setup, lexicon=changes.after))
    if not testing:
        return changes

    before, after = (
        np.array([net_verdict(review.opinions) for review in tested])
        for tested in (tested_before, tested_after)
    )
    return replace(changes, held_back=Comparison.of(before, after, mood[is_test]))
