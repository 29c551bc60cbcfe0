"""Score some texts for a job's own use: here if they are few, else on Ray Data."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from ray_absa.adaptation.evidence import Scored
from ray_absa.distributed.resources import Resources
from ray_absa.distributed.runtime import ray_runtime
from ray_absa.errors import InputError
from ray_absa.inference.loading import Setup
from ray_absa.progress import progress_bar
from ray_absa.readers.dumps import Columns, plan_sources
from ray_absa.readers.files import find_files
from ray_absa.records import Opinion, Phrase
from ray_absa.scoring.parts import Part, Work, score_part
from ray_absa.scoring.schema import from_parquet
from ray_absa.storage.scratch import scratch_folder


class ScoredTexts:
    """The scored texts, in order. They stay compressed, and can be read more than once."""

    def __init__(self, parts: Iterable[Part] = ()) -> None:
        self._parts = sorted(parts, key=lambda part: part.name)

    def __iter__(self) -> Iterator[Scored]:
        for part in self._parts:
            for row in from_parquet(part.name, part.content, ["text", "opinions"]).to_pylist():
                yield Scored(row["text"] or "", list(map(_opinion, row["opinions"])))


@contextmanager
def sample_scorer(
    characters: int, engine: str, resources: Resources
) -> Iterator[Callable[[Sequence[str], Setup], ScoredTexts]]:
    """Yield a function that scores texts with a setup. `characters` is the size of the job."""
    if engine == "auto":
        is_large = characters > resources.largest_local_job
        engine = "ray" if resources.address or is_large else "local"
    with ExitStack() as stack:
        if engine == "ray":
            stack.enter_context(ray_runtime(resources.address, resources.cores))
        yield partial(_scored, engine=engine, resources=resources)


def _scored(texts: Sequence[str], setup: Setup, engine: str, resources: Resources) -> ScoredTexts:
    if not texts:
        return ScoredTexts()
    with scratch_folder() as folder, progress_bar("Scoring", "reviews") as advance:
        file = folder / "sample.jsonl"
        with file.open("w", encoding="utf-8") as lines:
            lines.writelines(json.dumps({"text": text}) + "\n" for text in texts)
        work = Work(dict(enumerate(plan_sources(find_files([str(file)]), Columns(("text",))))))
        parts = []
        for part in _parts(work, setup, engine, resources):
            if part.fault:
                raise InputError(part.fault)
            parts.append(Part(part.name, content=part.content))
            advance(part.rows)
    return ScoredTexts(parts)


def _parts(work: Work, setup: Setup, engine: str, resources: Resources) -> Iterator[Part]:
    if engine == "local":
        return map(partial(score_part, setup.load(resources.workers)), work.parts())
    from ray_absa.distributed.scoring import score_on_ray

    return score_on_ray(setup, work, resources.for_device("auto"), "auto")


def _opinion(fields: dict[str, Any]) -> Opinion:
    phrases = [Phrase(**phrase) for phrase in fields.pop("phrases")]
    return Opinion(**fields, phrases=phrases)
