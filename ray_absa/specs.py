"""YAML specs, checked against typed schemas."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from ray_absa.errors import InputError


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @classmethod
    def read(cls, path: Path, settings: Sequence[str] = ()) -> Self:
        try:
            fields = yaml.safe_load(path.read_bytes())
        except yaml.YAMLError as error:
            raise InputError(f"{path} is not valid YAML: {error}") from error
        if not isinstance(fields, dict):
            raise InputError(f"{path} must hold keys and values.")
        return cls.of(fields, settings, name=str(path))

    @classmethod
    def of(
        cls, fields: dict[str, Any], settings: Sequence[str] = (), name: str = "The spec"
    ) -> Self:
        """`settings` are KEY=VALUE, with dots for nested keys, as in `data.0.sample=500`."""
        for setting in settings:
            _apply(fields, setting)
        try:
            return cls(**{str(key): value for key, value in fields.items()})
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
            raise InputError(f"{name} is not valid:\n  " + "\n  ".join(faults)) from None


def _apply(fields: dict[str, Any], setting: str) -> None:
    key, equals, value = setting.partition("=")
    if not equals:
        raise InputError(f"--set takes KEY=VALUE, not {setting!r}.")
    *parents, last = key.strip().split(".")
    node: Any = fields
    try:
        for parent in parents:
            node = node[int(parent)] if isinstance(node, list) else node.setdefault(parent, {})
        node[int(last) if isinstance(node, list) else last] = yaml.safe_load(value)
    except (AttributeError, IndexError, TypeError, ValueError, yaml.YAMLError) as error:
        raise InputError(f"Cannot set {setting!r}: {error}") from error
