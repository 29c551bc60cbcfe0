"""The endpoint as a Ray Serve application. A Serve config imports `application`."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI
from ray import serve
from ray.exceptions import RayError
from ray.serve import metrics

from ray_absa.distributed.internals import serve_host
from ray_absa.distributed.metrics import serve_metrics
from ray_absa.distributed.resources import Resources
from ray_absa.distributed.runtime import quiet_ray
from ray_absa.distributed.shared_uploads import SharedUploads
from ray_absa.endpoint.admission import PER_REPLICA
from ray_absa.endpoint.api import build_api
from ray_absa.endpoint.guard import Access
from ray_absa.endpoint.service import ServedFiles, Service
from ray_absa.endpoint.settings import ServeSettings
from ray_absa.endpoint.slices import Results
from ray_absa.errors import InputError

_UNLIMITED = 100_000  # a replica refuses requests itself: see `endpoint.admission`
_TARGET_PER_REPLICA = 3
_REQUEST_SECONDS = 300
_NO_ACCESS_LOG = {"enable_access_log": False}


def application(args: Mapping[str, Any]) -> Any:
    """Return the Serve application for `args`, which are the fields of `ServeSettings`.

    Files and keys are read here, once. Replicas need to see only the model.
    """
    settings = ServeSettings.of(args, "The endpoint's settings")
    return _bound(settings, ServedFiles.read(settings))


def start(settings: ServeSettings, files: ServedFiles, host: str, port: int) -> None:
    """Start Serve on the Ray that is running, and return when the endpoint answers."""
    quiet_ray()
    Resources(None, max(settings.min_replicas, 1), settings.gpus_per_replica).count()
    options = {"host": host, "port": port, "request_timeout_s": _REQUEST_SECONDS}
    try:
        serve.start(http_options=options, logging_config=_NO_ACCESS_LOG)
        quiet_ray()
        serve.run(_bound(settings, files), name="ray-absa")
    except (RuntimeError, TimeoutError, RayError) as error:
        cause = str(error).strip().rpartition("\n")[2]
        raise InputError(f"The endpoint could not start: {cause}") from error


def _bound(settings: ServeSettings, files: ServedFiles) -> Any:
    deployment: Any = serve.deployment(
        serve.ingress()(Endpoint),
        name="Endpoint",
        max_ongoing_requests=_UNLIMITED,
        max_queued_requests=PER_REPLICA,  # while there is no replica
        backpressure_config={"status_code": 429, "retry_after_s": 1},
        autoscaling_config={
            "min_replicas": settings.min_replicas,
            "initial_replicas": max(settings.min_replicas, 1),  # so that a fault shows at once
            "max_replicas": settings.max_replicas,
            "target_ongoing_requests": _TARGET_PER_REPLICA,
            "upscale_delay_s": settings.upscale_seconds,
            "downscale_delay_s": settings.downscale_seconds,
            "look_back_period_s": 4,
            "metrics_interval_s": 1,
        },
        ray_actor_options={"num_cpus": 1, "num_gpus": settings.gpus_per_replica},
        health_check_period_s=2,
        graceful_shutdown_wait_loop_s=0.2,
        graceful_shutdown_timeout_s=60,
        max_constructor_retry_count=3,
        logging_config=_NO_ACCESS_LOG,
    )
    access = Access.from_environment(settings.behind_gateway)
    return deployment.bind(files, access, settings.gpus_per_replica)


class Endpoint:
    """One replica."""

    def __init__(self, files: ServedFiles, access: Access, gpus: float) -> None:
        access.check_host(serve_host())
        self._access = access
        self._texts = metrics.Counter("absa_texts", "Texts analysed.", ("outcome",))
        # A deployment with other files starts afresh from them.
        app_name = serve.get_replica_context().app_name
        self._uploads = SharedUploads(f"{app_name}/{files.fingerprint()}")
        device = Resources(gpus_per_worker=gpus).worker_device("auto")
        self._service = Service(files, device, self._count)
        self._uploads.follow(self._service.use_uploads)

    def __serve_build_asgi_app__(self) -> FastAPI:
        return build_api(self._service, self, self._access)

    async def publish(self, name: str, content: bytes) -> None:
        """Have every replica serve an upload, and return when they do."""
        await self._uploads.publish(name, content)

    async def metrics(self) -> str:
        """Return the metrics of every node, in Prometheus's text format."""
        return await asyncio.to_thread(serve_metrics)

    def _count(self, results: Results) -> None:
        outcomes = Counter("error" if result["error"] else "scored" for result in results)
        for outcome, count in outcomes.items():
            self._texts.inc(count, {"outcome": outcome})
