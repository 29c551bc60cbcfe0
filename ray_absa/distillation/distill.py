"""A teacher and unlabelled reviews to a fast model. Each stage is stored, and resumes."""

import logging
import random
from pathlib import Path

from ray_absa.distillation.contrasts import make_contrasts, make_fragments
from ray_absa.distillation.labelling import informative, with_neutral_odds
from ray_absa.distillation.model_labels import model_labelled, teacher_figures
from ray_absa.distillation.narrowing import fit_narrow
from ray_absa.distillation.teachers import named_teacher, teachers_of
from ray_absa.errors import InputError
from ray_absa.inference.folder import ModelFolder
from ray_absa.labels import Example
from ray_absa.readers.files import find_files
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.corpus import Corpus, gather
from ray_absa.training.live import LiveModel
from ray_absa.training.model_output import work_folder
from ray_absa.training.spec import TEACHER, DistillSpec, Polish
from ray_absa.training.train import fit_in, publish, recorded
from ray_absa.training.unlabelled import choose_sentences
from ray_absa.training.workers import Workers

log = logging.getLogger(__name__)

_OF_ONE_FIT = ("data", "settings", "dev_score_by_epoch")  # the next fit overwrites these


def distill(
    spec: DistillSpec,
    output: str | Path,
    *,
    overwrite: bool = False,
    workers: Workers | None = None,
) -> str:
    """Distil a model into `output`, and return that path.

    The teacher and its labels stay in the work folder, for the next student.
    """
    target, workers = StoragePath.of(output), workers or Workers()
    with work_folder(target, overwrite) as work:
        corpus = gather(spec.student_fit())
        for source in spec.unlabelled:
            find_files([source.path])
            if source.domain not in corpus.domains():
                raise InputError(
                    f"{source.domain!r} is not a domain of the labelled data: "
                    f"{', '.join(corpus.domains())}."
                )

        for name in spec.narrowing.averaged_with if spec.narrowing else ():
            named_teacher(name)  # a bad name should fail before hours of training

        teachers = teachers_of(spec, corpus, work, workers)
        if spec.student:
            live, examples = _trained_student(spec, corpus, teachers, work, workers)
        else:
            live = LiveModel.from_folder(ModelFolder.open(teachers[0].local_copy()))
            live.config.provenance = {"base": live.config.provenance}
            examples = corpus.train + [
                Example(text, domain=source.domain, language=source.language)
                for source in spec.unlabelled
                for text in choose_sentences(source, corpus, spec.seed)
            ]
        if spec.narrowing:
            narrowed, before = spec.narrowed(spec.narrowing), live.config.provenance.copy()
            drawn = _some(examples, narrowed.sentences, spec.seed)
            live = fit_in(work, narrowed, corpus, drawn, workers, live, fit_narrow)
            live.config.provenance["narrowing"] = recorded(spec.narrowing) | {
                "after": {key: value for key, value in before.items() if key in _OF_ONE_FIT},
                "unlabelled": list(map(recorded, spec.unlabelled)),
            }
        publish(live, spec.student_fit(), corpus, target, measure_tests=True)
    log.info("The teacher and its labels are in %s. Delete it when you are done.", work)
    return str(target)


def _trained_student(
    spec: DistillSpec,
    corpus: Corpus,
    teachers: list[StoragePath],
    work: StoragePath,
    workers: Workers,
) -> tuple[LiveModel, list[Example]]:
    """Return the student, and the gold and model-labelled examples of its first fit."""
    taught = informative(model_labelled(spec, corpus, teachers, work, workers), spec.seed)
    made_up = _made_up(spec, corpus, taught, spec.seed)

    log.info("Training the student")
    examples = corpus.train * spec.labelled_repeats + taught + made_up
    student = asked = spec.student_fit()
    if asked.encoder == TEACHER:
        student = asked.model_copy(update={"encoder": teachers[0].url})
    live = fit_in(work, student, corpus, examples, workers)
    live.config.provenance["settings"] = recorded(asked)  # the card should name no work folder
    if spec.polish:
        log.info("Polishing the student")
        before = live.config.provenance.copy()
        polishing = _polishing_data(spec.polish, corpus, taught, spec.seed)
        live = fit_in(work, spec.polishing(spec.polish), corpus, polishing, workers, live)
        live.config.provenance["polish"] = recorded(spec.polish) | {"after": before}
    live.config.provenance["distilled"] = {
        "teacher": ModelFolder.open(teachers[0].local_copy()).config.provenance,
        "teachers": len(teachers),
        "pretraining": spec.pretraining and recorded(spec.pretraining),
        "teacher_figures": teacher_figures(spec, teachers, work, workers),
        "variations": spec.variations,
        "unlabelled": list(map(recorded, spec.unlabelled)),
        "model_labelled_sentences": len(taught),
        "made_up_sentences": len(made_up),
    }
    return live, examples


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
