"""Remembers a function's result for as long as the object that it is about exists."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def memoised(function: F) -> F:
    """Store each result on the call's last argument. The other arguments must be hashable."""

    @wraps(function)
    def remembering(*arguments: Any) -> Any:
        memo, key = vars(arguments[-1]).setdefault("_memo", {}), (*arguments[:-1], function)
        if key not in memo:
            memo[key] = function(*arguments)
        return memo[key]

    return cast(F, remembering)


def forget(holder: object, first_argument: object = None) -> None:
    """Drop the results stored on an object: all, or those of calls with this first argument."""
    memo = vars(holder).get("_memo", {})
    for key in [key for key in memo if first_argument in (None, key[0])]:
        del memo[key]
