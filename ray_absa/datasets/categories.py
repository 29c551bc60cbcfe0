"""The names that ray-absa gives to the categories of the public sets."""

from collections.abc import Iterable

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
_NAMES = {
    "anecdotes/miscellaneous": "miscellaneous",
    "restaurant": "miscellaneous",
    "operation_performance": "performance",
    "design_features": "design",
    "drinks": "food",
    "food_drinks": "food",
}


def domain_of(raw_categories: Iterable[str]) -> str | None:
    entities = {raw.lower().partition("#")[0] for raw in raw_categories}
    return next((domain for mark, domain in _DOMAIN_MARKS.items() if mark in entities), None)


def category_name(raw: str, domain: str | None) -> str:
    """Reduce ENTITY#ATTRIBUTE to one word: the attribute for laptops, as in the ATLX paper."""
    entity, _, attribute = raw.lower().partition("#")
    if not attribute:
        name = entity
    elif domain is None:
        name = raw.lower()
    elif attribute == "prices":
        name = "price"
    elif domain in ("laptop", "course") or entity == "hotel":
        name = attribute
    elif domain == "grocery" and attribute in ("general", "recommendation"):
        name = "general"
    else:
        name = entity
    return _NAMES.get(name, name)
