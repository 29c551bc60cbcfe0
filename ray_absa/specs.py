"""YAML specs, checked against typed schemas."""

import copy
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from ray_absa.errors import InputError
from ray_absa.storage.fetching import fetched
from ray_absa.storage.paths import shown


class Spec(BaseModel):
    """Keys and values from a user. An unknown key is an error."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @classmethod
    def of(cls, fields: Mapping[str, Any], name: str = "The spec") -> Self:
        """Return the checked spec, or raise an InputError that calls it `name`."""
        try:
            return cls(**{str(key): value for key, value in fields.items()})
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
            raise InputError(f"{name} is not valid:\n  " + "\n  ".join(faults)) from None


def read_fields(path: str | Path, settings: Sequence[str] = ()) -> dict[str, Any]:
    """Return the keys of the YAML file at `path`, changed by `settings`."""
    try:
        fields = yaml.safe_load(Path(fetched(path)).read_bytes())
    except yaml.YAMLError as error:
        raise InputError(f"{shown(path)} is not valid YAML: {error}") from error
    if not isinstance(fields, dict):
        raise InputError(f"{shown(path)} must hold keys and values.")
    return with_settings(fields, settings)


def with_settings(fields: dict[str, Any], settings: Sequence[str]) -> dict[str, Any]:
    """Return `fields` changed by `settings`, each a KEY=VALUE with VALUE in YAML."""
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, not {setting!r}.")
        try:
            fields = with_values(fields, {key.strip(): yaml.safe_load(value)})
        except yaml.YAMLError as error:
            raise InputError(f"Cannot set {setting!r}: {error}") from error
    return fields


def with_values(fields: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """Return a copy with `values` set. Dots reach nested keys, as in `data.0.sample`."""
    changed = copy.deepcopy(dict(fields))
    for key, value in values.items():
        *parents, last = str(key).split(".")
        node: Any = changed
        try:
            for parent in parents:
                node = node[int(parent)] if isinstance(node, list) else node.setdefault(parent, {})
            node[int(last) if isinstance(node, list) else last] = value
        except (AttributeError, IndexError, TypeError, ValueError) as error:
            raise InputError(f"Cannot set {key}: {error}") from error
    return changed
