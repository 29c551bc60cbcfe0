"""Categories that are given by a name and a description: users' own, and the built-in domains."""

import difflib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from ray_absa.errors import InputError
from ray_absa.records import OTHER
from ray_absa.storage.fetching import fetched
from ray_absa.storage.paths import shown
from ray_absa.text.segments import has_content

DOMAIN_FILES = Path(__file__).parents[1] / "domains"
GENERAL = "general"  # the domain of a review that is not plainly of another

MAX_CATEGORIES = 500
MAX_EXAMPLES = 200  # of one category
MAX_CATEGORY_CHARACTERS = 2000  # of a name, a description or an example
_MAX_LIST_CHARACTERS = 500_000

FILE_SUFFIXES = (".yaml", ".yml", ".json", ".csv", ".tsv")
_ALIASES = {"electronics": "laptop", "groceries": "grocery", "home goods": "home"}


@dataclass(frozen=True, slots=True)
class Category:
    """A subject that reviews speak of."""

    name: str
    description: str = ""
    examples: tuple[str, ...] = ()


CategoryList = tuple[Category, ...]
# What users may pass as `categories`.
Categories = str | Path | Sequence[Any] | Mapping[str, Any]


def builtin_domains() -> list[str]:
    """Return the names of the domains that come with the package."""
    return sorted(path.stem for path in DOMAIN_FILES.glob("*.yaml"))


@cache
def builtin_categories(domain: str) -> CategoryList:
    """Return a built-in domain's categories, or the general ones if there is no such domain."""
    return read_categories(domain_file(domain if domain in builtin_domains() else GENERAL))


def domain_file(domain: str) -> Path:
    """Return the path of a built-in domain's file."""
    return DOMAIN_FILES / f"{domain}.yaml"


def domain_named(name: str, domains: Sequence[str]) -> str | None:
    """Return the one of `domains` that `name` means, in the singular or the plural."""
    name = name.strip().lower()
    forms = (name, name.removesuffix("s"), f"{name}s", _ALIASES.get(name))
    return next((form for form in forms if form in domains), None)


def unknown_domain(name: str, domains: Sequence[str]) -> InputError:
    """Return the error for a name that is none of `domains`, with the closest of them."""
    close = difflib.get_close_matches(name.strip().lower(), domains, n=1)
    suggestion = f" Did you mean {close[0]!r}?" if close else ""
    return InputError(
        f"{name!r} is not a domain.{suggestion} The domains are: {', '.join(domains)}."
    )


def read_categories(path: str | Path, keep_case: bool = False) -> CategoryList:
    """Read a YAML, JSON or CSV file of categories. A bad one is refused with its line."""
    is_table = Path(shown(path)).suffix.lower() in (".csv", ".tsv")
    entries = _table_entries(path) if is_table else _yaml_entries(path)
    return _checked([_category(*entry) for entry in entries], shown(path), keep_case)


def parse_categories(given: object) -> CategoryList:
    """Turn a list of names, a mapping, or names between commas into categories."""
    if isinstance(given, str):
        given = [name for name in given.split(",") if name.strip()]
    if isinstance(given, Mapping):
        given = [{name: value} for name, value in given.items()]
    if not isinstance(given, Sequence):
        raise InputError(f"categories must be a list or a mapping, not {type(given).__name__}.")
    return _checked([_listed(item, "categories") for item in given], "categories")


def _listed(item: object, where: str) -> tuple[Category, str]:
    """Read an item of a list: a name, `{name: description}`, or a mapping with a `name` key."""
    if isinstance(item, Category):
        return item, where
    if not isinstance(item, Mapping):
        return _category(item, None, where)
    if "name" in item:
        return _category(item["name"], {k: v for k, v in item.items() if k != "name"}, where)
    if len(item) != 1:
        raise InputError(f"{where}: a category in a list needs a `name`.")
    return _category(*next(iter(item.items())), where)


def _category(name: object, value: object, where: str) -> tuple[Category, str]:
    if isinstance(name, Mapping):
        return _listed(name, where)
    name = _text(name, "a category's name", where)
    if not has_content(name, 0, len(name)):
        raise InputError(f"{where}: a category's name has no letter or digit.")
    if isinstance(value, Mapping):
        fields = dict(value)
    else:
        fields = {"examples" if isinstance(value, list | tuple) else "description": value}
    description = _text(fields.pop("description", None) or "", f"{name}'s description", where)
    examples = fields.pop("examples", None) or []
    if fields:
        raise InputError(
            f"{where}: {name} has the key {next(iter(fields))!r}. Use description and examples."
        )
    examples = examples if isinstance(examples, list | tuple) else [examples]
    if len(examples) > MAX_EXAMPLES:
        raise InputError(f"{where}: {name} has {len(examples):,} examples; the limit is 200.")
    texts = (_text(example, f"an example of {name}", where) for example in examples)
    return Category(name, description, tuple(filter(None, texts))), where


def _text(value: object, what: str, where: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{where}: {what} must be text, not {type(value).__name__}.")
    if len(value) > MAX_CATEGORY_CHARACTERS:
        raise InputError(f"{where}: {what} is over {MAX_CATEGORY_CHARACTERS:,} characters long.")
    text = unicodedata.normalize("NFC", value.encode(errors="replace").decode())
    return " ".join(text.split())


def _checked(
    found: Sequence[tuple[Category, str]], source: str, keep_case: bool = False
) -> CategoryList:
    by_name: dict[str, Category] = {}
    for category, where in found:
        key = category.name.lower()
        category = category if keep_case else replace(category, name=key)
        if by_name.setdefault(key, category) != category:
            raise InputError(f"{where}: {category.name} is listed again, with other wording.")
    by_name.pop(OTHER, None)  # always there, for the opinions that fit no other
    if not by_name:
        raise InputError(f"{source} names no category.")
    if len(by_name) > MAX_CATEGORIES:
        raise InputError(f"{source} has {len(by_name):,} categories; the limit is 500.")
    size = sum(len(text) for c in by_name.values() for text in (c.description, *c.examples))
    if size > _MAX_LIST_CHARACTERS:
        raise InputError(f"{source} has {size:,} characters; the limit is 500,000.")
    return tuple(by_name.values())


def _yaml_entries(path: str | Path) -> Iterator[tuple[object, object, str]]:
    """Yield each category's name, value and line. Nodes keep the lines and any repeated name."""
    try:
        # The base loader keeps every scalar as text, so a category may be called "no" or "3d".
        loader = yaml.BaseLoader(Path(fetched(path)).read_bytes())
        root = loader.get_single_node()
        if isinstance(root, yaml.ScalarNode):
            raise InputError(f"{shown(path)}, line 1: expected lines of `name: description`.")
        for item in root.value if root else ():
            name, value = item if isinstance(root, yaml.MappingNode) else (item, None)
            yield (
                loader.construct_object(name, deep=True),
                value and loader.construct_object(value, deep=True),
                f"{shown(path)}, line {name.start_mark.line + 1}",
            )
    except OSError as error:
        raise InputError(f"Cannot read {shown(path)}: {error.strerror or error}.") from error
    except yaml.YAMLError as error:
        raise InputError(f"{shown(path)} is not valid YAML: {error}") from error


def _table_entries(path: str | Path) -> Iterator[tuple[object, object, str]]:
    """Yield each row's name, value and line. Examples stand between bars, semicolons or lines."""
    from ray_absa.lexicon.files import open_table

    with open_table(path, ["name", "category"]) as table:
        name = table.optional("name", "category") or table.required("name")
        description, examples = table.optional("description"), table.optional("examples", "example")
        if not description and set(filter(None, table.columns)) - {name, examples}:
            table.required("description")  # one of the other columns is probably meant for it
        for where, cells in table.checked_records():
            listed = cells[examples].replace("|", "\n").replace(";", "\n") if examples else ""
            described = cells[description] if description else ""
            yield cells[name], {"description": described, "examples": listed.splitlines()}, where
