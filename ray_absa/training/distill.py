"""A teacher and unlabelled reviews to a fast model. Each stage is stored, and resumes."""

import hashlib
import logging
import random
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter

from ray_absa import load
from ray_absa.data.files import find_files
from ray_absa.errors import InputError
from ray_absa.inference.folder import CONFIG, ModelFolder
from ray_absa.inference.one_pass_analyzer import OnePassAnalyzer
from ray_absa.paths import is_remote
from ray_absa.progress import progress_bar
from ray_absa.records import Example
from ray_absa.storage import Place
from ray_absa.training.contrasts import make_contrasts, make_fragments
from ray_absa.training.corpus import Corpus, gather
from ray_absa.training.identity import fingerprint
from ray_absa.training.spec import DistillSpec, Polish
from ray_absa.training.train import fit_in, publish, recorded, work_folder
from ray_absa.training.unlabelled import choose_sentences, informative, label, with_neutral_odds
from ray_absa.training.workers import Workers

log = logging.getLogger(__name__)

_SENTENCES_PER_FILE = 2000
_EXAMPLES = TypeAdapter(list[Example])


class Labeller:
    """Takes a file's name, a domain and sentences, and gives that name and the file's content."""

    def __init__(self, teacher: Place, threads: int | None, device: str) -> None:
        analyzer = load(teacher.local_copy(), threads=threads, device=device)
        assert isinstance(analyzer, OnePassAnalyzer)
        self._teacher = analyzer

    def __call__(self, task: tuple[str, str, list[str]]) -> tuple[str, bytes]:
        name, domain, sentences = task
        return name, _EXAMPLES.dump_json(label(self._teacher, sentences, domain))


def distill(
    spec: DistillSpec,
    output: str | Path,
    *,
    overwrite: bool = False,
    workers: Workers | None = None,
) -> str:
    """The teacher and its labels stay in the work folder, for the next student."""
    target, workers = Place.of(output), workers or Workers()
    with work_folder(target, overwrite) as work:
        corpus = gather(spec)
        for source in spec.unlabelled:
            find_files([source.path])
            _check_domain(source.domain, corpus.domains(), "the labelled data")

        teacher = _teacher(spec, corpus, work, workers)
        taught = informative(_model_labelled(spec, corpus, teacher, work, workers), spec.seed)
        made_up = make_contrasts(corpus.train + taught, spec.contrasts, spec.seed)
        made_up = [example for example in made_up if not corpus.bars(example.text)]

        log.info("Training the student")
        student = spec.fit(spec.student)
        examples = corpus.train * spec.labelled_repeats + taught + made_up
        live = fit_in(work, student, corpus, examples, workers)
        if spec.polish:
            log.info("Polishing the student")
            student, examples = (
                spec.polishing(spec.polish),
                _polishing_data(spec.polish, corpus, taught, spec.seed),
            )
            first = live.config.provenance.copy()
            live = fit_in(work, student, corpus, examples, workers, live)
            live.config.provenance["polish"] = recorded(spec.polish) | {"after": first}
        live.config.provenance["distilled"] = {
            "teacher": ModelFolder.open(teacher.local_copy()).config.provenance,
            "unlabelled": list(map(recorded, spec.unlabelled)),
            "model_labelled_sentences": len(taught),
            "made_up_sentences": len(made_up),
        }
        publish(live, student, corpus, target, measure_tests=True)
    log.info("The teacher and its labels are in %s. Delete it when you are done.", work)
    return str(target)


def _polishing_data(
    polish: Polish, corpus: Corpus, taught: list[Example], seed: int
) -> list[Example]:
    taught = [with_neutral_odds(example, polish.neutral_odds) for example in taught]
    made_up = make_contrasts(corpus.train + taught, polish.contrasts, seed + 1)
    made_up += make_fragments(corpus.train + taught, polish.fragments, seed)
    return [
        *corpus.train,
        *(example for example in corpus.train if example.all_terms_marked and example.terms),
        *random.Random(seed).sample(taught, min(len(taught), polish.model_labelled)),
        *(example for example in made_up if not corpus.bars(example.text)),
    ]


def _check_domain(domain: str, domains: dict[str, list[str]], owner: str) -> None:
    if domain not in domains:
        raise InputError(f"{domain!r} is not a domain of {owner}: {', '.join(domains)}.")


def _teacher(spec: DistillSpec, corpus: Corpus, work: Place, workers: Workers) -> Place:
    if isinstance(spec.teacher, str):
        named = ModelFolder.open(spec.teacher)
        return Place.of(spec.teacher if is_remote(spec.teacher) else named.path)
    fit = spec.fit(spec.teacher)
    folder = work / f"teacher-{fingerprint(fit, corpus.train, fit.int8)}"
    if not (folder / CONFIG).exists():
        log.info("Training the teacher")
        live = fit_in(work, fit, corpus, corpus.train, workers)
        publish(live, fit, corpus, folder, measure_tests=False)
    return folder


def _model_labelled(
    spec: DistillSpec, corpus: Corpus, teacher: Place, work: Place, workers: Workers
) -> list[Example]:
    model = ModelFolder.open(teacher.local_copy())
    tasks = {}
    for source in spec.unlabelled:
        _check_domain(source.domain, model.config.domains, "the teacher")
        sentences = choose_sentences(source, corpus, spec.seed)
        for start in range(0, len(sentences), _SENTENCES_PER_FILE):
            part = sentences[start : start + _SENTENCES_PER_FILE]
            name = hashlib.sha256(repr((source.domain, part)).encode()).hexdigest()[:16] + ".json"
            tasks[name] = (name, source.domain, part)

    folder = work / f"labels-{model.fingerprint()}"
    folder.mkdir()
    if pending := [task for name, task in tasks.items() if not (folder / name).exists()]:
        total = sum(len(part) for _, _, part in pending)
        with progress_bar("Labelling", "sentences", total) as advance:
            for name, content in workers.map(partial(Labeller, teacher), pending, spec):
                (folder / name).write_bytes(content)
                advance(len(tasks[name][2]))
    known = corpus.domains()
    return [
        example.within(known[str(example.domain)])
        for name in tasks
        for example in _EXAMPLES.validate_json((folder / name).read_bytes())
    ]
