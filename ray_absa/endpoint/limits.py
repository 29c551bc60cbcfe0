"""Refuse a request that is small in itself, but would take much work or memory."""

import json
from collections.abc import Sequence
from typing import Any

from ray_absa.endpoint.settings import MAX_CATEGORIES, MAX_CATEGORY_CHARACTERS, MAX_OPINIONS
from ray_absa.errors import InputError
from ray_absa.inference.aspects import MAX_ASPECTS as MAX_OPINIONS_OF_TEXT
from ray_absa.inference.aspects import count_asked
from ray_absa.inference.categories import FILE_SUFFIXES


def categories_as_json(categories: object) -> str:
    """Return a request's categories as JSON. Raise InputError if they are too long, or a file."""
    if isinstance(categories, str) and categories.strip().lower().endswith(FILE_SUFFIXES):
        raise InputError(
            "A request cannot name a file of categories. Send a domain's name, a list or a mapping."
        )
    if isinstance(categories, list | dict):
        check_category_count(len(categories))
    text = json.dumps(categories, ensure_ascii=False, separators=(",", ":"))
    if len(text) > MAX_CATEGORY_CHARACTERS:
        raise InputError(
            f"The categories have {len(text):,} characters; the limit is "
            f"{MAX_CATEGORY_CHARACTERS:,}. Give a longer list to `ray-absa serve --categories`."
        )
    return text


def check_category_count(count: int) -> None:
    """Raise InputError if a request brings too many categories."""
    if count > MAX_CATEGORIES:
        raise InputError(
            f"The request has {count:,} categories; the limit is {MAX_CATEGORIES}. "
            "Give a longer list to `ray-absa serve --categories`."
        )


def check_given_aspects(texts: Sequence[str | None], aspects: Sequence[list[Any] | None]) -> None:
    """Raise InputError if the aspects ask for too many opinions, in one text or in all."""
    total = 0
    for number, (text, asked) in enumerate(zip(texts, aspects, strict=True)):
        count = count_asked(text or "", asked) if asked else 0
        if count > MAX_OPINIONS_OF_TEXT:
            raise InputError(
                f"aspects.{number}: these ask for over {MAX_OPINIONS_OF_TEXT:,} opinions, which is "
                "the limit for one text. A term gets one for each occurrence."
            )
        total += count
        if total > MAX_OPINIONS:
            raise InputError(
                f"The aspects ask for over {MAX_OPINIONS:,} opinions, which is the limit for one "
                "request. A term gets one for each occurrence. Send fewer texts at a time."
            )
