"""Have the teachers label a spec's raw reviews, file by file, so that the work resumes."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from ray_absa.distillation.labelling import label
from ray_absa.distillation.teachers import TeacherEnsemble, named_teacher
from ray_absa.distillation.variations import make_variations
from ray_absa.inference.folder import ModelFolder
from ray_absa.inference.one_pass_analyzer import OnePassAnalyzer
from ray_absa.labels import Example
from ray_absa.progress import progress_bar
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.corpus import Corpus
from ray_absa.training.identity import short_digest
from ray_absa.training.spec import DistillSpec
from ray_absa.training.train import measured, tests_of
from ray_absa.training.unlabelled import choose_sentences
from ray_absa.training.workers import Workers

Origin = tuple[str, str]  # a domain and a language
Pool = tuple[Origin, list[str]]
Task = tuple[str, Origin, list[str]]  # it starts with the name of its file of labels

_TEXTS_PER_FILE = 2000
_EXAMPLES = TypeAdapter(
    list[Example], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
)


def model_labelled(
    spec: DistillSpec,
    corpus: Corpus,
    teachers: list[StoragePath],
    work: StoragePath,
    workers: Workers,
) -> list[Example]:
    """Return the spec's unlabelled text and variations, as its teachers label them."""
    # Sources are labelled together if they share a teacher, and what is learnt from it.
    pools: dict[tuple[str | None, bool, bool], list[Pool]] = defaultdict(list)
    for source in spec.unlabelled:
        texts = choose_sentences(source, corpus, spec.seed)
        terms = source.finds_terms
        categories = terms if source.finds_categories is None else source.finds_categories
        pools[source.teacher, terms, categories].append(((source.domain, source.language), texts))
    for origin, texts in make_variations(corpus.train, spec.variations, spec.seed).items():
        pools[None, True, True].append((origin, [t for t in texts if not corpus.is_held_out(t)]))

    examples: list[Example] = []
    for (name, terms, categories), own in pools.items():
        labelled = _labelled_by(
            [named_teacher(name)] if name else teachers, own, spec, work, workers
        )
        examples += (_as_learnt(e, terms=terms, categories=categories) for e in labelled)
    known = {domain: set(names) for domain, names in corpus.domains().items()}
    return [
        e if e.categories_checked <= known[str(e.domain)] else e.within(known[str(e.domain)])
        for e in examples
    ]


def teacher_figures(
    spec: DistillSpec, teachers: list[StoragePath], work: StoragePath, workers: Workers
) -> Any:
    """Return the teachers' metrics on the spec's public test sets."""
    if not (tests := tests_of(spec)):
        return {}
    file = _labels_folder(teachers, work) / f"figures-{short_digest(list(tests))}.json"
    if not file.exists():
        (figures,) = workers.map(partial(TeacherEnsemble, teachers, measured), [tests], spec)
        file.write_text(json.dumps(figures))
    return json.loads(file.read_bytes())


def _as_learnt(example: Example, *, terms: bool, categories: bool) -> Example:
    """Return the example with only the polarities of what its source does not teach to find."""
    return replace(
        example,
        all_terms_marked=example.all_terms_marked and terms,
        categories_checked=example.categories_checked if categories else frozenset(),
    )


def _labelled_by(
    teachers: list[StoragePath],
    pools: Sequence[Pool],
    spec: DistillSpec,
    work: StoragePath,
    workers: Workers,
) -> list[Example]:
    folder = _labels_folder(teachers, work)
    tasks: dict[str, Task] = {}
    for origin, texts in pools:
        texts = sorted(texts, key=len)  # so that a file's batches need little padding
        for start in range(0, len(texts), _TEXTS_PER_FILE):
            part = texts[start : start + _TEXTS_PER_FILE]
            name = f"{short_digest([origin, part])}.json"
            tasks[name] = (name, origin, part)

    if pending := [task for name, task in tasks.items() if not (folder / name).exists()]:
        total = sum(len(part) for _, _, part in pending)
        with progress_bar("Labelling", "texts", total) as advance:
            ensemble = partial(TeacherEnsemble, teachers, _label_file)
            for name, content in workers.map(ensemble, pending, spec):
                (folder / name).write_bytes(content)
                advance(len(tasks[name][2]))
    return [e for name in tasks for e in _EXAMPLES.validate_json((folder / name).read_bytes())]


def _label_file(teacher: OnePassAnalyzer, task: Task) -> tuple[str, bytes]:
    name, origin, texts = task
    return name, _EXAMPLES.dump_json(label(teacher, texts, *origin))


def _labels_folder(teachers: list[StoragePath], work: StoragePath) -> StoragePath:
    names = [ModelFolder.open(teacher.local_copy()).fingerprint() for teacher in teachers]
    folder = work / f"word-labels-{short_digest(names)}"
    folder.mkdir()
    return folder
