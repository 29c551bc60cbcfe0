"""Turn the aspects that a caller gives into spans and categories."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from numbers import Integral
from typing import Any

from ray_absa.errors import InputError
from ray_absa.text.document import Document
from ray_absa.text.segments import Span, has_content
from ray_absa.text.terms import find_term

Aspect = str | Mapping[str, Any]
Target = Span | str  # a span of the original text, or a category

MAX_ASPECTS = 10_000  # for one text, and so too the opinions that they ask for
_LONGEST_NAME = 200  # characters


def resolve(
    document: Document, aspects: object, categories: Collection[str], *, any_category: bool = False
) -> list[Target]:
    """Return what each aspect asks about, in order. A term counts once for each occurrence.

    `categories` are those that the model knows. With `any_category`, it can judge others too.
    """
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
    targets: list[Target] = []
    for aspect in aspects:
        targets += _targets(document, aspect, categories, any_category)
        if len(targets) > MAX_ASPECTS:
            raise InputError(
                f"the aspects ask for over {MAX_ASPECTS:,} opinions, as a term gets one for each "
                f"occurrence; the limit is {MAX_ASPECTS:,}"
            )
    return targets


def count_asked(text: str, aspects: Sequence[Aspect]) -> int:
    """Return how many opinions the aspects ask for. Counting stops once it is past the limit."""
    document, count = Document(text), 0
    for aspect in aspects:
        try:
            count += len(_targets(document, aspect, (), any_category=True))
        except InputError:
            count += 1  # `analyze` names the fault
        if count > MAX_ASPECTS:
            break
    return count


def category_named(name: str, categories: Collection[str], any_category: bool = False) -> str:
    """Return a category's name in its usual form, or refuse one that the model cannot judge."""
    form = " ".join(name.lower().split())
    if form in categories:
        return form
    if not any_category:
        raise InputError(f"{name!r:.100} is not a category. {_known(categories)}")
    if len(form) > _LONGEST_NAME or not has_content(form, 0, len(form)):
        raise InputError(
            f"{name!r:.100} is not a category's name, which has a letter or a digit, and at most "
            f"{_LONGEST_NAME} characters"
        )
    return form.encode(errors="replace").decode()


def _known(categories: Collection[str]) -> str:
    return f"The model's categories are: {', '.join(categories) or 'none'}."


def _targets(
    document: Document, aspect: object, categories: Collection[str], any_category: bool
) -> Sequence[Target]:
    if isinstance(aspect, str):
        if spans := _occurrences(document, aspect):
            return spans
        if aspect.strip().lower() in categories:
            return [category_named(aspect, categories)]
        if spans := _occurrences(document, aspect, plural=True):
            return spans
        if any_category:
            return [category_named(aspect, categories, any_category)]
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
            return [category_named(name, categories, any_category)]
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
    find = partial(find_term, term=term, plural=plural, language=document.language)
    spans = [plain.to_original(*span) for span in find(plain.text)]
    return spans or find(document.text)
