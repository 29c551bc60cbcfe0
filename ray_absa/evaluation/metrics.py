"""Measure an Analyzer on labelled examples, the way a user would call it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from ray_absa.evaluation.finding import f1, finding_metrics
from ray_absa.inference.analyzer import Analyzer
from ray_absa.inference.aspects import Aspect
from ray_absa.labels import Example
from ray_absa.records import OTHER, POLARITIES, Opinion

Metrics = dict[str, Any]

METRIC_TITLES = {
    "term_accuracy": "Term accuracy",
    "term_macro_f1": "Term macro-F1",
    "term_calibration_error": "Term calibration error",
    "span_f1": "Exact-span F1",
    "end_to_end_f1": "Term-and-polarity F1",
    "polar_term_f1": "Polar-term F1",
    "triplet_f1": "Triplet F1",
    "exact_triplet_f1": "Exact triplet F1",
    "category_accuracy": "Category accuracy",
    "category_macro_f1": "Category macro-F1",
    "category_calibration_error": "Category calibration error",
    "category_detection_f1": "Category detection F1",
    "category_polarity_f1": "Category-and-polarity F1",
}
_SELECTING = (
    *("term_accuracy", "span_f1", "polar_term_f1", "triplet_f1"),
    *("category_accuracy", "category_detection_f1", "category_polarity_f1"),
)
_CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Verdict:
    """The model's answer about one labelled term or category."""

    kind: str
    gold: str
    opinion: Opinion | None  # None if the text got an error, which counts as wrong


def evaluate(analyzer: Analyzer, examples: Sequence[Example]) -> Metrics:
    """Return the measures, as fractions, of whichever tasks the examples label."""
    groups = by_categories(analyzer, examples)
    verdicts = [verdict for asked, group in groups for verdict in _judge(asked, group)]
    metrics: Metrics = {"texts": len(examples)}
    for kind in ("term", "category"):
        if of_kind := [verdict for verdict in verdicts if verdict.kind == kind]:
            metrics |= {f"{kind}_{name}": v for name, v in polarity_metrics(of_kind).items()}
    unknown: Counter[str] = Counter()
    for asked, group in groups:
        known = set(asked.categories)
        unknown.update(c.name for e in group for c in e.categories if c.name not in known)
    if unknown:
        metrics["skipped_categories"] = dict(sorted(unknown.items()))
    return metrics | (finding_metrics(groups) if analyzer.finds_aspects else {})


def selection_score(metrics: Metrics) -> float:
    """Return one figure to choose an epoch by: the mean of the main measures that were taken."""
    return fmean([metrics[name] for name in _SELECTING if name in metrics] or [0.0])


def by_categories(
    analyzer: Analyzer, examples: Sequence[Example]
) -> list[tuple[Analyzer, list[Example]]]:
    """Group the examples by their source's categories, each with an Analyzer that knows those."""
    if not analyzer.has_topics or analyzer.categories_chosen:
        return [(analyzer, list(examples))]
    groups: dict[tuple[tuple[str, str], ...], list[Example]] = {}
    for example in examples:
        described = dict(example.descriptions)
        names = {*(example.categories_checked or described), *(c.name for c in example.categories)}
        # With no description, a category takes the model's own wording.
        wording = tuple((name, described.get(name, "")) for name in sorted(names - {OTHER}))
        groups.setdefault(wording, []).append(example)
    return [
        (analyzer.with_categories(dict(wording)) if wording else analyzer, group)
        for wording, group in groups.items()
    ]


def judge_given(analyzer: Analyzer, examples: Sequence[Example]) -> list[Verdict]:
    """Ask about every labelled aspect that has a polarity and that the model knows."""
    return [v for asked, group in by_categories(analyzer, examples) for v in _judge(asked, group)]


def _judge(analyzer: Analyzer, examples: Sequence[Example]) -> list[Verdict]:
    known = set(analyzer.categories)
    questions: list[list[tuple[str, str, Aspect]]] = [
        [("term", t.polarity, {"start": t.start, "end": t.end}) for t in e.terms if t.polarity]
        + [
            ("category", c.polarity, {"category": c.name})
            for c in e.categories
            if c.polarity and c.name in known
        ]
        for e in examples
    ]
    aspects = [[aspect for _, _, aspect in asked] for asked in questions]
    results = analyzer.analyze([example.text for example in examples], aspects)
    return [
        Verdict(kind, gold, None if result.error else result.opinions[position])
        for asked, result in zip(questions, results, strict=True)
        for position, (kind, gold, _) in enumerate(asked)
    ]


def polarity_metrics(verdicts: Sequence[Verdict]) -> Metrics:
    """Return the count, accuracy, macro-F1 and expected calibration error of some verdicts."""
    gold = {(n, verdict.gold) for n, verdict in enumerate(verdicts)}
    said = {(n, verdict.opinion.polarity) for n, verdict in enumerate(verdicts) if verdict.opinion}
    per_class = [
        f1({g for g in gold if g[1] == name}, {s for s in said if s[1] == name})
        for name in POLARITIES
        if any(label == name for _, label in gold | said)
    ]
    answered = [(v.opinion, v.gold) for v in verdicts if v.opinion]
    confidence = np.array([opinion.probabilities[opinion.polarity] for opinion, _ in answered])
    correct = np.array([opinion.polarity == label for opinion, label in answered])
    gaps, _ = np.histogram(confidence, _CALIBRATION_BINS, (0, 1), weights=confidence - correct)
    return {
        "count": len(verdicts),
        "accuracy": len(gold & said) / len(verdicts),
        "macro_f1": fmean(per_class),
        "calibration_error": float(np.abs(gaps).sum() / max(len(answered), 1)),
    }
