"""A teacher and unlabelled reviews to a fast model. Each stage is stored, and resumes."""

import hashlib
import json
import logging
import random
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from ray_absa.distillation.contrasts import make_contrasts, make_fragments
from ray_absa.distillation.teachers import TeacherEnsemble, teachers_of
from ray_absa.distillation.variations import make_variations
from ray_absa.errors import InputError
from ray_absa.inference.folder import ModelFolder
from ray_absa.inference.one_pass_analyzer import OnePassAnalyzer
from ray_absa.labels import Example
from ray_absa.progress import progress_bar
from ray_absa.readers.files import find_files
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.corpus import Corpus, gather
from ray_absa.training.spec import DistillSpec, Polish
from ray_absa.training.train import fit_in, measured, publish, recorded, tests_of, work_folder
from ray_absa.training.unlabelled import choose_sentences, informative, label, with_neutral_odds
from ray_absa.training.workers import Workers

log = logging.getLogger(__name__)

_SENTENCES_PER_FILE = 2000
_EXAMPLES = TypeAdapter(
    list[Example], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
)


def distill(
    spec: DistillSpec,
    output: str | Path,
    *,
    overwrite: bool = False,
    workers: Workers | None = None,
) -> str:
    """The teacher and its labels stay in the work folder, for the next student."""
    target, workers = StoragePath.of(output), workers or Workers()
    with work_folder(target, overwrite) as work:
        corpus = gather(spec)
        for source in spec.unlabelled:
            find_files([source.path])
            _check_domain(source.domain, corpus.domains(), "the labelled data")

        teachers = teachers_of(spec, corpus, work, workers)
        labels = _labels_folder(teachers, work)
        taught = informative(_model_labelled(spec, corpus, teachers, labels, workers), spec.seed)
        made_up = _made_up(spec, corpus, taught, spec.seed)

        log.info("Training the student")
        student = spec.fit(spec.student)
        examples = corpus.train * spec.labelled_repeats + taught + made_up
        live = fit_in(work, student, corpus, examples, workers)
        if spec.polish:
            log.info("Polishing the student")
            student, before = spec.polishing(spec.polish), live.config.provenance.copy()
            polishing = _polishing_data(spec.polish, corpus, taught, spec.seed)
            live = fit_in(work, student, corpus, polishing, workers, live)
            live.config.provenance["polish"] = recorded(spec.polish) | {"after": before}
        if spec.narrowing:
            narrowed, before = spec.narrowed(spec.narrowing), live.config.provenance.copy()
            drawn = _some(examples, narrowed.sentences, spec.seed)
            live = fit_in(work, narrowed, corpus, drawn, workers, live)
            live.config.provenance["narrowing"] = recorded(spec.narrowing) | {"after": before}
        live.config.provenance["distilled"] = {
            "teacher": ModelFolder.open(teachers[0].local_copy()).config.provenance,
            "teachers": len(teachers),
            "pretraining": spec.pretraining and recorded(spec.pretraining),
            "teacher_figures": _teacher_figures(spec, teachers, labels, workers),
            "variations": spec.variations,
            "unlabelled": list(map(recorded, spec.unlabelled)),
            "model_labelled_sentences": len(taught),
            "made_up_sentences": len(made_up),
        }
        publish(live, student, corpus, target, measure_tests=True)
    log.info("The teacher and its labels are in %s. Delete it when you are done.", work)
    return str(target)


def _some(examples: list[Example], count: int, seed: int) -> list[Example]:
    return random.Random(seed).sample(examples, min(len(examples), count))


def _made_up(
    counts: DistillSpec | Polish, corpus: Corpus, taught: list[Example], seed: int
) -> list[Example]:
    made = make_contrasts(corpus.train + taught, counts.contrasts, seed)
    made += make_fragments(corpus.train + taught, counts.fragments, seed)
    return [example for example in made if not corpus.is_held_out(example.text)]


def _polishing_data(
    polish: Polish, corpus: Corpus, taught: list[Example], seed: int
) -> list[Example]:
    taught = _some(taught, polish.model_labelled, seed)
    if polish.neutral_odds != 1:
        taught = [with_neutral_odds(example, polish.neutral_odds) for example in taught]
    gold = corpus.train + [e for e in corpus.train if e.all_terms_marked and e.terms]
    return gold * polish.labelled_repeats + taught + _made_up(polish, corpus, taught, seed + 1)


def _check_domain(domain: str, domains: dict[str, list[str]], owner: str) -> None:
    if domain not in domains:
        raise InputError(f"{domain!r} is not a domain of {owner}: {', '.join(domains)}.")


def _labels_folder(teachers: list[StoragePath], work: StoragePath) -> StoragePath:
    names = [ModelFolder.open(teacher.local_copy()).fingerprint() for teacher in teachers]
    folder = work / f"labels-{_name(names)}"
    folder.mkdir()
    return folder


def _model_labelled(
    spec: DistillSpec,
    corpus: Corpus,
    teachers: list[StoragePath],
    folder: StoragePath,
    workers: Workers,
) -> list[Example]:
    taught_domains = ModelFolder.open(teachers[0].local_copy()).config.domains
    for source in spec.unlabelled:
        _check_domain(source.domain, taught_domains, "the teacher")
    pools = [(s.domain, choose_sentences(s, corpus, spec.seed)) for s in spec.unlabelled]
    for domain, texts in make_variations(corpus.train, spec.variations, spec.seed).items():
        if domain in taught_domains:
            pools.append((domain, [text for text in texts if not corpus.is_held_out(text)]))

    tasks = {}
    for domain, sentences in pools:
        sentences = sorted(sentences, key=len)  # so that a file's batches need little padding
        for start in range(0, len(sentences), _SENTENCES_PER_FILE):
            part = sentences[start : start + _SENTENCES_PER_FILE]
            name = f"{_name([domain, part])}.json"
            tasks[name] = (name, domain, part)

    if pending := [task for name, task in tasks.items() if not (folder / name).exists()]:
        total = sum(len(part) for _, _, part in pending)
        with progress_bar("Labelling", "sentences", total) as advance:
            for name, content in workers.map(
                partial(TeacherEnsemble, teachers, _labelled), pending, spec
            ):
                (folder / name).write_bytes(content)
                advance(len(tasks[name][2]))
    known = {domain: set(names) for domain, names in corpus.domains().items()}
    return [
        e if e.categories_checked <= known[domain] else e.within(known[domain])
        for name, domain, _ in tasks.values()
        for e in _EXAMPLES.validate_json((folder / name).read_bytes())
    ]


def _labelled(teacher: OnePassAnalyzer, task: tuple[str, str, list[str]]) -> tuple[str, bytes]:
    name, domain, sentences = task
    return name, _EXAMPLES.dump_json(label(teacher, sentences, domain))


def _teacher_figures(
    spec: DistillSpec, teachers: list[StoragePath], folder: StoragePath, workers: Workers
) -> Any:
    if not (tests := tests_of(spec)):
        return {}
    file = folder / f"figures-{_name(list(tests))}.json"
    if not file.exists():
        (figures,) = workers.map(partial(TeacherEnsemble, teachers, measured), [tests], spec)
        file.write_text(json.dumps(figures))
    return json.loads(file.read_bytes())


def _name(content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]
