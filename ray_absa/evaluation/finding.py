"""Measure what a model finds when no aspects are given."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence, Set
from dataclasses import dataclass
from operator import eq
from typing import Any

from ray_absa.inference.analyzer import Analyzer
from ray_absa.labels import Example, Span
from ray_absa.records import Opinion

Triplet = tuple[Span | None, Span, str]  # a term or none, a phrase, and the phrase's polarity
Item = tuple[Any, ...]


@dataclass
class Matches:
    """Counts of gold and found items, and of those that match one on the other side."""

    gold: int = 0
    found: int = 0
    gold_matched: int = 0
    found_matched: int = 0

    def add(
        self, gold: Set[Item], found: Set[Item], match: Callable[[Item, Item], bool] = eq
    ) -> None:
        """Count the items of one text."""
        self.gold += len(gold)
        self.found += len(found)
        self.gold_matched += sum(any(match(g, f) for f in found) for g in gold)
        self.found_matched += sum(any(match(g, f) for g in gold) for f in found)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        if not self.gold_matched:
            return 0.0
        precision, recall = self.found_matched / self.found, self.gold_matched / self.gold
        return 2 * precision * recall / (precision + recall)


def f1(gold: Set[Hashable], found: Set[Hashable]) -> float:
    """Return the F1 of two sets whose items must be equal to match."""
    return 2 * len(gold & found) / max(len(gold) + len(found), 1)


def finding_metrics(groups: Sequence[tuple[Analyzer, Sequence[Example]]]) -> dict[str, float]:
    """Return each F1 that has gold items. Each Analyzer reads its examples once."""
    counts: defaultdict[str, Matches] = defaultdict(Matches)
    # A set that never labels a phrase without a term, as ASTE does not, cannot judge those found.
    labels_termless = any(not p.terms for _, group in groups for e in group for p in e.phrases)
    for analyzer, group in groups:
        known = set(analyzer.categories)
        examples = [
            e for e in group if e.all_terms_marked or e.all_phrases_marked or e.categories_checked
        ]
        results = analyzer.analyze([example.text for example in examples])
        for example, result in zip(examples, results, strict=True):
            if example.all_terms_marked:
                _count_terms(counts, example, result.opinions)
            if example.all_phrases_marked:
                gold = _gold_triplets(example)
                found = {t for t in found_triplets(result.opinions) if t[0] or labels_termless}
                counts["triplet_f1"].add(gold, found, _overlap)
                counts["exact_triplet_f1"].add(gold, found)
            _count_categories(counts, example, result.opinions, known)
    return {name: matches.f1 for name, matches in counts.items() if matches.gold}


def found_triplets(opinions: Sequence[Opinion]) -> set[Triplet]:
    """Return each phrase with each term that it stands under, or once with none."""
    triplets: set[Triplet] = {
        (span, (phrase.start, phrase.end), phrase.polarity)
        for opinion in opinions
        if isinstance(span := opinion.target, tuple)
        for phrase in opinion.phrases
    }
    linked = {phrase for _, phrase, _ in triplets}
    return triplets | {
        (None, (phrase.start, phrase.end), phrase.polarity)
        for opinion in opinions
        for phrase in opinion.phrases
        if (phrase.start, phrase.end) not in linked
    }


def _gold_triplets(example: Example) -> set[Triplet]:
    return {
        (term, (phrase.start, phrase.end), phrase.polarity)
        for phrase in example.phrases
        for term in phrase.terms or [None]
    }


def _count_terms(counts: dict[str, Matches], example: Example, opinions: list[Opinion]) -> None:
    found = {(o.target, o.polarity) for o in opinions if o.kind == "term"}
    gold = {(term.target, term.polarity) for term in example.terms if term.polarity}
    conflicts = {term.target for term in example.terms if not term.polarity}
    # A term in conflict is a span to find, but has no polarity to match.
    counts["end_to_end_f1"].add(gold, {term for term in found if term[0] not in conflicts})
    if example.mentions_marked:
        spans = {(term.target,) for term in example.terms}
        counts["span_f1"].add(spans, {(span,) for span, _ in found})

    # A term in conflict has each polarity of its phrases. With no phrases, it is left out.
    of_phrases = {(s, p.polarity) for p in example.phrases for s in p.terms if s in conflicts}
    unknown = conflicts - {span for span, _ in of_phrases}
    counts["polar_term_f1"].add(
        {term for term in gold | of_phrases if term[1] != "neutral"},
        {
            (span, polarity)
            for span, polarity in found
            if polarity != "neutral" and not any(_overlap((span,), (other,)) for other in unknown)
        },
        _overlap,
    )


def _count_categories(
    counts: dict[str, Matches], example: Example, opinions: list[Opinion], known: Set[str]
) -> None:
    checked = example.categories_checked & known
    gold = {(c.name, c.polarity) for c in example.categories if c.name in checked}
    found = {
        (o.aspect, o.polarity) for o in opinions if o.kind == "category" and o.aspect in checked
    }
    counts["category_detection_f1"].add({(name,) for name, _ in gold}, {(n,) for n, _ in found})
    unknown = {name for name, polarity in gold if polarity is None}
    counts["category_polarity_f1"].add(
        {pair for pair in gold if pair[0] not in unknown},
        {pair for pair in found if pair[0] not in unknown},
    )


def _overlap(gold: Item, found: Item) -> bool:
    """Return whether the two items' spans overlap, and all their other parts are equal."""
    return all(
        g[0] < f[1] and f[0] < g[1] if isinstance(g, tuple) and isinstance(f, tuple) else g == f
        for g, f in zip(gold, found, strict=True)
    )
