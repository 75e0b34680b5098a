"""What is blocked or deleted leaves every export and every public view."""

import psycopg
import pytest

from tests.keeping import FARM, PREFIXES, SOURCE
from tests.operating import reconfigure
from tests.projects import documents, write_documents
from tests.published import column
from thesaurus.model.exports import FORMATS, OF_PROPOSALS

LETTERS = [
    {"text": each["text"].replace("dog", "zorblat").replace("cat", "zorblat kennel")}
    for each in documents(60, seed=5)
]


def showing(thesaurus, word, formats):
    """The exports and the views, other than the documents themselves, that have a word."""
    views = (
        "SELECT viewname FROM pg_views WHERE schemaname = 'thesaurus' AND viewname <> 'document'"
    )
    found = {
        view
        for view in column(thesaurus, views)
        if thesaurus.sql(f"SELECT 1 FROM thesaurus.{view} AS v WHERE v::text ~* '{word}' LIMIT 1")
    }
    for format in formats:
        thesaurus.export(format, file := thesaurus.project.folder / f".{format}")
        found |= {f"{format} file"} if word in file.read_text().lower() else set()
    return found


PLAIN = [format for format in FORMATS if format not in OF_PROPOSALS]


@pytest.fixture
def named(built):
    write_documents(built.project.folder / "farm-letters.jsonl", LETTERS)
    built.build()
    assert showing(built, "zorblat", PLAIN) >= {"concept", "scored_pair", "context", "skos file"}
    return built


def test_a_blocked_term_leaves_with_the_retired_phrases_that_contain_it(named):
    uris = {named.similar(term).concept for term in ("zorblat", "zorblat kennel")}
    named.block("zorblat kennel")
    named.block("Zorblats")
    assert showing(named, "zorblat", PLAIN) == set()
    assert set(column(named, "SELECT uri FROM thesaurus.concept WHERE label IS NULL")) == uris
    named.undo("zorblat")
    assert named.similar("zorblat").concept in uris
    assert showing(named, "zorblat kennel", PLAIN) == set()


def test_a_term_leaves_with_its_documents_and_its_uri_waits_for_it(named):
    uri, letters = named.similar("zorblat").concept, named.project.folder / "farm-letters.jsonl"
    letters.unlink()
    named.build()
    assert showing(named, "zorblat", PLAIN) == set()
    assert uri in (named.project.folder / ".skos").read_text()
    write_documents(letters, LETTERS)
    named.build()
    assert named.similar("zorblat").concept == uri


def test_a_retired_word_keeps_its_label_while_it_occurs_and_is_not_blocked(named):
    reconfigure(named, tables="[vocabulary]\nsize = 5")
    named.build()
    retired = "SELECT label FROM thesaurus.concept WHERE deprecated"
    assert {"horse", "zorblat"} <= set(column(named, retired))
    (named.project.folder / "blocks.csv").write_text("action,term\nblock,zorblat\n")
    named.import_decisions(named.project.folder / "blocks.csv")
    assert "horse" in column(named, retired)
    assert showing(named, "zorblat", PLAIN) == set()


def test_an_engines_counts_of_a_term_that_has_gone_are_kept_but_not_shown(built):
    for term in ("dog", "zorblat"):
        row = f"'https://engine.example', '{term}', '', '{term}', 3, now(), now()"
        built.sql(f"INSERT INTO thesaurus_store.hit_count VALUES ({row})")
    built.keep("dog")
    assert column(built, "SELECT term FROM thesaurus.hit_count") == ["dog"]
    assert len(built.sql("TABLE thesaurus_store.hit_count")) == 2


@pytest.fixture
def kept(built):
    (built.project.folder / "kept.ttl").write_text(PREFIXES + FARM)
    reconfigure(built, tables=SOURCE)
    secret = [{"text": f"{each['text']} Quixby said so."} for each in documents()]
    write_documents(built.project.folder / "farm.jsonl", secret)
    with (built.project.folder / "farm.jsonl").open("a") as file:
        file.write("{oops\n")
    built.build(force=True)
    return built


def test_revoking_the_documents_withholds_their_passages(kept, server):
    query = "SELECT string_agg(evidence, ' '), (SELECT string_agg(rejects::text, '') FROM"
    query += " thesaurus.source) FROM thesaurus.proposal"
    with psycopg.connect(server, dbname=column(kept, "SELECT current_database()")[0]) as session:
        session.execute("""
            CREATE ROLE quoted_reader;
            GRANT USAGE ON SCHEMA thesaurus TO quoted_reader;
            GRANT SELECT ON ALL TABLES IN SCHEMA thesaurus TO quoted_reader;
            SET ROLE quoted_reader
        """)
        evidence, rejects = session.execute(query).fetchone()
        assert "“" in evidence and "line 241" in rejects
        session.execute("RESET ROLE; REVOKE SELECT ON thesaurus.document FROM quoted_reader")
        session.execute("SET ROLE quoted_reader")
        evidence, rejects = session.execute(query).fetchone()
        assert "uses in" in evidence and "“" not in evidence and "line 241" not in rejects
        session.rollback()


def test_additions_quote_no_document_and_no_passage_has_a_blocked_term(kept):
    assert showing(kept, "“", OF_PROPOSALS) == {"proposal", "proposals file"}
    assert "uses in" in (kept.project.folder / ".additions").read_text()
    assert "proposal" in showing(kept, "“[^”]*wheat", [])
    kept.block("wheat")
    assert showing(kept, "wheat", FORMATS) == {"sense"}  # the dictionary's own word
