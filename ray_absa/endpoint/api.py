"""The routes."""

import json
from importlib.resources import files
from typing import Annotated, Any, Protocol

from fastapi import FastAPI, Path, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, PlainTextResponse

from ray_absa import __version__
from ray_absa.endpoint import schemas, settings
from ray_absa.endpoint.admission import PER_REPLICA, Admission
from ray_absa.endpoint.guard import OPEN_PATHS, Access, Guard
from ray_absa.endpoint.registry import AnalyzerRegistry
from ray_absa.endpoint.slices import Slice, slices
from ray_absa.errors import InputError

_REFUSALS: dict[int | str, dict[str, Any]] = {
    400: {"model": schemas.Refusal, "description": "The body is not UTF-8, or nested too deeply."},
    401: {"model": schemas.Refusal, "description": "The key is missing or wrong."},
    403: {"model": schemas.Refusal, "description": "The key does not allow this."},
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


class Service(Protocol):
    shelf: AnalyzerRegistry

    async def score(self, piece: Slice) -> list[dict[str, Any]]: ...

    async def replace(self, lexicon: str | None, content: bytes) -> None:
        """On every replica: the lexicon of this name or, without one, the corrections."""

    async def metrics(self) -> str: ...


def build_api(service: Service, access: Access) -> FastAPI:
    api = FastAPI(title="ray-absa", version=__version__, redoc_url=None, responses=_REFUSALS)
    api.add_middleware(Admission, limit=PER_REPLICA)
    api.add_middleware(Guard, access=access)
    api.exception_handler(RequestValidationError)(_invalid)
    api.exception_handler(InputError)(lambda _, error: _json({"detail": str(error)}, 422))
    page = (files(__package__) / "page.html").read_text(encoding="utf-8")

    @api.post("/v1/analyze", response_model=schemas.AnalyzeReply)
    async def analyze(request: schemas.AnalyzeRequest) -> Response:
        """One result for each text. A text that cannot be analysed gets an `error`."""
        editions = service.shelf.editions
        if not (edition := editions.get(request.lexicon)):
            raise InputError(
                f"No lexicon is called {request.lexicon}. They are: {', '.join(editions)}."
            )
        texts = request.texts
        given = [None] * len(texts) if request.aspects is None else request.aspects
        aspects = list(map(_plain, given))
        if len(aspects) != len(texts):
            raise InputError(f"There are {len(texts)} texts but {len(aspects)} lists of aspects.")
        results = []
        for piece in slices(edition.analyzer, texts, aspects):
            results += await service.score(piece)
        return _json({"results": results, **edition.versions})

    @api.get("/v1/model")
    async def describe() -> schemas.ModelReply:
        """The model, its categories, the lexicons on offer, and the limits on a request."""
        shelf = service.shelf
        analyzer = shelf.default.analyzer
        limits = {n.lower(): v for n, v in vars(settings).items() if n.startswith("MAX_")}
        return schemas.ModelReply(
            model=shelf.default.versions["model"],
            architecture=analyzer.config.architecture,
            finds_aspects=analyzer.finds_aspects,
            categories=analyzer.categories,
            domains=analyzer.config.domains,
            lexicons=[edition.versions["lexicon"] for edition in shelf.editions.values()],
            overrides=shelf.default.versions["overrides"],
            limits=limits,
        )

    @api.put(
        "/v1/lexicons/{name}", openapi_extra=_CSV_BODY, responses={404: {"model": schemas.Refusal}}
    )
    async def put_lexicon(
        name: Annotated[str, Path(pattern=settings.NAME_PATTERN)], request: Request
    ) -> schemas.ModelReply:
        """Add or replace a lexicon. A bad one is refused, and the old one stays."""
        if len({name, *service.shelf.editions}) > settings.MAX_LEXICONS:
            raise InputError(f"The limit is {settings.MAX_LEXICONS} lexicons. Replace one of them.")
        await service.replace(name, await request.body())
        return await describe()

    @api.put("/v1/overrides", openapi_extra=_CSV_BODY)
    async def put_overrides(request: Request) -> schemas.ModelReply:
        """Replace the corrections. A header with no rows clears them."""
        await service.replace(None, await request.body())
        return await describe()

    @api.get("/healthz")
    @api.get("/readyz")
    async def ready() -> schemas.Status:
        """A replica answers only once its model is loaded."""
        return schemas.Status()

    @api.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
    async def metrics() -> Response:
        """For Prometheus."""
        return PlainTextResponse(await service.metrics())

    @api.get("/", include_in_schema=False)
    async def home() -> Response:
        return HTMLResponse(page, headers={"Content-Security-Policy": _PAGE_POLICY})

    if access.api_key:  # lets the OpenAPI page send one
        schema = api.openapi()
        schema["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
        for path, operations in schema["paths"].items():
            for operation in operations.values() if path not in OPEN_PATHS else ():
                operation["security"] = [{"key": []}]
    return api


def _plain(aspects: list[str | schemas.Aspect] | None) -> list[Any] | None:
    return aspects and [aspect if isinstance(aspect, str) else vars(aspect) for aspect in aspects]


def _json(value: object, status: int = 200) -> Response:
    # In ASCII, since a text may hold half an emoji, which UTF-8 cannot.
    return Response(json.dumps(value, separators=(",", ":")), status, media_type="application/json")


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    """Names the places and causes. FastAPI's own reply repeats the input, and fails on NaN."""
    if isinstance(error.body, bytes):
        return _json({"detail": "Send JSON, with the header Content-Type: application/json."}, 422)
    faults = [
        f"{'.'.join(map(str, e['loc'])):.200}: {e['msg']}" for e in error.errors()[:_SHOWN_FAULTS]
    ]
    return _json({"detail": "; ".join(faults)}, 422)
