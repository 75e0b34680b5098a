"""Digests that tell whether stored work is still current."""

import dataclasses
import hashlib
from collections.abc import Mapping
from functools import partial
from types import FunctionType, MethodType
from typing import Any

import msgspec

from thesaurus.runtime.code import code_fingerprint


def fingerprint(*data: Any) -> str:
    """Fingerprint values that JSON can hold."""
    return hashlib.sha256(msgspec.json.encode(data, order="deterministic")).hexdigest()[:32]


def work_fingerprint(work: Any) -> str:
    """Fingerprint a function, a call or an object by its code and by all the data that it holds.

    An object with a method `fingerprinted` is taken to hold what that returns.
    """
    return fingerprint(_described(work))


def _described(value: Any) -> Any:
    match value:
        case None | str() | int() | float():
            return value
        case partial():
            return _described([value.func, value.args, value.keywords])
        case MethodType():
            return value.__name__, _described(value.__self__)
        case FunctionType() | type():
            if "<" in value.__qualname__:  # we could not see what a closure holds
                raise TypeError(f"{value.__qualname__} must be defined at the top of a module.")
            return code_fingerprint(value.__module__, value.__qualname__)
        case Mapping():
            return _described([*value.items()])
        case list() | tuple() if not hasattr(value, "_fields"):
            return [*map(_described, value)]
    return _described([type(value), _contents(value)])


def _contents(value: Any) -> Any:
    if hasattr(value, "fingerprinted"):
        return value.fingerprinted()
    if hasattr(value, "tobytes"):  # an array; importing NumPy would slow every command down
        return value.dtype.str, value.shape, hashlib.sha256(value.tobytes()).hexdigest()
    if hasattr(value, "indptr"):  # a sparse matrix
        return value.shape, value.indptr, value.indices, value.data
    if isinstance(value, msgspec.Struct):
        return msgspec.structs.astuple(value)
    if isinstance(value, tuple):
        return [*value]
    return [getattr(value, field.name) for field in dataclasses.fields(value)]
