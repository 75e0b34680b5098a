"""Times the exact search for each row's nearest by cosine against sparse_dot_topn, on one core.

    python benchmarks/sparse_search.py [--config thesaurus.toml] [--rows 50000] [--every 1]

With `--config` the matrix is BDA-3-5000 of that built project's commonest terms. Otherwise it is
drawn from Zipf's law, with 5,000 columns and about 350 cells a row. `--every 5` takes every fifth
row, which keeps the mix of full and sparse rows at a twenty-fifth of the work.
"""

import argparse
import time

import numpy as np
from scipy.sparse import csr_array, csr_matrix, diags_array
from sparse_dot_topn import sp_matmul_topn

from thesaurus.build.published import read_published
from thesaurus.config import Project
from thesaurus.measures.corpus.distributional import pmi_weights
from thesaurus.measures.corpus.windows import PRESETS
from thesaurus.measures.engines.sparse import METRICS, SparseRows
from thesaurus.runtime.workers import Workers
from thesaurus.store.database import connect
from thesaurus_etl.arrays import Sparse

K, COLUMNS = 50, 5000


def built_matrix(config: str, rows: int, every: int) -> Sparse:
    project = Project.read(config)
    with connect(project) as engine:
        resources = read_published(engine, project).resources
        chosen = np.arange(min(rows, len(resources.lexicon)))[::every]
        return pmi_weights(PRESETS["BDA-3-5000"].counts(resources), 1, chosen)


def synthetic_matrix(rows: int, every: int) -> Sparse:
    chance, shares = np.random.default_rng(0), 1 / (np.arange(COLUMNS) + 50)
    draws = (5500 * (np.arange(0, rows, every) * 100 / rows + 1) ** -0.74).astype(int)
    columns = chance.choice(COLUMNS, draws.sum(), p=shares / shares.sum())
    cells = chance.gamma(2, size=len(columns)).astype(np.float32)
    return csr_array((cells, (np.repeat(np.arange(len(draws)), draws), columns)))


def for_peer(matrix: Sparse) -> csr_matrix:
    """Rows of length 1, with cells and indices of 32 bits, as ours are."""
    unit = diags_array(matrix.power(2).sum(axis=1) ** -0.5) @ matrix
    indices, indptr = unit.indices.astype(np.int32), unit.indptr.astype(np.int32)
    return csr_matrix((unit.data.astype(np.float32), indices, indptr), unit.shape)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--config")
    parser.add_argument("--rows", type=int, default=50_000)
    parser.add_argument("--every", type=int, default=1)
    options = parser.parse_args()
    size = (options.rows, options.every)
    matrix = built_matrix(options.config, *size) if options.config else synthetic_matrix(*size)
    matrix = matrix[np.flatnonzero(np.diff(matrix.indptr))]
    print(f"{matrix.shape[0]:,} x {matrix.shape[1]:,}, {matrix.nnz:,} cells")

    SparseRows(matrix[:1000], METRICS["cosine"], Workers(1)).neighbours(K)  # compiles the loops
    start = time.process_time()
    ours = SparseRows(matrix, METRICS["cosine"], Workers(1)).neighbours(K)
    middle = time.process_time()
    unit = for_peer(matrix)
    theirs = sp_matmul_topn(unit, unit.T.tocsr(), K + 1, sort=True)  # each row finds itself too
    end = time.process_time()

    # Ties may be broken either way, so it is the scores at each rank that must agree.
    difference = np.abs(np.delete(theirs.data, theirs.indptr[:-1]) - ours.scores).max()
    print(f"thesaurus        {middle - start:7.2f} CPU-s")
    print(f"sparse_dot_topn  {end - middle:7.2f} CPU-s")
    print(f"{(end - middle) / (middle - start):.1f} times as fast; scores within {difference:.0e}")
    if difference > 1e-4:
        raise SystemExit("The two searches disagree.")


if __name__ == "__main__":
    main()
