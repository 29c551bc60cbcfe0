"""Gather a spec's sources into training and dev examples that share no sentence with any test."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any, NamedTuple

from ray_absa.datasets.catalog import catalog
from ray_absa.datasets.held_out import HeldOut, held_out
from ray_absa.datasets.labelled import LabelledFile
from ray_absa.datasets.merging import merge_key, merged
from ray_absa.datasets.sets import hash_fraction, hashed_dev, read_labelled
from ray_absa.errors import InputError
from ray_absa.labels import Example
from ray_absa.storage.paths import shown
from ray_absa.training.data_spec import Common, LabelledSource
from ray_absa.training.seen import SeenTexts
from ray_absa.training.spec import OnePassSpec, PairSpec

log = logging.getLogger(__name__)

DEFAULT_DOMAIN = "default"

# Shares of one source, past which training stops.
_MOST_MISALIGNED = 0.2
_MOST_DROPPED = 0.5
_LEAST_UNSEEN = 0.25  # of its dev texts, by the starting model


class Fold(NamedTuple):
    """One slice of a cross-validation."""

    number: int  # from 0
    of: int


@dataclass
class Corpus:
    """The labelled text of one fit, and what no text that it trains on may hold."""

    train: list[Example] = field(default_factory=list)
    # The same examples. A text that several sources share stands under the first of them.
    train_by_source: dict[str, list[Example]] = field(default_factory=dict)
    dev: dict[str, list[Example]] = field(default_factory=dict)  # of the sources that select
    tests: HeldOut = field(default_factory=HeldOut)
    dev_texts: HeldOut = field(default_factory=HeldOut)
    sources: list[dict[str, Any]] = field(default_factory=list)  # for the card

    def is_held_out(self, text: str) -> bool:
        """Return whether training on the text would give away a dev or test sentence."""
        return text in self.tests or text in self.dev_texts

    def domains(self) -> dict[str, list[str]]:
        """Return the categories that some source looked for in each domain."""
        found: dict[str, set[str]] = {}
        for example in self.train:
            found.setdefault(str(example.domain), set()).update(example.categories_checked)
        return {domain: sorted(names) for domain, names in found.items()}


def gather(spec: Common, fold: Fold | None = None) -> Corpus:
    """Read the spec's sources. With a `fold`, that slice of each training set is its dev set."""
    splits = [_split(source, spec, fold) for source in spec.data]
    corpus = Corpus(tests=held_out(spec.hold_out))
    for _, dev in splits:
        corpus.dev_texts.add(text for example in dev for text in example.versions)
    by_text: dict[tuple[str | None, str], tuple[str, Example]] = {}
    for name, source, (train, dev) in zip(_names(spec.data), spec.data, splits, strict=True):
        kept = _not_held_out(train, corpus, name)
        dropped = len(train) - len(kept)
        if source.sample:
            kept.sort(key=lambda example: hash_fraction(example.text, "sample"))
            del kept[source.sample :]
        for example in kept:
            # With the domain, or one domain would gain another's categories.
            key = example.domain, merge_key(example.text)
            owner, earlier = by_text.get(key, (name, None))
            by_text[key] = owner, merged(earlier, example) if earlier else example
        dev = [example for example in dev if not _is_among(example, corpus.tests)]
        if source.selects and dev:
            corpus.dev[name] = dev
        public = catalog().get(source.source)
        corpus.sources.append(
            {
                "name": name,
                "credit": public.credit if public else source.credit,
                "terms": public.terms if public else source.terms,
                "texts": len(kept),
                "dropped": dropped,
            }
        )
    for name, example in by_text.values():
        corpus.train.append(example)
        corpus.train_by_source.setdefault(name, []).append(example)
    if not corpus.train:
        raise InputError("Nothing is left to train on: every text is in a dev or test set.")
    if not any(e.terms or e.categories or e.phrases for dev in corpus.dev.values() for e in dev):
        raise InputError("There are no dev labels to choose an epoch on. Add data, or set `dev`.")
    return corpus


def read_source(
    source: LabelledSource, spec: Common, split: str, instead: str | None = None
) -> list[Example]:
    """Return a split of the source, or a file in its place, with the labels that the spec wants."""
    name = instead or source.source
    file = read_labelled(name, split)
    _check_aligned(file, name)
    examples = [_adapted(example, source) for example in file.examples if merge_key(example.text)]
    if not isinstance(spec, PairSpec):
        return examples
    if spec.aspects == "terms":
        examples, other = [replace(e, categories=()) for e in examples if e.terms], "categories"
    else:
        examples, other = [replace(e, terms=()) for e in examples if e.categories], "terms"
    if not examples:
        raise InputError(f"{shown(name)} labels no {spec.aspects}. Set aspects to {other}.")
    return examples


def _names(sources: Sequence[LabelledSource]) -> list[str]:
    """Return a distinct name for each source: its file's, with the folder's if that is needed."""
    paths = [PurePath(shown(source.source)) for source in sources]
    files = Counter(path.name for path in set(paths))
    names = ["/".join(p.parts[-2:]) if files[p.name] > 1 else p.name for p in paths]
    return [
        f"{name} ({position})" if names.count(name) > 1 else name
        for position, name in enumerate(names, 1)
    ]


def _split(
    source: LabelledSource, spec: Common, fold: Fold | None
) -> tuple[list[Example], list[Example]]:
    """Return the source's training and dev examples. The starting model learnt no dev text."""
    public = catalog().get(source.source)
    if public and public.measure_only:
        raise InputError(
            f"{source.source} is only for measuring models on what they were never trained on. "
            f"Take it out of `data`, and run: ray-absa evaluate {source.source}"
        )
    examples = read_source(source, spec, "train")
    has_dev = bool(public and "dev" in public.files)
    if not source.selects and not source.dev:
        return examples + (read_source(source, spec, "dev") if has_dev else []), []
    if not fold and (source.dev or has_dev):
        dev = read_source(source, spec, "dev", source.dev)
        new = _new_to_the_model(
            {example.text for example in dev}, source.dev or source.source, spec
        )
        unseen = [example for example in dev if example.text in new]
        _check_unseen(source, len(unseen), len(dev))
        return examples, unseen

    texts = {example.text for example in examples}
    new = _new_to_the_model(texts, source.source, spec)
    if fold:
        _check_unseen(source, len(new), len(texts))  # of all folds, so that the first one tells
        in_dev = {t for t in new if int(hash_fraction(t, "dev") * fold.of) == fold.number}
    else:
        in_dev = hashed_dev(new, spec.dev_share)
        _check_unseen(source, len(in_dev), len(hashed_dev(texts, spec.dev_share)))
    return [e for e in examples if e.text not in in_dev], [e for e in examples if e.text in in_dev]


def _new_to_the_model(texts: set[str], source: str, spec: Common) -> set[str]:
    if not isinstance(spec, OnePassSpec):
        return texts
    seen = SeenTexts(spec.encoder, own_texts=None if source in catalog() else texts)
    return {text for text in texts if text not in seen}


def _check_unseen(source: LabelledSource, unseen: int, wanted: int) -> None:
    if unseen < _LEAST_UNSEEN * wanted:
        raise InputError(
            f"{shown(source.source)}: the starting model was trained on {wanted - unseen:,} of "
            f"the {wanted:,} texts that would be dev, so their figures would be too high. Start "
            "from a Hugging Face `encoder`, or give other labels to select on."
        )


def _check_aligned(file: LabelledFile, name: str) -> None:
    labels = sum(count for (kind, _), count in file.counts.items() if kind in ("term", "opinion"))
    labels = labels or file.counts.total()
    if len(file.misaligned) > _MOST_MISALIGNED * labels:
        raise InputError(
            f"{shown(name)}: {len(file.misaligned):,} spans of {labels:,} labels miss their text. "
            "Offsets count characters from 0, and `end` is past the last one. "
            f"The first is {file.misaligned[0]}."
        )
    if file.misaligned and name not in catalog():  # a user cannot mend a public set
        log.warning("%s", file.misaligned_summary())


def _not_held_out(examples: list[Example], corpus: Corpus, name: str) -> list[Example]:
    """Return the examples that may be trained on. Raises InputError if most may not."""
    for kind, texts in (("test", corpus.tests), ("dev", corpus.dev_texts)):
        kept = [example for example in examples if not _is_among(example, texts)]
        if (dropped := len(examples) - len(kept)) > _MOST_DROPPED * len(examples):
            raise InputError(
                f"{name}: {dropped:,} of its {len(examples):,} training texts are in a {kind} set, "
                "and cannot be trained on. Take them out of one of the two."
            )
        examples = kept
    return examples


def _is_among(example: Example, texts: HeldOut) -> bool:
    return any(text in texts for text in example.versions)


def _adapted(example: Example, source: LabelledSource) -> Example:
    """Return the example under the source's settings."""
    example = replace(
        example,
        domain=(source.domain or example.domain or DEFAULT_DOMAIN).lower(),
        language=source.language or example.language,
        all_terms_marked=example.all_terms_marked and source.finds_terms,
        all_phrases_marked=example.all_phrases_marked and source.finds_phrases,
        categories_checked=example.categories_checked if source.finds_categories else frozenset(),
    )
    if source.rename:
        example = _renamed(example, source.rename)
    if source.categories is None:
        return example
    described = tuple(pair for pair in example.descriptions if pair[0] in source.categories)
    return replace(example.within(source.categories), descriptions=described)


def _renamed(example: Example, names: dict[str, str]) -> Example:
    described = {names.get(name, name): words for name, words in example.descriptions}
    described |= {name: words for name, words in example.descriptions if name not in names}
    return replace(
        example,
        categories=tuple(replace(c, name=names.get(c.name, c.name)) for c in example.categories),
        categories_checked=frozenset(names.get(name, name) for name in example.categories_checked),
        descriptions=tuple(sorted(described.items())),
    )
