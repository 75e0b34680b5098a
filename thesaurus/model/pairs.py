"""Pairs of terms as parallel arrays. A term goes by its row in the list of terms in hand."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, ClassVar, Self

import numpy as np
from scipy.sparse import csr_array

from thesaurus_etl.arrays import Flags, Floats, Ints, Sparse, pair_codes, pointers

SURE = 0.9  # the confidence of a link between two ways to write one name


@dataclass(frozen=True, eq=False)
class Pairs:
    """Scored pairs. They unpack into their columns."""

    left: Ints
    right: Ints
    scores: Floats

    _DTYPES: ClassVar[tuple[str, ...]] = ("i4", "i4", "f4")

    def __iter__(self) -> Iterator[Any]:
        return iter(vars(self).values())

    @property
    def ends(self) -> tuple[Ints, Ints]:
        return self.left, self.right

    def replace(self, **columns: Any) -> Self:
        return dataclasses.replace(self, **columns)

    @classmethod
    def of(cls, matrix: Sparse) -> "Pairs":
        """List a matrix's cells."""
        left = np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))
        return Pairs(left, matrix.indices, matrix.data)

    @classmethod
    def none(cls) -> Self:
        return cls(*(np.empty(0, each) for each in cls._DTYPES))

    @classmethod
    def marking(cls, left: Ints, right: Ints) -> "Pairs":
        """Give these pairs the score 1, and make them `distinct`."""
        return Pairs(left, right, np.ones(len(left), np.float32)).distinct()

    @classmethod
    def join(cls, *parts: Self) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def reversed(self) -> Self:
        return self.replace(left=self.right, right=self.left)

    def distinct(self) -> "Pairs":
        """Keep each pair once, with its highest score, in order of `left` and then `right`."""
        codes = pair_codes(self.left, self.right)
        order = np.argsort(codes)
        starts = np.flatnonzero(np.diff(codes[order], prepend=-1))
        scores = np.maximum.reduceat(self.scores[order], starts)
        return self.where(order[starts]).replace(scores=scores)

    def look_up(self, left: Ints, right: Ints, missing: float = 0) -> Floats:
        """Find the scores of other pairs among these, which must be `distinct`."""
        codes, wanted = np.r_[pair_codes(self.left, self.right), 1 << 62], pair_codes(left, right)
        places = np.searchsorted(codes, wanted)
        scores = np.append(self.scores, np.float32(missing))
        return np.where(codes[places] == wanted, scores[places], scores[-1])

    def matrix(self, size: int) -> Sparse:
        """Make a square matrix of pairs that are in order of `left`."""
        return csr_array((self.scores, self.right, pointers(self.left, size)), (size, size))

    def where(self, chosen: Any) -> Self:
        return type(self)(*(column[chosen] for column in self))

    def best(self, k: int) -> "Pairs":
        """Keep each term's k highest scores, best first. Ties go to the earlier term."""
        known = self.where(~np.isnan(self.scores))
        order, ranks = known._ranking()
        return known.where(order[ranks <= k])

    def ranks(self) -> "Pairs":
        """Replace each score by its rank among the scores of the pair's first term."""
        order, ranks = self._ranking()
        places = np.empty(len(order), np.float32)
        places[order] = ranks
        return self.replace(scores=places)

    def _ranking(self) -> tuple[Ints, Ints]:
        # Unlike lexsort, stable sorts gain from the order that pairs are usually in already.
        order = np.argsort(pair_codes(self.left, self.right), kind="stable")
        keys = self.left[order].astype(complex)  # these sort by their real part first
        keys.imag = np.where(np.isnan(self.scores), np.inf, -self.scores)[order]
        order = order[np.argsort(keys, kind="stable")]
        left = self.left[order]
        return order, np.arange(1, len(left) + 1) - np.searchsorted(left, left)


class Type(IntEnum):
    """What `right` is to `left`."""

    RELATED = 0
    SYNONYM = 1
    BROADER = 2
    NARROWER = 3
    EXPANSION = 4  # a synonym of one sense of `left`, so the two never share a concept
    # These two are only in a draft: they are proposed to editors, and not published.
    LIKELY_SYNONYM = 5
    LIKELY_BROADER = 6


@dataclass(frozen=True, eq=False)
class Links(Pairs):
    """Pairs with a type. The score says how related the terms are, from 0 to 1."""

    types: Ints
    confidences: Floats  # in the type; where two links conflict, the surer one stays

    _DTYPES = (*Pairs._DTYPES, "i4", "f4")

    @property
    def is_likely(self) -> Flags:
        """Which links are only proposed. Their pairs may have a published type as well."""
        return np.isin(self.types, (Type.LIKELY_SYNONYM, Type.LIKELY_BROADER))

    @classmethod
    def typed(cls, type: Type, pairs: Pairs, confidences: Floats) -> "Links":
        types = np.full(len(pairs.left), type, np.int32)
        return cls(pairs.left, pairs.right, pairs.scores, types, confidences)
