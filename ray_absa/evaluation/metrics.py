"""Measure an Analyzer on labelled examples, the way a user would call it."""

from collections.abc import Hashable, Sequence, Set
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from ray_absa.inference.analyzer import Analyzer
from ray_absa.inference.aspects import Aspect
from ray_absa.labels import Example
from ray_absa.records import POLARITIES, Opinion

Metrics = dict[str, Any]

METRIC_TITLES = {
    "term_accuracy": "Term accuracy",
    "term_macro_f1": "Term macro-F1",
    "term_calibration_error": "Term calibration error",
    "span_f1": "Exact-span F1",
    "end_to_end_f1": "Term-and-polarity F1",
    "category_accuracy": "Category accuracy",
    "category_macro_f1": "Category macro-F1",
    "category_calibration_error": "Category calibration error",
    "category_detection_f1": "Category detection F1",
}
_CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Verdict:
    kind: str
    gold: str
    opinion: Opinion | None  # None if the text got an error, which counts as wrong


def evaluate(analyzer: Analyzer, examples: Sequence[Example]) -> Metrics:
    """Fractions, for whichever tasks the examples label."""
    verdicts = judge_given(analyzer, examples)
    metrics: Metrics = {"texts": len(examples)}
    for kind in ("term", "category"):
        if of_kind := [verdict for verdict in verdicts if verdict.kind == kind]:
            metrics |= {f"{kind}_{name}": v for name, v in polarity_metrics(of_kind).items()}
    unknown = [c.name for e in examples for c in e.categories if c.name not in analyzer.categories]
    if unknown:
        metrics["skipped_categories"] = {name: unknown.count(name) for name in sorted(set(unknown))}
    return metrics | (finding_metrics(analyzer, examples) if analyzer.finds_aspects else {})


def selection_score(metrics: Metrics) -> float:
    """One figure to choose an epoch by."""
    names = ("term_accuracy", "category_accuracy", "span_f1", "category_detection_f1")
    return fmean([metrics[name] for name in names if name in metrics] or [0.0])


def judge_given(analyzer: Analyzer, examples: Sequence[Example]) -> list[Verdict]:
    """Ask about every labelled aspect that has a polarity and that the model knows."""
    questions: list[list[tuple[str, str, Aspect]]] = [
        [("term", t.polarity, {"start": t.start, "end": t.end}) for t in e.terms if t.polarity]
        + [
            ("category", c.polarity, {"category": c.name})
            for c in e.categories
            if c.polarity and c.name in analyzer.config.categories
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


def finding_metrics(analyzer: Analyzer, examples: Sequence[Example]) -> Metrics:
    """With no aspects given. A "conflict" term is a span to find, but has no polarity to match."""
    examples = [e for e in examples if e.all_terms_marked or e.categories_checked]
    results = analyzer.analyze([example.text for example in examples])
    gold_terms, found_terms, gold_categories, found_categories = set(), set(), set(), set()
    for n, (example, result) in enumerate(zip(examples, results, strict=True)):
        checked = example.categories_checked.intersection(analyzer.categories)
        gold_categories |= {(n, c.name) for c in example.categories if c.name in checked}
        found_categories |= {
            (n, o.aspect) for o in result.opinions if o.kind == "category" and o.aspect in checked
        }
        if example.all_terms_marked:
            gold_terms |= {((n, t.start, t.end), t.polarity) for t in example.terms}
            found_terms |= {
                ((n, o.start, o.end), o.polarity) for o in result.opinions if o.kind == "term"
            }

    metrics = {}
    if gold_terms:
        metrics["span_f1"] = f1({s for s, _ in gold_terms}, {s for s, _ in found_terms})
        conflicts = {span for span, polarity in gold_terms if polarity is None}
        metrics["end_to_end_f1"] = f1(
            {term for term in gold_terms if term[0] not in conflicts},
            {term for term in found_terms if term[0] not in conflicts},
        )
    if gold_categories:
        metrics["category_detection_f1"] = f1(gold_categories, found_categories)
    return metrics


def f1(gold: Set[Hashable], found: Set[Hashable]) -> float:
    return 2 * len(gold & found) / max(len(gold) + len(found), 1)
