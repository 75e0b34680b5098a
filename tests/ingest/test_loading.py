import gzip
import json
import secrets

import pytest

from tests.projects import write_documents
from thesaurus import Thesaurus, UserError

TEXTS = """
    SELECT name, (SELECT string_agg(text, '' ORDER BY place)
                  FROM unnest(forms) WITH ORDINALITY AS token(id, place)
                  JOIN thesaurus_store.form USING (id)) AS text
    FROM thesaurus_store.source_document JOIN thesaurus_store.document USING (hash)
"""


@pytest.fixture
def project(tmp_path, database):
    (tmp_path / "thesaurus.toml").write_text(
        'sources.docs = {kind = "corpus", path = "docs.jsonl"}\n'
        'sources.dump = {kind = "wiktionary", path = "dump.jsonl.gz"}\n'
    )
    with Thesaurus(tmp_path / "thesaurus.toml") as thesaurus:
        yield thesaurus


def load_texts(project, **texts):
    records = [{"id": name, "text": text} for name, text in texts.items()]
    write_documents(project.project.folder / "docs.jsonl", records)
    project.load("docs")
    return {row["name"]: row["text"].strip() for row in project.sql(TEXTS)}


def entry(word, gloss="A thing.", **sense):
    senses = [{"glosses": [gloss], **sense}]
    return json.dumps({"word": word, "lang_code": "en", "pos": "noun", "senses": senses}) + "\n"


def load_dump(project, lines, keep=None):
    data = gzip.compress("".join(lines).encode())
    (project.project.folder / "dump.jsonl.gz").write_bytes(data[:keep])
    project.load("dump")


def column(project, name, table):
    return sorted(row[name] for row in project.sql(f"SELECT {name} FROM thesaurus_store.{table}"))


def test_duplicates_count_once_and_keep_their_names(project):
    texts = load_texts(project, a="A dog.", b=" A dog.\n", c="A cat.")
    assert texts == {"a": "A dog.", "b": "A dog.", "c": "A cat."}
    assert column(project, "volumes", "source") == [{"documents": 2, "characters": 12}]
    assert len(column(project, "hash", "document")) == 2


def test_a_reload_adds_and_forgets_documents(project):
    load_texts(project, a="A dog.", b="A cat.")
    texts = {"b": "A cat.", "c": "A new\ncat-like dog!"}
    assert load_texts(project, **texts) == texts | {"c": "A new cat-like dog!"}
    assert len(column(project, "hash", "document")) == 2
    forms = column(project, "text", "form")
    assert len(forms) == len(set(forms))


def test_nuls_and_very_long_words_load(project):
    long = secrets.token_hex(10_000)  # too long for an index, even compressed
    assert load_texts(project, **{"a\0": f"nul\0here {long}"}) == {"a": f"nul here {long}"}
    examples = [{"text": 'N\0ul, "é" {x}'}, {"text": "NULL"}]
    load_dump(project, [entry("n\0ul", "No\0ne.", examples=examples), entry(long)])
    assert column(project, "word", "sense") == ["nul"]
    assert column(project, "gloss", "meaning") == ["A thing.", "None."]
    assert column(project, "examples", "meaning") == [[], ['Nul, "é" {x}', "NULL"]]


def test_a_damaged_dump_leaves_the_earlier_load(project, monkeypatch):
    monkeypatch.setattr("thesaurus.ingest.records.BATCH_RECORDS", 10)  # so that some are stored
    load_dump(project, [entry("dog")])
    before, lines = project.sql("TABLE thesaurus_store.source"), [entry(f"w{n}") for n in range(99)]
    for damaged, keep, message in (
        (lines, -20, "is cut short"),
        ([*lines, entry("cat")[:30]], None, "line 100 stops in mid-record"),
        (lines + ["oops\n"] * 100, None, "100 of 199 lines are unreadable"),
        ([], None, "has no Wiktionary entries"),
    ):
        with pytest.raises(UserError, match=f"^Source 'dump': .*dump.jsonl.gz.*{message}"):
            load_dump(project, damaged, keep)
        assert column(project, "word", "sense") == ["dog"]
        assert project.sql("TABLE thesaurus_store.source") == before


def test_a_malformed_line_is_reported_with_its_place(project, caplog):
    load_dump(project, [entry("dog"), "{oops\n", entry("cat")])
    assert column(project, "word", "sense") == ["cat", "dog"]
    assert "skipped 1 malformed" in caplog.text and "dump.jsonl.gz, line 2: " in caplog.text


def test_an_unchanged_file_is_not_loaded_again(project):
    load_texts(project, a="A dog.")
    loaded = column(project, "loaded_at", "source")
    load_texts(project, a="A dog.")
    assert column(project, "loaded_at", "source") == loaded
