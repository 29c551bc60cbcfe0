"""What an operator sets, and the limits on what a client may send."""

import os
from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints, model_validator

from ray_absa.errors import InputError
from ray_absa.specs import Spec

MAX_BODY_BYTES = 4 << 20
MAX_TEXTS = 1000
MAX_TEXT_CHARACTERS = 20_000
MAX_ASPECTS = 200  # for one text
MAX_OPINIONS = 50_000  # that one request asks for
MAX_CATEGORIES = 100  # in a request's own list
MAX_CATEGORY_CHARACTERS = 50_000  # of that list, as JSON
MAX_REPLY_BYTES = 128 << 20
MAX_LEXICONS = 32
# As GET /v1/model gives them.
LIMITS = {name.lower(): value for name, value in globals().items() if name.startswith("MAX_")}

DEFAULT = "default"
NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$"
API_KEY, ADMIN_KEY = "RAY_ABSA_API_KEY", "RAY_ABSA_ADMIN_KEY"
_SHORTEST_KEY = 16


class ServeSettings(Spec):
    """The options of `ray-absa serve`, and the `args` of a Serve config."""

    model: str | None = None
    lexicon: str | None = None
    lexicons: dict[Annotated[str, StringConstraints(pattern=NAME_PATTERN)], str] = Field(
        default_factory=dict
    )
    overrides: str | None = None
    categories: str | list[Any] | dict[str, Any] | None = None
    min_replicas: int = Field(1, ge=0)
    max_replicas: int = Field(8, ge=1)
    gpus_per_replica: float = Field(0, ge=0, le=1)
    upscale_seconds: float = Field(3, ge=0)
    downscale_seconds: float = Field(300, ge=0)
    behind_gateway: bool = False  # which checks clients itself, so that no key is needed

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.min_replicas > self.max_replicas:
            raise ValueError("min_replicas is above max_replicas")
        if DEFAULT in self.lexicons:
            raise ValueError(f"the lexicon named {DEFAULT} is set with `lexicon`")
        return self


def key_from(variable: str) -> str | None:
    """Return the key in an environment variable, if it is set. A weak one is refused."""
    key = os.environ.get(variable, "").strip()
    if key and (len(key) < _SHORTEST_KEY or not key.isascii()):
        raise InputError(f"{variable} must have at least {_SHORTEST_KEY} characters, all ASCII.")
    return key or None
