"""Send a spec to a cluster through the Ray Jobs API, and follow it."""

import asyncio
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

import ray_absa
from ray_absa.distributed.capacity import WAIT_VARIABLE
from ray_absa.distributed.internals import SETUP_HOOK_VARIABLE, cluster_ray_version
from ray_absa.distributed.runtime import quiet_ray
from ray_absa.errors import InputError
from ray_absa.storage.paths import data_location, is_remote, shown
from ray_absa.storage.scratch import scratch_folder

_SPEC = "job.yaml"
# In Python that any version parses, since it runs before the package is imported.
_LAUNCHER = """import importlib.util, sys
REMEDY = "Use an image built from cluster/Dockerfile."
if sys.version_info < (3, 11):
    sys.exit("Error: the cluster's Python %s is too old. %s" % (sys.version.split()[0], REMEDY))
lacking = [name for name in {modules!r} if not importlib.util.find_spec(name)]
if lacking:
    sys.exit("Error: the cluster lacks %s. %s" % (", ".join(lacking), REMEDY))
from ray_absa.cli import main
main()
"""
# The `python` on a node's PATH need not be the one that runs Ray. This hook runs in Ray's own, in
# the process that then starts the job's command.
_HOOK = """import os, sys
def record():
    os.environ["RAY_ABSA_PYTHON"] = sys.executable
"""
_ENTRYPOINT = f'"${{RAY_ABSA_PYTHON:-python}}" launch.py run {_SPEC} --address auto'
_MODULES = ("onnxruntime", "pandas", "fasttext", "python_calamine", "rich", "tokenizers", "typer")


class Cluster:
    """A cluster's Jobs API. Its token comes from RAY_AUTH_TOKEN, as Ray looks for it."""

    def __init__(self, address: str) -> None:
        if not address.startswith(("http://", "https://")):
            raise InputError(
                f"--address takes the dashboard's URL, like http://head:8265, not {shown(address)}."
            )
        self._address = address.rstrip("/")
        # Ray would send the job to these in place of the address that was asked for.
        for name in ("RAY_ADDRESS", "RAY_API_SERVER_ADDRESS"):
            os.environ.pop(name, None)
        os.environ.setdefault("RAY_AUTH_MODE", "token")
        import ray
        from ray.job_submission import JobSubmissionClient

        quiet_ray()
        with self._explained():
            self._client = JobSubmissionClient(self._address)
            theirs = cluster_ray_version(self._client)
        if theirs.split(".")[:2] != ray.__version__.split(".")[:2]:
            raise InputError(
                f"The cluster runs Ray {theirs}, and ray-absa needs {ray.__version__}. "
                "Start it from an image built from cluster/Dockerfile."
            )

    def submit(self, fields: Mapping[str, Any], kind: str, output: str) -> str:
        """Start the spec with the keys `fields`, and return the job's id.

        The package travels with it, bundled model included. `kind` and `output` label it in lists.
        """
        variables = {"PYTHONUNBUFFERED": "1", SETUP_HOOK_VARIABLE: "cluster_python.record"}
        if is_remote(data_location()):
            variables["RAY_ABSA_DATA"] = data_location()
        if WAIT_VARIABLE in os.environ:
            variables[WAIT_VARIABLE] = os.environ[WAIT_VARIABLE]
        with scratch_folder() as folder, self._explained():
            (folder / _SPEC).write_text(yaml.safe_dump(dict(fields), sort_keys=False))
            (folder / "cluster_python.py").write_text(_HOOK)
            (folder / "launch.py").write_text(_LAUNCHER.format(modules=_MODULES))
            return self._client.submit_job(
                entrypoint=_ENTRYPOINT,
                runtime_env={
                    "working_dir": str(folder),
                    "py_modules": [str(Path(ray_absa.__file__).parent)],
                    "env_vars": variables,
                },
                metadata={"ray-absa": kind, "output": shown(output)},
            )

    def follow(self, job_id: str, show: Callable[[str], None]) -> str:
        """Pass the log to `show` as it grows, and return the status that the job ends with."""

        async def tail() -> None:
            async for text in self._client.tail_job_logs(job_id):
                show(text)

        with self._explained():
            self._client.get_job_status(job_id)
            asyncio.run(tail())
            info = self._client.get_job_info(job_id)
        if not info.status.is_terminal():
            raise InputError(f"The log broke off. Go on with: ray-absa jobs follow {job_id}")
        if info.status == "FAILED" and info.driver_exit_code is None:
            show(f"{info.message}\n")
        return str(info.status)

    def jobs(self) -> list[tuple[str, str, str, str]]:
        """Return the id, kind, status and output of each ray-absa job, oldest first."""
        with self._explained():
            found = sorted(self._client.list_jobs(), key=lambda job: job.start_time or 0)
        return [
            (str(job.submission_id), about["ray-absa"], str(job.status), about["output"])
            for job in found
            if "ray-absa" in (about := job.metadata or {})
        ]

    def stop(self, job_id: str) -> bool:
        """Stop a job, and return whether it was still running."""
        with self._explained():
            return self._client.stop_job(job_id)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from ray.exceptions import AuthenticationError

        try:
            yield
        except AuthenticationError:
            raise InputError(
                f"{shown(self._address)} did not get the token that it wants. Put the cluster's "
                "token in RAY_AUTH_TOKEN, or the path of its file in RAY_AUTH_TOKEN_PATH."
            ) from None
        except OSError as error:
            raise InputError(f"No Ray dashboard answers at {shown(self._address)}.") from error
        except RuntimeError as error:
            raise InputError(
                f"The cluster refused: {str(error).strip().splitlines()[-1]}"
            ) from error
