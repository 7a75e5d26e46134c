"""Checks a JSON value against type annotations, and builds the typed value."""

from __future__ import annotations

import enum
import itertools
import typing
from types import GenericAlias
from typing import Any, Callable, Union

Decoder = Callable[[Any], Any]
LARGEST_NUMBER = 1 << 64

_decoders: dict[Any, Decoder] = {}


def _expect(value: Any, *types: type) -> Any:
    if type(value) not in types:
        raise ValueError(f"expected {types[0].__name__}, found {type(value).__name__}")
    if type(value) in (int, float) and not abs(value) <= LARGEST_NUMBER:
        raise ValueError("a number out of range")
    return value


def _integer(value: Any) -> Any:
    return value if type(value) is int and abs(value) <= LARGEST_NUMBER else _expect(value, int)


def _expect_all(values: Any, kind: type) -> Any:
    if not {kind}.issuperset(map(type, _expect(values, list))):
        raise ValueError(f"expected a list of {kind.__name__}")
    return values


def _integers(value: Any) -> Any:
    """Most of a results file is samples, so these are checked a whole list at a time."""
    if (
        _expect_all(value, int)
        and not -LARGEST_NUMBER <= min(value) <= max(value) <= LARGEST_NUMBER
    ):
        raise ValueError("a number out of range")
    return value


def _lists_of_integers(value: Any) -> Any:
    _integers(list(itertools.chain.from_iterable(_expect_all(value, list))))
    return value


def _rows_decoder(cls: Any) -> Decoder:
    """For a list of named tuples. Rows of one length are checked a column at a time."""
    hints = typing.get_type_hints(cls).values()
    columns, one = [decoder(GenericAlias(list, hint)) for hint in hints], decoder(cls)

    def decode(rows: Any) -> Any:
        if set(map(len, _expect_all(rows, list))) != {len(columns)}:
            return list(map(one, rows))
        return list(map(cls, *(own(list(column)) for own, column in zip(columns, zip(*rows)))))

    return decode


def _class_decoder(cls: Any) -> Decoder:
    """A named tuple is an array, and a dataclass an object."""
    fields = {name: decoder(hint) for name, hint in typing.get_type_hints(cls).items()}
    is_array = issubclass(cls, tuple)

    def decode(value: Any) -> Any:
        try:
            if is_array:
                return cls(*[own(v) for own, v in zip(fields.values(), _expect(value, list))])
            return cls(**{k: fields[k](v) for k, v in _expect(value, dict).items() if k in fields})
        except TypeError as error:
            raise ValueError(f"{cls.__name__} lacks a field") from error

    return decode


def _list_decoder(hint: Any) -> Decoder:
    if hint is int:
        return _integers
    if hint is str:
        return lambda value: _expect_all(value, str)
    if hint == list[int]:
        return _lists_of_integers
    if hasattr(hint, "_fields"):
        return _rows_decoder(hint)
    item = decoder(hint)
    return lambda value: list(map(item, _expect(value, list)))


def _make(hint: Any) -> Decoder:
    origin = typing.get_origin(hint)
    if origin is Union:  # only Optional
        present = decoder(typing.get_args(hint)[0])
        return lambda value: None if value is None else present(value)
    if origin is list:
        return _list_decoder(typing.get_args(hint)[0])
    if origin is dict:
        entry = decoder(typing.get_args(hint)[1])
        return lambda value: {k: entry(v) for k, v in _expect(value, dict).items()}
    if hint is float:
        return lambda value: _expect(value, float, int)
    if hint is int:
        return _integer
    if hint in (str, bool):
        return lambda value: _expect(value, hint)
    if isinstance(hint, enum.EnumMeta):
        return lambda value: hint(_expect(value, str))
    return _class_decoder(hint)


def decoder(hint: Any) -> Decoder:
    """The decoder raises ValueError."""
    if hint not in _decoders:
        _decoders[hint] = _make(hint)
    return _decoders[hint]
