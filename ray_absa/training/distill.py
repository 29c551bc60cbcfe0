"""A teacher and unlabelled reviews to a fast model. Each stage is stored, and resumes."""

import hashlib
import logging
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from ray_absa import load
from ray_absa.data.catalog import expand
from ray_absa.data.files import find_files
from ray_absa.errors import InputError
from ray_absa.inference.folder import CONFIG, ModelFolder
from ray_absa.progress import progress_bar
from ray_absa.records import Example
from ray_absa.training.contrasts import make_contrasts
from ray_absa.training.corpus import Corpus, gather
from ray_absa.training.spec import DistillSpec
from ray_absa.training.train import fingerprint, fit_in, publish, work_folder
from ray_absa.training.unlabelled import choose_sentences, informative, label

log = logging.getLogger(__name__)

_SENTENCES_PER_FILE = 2000
_EXAMPLES = TypeAdapter(list[Example])


def distill(spec: DistillSpec, output: str | Path, *, overwrite: bool = False) -> Path:
    """The teacher and its labels stay in the work folder, for the next student."""
    output = Path(output).resolve()
    work = work_folder(output, overwrite)
    corpus = gather(spec)
    for source in spec.unlabelled:
        find_files([expand(source.path)])
        _check_domain(source.domain, corpus.domains(), "the labelled data")

    teacher = _teacher(spec, corpus, work)
    taught = informative(_model_labelled(spec, corpus, teacher, work), spec.seed)
    made_up = make_contrasts(corpus.train + taught, spec.contrasts, spec.seed)
    made_up = [example for example in made_up if not corpus.bars(example.text)]

    log.info("Training the student")
    student = spec.fit(spec.student)
    live = fit_in(work, student, corpus, corpus.train * spec.labelled_repeats + taught + made_up)
    live.config.provenance["distilled"] = {
        "teacher": teacher.config.provenance,
        "unlabelled": [source.model_dump() for source in spec.unlabelled],
        "model_labelled_sentences": len(taught),
        "made_up_sentences": len(made_up),
    }
    publish(live, student, corpus, work, output, measure_tests=True)
    log.info("The teacher and its labels are in %s. Delete it when you are done.", work)
    return output


def _check_domain(domain: str, domains: dict[str, list[str]], owner: str) -> None:
    if domain not in domains:
        raise InputError(f"{domain!r} is not a domain of {owner}: {', '.join(domains)}.")


def _teacher(spec: DistillSpec, corpus: Corpus, work: Path) -> ModelFolder:
    if isinstance(spec.teacher, str):
        return ModelFolder.open(expand(spec.teacher))
    fit = spec.fit(spec.teacher)
    folder = work / f"teacher-{fingerprint(fit, corpus.train)}{'-int8' * fit.int8}"
    if not (folder / CONFIG).exists():
        log.info("Training the teacher")
        live = fit_in(work, fit, corpus, corpus.train)
        publish(live, fit, corpus, work, folder, measure_tests=False)
    return ModelFolder.open(folder)


def _model_labelled(
    spec: DistillSpec, corpus: Corpus, teacher: ModelFolder, work: Path
) -> list[Example]:
    analyzer = cache(lambda: load(teacher.path, threads=spec.threads, device=spec.device))
    folder = work / f"labels-{teacher.fingerprint()}"
    folder.mkdir(parents=True, exist_ok=True)
    examples: list[Example] = []
    total = sum(source.sentences for source in spec.unlabelled)
    with progress_bar("Labelling", "sentences", total) as advance:
        for source in spec.unlabelled:
            _check_domain(source.domain, teacher.config.domains, "the teacher")
            sentences = choose_sentences(source, corpus, spec.seed)
            for start in range(0, len(sentences), _SENTENCES_PER_FILE):
                part = sentences[start : start + _SENTENCES_PER_FILE]
                name = hashlib.sha256(repr((source.domain, part)).encode()).hexdigest()[:16]
                path = folder / f"{name}.json"
                if not path.exists():
                    partial = path.with_suffix(".partial")
                    partial.write_bytes(_EXAMPLES.dump_json(label(analyzer(), part, source.domain)))
                    partial.replace(path)
                examples += _EXAMPLES.validate_json(path.read_bytes())
                advance(len(part))
    known = corpus.domains()
    return [example.within(known[str(example.domain)]) for example in examples]
