"""Send a spec to a cluster through the Ray Jobs API, and follow it."""

import asyncio
import os
import shlex
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

import ray_absa
from ray_absa.distributed.runtime import quiet_ray
from ray_absa.errors import InputError
from ray_absa.jobs.preflight import local_inputs, local_outputs
from ray_absa.jobs.registry import Job
from ray_absa.storage.paths import data_location, is_remote, shown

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
_MODULES = ("onnxruntime", "pandas", "pycld2", "python_calamine", "rich", "tokenizers", "typer")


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
            theirs = self._client._do_request("GET", "/api/version").json()["ray_version"]
        if theirs.split(".")[:2] != ray.__version__.split(".")[:2]:
            raise InputError(
                f"The cluster runs Ray {theirs}, and ray-absa needs {ray.__version__}. "
                "Start it from an image built from cluster/Dockerfile."
            )

    def submit(self, fields: Mapping[str, Any], job: Job) -> str:
        """The job's id. The package travels with it, bundled model included."""
        for path in (*local_inputs(job), *local_outputs(job)):
            if not path.startswith(("/", "$RAY_ABSA_DATA")):
                raise InputError(
                    f"{path} is a path that only this machine can see. Use shared storage, such "
                    "as s3://, or the full path on a volume that every node mounts."
                )
        variables = {"RAY_ABSA_DATA": data_location()} if is_remote(data_location()) else {}
        with TemporaryDirectory() as folder, self._explained():
            Path(folder, _SPEC).write_text(yaml.safe_dump(dict(fields), sort_keys=False))
            Path(folder, "launch.py").write_text(_LAUNCHER.format(modules=_MODULES))
            return self._client.submit_job(
                entrypoint=shlex.join(["python", "launch.py", "run", _SPEC, "--address", "auto"]),
                runtime_env={
                    "working_dir": folder,
                    "py_modules": [str(Path(ray_absa.__file__).parent)],
                    "env_vars": variables | {"PYTHONUNBUFFERED": "1"},
                },
                metadata={"ray-absa": job.kind, "output": shown(job.output)},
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
        """The id, kind, status and output of each ray-absa job, oldest first."""
        with self._explained():
            found = sorted(self._client.list_jobs(), key=lambda job: job.start_time or 0)
        return [
            (str(job.submission_id), about["ray-absa"], str(job.status), about["output"])
            for job in found
            if "ray-absa" in (about := job.metadata or {})
        ]

    def stop(self, job_id: str) -> bool:
        """Whether it was still running."""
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
