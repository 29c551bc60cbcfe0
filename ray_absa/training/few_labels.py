"""Learn categories from a few labels without doing worse than their descriptions alone.

A dev split of a few dozen rows says almost nothing, so cross-validation chooses among three ways
to use the labels. A bolder way has to be clearly better than a safer one.
"""

import copy
import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean, stdev
from typing import Literal, get_args

from ray_absa.datasets.sets import hash_fraction
from ray_absa.evaluation.finding import Matches
from ray_absa.evaluation.metrics import evaluate, selection_score
from ray_absa.inference.analyzer import Analyzer
from ray_absa.inference.categories import MAX_CATEGORY_CHARACTERS, Category
from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.folder import ModelFolder
from ray_absa.labels import Example
from ray_absa.training.corpus import Corpus
from ray_absa.training.live import LiveModel
from ray_absa.training.loop import WorkerContext
from ray_absa.training.one_pass import fit_one_pass
from ray_absa.training.spec import ModelSpec, OnePassSpec
from ray_absa.training.start import is_model_folder, starting_model

log = logging.getLogger(__name__)

Method = Literal["descriptions", "examples", "fine-tuning"]  # the safest first

FEW_TEXTS = 1000
_FOLDS = 5
_MOST_EXAMPLES = 64  # of one category


@dataclass(frozen=True)
class CrossValidation:
    """How each method did on the folds that it had not seen."""

    method: Method  # the one to use
    scores: dict[Method, float]
    labels: dict[str, int]  # texts, by category
    f1: dict[Method, dict[str, float]]  # by category

    def table(self) -> str:
        """Return the figures for each category, as lines of text."""
        width = max(map(len, ["category", *self.labels]))
        lines = [f"{'category':{width}}  texts  " + "  ".join(self.f1)]
        for name, count in self.labels.items():
            cells = (f"{100 * f1[name]:{len(method)}.0f}" for method, f1 in self.f1.items())
            lines.append(f"{name:{width}}  {count:5}  " + "  ".join(cells))
        return "\n".join(lines)


def has_few_labels(spec: ModelSpec, corpus: Corpus) -> bool:
    """Return whether a spec teaches a few texts' categories to a model that takes descriptions."""
    if not isinstance(spec, OnePassSpec) or not is_model_folder(spec.encoder):
        return False
    examples = _all_examples(corpus)
    return (
        _FOLDS <= len(examples) <= FEW_TEXTS
        and spec.learns_categories
        and any(example.categories for example in examples)
        and ModelFolder.open(spec.encoder).config.has_topics
    )


def cross_validate(spec: OnePassSpec, corpus: Corpus) -> CrossValidation:
    """Measure each method on five folds of all the labelled texts."""
    examples = sorted(_all_examples(corpus), key=lambda e: hash_fraction(e.text, "fold"))
    start = unchanged_model(spec, corpus)
    methods: tuple[Method, ...] = get_args(Method)
    scores: dict[Method, list[float]] = {method: [] for method in methods}
    matches: dict[Method, dict[str, Matches]] = {m: defaultdict(Matches) for m in methods}
    for fold in range(_FOLDS):
        log.info("Cross-validating: fold %d of %d", fold + 1, _FOLDS)
        held = examples[fold::_FOLDS]
        rest = [example for n, example in enumerate(examples) if n % _FOLDS != fold]
        # With no dev texts the last epoch is kept, so the held fold chooses nothing.
        tuned = fit_one_pass(spec, replace(corpus, dev={}), rest, WorkerContext(), start)
        for method, live in zip(methods, (start, with_examples(start, rest), tuned), strict=True):
            analyzer = live.analyzer()
            scores[method].append(selection_score(evaluate(analyzer, held)))
            _count(analyzer, held, matches[method])

    chosen = methods[0]
    for method in methods[1:]:
        gains = [new - old for new, old in zip(scores[method], scores[chosen], strict=True)]
        if fmean(gains) > stdev(gains) / _FOLDS**0.5:
            chosen = method
    labels = {name: counts.gold for name, counts in sorted(matches[chosen].items())}
    return CrossValidation(
        chosen,
        {method: fmean(own) for method, own in scores.items()},
        labels,
        {method: {name: matches[method][name].f1 for name in labels} for method in methods},
    )


def unchanged_model(spec: OnePassSpec, corpus: Corpus) -> LiveModel:
    """Return the starting model with the labels' categories, and with no training."""
    live, _ = starting_model(spec, replace(corpus, train=_all_examples(corpus)))
    live.config.provenance |= {"data": corpus.sources}
    return live


def without_fine_tuning(spec: OnePassSpec, corpus: Corpus, method: Method) -> LiveModel:
    """Return the model of one of the methods that leave the network as it is."""
    live = unchanged_model(spec, corpus)
    return with_examples(live, _all_examples(corpus)) if method == "examples" else live


def with_examples(live: LiveModel, examples: Sequence[Example]) -> LiveModel:
    """Return `live` with the labelled texts as examples of their categories."""
    quoted: dict[tuple[str | None, str], list[str]] = defaultdict(list)
    for example in examples:
        for label in example.categories:
            spans = label.spans or [(0, len(example.text))]
            text = example.text[min(start for start, _ in spans) : max(end for _, end in spans)]
            quoted[example.domain, label.name].append(text[:MAX_CATEGORY_CHARACTERS])

    def extended(domain: str, category: Category) -> Category:
        # A short text has the fewest other subjects in it.
        texts = sorted(dict.fromkeys(quoted[domain, category.name]), key=len)[:_MOST_EXAMPLES]
        return replace(category, examples=(*category.examples, *texts))

    config = copy.deepcopy(live.config)
    assert isinstance(config, OnePassConfig)
    config.own_categories = {
        domain: tuple(extended(domain, category) for category in categories)
        for domain, categories in config.own_categories.items()
    }
    return replace(live, config=config)


def _all_examples(corpus: Corpus) -> list[Example]:
    return corpus.train + [example for dev in corpus.dev.values() for example in dev]


def _count(analyzer: Analyzer, examples: Sequence[Example], matches: dict[str, Matches]) -> None:
    for domain in dict.fromkeys(str(example.domain) for example in examples):
        own = [example for example in examples if example.domain == domain]
        results = analyzer.with_categories(domain).analyze([example.text for example in own])
        for example, result in zip(own, results, strict=True):
            gold = {label.name for label in example.categories}
            found = {opinion.aspect for opinion in result.opinions if opinion.kind == "category"}
            for name in gold | example.categories_checked:
                matches[name].add({(n,) for n in gold & {name}}, {(n,) for n in found & {name}})
