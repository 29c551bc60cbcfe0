"""The endpoint as a Ray Serve application. A Serve config imports `application`."""

import asyncio
import hashlib
import logging
import secrets
import threading
import time
from collections import Counter
from collections.abc import Mapping
from typing import Any

import ray
from fastapi import FastAPI
from ray import serve
from ray.experimental import internal_kv
from ray.serve import metrics
from ray.serve._private import constants
from ray.serve.context import _get_global_client

from ray_absa.distributed.metrics import serve_metrics
from ray_absa.endpoint.admission import PER_REPLICA
from ray_absa.endpoint.api import build_api
from ray_absa.endpoint.guard import Access
from ray_absa.endpoint.registry import AnalyzerRegistry
from ray_absa.endpoint.settings import DEFAULT, ServeSettings
from ray_absa.endpoint.slices import Batcher, Results, Slice
from ray_absa.inference.folder import ModelFolder
from ray_absa.inference.loading import Setup
from ray_absa.lexicon.files import Upload, read_corrections, read_lexicon
from ray_absa.lexicon.table import Lexicon

log = logging.getLogger("ray.serve")

_NEVER_FULL = 100_000  # a replica refuses for itself: see `admission`
_TARGET_PER_REPLICA = 3
_POLL_SECONDS = 0.5
_STAMP, _OVERRIDES, _LEXICON = b"stamp", b"overrides", b"lexicon/"


def application(args: Mapping[str, Any]) -> Any:
    """Files and keys are read here, once. Replicas need to see only the model."""
    settings = ServeSettings.of(args, "The endpoint's settings")
    setup = Setup.of(settings.model, settings.lexicon, settings.overrides, settings.categories)
    categories = ModelFolder.open(setup.model).config.categories
    named = {name: read_lexicon(path, categories) for name, path in settings.lexicons.items()}
    deployment: Any = serve.deployment(
        serve.ingress()(Endpoint),
        name="Endpoint",
        max_ongoing_requests=_NEVER_FULL,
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
        logging_config={"enable_access_log": False},
    )
    return deployment.bind(
        setup,
        {DEFAULT: setup.lexicon} | named,
        Access.from_environment(settings.behind_gateway),
        "auto" if settings.gpus_per_replica else "cpu",
    )


class Endpoint:
    """One replica. Replacements are kept in the cluster's own store, which each replica watches."""

    def __init__(
        self, setup: Setup, lexicons: dict[str, Lexicon], access: Access, device: str
    ) -> None:
        access.check_host(_listening_host())
        self._setup, self._lexicons, self._access = setup, lexicons, access
        self._analyzer = setup.load(threads=1, device=device)
        self._used = setup.describe()
        self._batcher = Batcher()
        self._texts = metrics.Counter("absa_texts", "Texts analysed.", ("outcome",))

        # A deployment with other files starts afresh from them.
        started_with = (self._used, {name: lex.fingerprint() for name, lex in lexicons.items()})
        digest = hashlib.sha256(repr(started_with).encode()).hexdigest()[:16]
        self._store = f"ray-absa/{serve.get_replica_context().app_name}/{digest}"
        self._stamp: bytes | None = b"unread"
        self._refreshing = threading.Lock()
        self._refresh()
        threading.Thread(target=self._watch, daemon=True).start()

    def __serve_build_asgi_app__(self) -> FastAPI:
        return build_api(self, self._access)

    async def score(self, piece: Slice) -> Results:
        results = await self._batcher.score(piece)
        outcomes = Counter("error" if result["error"] else "scored" for result in results)
        for outcome, count in outcomes.items():
            self._texts.inc(count, {"outcome": outcome})
        return results

    async def replace(self, lexicon: str | None, content: bytes) -> None:
        await asyncio.to_thread(
            self._put, _LEXICON + lexicon.encode() if lexicon else _OVERRIDES, content
        )
        await asyncio.sleep(2 * _POLL_SECONDS)  # for the other replicas

    async def metrics(self) -> str:
        return await asyncio.to_thread(serve_metrics)

    def _put(self, key: bytes, content: bytes) -> None:
        self._parsed(key, content)
        for name, value in ((key, content), (_STAMP, secrets.token_bytes(8))):
            internal_kv._internal_kv_put(name, value, namespace=self._store)
        self._refresh()

    def _parsed(self, key: bytes, content: bytes) -> Any:
        if key == _OVERRIDES:
            return read_corrections(Upload("The corrections", content))
        return read_lexicon(Upload("The lexicon", content), self._analyzer.categories)

    def _refresh(self) -> None:
        def get(key: bytes) -> Any:
            return internal_kv._internal_kv_get(key, namespace=self._store)

        with self._refreshing:
            if (stamp := get(_STAMP)) == self._stamp:
                return
            lexicons = self._lexicons | {
                key.removeprefix(_LEXICON).decode(): self._parsed(key, get(key))
                for key in sorted(internal_kv._internal_kv_list(_LEXICON, namespace=self._store))
            }
            replaced = get(_OVERRIDES)
            corrections = (
                self._parsed(_OVERRIDES, replaced) if replaced else self._setup.corrections
            )
            self.shelf = AnalyzerRegistry.of(
                self._analyzer, self._used["model"], lexicons, corrections
            )
            self._stamp = stamp

    def _watch(self) -> None:
        while True:
            time.sleep(_POLL_SECONDS)
            try:
                self._refresh()
            except (ray.exceptions.RayError, OSError) as error:
                log.warning("Cannot look for new lexicons, and goes on with the old: %s", error)


def _listening_host() -> str | None:
    """As Serve was really started: a config file's default is every interface."""
    if constants.RAY_SERVE_ENABLE_HA_PROXY or constants.RAY_SERVE_ENABLE_DIRECT_INGRESS:
        return "0.0.0.0"
    client: Any = _get_global_client()
    host: str | None = ray.get(client._controller.get_http_config.remote()).host
    return host
