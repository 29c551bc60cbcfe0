"""Gather a spec's sources into training and dev examples that share no sentence with any test."""

import copy
import glob
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import compress
from operator import not_
from pathlib import Path
from typing import Any, NamedTuple

from ray_absa.datasets.catalog import catalog
from ray_absa.datasets.sets import public_test_sentences, read_labelled, sentence_key
from ray_absa.errors import InputError
from ray_absa.labels import Example
from ray_absa.storage.fetching import fetched
from ray_absa.storage.paths import shown
from ray_absa.text.segments import split_sentences
from ray_absa.training.spec import Common, LabelledSource, PairSpec

DEFAULT_DOMAIN = "default"


class Fold(NamedTuple):
    number: int  # from 0
    of: int


class HeldOut:
    """Sentences that no training text may hold."""

    def __init__(self) -> None:
        self._keys: set[str] = set()

    def add(self, texts: Iterable[str]) -> None:
        self._keys.update(map(sentence_key, texts))

    def add_with_parts(self, texts: Iterable[str]) -> None:
        """Also bar the parts that sentence splitting would make of them in a raw review."""
        for text in texts:
            self.add([text, *(text[start:end] for start, end in split_sentences(text))])

    def has_sentence(self, sentence: str) -> bool:
        return (sentence_key(sentence) or None) in self._keys

    def __contains__(self, text: str) -> bool:
        parts = [text, *(text[start:end] for start, end in split_sentences(text))]
        return any(map(self.has_sentence, parts))


@dataclass
class Corpus:
    train: list[Example] = field(default_factory=list)
    dev: dict[str, list[Example]] = field(default_factory=dict)  # of the sources that select
    tests: HeldOut = field(default_factory=HeldOut)
    dev_texts: HeldOut = field(default_factory=HeldOut)
    sources: list[dict[str, Any]] = field(default_factory=list)  # for the card

    def is_held_out(self, text: str) -> bool:
        return text in self.tests or text in self.dev_texts

    def domains(self) -> dict[str, list[str]]:
        """The categories that some source looked for in each domain."""
        found: dict[str, set[str]] = {}
        for example in self.train:
            found.setdefault(str(example.domain), set()).update(example.categories_checked)
        return {domain: sorted(names) for domain, names in found.items()}


def held_out(patterns: Iterable[str]) -> HeldOut:
    """The public test sets that are here, and the labelled files that these globs match."""
    present = tuple(
        f.location for s in catalog().values() for f in s.files.values() if f.is_present()
    )
    tests = copy.deepcopy(_public_tests(present))
    for pattern in patterns:
        path = fetched(pattern)
        paths = [path] if Path(path).is_file() else sorted(glob.glob(path))
        if not paths:
            raise InputError(f"hold_out: no file matches {shown(pattern)}.")
        tests.add_with_parts(e.text for path in paths for e in read_labelled(path).examples)
    return tests


@cache
def _public_tests(_present: tuple[str, ...]) -> HeldOut:
    """Remembered, because each cell of an experiment asks."""
    tests = HeldOut()
    tests.add_with_parts(public_test_sentences())
    return tests


def gather(spec: Common, fold: Fold | None = None) -> Corpus:
    """With a `fold`, that slice of each training set is its dev set."""
    corpus = Corpus(tests=held_out(spec.hold_out))
    splits = [_split(source, spec, fold) for source in spec.data]
    for _, dev in splits:
        corpus.dev_texts.add(example.text for example in dev)
    by_text: dict[tuple[str | None, str], Example] = {}
    for source, (train, dev) in zip(spec.data, splits, strict=True):
        kept = [example for example in train if not corpus.is_held_out(example.text)]
        dropped = len(train) - len(kept)
        if source.sample:
            kept = sorted(kept, key=lambda example: hash_fraction(example.text, "sample"))[
                : source.sample
            ]
        for example in kept:
            key = example.domain, example.text  # or one domain would gain another's categories
            by_text[key] = _joined(by_text[key], example) if key in by_text else example
        dev = [example for example in dev if example.text not in corpus.tests]
        if source.selects and dev:
            corpus.dev[_name(source)] = dev
        public = catalog().get(source.source)
        corpus.sources.append(
            {
                "name": _name(source),
                "credit": public.credit if public else None,
                "terms": public.terms if public else None,
                "texts": len(kept),
                "dropped": dropped,
            }
        )
    corpus.train = list(by_text.values())
    if not corpus.train:
        raise InputError("Nothing is left to train on: every text is in a dev or test set.")
    if not any(e.terms or e.categories for dev in corpus.dev.values() for e in dev):
        raise InputError("There are no dev labels to choose an epoch on. Add data, or set `dev`.")
    return corpus


def _name(source: LabelledSource) -> str:
    return Path(shown(source.source)).name


def _split(
    source: LabelledSource, spec: Common, fold: Fold | None
) -> tuple[list[Example], list[Example]]:
    examples = read_source(source, spec, "train")
    public = catalog().get(source.source)
    if not fold and (source.dev or (public and "dev" in public.files)):
        return examples, read_source(source, spec, "dev", source.dev)
    # By content, so that a sentence which two sets share is on the same side in both.
    lots = [hash_fraction(example.text, "dev") for example in examples]
    if fold:
        in_dev = [int(lot * fold.of) == fold.number for lot in lots]
    else:
        limit = max(spec.dev_share, min(lots, default=0))
        in_dev = [lot <= limit for lot in lots]
    return list(compress(examples, map(not_, in_dev))), list(compress(examples, in_dev))


def read_source(
    source: LabelledSource, spec: Common, split: str, instead: str | None = None
) -> list[Example]:
    """A split of the source, or a file in its place, with the labels that the spec asks for."""
    name = instead or source.source
    examples = [
        _adapted(example, source)
        for example in read_labelled(name, split).examples
        if sentence_key(example.text)
    ]
    if not isinstance(spec, PairSpec):
        return examples
    other = "terms" if spec.aspects == "categories" else "categories"
    if not any(getattr(example, spec.aspects) for example in examples):
        raise InputError(f"{shown(name)} labels no {spec.aspects}. Set aspects to {other}.")
    return [replace(e, **{other: ()}) for e in examples if getattr(e, spec.aspects)]  # type: ignore[arg-type]


def hash_fraction(text: str, purpose: str) -> float:
    digest = hashlib.sha256(f"{purpose}:{sentence_key(text)}".encode()).digest()
    return int.from_bytes(digest[:6]) / 2**48


def _adapted(example: Example, source: LabelledSource) -> Example:
    def renamed(name: str) -> str:
        return source.rename.get(name, name)

    checked = example.categories_checked if source.finds_categories else ()
    example = replace(
        example,
        domain=(source.domain or example.domain or DEFAULT_DOMAIN).lower(),
        categories=tuple(replace(label, name=renamed(label.name)) for label in example.categories),
        all_terms_marked=example.all_terms_marked and source.finds_terms,
        categories_checked=frozenset(map(renamed, checked)),
    )
    return example if source.categories is None else example.within(source.categories)


def _joined(first: Example, second: Example) -> Example:
    """One text from two rows or sources. Where both labelled it in full, the first wins."""
    if not first.all_terms_marked:
        earlier = () if second.all_terms_marked else first.terms
        terms = tuple(dict.fromkeys(earlier + second.terms))
        first = replace(first, terms=terms, all_terms_marked=second.all_terms_marked)
    known = first.categories_checked | {label.name for label in first.categories}
    return replace(
        first,
        categories=first.categories + tuple(c for c in second.categories if c.name not in known),
        categories_checked=first.categories_checked | second.categories_checked,
    )
