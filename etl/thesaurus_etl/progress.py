"""Progress bars on stderr. They appear only on a terminal, and only once work has taken a while."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from tqdm import tqdm

T = TypeVar("T")


def bar(description: str, total: int | None = None, unit: str = "") -> "tqdm[Any]":
    return tqdm(
        desc=description,
        total=total,
        unit=unit,
        unit_scale=bool(unit),
        disable=None,
        leave=False,
        delay=1,
    )


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    with bar(description, total) as progress:
        for item in items:
            yield item
            progress.update()
