"""Decide what `score` has to do in its output folder: start, resume, append or nothing."""

import json
import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from ray_absa.errors import InputError
from ray_absa.inference.loading import Setup
from ray_absa.inference.selection import Selection
from ray_absa.readers.dumps import Source
from ray_absa.scoring.append import plan_changes
from ray_absa.scoring.flat import FLAT_FILES
from ray_absa.scoring.output import SCORES, UNFINISHED, OutputFolder, State
from ray_absa.scoring.parts import PART_LIMITS, Work
from ray_absa.scoring.plan import (
    described,
    keeping,
    kept_columns,
    log_columns,
    read_like,
    sample_texts,
    unused_names,
    was_read,
)
from ray_absa.scoring.run import Input, Kept, Run, StoredPart, Totals
from ray_absa.scoring.spec import ScoreSpec
from ray_absa.scoring.writing import (
    STAGED,
    commit,
    discard_all,
    move_into_place,
    refuse_others_files,
    survey_new_parts,
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Task:
    """Rows to score, and what the folder will hold once they are stored."""

    run: Run
    setup: Setup
    work: Work
    earlier: Sequence[StoredPart] = ()  # the parts that are appended to
    superseded: dict[str, set[int]] = field(default_factory=dict)

    def commit(self, folder: OutputFolder) -> Run:
        """Make the stored parts the folder's scores, and return their run."""
        new = survey_new_parts(folder, self.earlier)
        if not self.earlier:
            return commit(folder, self.run, new)
        totals = Totals(survey.part for survey in new)
        if totals.has_lost_too_many():
            folder.files.remove(UNFINISHED)
            folder.write_state(State(folder.state().done))
            raise InputError(f"Too many rows failed, so nothing was appended. {totals.unscored()}")
        run = replace(self.run, part_limits=None)
        return commit(folder, run, new, self.earlier, self.superseded)


def start(
    folder: OutputFolder,
    spec: ScoreSpec,
    sources: Sequence[Source],
    setup: Setup,
    *,
    overwrite: bool,
) -> Task | Run:
    """Return the task that `spec` needs in the locked `folder`, or its run if all is scored.

    Raises InputError if the folder holds another run, or files that a run would replace.
    """
    _refuse_own_output(folder, sources)
    refuse_others_files(folder, *filter(None, [FLAT_FILES.get(spec.format)]))
    if overwrite or not (folder.stored_parts() or folder.last_summary()):
        discard_all(folder)
    state = folder.state()
    earlier = state.done or state.pending
    if not earlier and folder.stored_parts():
        raise _other_run(folder, "an unfinished run of an earlier release")
    if not state.pending:
        move_into_place(folder)

    if spec.append and state.done:
        sources = [read_like(source, state.done.inputs) for source in sources]
    log_columns(sources)
    kept = kept_columns(spec, sources, earlier.kept if earlier else Kept())
    sources = [keeping(source, kept) for source in sources]
    is_named = setup.categories.is_chosen
    if not is_named:
        setup = _with_domain(setup, earlier, sources)
    used = json.loads(json.dumps(setup.describe()))
    run = Run(described(sources), kept, used, is_named, dict(PART_LIMITS))
    if spec.append and state.done:
        return _append(folder, spec, state, run, sources, setup)
    if earlier:
        return _resume(folder, spec, state, earlier, run, sources, setup)
    folder.write_state(State(pending=run))
    return Task(run, setup, Work(dict(enumerate(sources)), kept.names))


def _with_domain(setup: Setup, earlier: Run | None, sources: Sequence[Source]) -> Setup:
    """A sample of the first run decides the domain. Resumed and appended runs keep to it."""
    if earlier is None:
        return setup.for_dump(sample_texts(sources))
    if earlier.named_categories:
        return setup  # which then differs from the earlier run
    return replace(setup, categories=Selection(earlier.used["domain"]))


def _resume(
    folder: OutputFolder,
    spec: ScoreSpec,
    state: State,
    earlier: Run,
    run: Run,
    sources: Sequence[Source],
    setup: Setup,
) -> Task | Run:
    """Go on with the folder's run, if it is the same one, and score any part that it lacks."""
    if state.done and not _asks_for_more(spec, run, earlier):
        run = replace(run, kept=earlier.kept)
    if differences := earlier.differences(run):
        can_append = state.done and differences == ["input"]
        remedy = "pass --append to add to it, " if can_append else ""
        raise _other_run(folder, f"a run with other {' and '.join(differences)}", remedy)
    stored = {file.name.removesuffix(".parquet") for file in folder.stored_parts()}
    is_whole = {part.name for part in earlier.parts} <= stored
    can_score_again = earlier.part_limits == run.part_limits
    if state.done and (is_whole or state.pending or not can_score_again):
        folder.parts()  # raises if one is missing
        log.info("%s already holds this run.", folder.path)
        return earlier
    if not can_score_again:
        raise _other_run(folder, "a run with other part sizes")
    run = replace(earlier, kept=run.kept, parts=[])
    folder.write_state(State(pending=run))
    return Task(run, setup, _work(sources, run.inputs, 0, run.kept, stored))


def _asks_for_more(spec: ScoreSpec, run: Run, earlier: Run) -> bool:
    """Whether the user names a column that was not kept. One that was only found is no matter."""
    named = {*spec.keep, spec.group_by, spec.date_column, spec.rating_column}
    return bool(named.intersection(run.kept.names) - set(earlier.kept.names))


def _append(
    folder: OutputFolder,
    spec: ScoreSpec,
    state: State,
    run: Run,
    sources: Sequence[Source],
    setup: Setup,
) -> Task | Run:
    """Add the rows that are new to the folder's finished run."""
    assert state.done
    earlier, parts = state.done, folder.parts()
    if differences := earlier.other_settings(run):
        raise InputError(
            f"{folder.path} was scored with other {' and '.join(differences)}, so these reviews "
            "could not be counted with it. Give the options of that run, or another output folder."
        )
    pairs = zip(sources, run.inputs, strict=True)
    fresh = [(source, each) for source, each in pairs if not was_read(source, each, earlier.inputs)]
    if not fresh:
        if _asks_for_more(spec, run, earlier):
            raise _other_run(folder, "these reviews with other columns")
        if sources:
            log.info("%s already holds these reviews.", folder.path)
        return earlier

    inputs = list(unused_names([each for _, each in fresh], earlier.inputs))
    run = replace(run, inputs=[*earlier.inputs, *inputs], named_categories=earlier.named_categories)
    work = _work([source for source, _ in fresh], inputs, len(earlier.inputs), run.kept, ())
    _warn_of_other_columns(earlier, inputs, work)
    changes = plan_changes(folder, work, trust_ids=spec.id_column is not None)
    if state.pending != run:
        _give_up_pending(folder, state, inputs)
        folder.write_state(State(earlier, run))
    log.info(
        "Rows to append: %s. Stored rows that they replace: %s. Already there: %s.",
        f"{sum(map(len, changes.new_rows.values())):,}",
        f"{sum(map(len, changes.superseded.values())):,}",
        f"{changes.unchanged:,}",
    )
    done = folder.part_names(STAGED) - folder.part_names(SCORES)
    work = replace(work, done=done, only=changes.new_rows)
    return Task(run, setup, work, parts, changes.superseded)


def _give_up_pending(folder: OutputFolder, state: State, inputs: Sequence[Input]) -> None:
    """Discard an append that was broken off, if the new one reads the same files again."""
    if state.done and state.pending and folder.unfinished.exists():
        names = {each.source for each in inputs}
        for each in state.pending.inputs[len(state.done.inputs) :]:
            if each.source not in names:
                raise InputError(
                    f"Appending {each.source} to {folder.path} was broken off. Run that command "
                    f"again first, or delete {folder.unfinished} to do without those reviews."
                )
    folder.files.remove(UNFINISHED)


def _warn_of_other_columns(earlier: Run, inputs: Sequence[Input], work: Work) -> None:
    for source, each in zip(work.sources.values(), inputs, strict=True):
        for name, column in zip(work.kept, source.columns.keep, strict=True):
            if column is None:
                log.warning("%s has no column %r, so its rows have none.", source.name, name)
        if each.text_columns not in (other.text_columns for other in earlier.inputs):
            before = ", ".join(map(repr, earlier.inputs[-1].text_columns))
            log.warning("The earlier reviews were read from %s.", before)


def _work(
    sources: Sequence[Source],
    inputs: Sequence[Input],
    first: int,
    kept: Kept,
    done: Collection[str],
) -> Work:
    """The sources, numbered from `first`, under the names that the run records for them."""
    named = (replace(s, name=each.source) for s, each in zip(sources, inputs, strict=True))
    return Work(dict(enumerate(named, first)), kept.names, done)


def _refuse_own_output(folder: OutputFolder, sources: Sequence[Source]) -> None:
    recorded = {(folder.path / name).path for name in folder.results()}
    for source in sources:
        if source.file.path in recorded:
            raise InputError(f"{source.name} is part of the output. Choose another output folder.")


def _other_run(folder: OutputFolder, what: str, remedy: str = "") -> InputError:
    return InputError(
        f"{folder.path} holds {what}. Choose another output folder, {remedy}or pass --overwrite "
        "to discard that run."
    )
