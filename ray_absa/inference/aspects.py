"""Turn the aspects that a caller gives into spans and categories."""

from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

from ray_absa.errors import InputError
from ray_absa.text.document import Document
from ray_absa.text.segments import Span
from ray_absa.text.terms import find_term

Aspect = str | Mapping[str, Any]
Target = Span | str  # a span of the original text, or a category

MAX_ASPECTS = 10_000


def resolve(document: Document, aspects: object, categories: Sequence[str]) -> list[Target]:
    if isinstance(aspects, str | Mapping):
        aspects = [aspects]
    if not isinstance(aspects, Sequence) and hasattr(aspects, "tolist"):
        aspects = aspects.tolist()
    if not isinstance(aspects, Sequence):
        raise InputError(f"expected a list of aspects, not {type(aspects).__name__}")
    if len(aspects) > MAX_ASPECTS:
        raise InputError(f"{len(aspects):,} aspects for one text; the limit is {MAX_ASPECTS:,}")
    if aspects and not document.words:
        raise InputError("the text is empty")
    return [target for aspect in aspects for target in _targets(document, aspect, categories)]


def category_named(name: str, categories: Sequence[str]) -> str:
    if name.strip().lower() not in categories:
        raise InputError(f"{name!r} is not a category. {_known(categories)}")
    return name.strip().lower()


def _known(categories: Sequence[str]) -> str:
    return f"The model's categories are: {', '.join(categories) or 'none'}."


def _targets(document: Document, aspect: object, categories: Sequence[str]) -> Sequence[Target]:
    if isinstance(aspect, str):
        if spans := _occurrences(document, aspect):
            return spans
        if aspect.strip().lower() in categories:
            return [category_named(aspect, categories)]
        if spans := _occurrences(document, aspect, plural=True):
            return spans
        raise InputError(f"{aspect!r} is neither in the text nor a category. {_known(categories)}")

    # Arrow and pandas fill in the keys that a row lacks with null.
    fields = aspect if isinstance(aspect, Mapping) else {}
    match {key: value for key, value in fields.items() if value is not None}:
        case {"start": Integral() as start, "end": Integral() as end, **rest}:
            return [_span(document.text, int(start), int(end), rest.get("term"))]
        case {"term": str(term), **rest} if not rest:
            spans = _occurrences(document, term) or _occurrences(document, term, plural=True)
            if not spans:
                raise InputError(f"the term {term!r} is not in the text")
            return spans
        case {"category": str(name), **rest} if not rest:
            return [category_named(name, categories)]
    raise InputError(
        f"{aspect!r:.100} is not an aspect. Give a string, {{'term': ...}}, {{'category': ...}} "
        "or {'start': ..., 'end': ...}."
    )


def _span(text: str, start: int, end: int, term: object) -> Span:
    if not 0 <= start < end <= len(text):
        raise InputError(f"the span {start}:{end} is empty or outside the {len(text)} characters")
    if term is not None and str(term).lower() != text[start:end].lower():
        raise InputError(
            f"the span {start}:{end} holds {text[start:end]!r:.100}, not {term!r:.100}"
        )
    return start, end


def _occurrences(document: Document, term: str, *, plural: bool = False) -> list[Span]:
    plain = document.plain
    spans = [plain.to_original(*span) for span in find_term(plain.text, term, plural=plural)]
    return spans or find_term(document.text, term, plural=plural)
