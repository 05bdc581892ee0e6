"""Dataclasses to JSON values and back.

Their own fields and annotations drive both directions, so a new field with a default needs no
change here. A field at its default is left out, so that an older version can
read every file that uses nothing new. A stored default must therefore never change.
"""

from collections.abc import Collection
from dataclasses import MISSING, fields, is_dataclass
from enum import EnumType
from functools import cache
from numbers import Real
from types import NoneType, SimpleNamespace, UnionType
from typing import Any, Union, cast, get_args, get_origin, get_type_hints

import numpy as np

from playground.core.limits import BadInput, UnknownName
from playground.core.models.model import Model, algorithm_named
from playground.files.names import quoted

_WANTED = {
    bool: "true or false",
    int: "a whole number",
    float: "a number of ordinary size",
    str: "text",
}


def encode(value: Any, kind: Any) -> Any:
    """JSON values of the declared type, whatever NumPy scalars stand in."""
    if is_dataclass(kind):
        default = _default_model(value.algorithm) if kind is Model else kind
        return differences(value, default, cast(Any, kind))
    if value is None:
        return value
    if _is_union(kind):
        return encode(value, _member(kind, value))
    if get_origin(kind) is tuple:
        return [encode(item, k) for item, k in zip(value, _items(kind, len(value)), strict=True)]
    if isinstance(kind, EnumType):
        return value.value
    return kind(value) if kind in _WANTED else value


def encode_field(kind: Any, name: str, value: Any) -> Any:
    return encode(value, _hints(kind)[name])


def differences(value: Any, default: Any, kind: Any) -> dict[str, Any]:
    """The fields of `value` that are not as in `default`, which is an instance or its class."""
    return {
        name: encode(getattr(value, name), hint)
        for name, hint in _hints(kind).items()
        if getattr(value, name) != getattr(default, name, MISSING)
    }


def _default_model(algorithm: str) -> Any:
    """The default penalty is the algorithm's first."""
    return SimpleNamespace(**vars(Model()) | {"penalty": algorithm_named(algorithm).penalties[0]})


def check_keys(document: dict[str, Any], known: Collection[str], where: str) -> None:
    for name in document:
        if name not in known:
            raise UnknownName(f"This version knows no setting {quoted(name)} in {where}.")


def decode(value: Any, kind: Any, where: str) -> Any:
    """A value of the declared type, or BadInput that says `where` it is not."""
    if kind is Model and isinstance(name := as_object(value, where).get("algorithm"), str):
        return build(Model, value, where, penalty=_default_model(name).penalty)
    if is_dataclass(kind):
        return build(kind, value, where)
    if _is_union(kind):
        if value is None and NoneType in get_args(kind):
            return None
        return decode(value, _member(kind, value), where)
    if get_origin(kind) is tuple:
        kinds = _items(kind, len(value)) if isinstance(value, list) else None
        if kinds is None or len(kinds) != len(value):
            raise BadInput(f"The setting {where} must be a list of the right length.")
        return tuple(decode(item, k, where) for item, k in zip(value, kinds, strict=True))
    if isinstance(kind, EnumType):
        choices = {each.value: each for each in cast(Any, kind)}
        if (name := decode(value, str, where)) not in choices:
            raise UnknownName(
                f"The setting {where} cannot be {quoted(name)}: choose from {', '.join(choices)}."
            )
        return choices[name]
    if kind in (float, int) and type(value) in (float, int):
        if abs(value) < 1e300 and (kind is float or value == int(value)):
            return kind(value)
    elif type(value) is kind:
        return value
    raise BadInput(f"The setting {where} must be {_WANTED[kind]}.")


def build(kind: Any, document: Any, where: str, **defaults: Any) -> Any:
    arguments = defaults | arguments_for(kind, document, where)
    for field in fields(kind):
        if field.name not in arguments and field.default is field.default_factory is MISSING:
            raise BadInput(f"The setting {where}.{field.name} is missing.")
    return kind(**arguments)


def arguments_for(kind: Any, document: Any, where: str) -> dict[str, Any]:
    hints = _hints(kind)
    check_keys(as_object(document, where), hints, where)
    return {name: decode(value, hints[name], f"{where}.{name}") for name, value in document.items()}


@cache
def _hints(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    stored = (field for field in fields(kind) if field.init and field.metadata.get("stored", True))
    return {field.name: hints[field.name] for field in stored}


def _is_union(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType)


def _member(union: Any, value: Any) -> Any:
    """The alternative that `value` is meant as."""
    members = [kind for kind in get_args(union) if kind is not NoneType]
    is_list = isinstance(value, list | tuple | np.ndarray)
    fitting = [k for k in members if k is type(value) or (is_list and get_origin(k) is tuple)]
    fitting += [k for k in members if k in ((int, float) if isinstance(value, Real) else (str,))]
    return (fitting or members)[0]


def _items(kind: Any, count: int) -> tuple[Any, ...]:
    kinds = get_args(kind)
    return kinds[:1] * count if kinds[-1] is Ellipsis else kinds


def as_object(value: Any, where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadInput(f"The setting {where} must be an object.")
    return value
