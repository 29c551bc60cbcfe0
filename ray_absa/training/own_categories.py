"""The categories that a trained model detects unless it is given others."""

from pathlib import Path

from ray_absa.inference.categories import (
    Category,
    CategoryList,
    builtin_categories,
    builtin_domains,
    parse_categories,
    read_categories,
)
from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.selection import known_category, read_if_file
from ray_absa.records import OTHER
from ray_absa.training.corpus import Corpus
from ray_absa.training.spec import BUILT_IN, OnePassSpec


def own_categories(
    spec: OnePassSpec, corpus: Corpus, base: OnePassConfig | None
) -> dict[str, CategoryList]:
    """Return each domain's list. With none, the model uses the built-in ones.

    A list has the labels' categories, those of the spec, and those that the domain already had.
    """
    if spec.categories == BUILT_IN:
        return {}
    given = _given(spec)
    labelled: dict[str, dict[str, str]] = {domain: {} for domain in corpus.domains()}
    for example in corpus.train:
        described = dict(example.descriptions)
        names = {*example.categories_checked, *(label.name for label in example.categories)}
        labelled[str(example.domain)] |= {n: described.get(n, "") for n in names - {OTHER}}
    if not given and not any(labelled.values()):
        return dict(base.own_categories) if base else {}

    lists = {}
    for domain, descriptions in labelled.items():
        listed = {category.name: category for category in given or _earlier(domain, base)}
        for name, description in sorted(descriptions.items()):
            known = known_category(name, base) if base and not description else None
            listed.setdefault(name, known or Category(name, description))
        lists[domain] = tuple(listed.values())
    return lists


def _given(spec: OnePassSpec) -> CategoryList:
    categories = read_if_file(spec.categories)
    if isinstance(categories, str) and categories in builtin_domains():
        return builtin_categories(categories)
    if isinstance(categories, Path):
        return read_categories(categories)
    return parse_categories(categories) if categories else ()


def _earlier(domain: str, base: OnePassConfig | None) -> CategoryList:
    if base and base.has_topics and domain in base.domains:
        return base.categories_of(domain)
    return ()
