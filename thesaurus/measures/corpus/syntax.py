"""Syntactic distributional analysis (SDA): terms are alike if their dependencies are."""

from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta
from scipy.sparse import csr_array

from thesaurus.corpus.parses import ParsedCorpus
from thesaurus.ingest.annotations import PARSED
from thesaurus.measures.corpus.distributional import Counter, Distributional
from thesaurus.measures.recipe import Catalogue
from thesaurus.measures.resources import Inputs
from thesaurus.model.lexicon import Lexicon
from thesaurus.runtime.memo import memoised
from thesaurus_etl.arrays import Sparse
from thesaurus_etl.models.parsing.contexts import ROLES, ContextCounter, feature_name
from thesaurus_etl.text.counting import as_floats, total
from thesaurus_etl.text.token_index import Kind


class Syntax(Distributional, kw_only=True, frozen=True):
    needs = ("corpus",)

    dependencies: Literal[6, 9, 21] = 21
    stop_words: bool = False  # whether they may be features
    features: Annotated[int, Meta(ge=1, le=1_000_000)] = 100_000

    def lacks(self, catalogue: Catalogue) -> list[str]:
        if PARSED in catalogue.annotations:
            return []
        return super().lacks(catalogue) or [
            "a parsed corpus (CoNLL-U or vertical), or a [parsing] table"
        ]

    def contexts(self) -> str:
        words = "words" if self.stop_words else "content words"
        return f"{self.dependencies} dependency types, {self.features} features of {words}"

    def counter(self, inputs: Inputs) -> Counter:
        settings = self.dependencies, self.stop_words, self.features
        return partial(_count, inputs.parses, inputs.lexicon, *settings)


def _count(
    parses: ParsedCorpus, lexicon: Lexicon, dependencies: int, stop_words: bool, most: int
) -> tuple[list[Sparse], list[str]]:
    index, counts = parses.corpus.index, _count_all(parses, lexicon)
    columns, places = np.unique(counts.indices, return_inverse=True)
    words, roles = np.divmod(columns, ROLES)
    passes = index.kinds[words] >= (Kind.STOP if stop_words else Kind.CONTENT)
    allowed = np.flatnonzero(passes & (roles // 2 < dependencies))
    totals = np.bincount(places, counts.data, len(columns))
    chosen = allowed[np.argsort(-totals[allowed], kind="stable")[:most]]
    narrow = csr_array((counts.data, places, counts.indptr), (counts.shape[0], len(columns)))
    names = [feature_name(index.keys[words[each]], roles[each]) for each in chosen]
    return [narrow[:, chosen].sorted_indices()], names


@memoised
def _count_all(parses: ParsedCorpus, lexicon: Lexicon) -> Sparse:
    index = parses.corpus.index
    counter = ContextCounter(lexicon.keys, lexicon.normaliser, index.ids, len(index.keys))
    shape = counter.shape

    def merge(parts: Iterable[Sparse]) -> Sparse:
        nothing: Any = csr_array(shape, dtype=np.int32)
        return total(chain([nothing], parts))

    return as_floats(parses.corpus.workers.reduce(counter.count, parses, merge))


PRESETS = {
    "SDA-6-100000": Syntax(dependencies=6),
    "SDA-9-100000": Syntax(dependencies=9),
    "SDA-21-100000": Syntax(dependencies=21),
}
