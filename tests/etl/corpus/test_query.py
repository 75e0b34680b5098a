from pathlib import Path

import psycopg
import pytest

from thesaurus.store.embedded.server import EmbeddedServer
from thesaurus_etl.errors import UserError
from thesaurus_etl.records import Document
from thesaurus_etl.sources.corpus.query import Query
from thesaurus_etl.sources.source import Reading


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with EmbeddedServer(tmp_path_factory.mktemp("documents")).session() as url:
        with psycopg.connect(url) as connection:
            connection.execute(
                "CREATE SEQUENCE visits; CREATE TABLE notes AS SELECT * FROM"
                " (VALUES (1, 'Café', '100% hot'), (2, NULL, NULL)) AS v (id, title, body)"
            )
        yield url


@pytest.fixture
def select(url, monkeypatch):
    monkeypatch.setenv("NOTES_URL", url)
    return lambda query, **fields: Query(query=query, url_env="NOTES_URL", **fields).records(
        Reading(Path())
    )


def test_rows_become_documents(select):
    query = "SELECT * FROM notes WHERE id = 2 OR body LIKE '%hot';"
    assert list(select(query)) == [Document("1", "Café\n\n100% hot")]
    assert list(select(query, id_field="Title", text_field="BODY")) == [
        Document("Café", "100% hot")
    ]


def test_rows_arrive_before_the_query_ends(select):
    documents = select("SELECT 5000 / (5000 - n) AS text FROM generate_series(1, 5000) AS n")
    assert next(documents) == Document("row 1", "1")
    with pytest.raises(UserError, match="division by zero"):
        list(documents)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT nextval('visits') AS text", "read-only"),
        ("DELETE FROM notes RETURNING body", "one SELECT"),
        ("SELECT * FROM notes; COMMIT; DROP TABLE notes", "one SELECT"),
        ("SELECT * FROM nodes", '"nodes" does not exist'),
        ("SELECT id, body AS b FROM notes", "`text_field` to one of its fields: id, b"),
    ],
)
def test_mistaken_queries_change_nothing(select, query, message):
    with pytest.raises(UserError, match=message):
        list(select(query))
    assert len(list(select("SELECT * FROM notes"))) == 1


@pytest.mark.parametrize("template", ["postgresql://me:s3cret@/db?host={}", "me:s3cret {}"])
def test_no_message_holds_the_password(select, monkeypatch, tmp_path, template):
    monkeypatch.setenv("NOTES_URL", template.format(tmp_path))
    with pytest.raises(UserError, match="Cannot connect to the database in NOTES_URL") as error:
        list(select("SELECT 1"))
    assert "s3cret" not in str(error.value)


def test_the_url_must_be_in_the_environment(select, monkeypatch):
    monkeypatch.delenv("NOTES_URL")
    with pytest.raises(UserError, match="NOTES_URL is not set"):
        list(select("SELECT 1"))
    with pytest.raises(UserError, match="not the URL itself") as error:
        Query(query="SELECT 1", url_env="postgresql://me:s3cret@/db").origin()
    assert "s3cret" not in str(error.value)


def test_rows_lose_their_markup_and_empty_ones_are_named(url, monkeypatch):
    monkeypatch.setenv("NOTES_URL", url)
    query = "SELECT id, NULL AS text, '<p>' || body || '</p>' AS abstract FROM notes"
    reading = Reading(Path())
    documents = list(Query(query=query, url_env="NOTES_URL").records(reading))
    assert documents == [Document("1", "100% hot")]
    assert reading.rejects.count == 1
    assert "the record '2' has no text" in reading.rejects.examples[0]


@pytest.mark.parametrize(
    "timeout", ["statement_timeout", "idle_in_transaction_session_timeout", "transaction_timeout"]
)
def test_the_servers_timeouts_are_off(select, monkeypatch, timeout):
    monkeypatch.setenv("PGOPTIONS", f"-c {timeout}=1h")
    (setting,) = select(f"SELECT current_setting('{timeout}') AS text")
    assert setting.text == "0"
