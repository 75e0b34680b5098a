"""What every kind of gold shares: lines and scores in, figures out."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np
import regex
from numpy.typing import NDArray

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.files import read_lines

T = TypeVar("T")
Scores = NDArray[np.float64]  # one for each gold pair; NaN where the measure gave none
Figures = dict[str, float | str | None]  # None where a figure is undefined


@dataclass(frozen=True)
class Cutoffs:
    """Where rankings are cut. Without `k`, each kind of gold uses its customary values."""

    k: tuple[int, ...] = ()
    precision: float = 0.8

    def __post_init__(self) -> None:
        if any(k < 1 for k in self.k):
            raise UserError(f"k is {min(self.k)}. Give a whole number from 1 up.")
        if not 0 < self.precision <= 1:
            raise UserError(
                f"The precision is {self.precision:g}. Give one above 0 and at most 1, such as 0.8."
            )


def coverage(scores: Scores) -> float:
    return float(np.mean(~np.isnan(scores)))


def unknown_last(scores: Scores) -> Scores:
    return np.where(np.isnan(scores), -np.inf, scores)


def match_key(term: str) -> str:
    """Fold a gold term's case and punctuation.

    The build's normaliser is not used, so that a change to it cannot alter what counts as right.
    """
    words = regex.findall(r"\w+", unicodedata.normalize("NFKC", term).casefold())
    return " ".join(words) or term


def read_json_lines(path: Path, kind: type[T], example: str) -> Iterator[T]:
    """Read gold data. Unlike a corpus, it may have no bad line."""
    for number, line in read_lines(path):
        try:
            if line.strip():
                yield msgspec.json.decode(line, type=kind)
        except msgspec.DecodeError as error:
            raise UserError(
                f"{path}, line {number}: {error}. Give one entry a line, such as {example}."
            ) from None
