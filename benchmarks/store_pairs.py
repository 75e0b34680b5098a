"""Times the storing of scored pairs against psycopg's `write_row`, on a scratch embedded server.

    python benchmarks/store_pairs.py [--terms 50000] [--k 50]

We store each term's pairs as arrays in one indexed row, which `thesaurus.scored_pair` unnests.
The peer gets ready-made tuples, binary COPY and a table with no index.
Both times include the commit.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
from experiments import scratch_database

from thesaurus.config import Config, Project
from thesaurus.model.pairs import Pairs
from thesaurus.store.database import connect, driver
from thesaurus.store.schema import upgrade
from thesaurus.store.stages import matrix_result

DIFFERENCES = """
    SELECT count(*) FROM bare FULL JOIN (
        SELECT id AS term, unnest(columns) AS related, unnest(cells) AS score
        FROM thesaurus_store.matrix_row
    ) AS ours USING (term, related)
    WHERE bare.score IS DISTINCT FROM ours.score
"""


def rate(name, engine, count, work):
    start, cpu = time.perf_counter(), time.process_time()
    with engine.begin() as connection:
        work(connection)
    seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
    print(f"{name:10}{count / seconds:12,.0f} pairs/s ({cpu:.2f} CPU s in Python)")
    return count / seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--terms", type=int, default=50_000)
    parser.add_argument("--k", type=int, default=50)
    options = parser.parse_args()
    size, count, chance = options.terms, options.terms * options.k, np.random.default_rng(0)
    right = chance.integers(1, size // options.k, (size, options.k)).cumsum(axis=1).ravel()
    pairs = Pairs(np.arange(count) // options.k, right, chance.random(count, np.float32))
    rows = list(zip(*(each.tolist() for each in (pairs.left, right, pairs.scores)), strict=True))

    def by_thesaurus(connection):
        matrix_result(pairs.matrix(size)).write(connection, 1)

    def by_rows(connection):
        with driver(connection).cursor().copy("COPY bare FROM STDIN BINARY") as stream:
            stream.set_types(["int4", "int4", "float4"])
            for row in rows:
                stream.write_row(row)

    with (
        tempfile.TemporaryDirectory() as folder,
        scratch_database(),
        connect(Project(Path(folder, "thesaurus.toml"), Config())) as engine,
    ):
        upgrade(engine)
        with engine.begin() as connection:
            connection.exec_driver_sql("CREATE TABLE bare (term int, related int, score real)")
        ours = rate("thesaurus", engine, count, by_thesaurus)
        theirs = rate("write_row", engine, count, by_rows)
        with engine.connect() as connection:
            if connection.exec_driver_sql(DIFFERENCES).scalar():
                raise SystemExit("The two stored different pairs.")
    print(f"{ours / theirs:.1f} times as fast")


if __name__ == "__main__":
    main()
