"""Turn a user's `categories` argument into the choice that it stands for, for one model."""

from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from ray_absa.errors import InputError
from ray_absa.inference.aspects import category_named
from ray_absa.inference.categories import (
    FILE_SUFFIXES,
    GENERAL,
    Categories,
    Category,
    CategoryList,
    builtin_categories,
    builtin_domains,
    domain_named,
    parse_categories,
    read_categories,
    unknown_domain,
)
from ray_absa.inference.config import ModelConfig
from ray_absa.storage.paths import shown

# A bare name takes its description from the first of these that has it. Other domains use common
# words in senses of their own, such as an airline's "seat".
_DOMAINS_BY_REACH = (GENERAL, "restaurant", "laptop")


@dataclass(frozen=True)
class Selection:
    """A domain, or a list of categories, or neither: then each review's domain is guessed."""

    domain: str | None = None
    categories: CategoryList | None = None

    @property
    def is_chosen(self) -> bool:
        """Whether the user named a domain or a list."""
        return self.domain is not None or self.categories is not None

    def lists(self, config: ModelConfig) -> list[CategoryList]:
        """Return each list of categories that may apply to a review."""
        if self.categories is not None:
            return [tuple(_described(category, config) for category in self.categories)]
        return [config.categories_of(d) for d in ([self.domain] if self.domain else config.domains)]

    def names(self, config: ModelConfig) -> list[str]:
        """Return the names of the categories that may be detected."""
        if not self.is_chosen and not config.has_topics:
            return list(config.categories)
        return list(dict.fromkeys(c.name for each in self.lists(config) for c in each))


def known_category(name: str, config: ModelConfig) -> Category:
    """Return the model's own or a built-in category of that name, or else the bare name."""
    lists = chain(config.own_categories.values(), map(builtin_categories, _DOMAINS_BY_REACH))
    return next((c for each in lists for c in each if c.name == name), Category(name))


def _described(category: Category, config: ModelConfig) -> Category:
    if category.description or category.examples or not config.has_topics:
        return category
    return known_category(category.name, config)


def read_if_file(categories: Categories | None) -> Categories | None:
    """Read the file that a string names, by its suffix. Return anything else as it is."""
    if isinstance(categories, str) and shown(categories).lower().endswith(FILE_SUFFIXES):
        return read_categories(categories)
    return categories


def select_categories(config: ModelConfig, given: "Categories | Selection | None") -> Selection:
    """Check `given` against a model. Only a `Path` is opened as a file."""
    if given is None or isinstance(given, Selection):
        return given or Selection()
    domains = list(config.domains)
    if config.has_topics:
        domains = list(dict.fromkeys([*domains, *builtin_domains()]))
    if isinstance(given, str) and "," not in given:
        # "service" is a category, although it is also the singular of the domain "services".
        name, known = given.strip().lower(), Selection().names(config)
        domain = domain_named(name, domains)
        if domain and (name == domain or name not in known):
            return Selection(domain)
        if name not in known and config.has_topics:
            raise InputError(
                f"{unknown_domain(given, domains)} For one category of that name, give a list, "
                f"or end the name with a comma: {given.strip() + ','!r}."
            )
    categories = read_categories(given) if isinstance(given, Path) else parse_categories(given)
    only = categories[0]
    # A list of nothing but a domain's name means that domain, unless a category has the name too.
    is_domain = only.name in config.domains and only.name not in Selection().names(config)
    if categories == (Category(only.name),) and is_domain and not isinstance(given, str):
        return Selection(only.name)
    if not config.has_topics:
        try:
            for category in categories:
                category_named(category.name, config.categories)
        except InputError as error:
            raise InputError(f"{error} Or name one domain: {', '.join(domains)}.") from None
    return Selection(categories=categories)
