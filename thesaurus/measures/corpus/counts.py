"""Distributional analysis of a table of terms and contexts that was counted elsewhere."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import Annotated

import numpy as np
from msgspec import Meta
from scipy.sparse import csr_array
from sqlalchemy import func, select

from thesaurus.measures.corpus.distributional import Counter, Distributional
from thesaurus.measures.resources import Inputs
from thesaurus.model.lexicon import Lexicon
from thesaurus.store import tables
from thesaurus.store.sources import Sources
from thesaurus_etl.arrays import Sparse
from thesaurus_etl.text.counting import total

BATCH_ROWS = 500_000


class Counts(Distributional, kw_only=True, frozen=True):
    """Terms fold as everywhere. Contexts stay as they are written, for they need not be words."""

    needs = ("counts",)

    features: Annotated[int, Meta(ge=1, le=1_000_000)] = 100_000

    def contexts(self) -> str:
        return f"{self.features} contexts of the count tables"

    def counter(self, inputs: Inputs) -> Counter:
        return partial(_count, inputs.sources.of("counts"), inputs.lexicon, self.features)


def _count(sources: Sources, lexicon: Lexicon, most: int) -> tuple[list[Sparse], list[str]]:
    table, row_of = tables.context_count, lru_cache(BATCH_ROWS)(lexicon.find)
    is_ours = table.c.source_id.in_(sources.ids)
    commonest = (
        select(table.c.context)
        .where(is_ours)
        .group_by(table.c.context)
        .order_by(func.sum(table.c.frequency).desc(), table.c.context.collate("C"))
        .limit(most)
    )
    features = [context for (context,) in sources.read(commonest)]
    column_of = {context: column for column, context in enumerate(features)}
    shape = (len(lexicon), len(features))
    query = select(table.c.term, table.c.context, table.c.frequency).where(is_ours)
    cells = (
        (row, column_of[context], frequency)
        for term, context, frequency in sources.read(query)
        if context in column_of and (row := row_of(term)) >= 0
    )

    def parts() -> Iterator[Sparse]:
        yield csr_array(shape)
        while batch := list(islice(cells, BATCH_ROWS)):
            rows, columns, frequencies = zip(*batch, strict=True)
            yield csr_array((frequencies, (rows, columns)), shape)

    return [total(parts()).astype(np.float32)], features


PRESETS = {"Counts": Counts(), "Counts-SVD": Counts(smoothing=0.75, dimensions=300)}
