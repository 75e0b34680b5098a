"""Times reading one entry through the SQL interface against an index scan of a bare table.

    THESAURUS_CONFIG=... python benchmarks/entry_lookup.py

The bare table is a temporary copy of the five columns read, in order of term, held in memory.
Statements are prepared. The ways take turns, and each is judged by its best round.
"""

import time

from thesaurus.config import Project
from thesaurus.store.database import connect, driver

COLUMNS = "term, related, type, rank, score"
WAYS = {
    "bare table": f"SELECT {COLUMNS} FROM bare WHERE term = %s ORDER BY rank",
    "thesaurus.relation": f"SELECT {COLUMNS} FROM thesaurus.relation WHERE term = %s ORDER BY rank",
    "thesaurus.entry": f"SELECT {COLUMNS} FROM thesaurus.entry(%s)",
    "thesaurus.scored_pair": "SELECT * FROM thesaurus.scored_pair WHERE term = %s",
    "thesaurus.context": "SELECT count(context) FROM thesaurus.context WHERE term = %s",
    "thesaurus.expand_query": "SELECT thesaurus.expand_query(%s || ' cars', types => '{related}')",
}
TERMS, ROUNDS = 200, 7


def main():
    with connect(Project.read()) as engine, engine.connect() as connection:
        session = driver(connection)
        session.execute(f"""
            SET temp_buffers = '512MB';
            CREATE TEMP TABLE bare AS SELECT {COLUMNS} FROM thesaurus.relation ORDER BY term, rank;
            CREATE INDEX ON bare (term);
            ANALYZE bare""")
        sample = f"SELECT term FROM thesaurus.term ORDER BY md5(term) LIMIT {TERMS}"
        terms, rates = session.execute(sample).fetchall(), dict.fromkeys(WAYS, 0.0)
        for term in terms:
            bare, *ours = (session.execute(way, term).fetchall() for way in [*WAYS.values()][:3])
            if ours != [bare, bare]:
                raise SystemExit(f"The ways disagree on the entry of {term[0]}.")
        for _ in range(ROUNDS):
            for name, query in WAYS.items():
                started = time.perf_counter()
                for term in terms:
                    session.execute(query, term, prepare=True).fetchall()
                rates[name] = max(rates[name], len(terms) / (time.perf_counter() - started))
    for name, rate in rates.items():
        print(f"{name:24}{1000 / rate:7.3f} ms {rate / rates['bare table']:6.2f} times the speed")


if __name__ == "__main__":
    main()
