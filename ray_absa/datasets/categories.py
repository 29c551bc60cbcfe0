"""The names and descriptions that ray-absa gives to the categories of the public sets."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import yaml

# An entity or category that only one domain's labelling scheme has.
_DOMAIN_MARKS = {
    "laptop": "laptop",
    "hotel": "hotel",
    "course": "course",
    "amazon": "grocery",
    "restaurant": "restaurant",
    "ambience": "restaurant",
    "anecdotes/miscellaneous": "restaurant",
}


def domain_of(labels: Iterable[str]) -> str | None:
    """Return the domain whose scheme these category labels belong to, if it can be told."""
    entities = {label.lower().partition("#")[0] for label in labels}
    return next((domain for mark, domain in _DOMAIN_MARKS.items() if mark in entities), None)


@cache
def category_name(label: str, scheme: str | None) -> str | None:
    """Return the scheme's name for a set's own label, or None if the scheme leaves it out."""
    label = label.lower()
    for name, (_, *patterns) in _schemes().get(scheme, {}).items():
        if label == name or any(fnmatchcase(label, pattern) for pattern in patterns):
            return name
    return None


def descriptions(names: Iterable[str], scheme: str | None) -> tuple[tuple[str, str], ...]:
    """Return (name, description) for those of the names that the scheme has, sorted by name."""
    known = _schemes().get(scheme, {})
    return tuple((name, known[name][0]) for name in sorted(names) if name in known)


@cache
def _schemes() -> dict[str | None, dict[str, list[str]]]:
    text = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    return dict(yaml.safe_load(text))
