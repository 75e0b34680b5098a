"""A user's own scored pairs, as a measure. Each `pairs` source is one, under its name."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sqlalchemy import select

from thesaurus.config import Project
from thesaurus.measures.measure import Measure
from thesaurus.measures.recipe import Catalogue, Plan, Recipe
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.memo import memoised
from thesaurus.store import tables
from thesaurus.store.sources import Sources
from thesaurus_etl.arrays import Floats, Ints, Sparse, pointers
from thesaurus_etl.errors import UserError


class PairTable(NamedTuple):
    numbers: dict[int | str, int]  # of terms, from 1; row and column 0 are empty
    cells: Sparse  # places in `scores`, so that a score of 0 is not taken for a missing one
    scores: Floats  # NaN, then the scores


class Imported(Recipe, kw_only=True, frozen=True):
    group = "imported"

    source: str

    def describe(self) -> str:
        return f"the scores in the source '{self.source}'"

    def lacks(self, catalogue: Catalogue) -> list[str]:
        is_there = catalogue.sources.get(self.source) == "pairs"
        return [] if is_there else [f"a pairs source named '{self.source}'"]

    def plan(self, resources: Resources) -> Plan:
        own = [source for source in resources.sources.loaded if source.name == self.source]
        return partial(ListedPairs, Sources(resources.sources.engine, own), resources.lexicon)


def imported_measures(project: Project, presets: Iterable[str]) -> dict[str, Recipe]:
    found: dict[str, Recipe] = {}
    for name, table in sorted(project.config.sources.items()):
        if table.get("kind") == "pairs":
            if name.casefold() in map(str.casefold, [*presets, *found]):
                raise UserError(
                    f"{project.file}, [sources.{name}]: scored pairs are a measure by the name of"
                    " their source, and another measure has this one. Rename the source."
                )
            found[name] = Imported(source=name)
    return found


def _identities(terms: Terms) -> Iterator[int | str]:
    """Two of the lexicon's terms may share a key, and those outside it have nothing else."""
    rows = terms.rows.tolist()
    return (row if row >= 0 else key for row, key in zip(rows, terms.keys, strict=True))


@memoised
def _read(lexicon: Lexicon, source: Sources) -> PairTable:
    table, texts = tables.imported_pair, dict[str, int]()
    query = select(table.c.term, table.c.related, table.c.score)
    rows = (
        (texts.setdefault(term, len(texts)), texts.setdefault(related, len(texts)), score)
        for term, related, score in source.read(query.where(table.c.source_id == source.ids[0]))
    )
    given = np.fromiter(rows, (float, 3))
    numbers: dict[int | str, int] = {}
    terms = _identities(lexicon.terms(list(texts)))
    number_of = np.array([numbers.setdefault(term, len(numbers) + 1) for term in terms])
    (left, right), size = number_of[given[:, :2].T.astype(int)], len(numbers) + 1

    codes, repeats = np.unique(left * size + right, return_inverse=True)
    means = np.bincount(repeats, given[:, 2]) / np.bincount(repeats)
    # Of two equal codes the first is kept, so a pair that was given wins over a mirrored one.
    mirrored = codes % size * size + codes // size
    codes, places = np.unique(np.r_[codes, mirrored], return_index=True)
    cells = (np.arange(len(codes)) + 1, codes % size, pointers(codes // size, size))
    scores = np.r_[np.nan, means[places % len(means)]].clip(-1e30, 1e30).astype(np.float32)
    return PairTable(numbers, csr_array(cells, (size, size)), scores)


class ListedPairs(Measure):
    def __init__(self, source: Sources, lexicon: Lexicon, terms: Terms) -> None:
        self.table = table = _read(lexicon, source)
        self.numbers = np.array([table.numbers.get(term, 0) for term in _identities(terms)], int)

    def score(self, left: Ints, right: Ints) -> Floats:
        if not len(left):
            return np.empty(0, np.float32)
        places: Ints = self.table.cells[self.numbers[left], self.numbers[right]]
        return self.table.scores[places]

    def neighbours(self, k: int) -> Pairs:
        pairs = self._scored(self.table.cells[self.numbers][:, self.numbers])
        return pairs.where(pairs.left != pairs.right).best(k)

    def typical_scores(self, size: int) -> Floats:
        """Return all the scores, since hardly any of a sample's pairs would be listed.

        A list of good pairs holds no bad one, so 0 then stands for that.
        """
        scores = self.table.scores[1:]
        return np.append(scores, 0) if scores.min() > 0 else scores

    def percentile_bars(self, percent: float) -> Floats:
        rows = self.table.cells[self.numbers]
        ranked, sizes = self._scored(rows).best(rows.shape[1]), np.diff(rows.indptr)
        places = rows.indptr[:-1] + np.maximum(sizes * percent // 100 - 1, 0).astype(int)
        return np.where(sizes, np.append(ranked.scores, np.nan)[places], np.nan)

    def _scored(self, cells: Sparse) -> Pairs:
        return Pairs.of(cells).replace(scores=self.table.scores[cells.data])


PRESETS: dict[str, Recipe] = {}
