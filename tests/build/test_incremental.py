import psycopg
import pytest

from tests.conftest import new_database
from tests.operating import reconfigure, scored_pairs
from tests.projects import documents, write_documents
from tests.published import published
from thesaurus import Thesaurus

SQL_SOURCE = '[sources.notes]\nkind = "sql"\nurl_env = "NOTES_URL"\nquery = "SELECT * FROM notes"'
ZEBRA = "SELECT text FROM thesaurus_store.form WHERE text ILIKE '%zebra%'"


def contents(thesaurus):
    """URIs are left out, since they depend on those that were issued before."""
    relations, terms, _ = published(thesaurus)
    rows = [{k: v for k, v in row.items() if "concept" not in k} for row in relations + terms]
    return rows, scored_pairs(thesaurus)


@pytest.mark.parametrize("workers", [1, 3])
def test_a_full_build_equals_a_build_from_nothing(database, built, server, monkeypatch, workers):
    monkeypatch.setenv("NOTES_URL", database)
    reconfigure(built, "workers = 2", SQL_SOURCE)
    with psycopg.connect(database, autocommit=True) as notes:
        notes.execute("CREATE TABLE notes (id text, text text)")
        add = "INSERT INTO notes VALUES (%(id)s, %(text)s)"
        notes.cursor().executemany(add, documents(40, seed=5))
        notes.execute("INSERT INTO notes VALUES ('gone', repeat('We feed the Zebra. ', 9))")
        assert built.build().changed
        assert built.sql(ZEBRA)
        assert not built.build().changed
        notes.execute("DELETE FROM notes WHERE id = 'gone'")
        notes.execute("UPDATE notes SET text = replace(text, 'dog', 'hound')")
        notes.cursor().executemany(add, documents(5, seed=6))
    kept = list(documents())[20:]
    kept[0]["text"] += " They herd the hungry llama." * 6
    write_documents(built.project.folder / "farm.jsonl", [*documents(30, seed=7), *kept[::-1]])
    assert built.build().changed
    assert not built.sql(ZEBRA)
    assert built.build(full=True).changed
    assert not built.build(full=True).changed and not built.build().changed
    incremental = contents(built)

    file = built.project.file
    file.write_text(file.read_text().replace("workers = 2", f"workers = {workers}"))
    with new_database(server), Thesaurus(file) as fresh:
        fresh.build()
        assert contents(fresh) == incremental
