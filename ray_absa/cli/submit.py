"""`submit`, and `jobs list`, `follow` and `stop`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ray_absa.cli import terminal
from ray_absa.cli.jobs import Output, spec_fields
from ray_absa.errors import InputError
from ray_absa.storage.paths import shown

if TYPE_CHECKING:
    from ray_absa.distributed.submit import Cluster

app = typer.Typer(help="Jobs that were submitted to a cluster.", no_args_is_help=True)

Dashboard = Annotated[str, typer.Option(help="The cluster's dashboard, such as http://head:8265.")]
JobId = Annotated[str, typer.Argument(help="As submit printed it.")]


def submit(
    spec: Annotated[str, typer.Argument(help="Any YAML spec.")],
    address: Dashboard,
    output: Output = None,
    settings: terminal.Settings = None,
    detach: Annotated[
        bool, typer.Option("--detach", help="Print the job's id, and leave.")
    ] = False,
) -> None:
    """Run a spec as a Ray job, follow its log, and exit with its status."""
    from ray_absa.jobs.preflight import check_can_travel
    from ray_absa.jobs.registry import job_of

    fields = spec_fields(spec, settings, output=output)
    job = job_of(fields, shown(spec))
    check_can_travel([*job.local_inputs(), *job.local_outputs()])
    cluster = _cluster(address)
    job_id = cluster.submit(fields, job.kind, job.output)
    print(job_id, flush=True)
    if not detach:
        _follow(cluster, job_id)


@app.command("list")
def list_jobs(address: Dashboard) -> None:
    """List the cluster's ray-absa jobs."""
    terminal.print_table(["id", "job", "status", "output"], _cluster(address).jobs())


@app.command()
def follow(job_id: JobId, address: Dashboard) -> None:
    """Follow a job's log, and exit with its status."""
    _follow(_cluster(address), job_id)


@app.command()
def stop(job_id: JobId, address: Dashboard) -> None:
    """Stop a job. Submitting its spec again resumes it."""
    print("Stopping it." if _cluster(address).stop(job_id) else "It had already ended.")


def _cluster(address: str) -> "Cluster":
    from ray_absa.distributed.submit import Cluster

    return Cluster(address)


def _follow(cluster: "Cluster", job_id: str) -> None:
    try:
        status = cluster.follow(
            job_id, lambda text: print(terminal.printable(text), end="", flush=True)
        )
    except KeyboardInterrupt:
        print(f"The job goes on. To stop it: ray-absa jobs stop {job_id}", file=sys.stderr)
        raise
    if status != "SUCCEEDED":
        raise InputError(f"The job {job_id} ended as {status.lower()}.")
