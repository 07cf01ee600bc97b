"""Frozen dataclasses to JSON and back. A field that a save lacks takes its default, so new fields need no migration."""

import json
from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from enum import Enum
from functools import cache, lru_cache, partial
from types import NoneType, UnionType
from typing import Any, cast, get_args, get_origin

Decoder = Callable[[Any], Any]


@cache
def stored_fields(kind: type) -> dict[str, Field[Any]]:
    return {field.name: field for field in fields(kind) if field.metadata.get("saved", True)}


def encode(value: object) -> str:
    """A `Mapping` is stored as a JSON object, in its order, so its keys must be ints or `StrEnum`s."""
    return _encode(value)


def _to_json(value: Any) -> object:
    if isinstance(value, Enum):
        return value.value
    return {name: getattr(value, name) for name in stored_fields(value.__class__)}


_encode = json.JSONEncoder(default=_to_json, separators=(",", ":"), check_circular=False).encode


@lru_cache(maxsize=256)  # The spare holds the same texts as the main copy, and both are read at every start.
def decode(kind: Any, text: str) -> Any:
    """Raises ValueError, TypeError or LookupError if the text is not of that kind."""
    return from_json(kind, json.loads(text))


def from_json(kind: Any, parsed: object) -> Any:
    return _decoder(kind)(parsed)


@cache
def _decoder(kind: Any) -> Decoder:
    """A function that turns parsed JSON into that kind. It is cached because a history decodes each kind many times."""
    inner = [_decoder(argument) for argument in get_args(kind) if argument not in (NoneType, ...)]
    if get_origin(kind) is UnionType:
        (decode_present,) = inner  # The only unions that can be stored are `Something | None`.
        return lambda value: None if value is None else decode_present(value)
    if get_origin(kind) is tuple and ... in get_args(kind):
        return lambda value: tuple(map(inner[0], _require(list, value)))
    if get_origin(kind) is tuple:
        return lambda value: tuple(convert(item) for convert, item in zip(inner, _require(list, value), strict=True))
    if get_origin(kind) is Mapping:
        key_kind = get_args(kind)[0]  # JSON's keys are texts, which `int` or the enum turns back.
        return lambda value: {key_kind(key): inner[1](item) for key, item in _require(dict, value).items()}
    if isinstance(kind, type) and is_dataclass(kind):
        return _dataclass_decoder(kind)
    if kind is object:
        return lambda value: value
    if issubclass(kind, Enum):
        return lambda value: kind(value)
    return partial(_require, kind)


def _dataclass_decoder(kind: type) -> Decoder:
    """Fields that hold their default are passed over, which saves decoding them."""
    decoders = {name: _decoder(cast(Any, field.type)) for name, field in stored_fields(kind).items()}
    defaults = _parsed_defaults(kind)

    def decode_fields(value: Any) -> Any:
        parsed = _require(dict, value).items()
        return kind(**{name: decoders[name](item) for name, item in parsed if item != defaults[name]})

    return decode_fields


def without_defaults(kind: type, parsed: dict[str, Any]) -> dict[str, Any]:
    """Leave out the fields of this dataclass that hold their default. It decodes to the same."""
    defaults = _parsed_defaults(kind)
    return {name: item for name, item in parsed.items() if item != defaults[name]}


@cache
def _parsed_defaults(kind: type) -> dict[str, object]:
    defaults = {name: field.default for name, field in stored_fields(kind).items()}
    return {name: default if default is MISSING else json.loads(encode(default)) for name, default in defaults.items()}


def _require(kind: type, value: Any) -> Any:
    if type(value) is kind or (kind is float and type(value) is int):
        return value
    raise TypeError(f"{value!r:.40} is no {kind.__name__}")
