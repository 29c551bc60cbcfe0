"""The routes."""

import asyncio
from importlib.resources import files
from typing import Annotated, Any, Protocol

from fastapi import FastAPI, Path, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, PlainTextResponse
from fastapi_offline import FastAPIOffline

from ray_absa import __version__
from ray_absa.endpoint import schemas
from ray_absa.endpoint.admission import PER_REPLICA, Admission
from ray_absa.endpoint.bodies import WholeBody
from ray_absa.endpoint.guard import ASSETS_PATH, OPEN_PATHS, Access, Guard
from ray_absa.endpoint.replies import refuse
from ray_absa.endpoint.service import LEXICONS, OVERRIDES, Service
from ray_absa.endpoint.settings import MAX_TEXT_CHARACTERS, NAME_PATTERN
from ray_absa.errors import InputError

_REFUSALS: dict[int | str, dict[str, Any]] = {
    400: {"model": schemas.Refusal, "description": "The body is not UTF-8, or nested too deeply."},
    401: {"model": schemas.Refusal, "description": "The key is missing or wrong."},
    403: {"model": schemas.Refusal, "description": "The key does not allow this."},
    408: {"model": schemas.Refusal, "description": "The body arrived too slowly."},
    413: {"model": schemas.Refusal, "description": "The body is too large."},
    422: {"model": schemas.Refusal, "description": "The request is not valid, or past a limit."},
    429: {"description": "Overloaded. Try again after Retry-After seconds."},
    503: {"description": "Stopping, or a replica was lost. Try again."},
}
_CSV_BODY = {
    "requestBody": {"required": True, "content": {"text/csv": {"schema": {"type": "string"}}}}
}
_PAGE_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; connect-src 'self'"
)
_SHOWN_FAULTS = 5


class Cluster(Protocol):
    """What the routes need of all the replicas together."""

    async def publish(self, name: str, content: bytes) -> None:
        """Have every replica serve an upload, and return when they do."""

    async def metrics(self) -> str:
        """Return the metrics in Prometheus's text format."""


def build_api(service: Service, cluster: Cluster, access: Access) -> FastAPI:
    """Return the ASGI app of one replica."""
    api = FastAPIOffline(
        title="ray-absa",
        version=__version__,
        redoc_url=None,
        static_url=ASSETS_PATH,
        responses=_REFUSALS,
    )
    # The last one added is the outermost.
    api.add_middleware(Admission, limit=PER_REPLICA)
    api.add_middleware(WholeBody)
    api.add_middleware(Guard, access=access)
    api.exception_handler(RequestValidationError)(_refuse_invalid)
    api.exception_handler(InputError)(_refuse_input)
    page = (files(__package__) / "page.html").read_text(encoding="utf-8")
    page = page.replace("{{MAX_TEXT_CHARACTERS}}", str(MAX_TEXT_CHARACTERS))

    async def upload(name: str, request: Request) -> schemas.ModelReply:
        content = await request.body()
        await asyncio.to_thread(service.check_upload, name, content)
        await cluster.publish(name, content)
        return service.describe()

    @api.post("/v1/analyze", response_model=schemas.AnalyzeReply)
    async def analyze(request: schemas.AnalyzeRequest) -> Response:
        """One result for each text. A text that cannot be analysed gets an `error`."""
        return Response(await service.analyze(request), media_type="application/json")

    @api.get("/v1/model")
    async def describe() -> schemas.ModelReply:
        """The model, its categories, the lexicons on offer, and the limits on a request."""
        return service.describe()

    @api.put(
        "/v1/lexicons/{name}", openapi_extra=_CSV_BODY, responses={404: {"model": schemas.Refusal}}
    )
    async def put_lexicon(
        name: Annotated[str, Path(pattern=NAME_PATTERN)], request: Request
    ) -> schemas.ModelReply:
        """Add or replace a lexicon. A bad one is refused, and the old one stays."""
        return await upload(LEXICONS + name, request)

    @api.put("/v1/overrides", openapi_extra=_CSV_BODY)
    async def put_overrides(request: Request) -> schemas.ModelReply:
        """Replace the corrections. A header with no rows clears them."""
        return await upload(OVERRIDES, request)

    @api.get("/healthz")
    @api.get("/readyz")
    async def ready() -> schemas.Status:
        """A replica answers only once its model is loaded."""
        return schemas.Status()

    @api.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
    async def metrics() -> Response:
        """For Prometheus."""
        return PlainTextResponse(await cluster.metrics())

    @api.get("/", include_in_schema=False)
    async def home() -> Response:
        return HTMLResponse(page, headers={"Content-Security-Policy": _PAGE_POLICY})

    _declare_keys(api.openapi(), access)
    return api


def _declare_keys(schema: dict[str, Any], access: Access) -> None:
    """Mark the operations that need a key, so that the OpenAPI page can send one."""
    if not (access.api_key or access.admin_key):
        return
    schema["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            if method == "put" or (access.api_key and path not in OPEN_PATHS):
                operation["security"] = [{"key": []}]


async def _refuse_input(request: Request, error: InputError) -> Response:
    return refuse(422, str(error))


async def _refuse_invalid(request: Request, error: RequestValidationError) -> Response:
    """Name the places and causes. FastAPI's own reply repeats the input, and fails on NaN."""
    if isinstance(error.body, bytes):
        return refuse(422, "Send JSON, with the header Content-Type: application/json.")
    faults = []
    for fault in error.errors()[:_SHOWN_FAULTS]:
        part, *place = fault["loc"]
        if fault["type"] == "json_invalid":
            faults.append(f"The body is not valid JSON at character {place[0]}.")
        else:
            faults.append(f"{'.'.join(map(str, place)) or part:.200}: {fault['msg']}")
    return refuse(422, "; ".join(faults))
