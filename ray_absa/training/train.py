"""From a spec to a finished model folder: fit, calibrate, quantise, measure, write the card."""

import hashlib
import logging
import random
import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from ray_absa import load
from ray_absa.data.catalog import catalog
from ray_absa.data.sets import read_labelled
from ray_absa.errors import InputError
from ray_absa.inference.folder import CARD, CONFIG, WEIGHTS
from ray_absa.records import POLARITIES, Example
from ray_absa.training.card import write_card
from ray_absa.training.corpus import Corpus, gather
from ray_absa.training.evaluation import evaluate, judge_given
from ray_absa.training.export import export
from ray_absa.training.one_pass import fastest_precision, fit_one_pass
from ray_absa.training.spec import TrainSpec
from ray_absa.training.start import LiveModel

log = logging.getLogger(__name__)

_CALIBRATION_TEXTS = 400
_FEWEST_LABELS_FOR_TEMPERATURE = 100


def train(spec: TrainSpec, output: str | Path, *, overwrite: bool = False) -> Path:
    """Train a model into `output`. After a break, the same call goes on from a checkpoint."""
    output = Path(output).resolve()
    work = work_folder(output, overwrite)
    corpus = gather(spec)
    live = fit_in(work, spec, corpus, corpus.train)
    publish(live, spec, corpus, work, output, measure_tests=True)
    shutil.rmtree(work)
    return output


def work_folder(output: Path, overwrite: bool) -> Path:
    """Where a run keeps its stages. Refuses an output that it should not replace."""
    if output.exists() and (output.is_file() or any(output.iterdir())):
        if not (output / WEIGHTS).is_file():
            raise InputError(f"{output} exists and is not a model folder. Choose another output.")
        if not overwrite:
            raise InputError(f"{output} already holds a model. Pass --overwrite to replace it.")
    return output.with_name(f".{output.name}.ray-absa-work")


def fingerprint(spec: TrainSpec, examples: Sequence[Example]) -> str:
    """Names a fit by what decides its weights, so that a changed spec never resumes an old one."""
    settings = spec.model_dump_json(exclude={"threads", "device", "int8"})
    digest = hashlib.sha256(settings.encode())
    for e in examples:
        digest.update(repr((e.text, e.terms, e.categories, sorted(e.categories_checked))).encode())
    return digest.hexdigest()[:16]


def fit_in(work: Path, spec: TrainSpec, corpus: Corpus, examples: Sequence[Example]) -> LiveModel:
    work.mkdir(parents=True, exist_ok=True)
    live = fit_one_pass(spec, corpus, examples, work / f"fit-{fingerprint(spec, examples)}.pt")
    _calibrate(live, spec, corpus)
    live.config.provenance["settings"] = spec.model_dump(exclude={"threads", "device"})
    return live


def publish(
    live: LiveModel,
    spec: TrainSpec,
    corpus: Corpus,
    work: Path,
    output: Path,
    *,
    measure_tests: bool,
) -> None:
    """Export and measure in `work`, and only then move the model to `output`."""
    staged = work / "model"
    texts = [example.text for example in corpus.train]
    sample = random.Random(spec.seed).sample(texts, min(len(texts), _CALIBRATION_TEXTS))
    log.info("Exporting the model")
    export(live, staged, calibration=sample if spec.int8 else None)

    log.info("Measuring the model")
    stored = load(staged, threads=spec.threads, device="cpu")
    figures = {"dev": {name: evaluate(stored, dev) for name, dev in corpus.dev.items()}}
    if measure_tests:
        names = [
            name for name in corpus.dev if name in catalog() and "test" in catalog()[name].files
        ]
        tests = {name: read_labelled(name, "test").examples for name in names}
        figures["test"] = {name: evaluate(stored, test) for name, test in tests.items()}
        if spec.int8:
            unquantised = live.analyzer()
            figures["test, before int8"] = {n: evaluate(unquantised, t) for n, t in tests.items()}
    stored.config.provenance["figures"] = figures
    stored.config.write(staged / CONFIG)
    write_card(stored.config, staged / CARD)

    # The config goes first and comes last, so that a half-replaced folder does not load.
    output.mkdir(parents=True, exist_ok=True)
    (output / CONFIG).unlink(missing_ok=True)
    for file in sorted(
        staged.iterdir(), key=lambda file: (file.name == CONFIG, file.name != WEIGHTS)
    ):
        shutil.move(file, output / file.name)


def _calibrate(live: LiveModel, spec: TrainSpec, corpus: Corpus) -> None:
    """Temperature scaling on dev, folded into the polarity layer."""
    analyzer = live.analyzer(fastest_precision(spec, live.network.presence.device))
    verdicts = judge_given(analyzer, [example for dev in corpus.dev.values() for example in dev])
    answered = [(v.opinion, POLARITIES.index(v.gold)) for v in verdicts if v.opinion]
    if len(answered) < _FEWEST_LABELS_FOR_TEMPERATURE:
        return
    logits = torch.tensor([list(o.probabilities.values()) for o, _ in answered]).add(1e-6).log()
    gold = torch.tensor([label for _, label in answered])
    temperature = min(
        np.geomspace(0.5, 4, 43).tolist(),
        key=lambda value: torch.nn.functional.cross_entropy(logits / value, gold).item(),
    )
    with torch.no_grad():
        for parameter in live.network.polarity.parameters():
            parameter.div_(temperature)
    live.config.provenance["temperature"] = round(temperature, 3)
