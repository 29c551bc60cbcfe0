"""The teachers of a distillation: train or open them, and average them into one."""

import logging
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Generic

import numpy as np

from ray_absa.distillation.vocabulary import cut_vocabulary
from ray_absa.errors import InputError
from ray_absa.inference.config import OnePassConfig
from ray_absa.inference.encoding import Floats
from ray_absa.inference.folder import CONFIG, LEXICON, ModelFolder
from ray_absa.inference.loading import open_runtime
from ray_absa.inference.one_pass_analyzer import OnePassAnalyzer
from ray_absa.inference.runtime import Inputs
from ray_absa.lexicon.files import read_lexicon
from ray_absa.storage.paths import is_remote
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.corpus import Corpus
from ray_absa.training.identity import digest_of, fingerprint, short_digest
from ray_absa.training.model_output import staged
from ray_absa.training.spec import DistillSpec
from ray_absa.training.train import fit_in, pretrain_in, publish, recorded
from ray_absa.training.unlabelled import choose_sentences
from ray_absa.training.workers import Result, Task, Workers

log = logging.getLogger(__name__)


def named_teacher(name: str) -> StoragePath:
    """Return the place of a model folder, having checked that it can teach."""
    folder = ModelFolder.open(name)
    _config_of(folder)
    return StoragePath.of(name if is_remote(name) else folder.path)


def teachers_of(
    spec: DistillSpec, corpus: Corpus, work: StoragePath, workers: Workers
) -> list[StoragePath]:
    """Return the model folders of a spec's teachers, training those that are not yet made."""
    if isinstance(spec.teacher, str):
        return [named_teacher(spec.teacher)]
    asked = spec.fit(spec.teacher)
    encoder = asked.encoder
    if spec.pretraining:
        pretraining = spec.pretraining_of(spec.pretraining, encoder)
        folder = work / f"encoder-{fingerprint(pretraining, corpus.train)}"
        if not (folder / CONFIG).exists():
            log.info("Adapting the teacher's encoder to the reviews")
            pretrain_in(work, pretraining, corpus, workers, folder)
        encoder = folder.url
    if spec.vocabulary:
        encoder = _with_cut_vocabulary(encoder, spec.vocabulary, spec, corpus, work).url

    folders = []
    dev = [digest_of(part) for part in corpus.dev.values()]
    for number in range(spec.teachers):
        fit = asked.model_copy(update={"encoder": encoder, "seed": spec.seed + number})
        folders.append(work / f"teacher-{fingerprint(fit, corpus.train, dev, fit.int8)}")
        if not (folders[-1] / CONFIG).exists():
            log.info("Training teacher %d of %d", number + 1, spec.teachers)
            live = fit_in(work, fit, corpus, corpus.train, workers)
            # The card should name the public encoder, not a work folder.
            live.config.provenance["settings"]["encoder"] = recorded(asked)["encoder"]
            publish(live, fit, corpus, folders[-1], measure_tests=False)
    return folders


def _with_cut_vocabulary(
    encoder: str, size: int, spec: DistillSpec, corpus: Corpus, work: StoragePath
) -> StoragePath:
    raw = [text for each in spec.unlabelled for text in choose_sentences(each, corpus, spec.seed)]
    texts = [example.text for example in corpus.train] + raw
    folder = work / f"vocabulary-{short_digest([encoder, size, texts])}"
    if not (folder / CONFIG).exists():
        log.info("Cutting the encoder's vocabulary to %d tokens", size)
        with staged(folder) as staging:
            cut_vocabulary(encoder, texts, size, staging)
    return folder


class TeacherEnsemble(Generic[Task, Result]):
    """Loads the teachers once, and does tasks with the mean of their logits."""

    def __init__(
        self,
        teachers: Sequence[StoragePath],
        do: Callable[[OnePassAnalyzer, Task], Result],
        threads: int | None,
        device: str,
    ) -> None:
        folders = [ModelFolder.open(teacher.local_copy()) for teacher in teachers]
        runtime = _Averaged(folders, device, threads)
        first, self._do = folders[0], do
        temperature = fmean(_config_of(folder).category_temperature for folder in folders)
        config = first.config.model_copy(update={"category_temperature": temperature})
        lexicon = read_lexicon(first.path / LEXICON)
        self._analyzer = OnePassAnalyzer(config, first.tokenizer(), lexicon, runtime)

    def __call__(self, task: Task) -> Result:
        """Return the result of a task."""
        return self._do(self._analyzer, task)


class _Averaged:
    """Networks that share a tokenizer and their labels."""

    def __init__(self, folders: Sequence[ModelFolder], device: str, threads: int | None) -> None:
        self._runtimes = [open_runtime(folder, device, threads) for folder in folders]
        first = self._runtimes[0]
        self.device, self.batch_tokens = first.device, first.batch_tokens
        self.threads = first.threads

    def __call__(self, inputs: Inputs, outputs: Sequence[str]) -> list[Floats]:
        """Return the mean of the networks' outputs."""
        answers = [run(inputs, outputs) for run in self._runtimes]
        return [np.mean(each, axis=0) for each in zip(*answers, strict=True)]


def _config_of(teacher: ModelFolder) -> OnePassConfig:
    if not isinstance(teacher.config, OnePassConfig):
        raise InputError(f"A teacher must be a one-pass model, not {teacher.config.architecture}.")
    return teacher.config
