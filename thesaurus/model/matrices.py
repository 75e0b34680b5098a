"""Reads and reshapes sparse matrices whose rows and columns are terms or concepts."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array

from thesaurus.model.pairs import Pairs
from thesaurus_etl.arrays import Floats, Ints, Sparse, pointers
from thesaurus_etl.text.content import tally
from thesaurus_etl.text.token_index import numbered


def marks(rows: Ints, columns: Ints, height: int, width: int) -> Sparse:
    return tally(rows, columns, (height, width)).sign()


def bags(texts: Sequence[Sequence[str]]) -> Sparse:
    """Mark the words of each text."""
    words, columns = numbered(word for text in texts for word in text)
    rows = np.repeat(np.arange(len(texts)), [*map(len, texts)])
    return marks(rows, columns, len(texts), len(words))


def cells(matrix: Sparse, rows: Ints, columns: Ints) -> Floats:
    rows, columns = np.broadcast_arrays(rows, columns)
    if not rows.size:  # SciPy would give a sparse array
        return np.zeros(rows.shape)
    return np.asarray(matrix[rows.ravel(), columns.ravel()]).reshape(rows.shape)


def shared(first: Sparse, second: Sparse, left: Ints, right: Ints) -> Floats:
    """For each pair, multiply a row of the first matrix by a row of the second."""
    return np.asarray(first[left].multiply(second[right]).sum(axis=1))


def shares(rows: Sparse) -> Sparse:
    """Scale rows to sum to nearly 1; to less, the fewer cells they have."""
    return csr_array(diags_array(1 / (rows.sum(axis=1) + 1)) @ rows)


def best_cells(rows: Sparse, count: int) -> Sparse:
    """Keep so many of each row's highest cells."""
    left, right, scores = Pairs.of(rows).best(count)
    return csr_array((scores, right, pointers(left, rows.shape[0])), rows.shape)
