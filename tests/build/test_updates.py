"""A build after a few changed documents updates the published one."""

import os
import random
import signal
from itertools import count

import pytest

from tests.operating import (
    add_documents,
    build_in_child,
    reconfigure,
    scored_pairs,
    stage_ids,
    wait_until_unlocked,
)
from tests.projects import documents, write_documents
from thesaurus import UnknownTermError
from thesaurus_etl.sources.corpus.source import Corpus

BASIS = "SELECT figures -> 'basis' -> 0 AS id FROM thesaurus_store.build WHERE published"
RELATIONS = "SELECT term, related, type, score FROM thesaurus.relation"
COUNTS = "SELECT term, frequency, documents FROM thesaurus.term"
DEFINITION = "SELECT definition FROM thesaurus.concept WHERE label = 'millet'"
WRITTEN = "SELECT pg_current_xact_id_if_assigned() IS NOT NULL"
MILLET = "Millet: A small round grain that farmers sow in dry soil and mill into flour."


def basis(thesaurus):
    """The build that the published one is an update of, or None."""
    return thesaurus.sql(BASIS)[0]["id"]


def rows(thesaurus, query):
    return {tuple(row.values()) for row in thesaurus.sql(query)}


def related(thesaurus, term):
    return [each.related for each in thesaurus.similar(term).relations]


def write(thesaurus, name, *texts):
    write_documents(thesaurus.project.folder / f"farm-{name}.jsonl", ({"text": t} for t in texts))


def add_llamas(thesaurus):
    about_dogs = (each["text"] for each in documents(40, seed=9) if "dog" in each["text"])
    write(thesaurus, "llamas", *(text.replace("dog", "llama") for text in about_dogs))


def test_a_reworded_phrase_changes_no_relation_and_no_score(built):
    before, records = rows(built, RELATIONS), [*documents()]
    records[0]["text"] = records[0]["text"].replace(" we ", " the farmers ", 1)
    write_documents(built.project.folder / "farm.jsonl", records)
    assert built.build().changed
    assert (basis(built), rows(built, RELATIONS)) == (1, before)


def test_only_changed_files_are_read(built, monkeypatch):
    read, original = [], Corpus.documents

    def spy(self, path, *rest):
        read.append(path.name)
        return original(self, path, *rest)

    monkeypatch.setattr(Corpus, "documents", spy)
    add_documents(built)
    built.build()
    assert read == ["farm-more.jsonl"]
    assert built.sql("SELECT count(*) FROM thesaurus.document") == [{"count": 252}]


def test_a_new_term_gets_its_entry_and_evidence_at_once_and_loses_them_with_its_documents(built):
    before = rows(built, RELATIONS)
    add_llamas(built)
    built.build()
    assert basis(built) == 1 and before < rows(built, RELATIONS)
    nearest = related(built, "llama")
    assert len({*nearest[:8]} & {"dog", "cat", "horse", "cow", "sheep", "goat"}) >= 4
    assert "llama" in related(built, "goat")
    near, far = built.score([("llama", "goat"), ("llama", "hammer")])
    assert near > far
    explained = built.explain("llama", "goat")
    assert explained.scores["relatedness"] == pytest.approx(explained.relation.score)
    assert {*explained.shared_contexts} & {"feed", "groom", "pet", "herd"}
    assert built.sql("SELECT 1 FROM thesaurus.context WHERE term = 'llama'")
    assert [(each.term, each.trend) for each in built.trends()] == [("llama", "new")]

    (built.project.folder / "farm-llamas.jsonl").unlink()
    built.build()
    assert (basis(built), rows(built, RELATIONS)) == (1, before)
    with pytest.raises(UnknownTermError):
        built.similar("llama")
    for view in ("context", "scored_pair"):
        assert not built.sql(f"SELECT 1 FROM thesaurus.{view} AS v WHERE v::text LIKE '%llama%'")
    add_llamas(built)
    built.build()
    assert basis(built) == 1 and related(built, "llama")


@pytest.mark.parametrize("seed", [1, 2])
def test_after_many_updates_with_removals_the_counts_equal_a_full_builds(built, seed):
    chance, records, spare = random.Random(seed), [*documents()], documents(40, seed=10 + seed)
    first = rows(built, COUNTS)
    for _ in range(8):
        records.pop(chance.randrange(len(records)))
        records += [next(spare) for _ in range(chance.randrange(4))]
        write_documents(built.project.folder / "farm.jsonl", records)
        assert built.build().changed and basis(built) == 1
    updated = rows(built, COUNTS)
    assert built.score([("dog", "cat")])[0] > 0.5  # the basis's evidence has outlived its build
    built.build(full=True)
    assert basis(built) is None and rows(built, COUNTS) == updated != first


def test_patches_are_pruned_and_a_rollback_has_its_own(built):
    add_llamas(built)
    built.build()
    scores, kept = built.evidence("llama", "goat"), []
    for seed in range(4):
        add_documents(built, seed, count=2)
        built.build()
        kept.append(len(stage_ids(built)))
    built.rollback()
    assert len({*kept}) == 1 and built.evidence("llama", "goat") == scores != []


def test_an_update_that_is_killed_before_any_commit_loses_nothing(built, tmp_path):
    before, commits = (rows(built, RELATIONS), scored_pairs(built)), tmp_path / "commits"
    add_llamas(built)
    built.load()
    commits.touch()

    def die_after_writing(connection):
        if connection.exec_driver_sql(WRITTEN).scalar() and next(writes) == commits.stat().st_size:
            commits.write_bytes(commits.read_bytes() + b".")
            os.kill(os.getpid(), signal.SIGKILL)

    while True:
        writes = count()
        child = build_in_child(built.project.file, die_after_writing)
        child.join()
        wait_until_unlocked(built)
        if built.status().published > 1:
            break
        assert (rows(built, RELATIONS), scored_pairs(built)) == before
    assert commits.stat().st_size >= 4 and basis(built) == 1 and related(built, "llama")


def test_after_enough_drift_everything_is_computed_again_and_what_is_published_stays(built):
    before = rows(built, RELATIONS)
    add_documents(built, count=80)
    built.build()
    calm = rows(built, RELATIONS)
    assert basis(built) is None and {row[:3] for row in before} <= {row[:3] for row in calm}
    built.build(full=True)
    assert len(before & calm) > len(before) / 2 > len(before & rows(built, RELATIONS))


def test_a_term_that_others_overtake_stays(built):
    reconfigure(built, tables="[vocabulary]\nsize = 12")
    built.build()
    before = {row[0] for row in rows(built, COUNTS)}
    tools = (each["text"] for each in documents(800, seed=3) if "forge" in each["text"])
    write(built, "tools", *tools)
    built.build(force=True)
    assert before < {row[0] for row in rows(built, COUNTS)}
    built.build(full=True, force=True)
    assert before - {row[0] for row in rows(built, COUNTS)}


def test_a_term_that_an_editor_adds_is_counted_and_related_by_an_update(built):
    built.add("hungry dog", "dog")
    built.build()
    (uses,) = [uses for term, uses, _ in rows(built, COUNTS) if term == "hungry dog"]
    assert uses == sum(each["text"].count("hungry dog") for each in documents()) > 0
    assert basis(built) == 1 and "cat" in related(built, "hungry dog")
    assert not built.build().changed
    built.undo("hungry dog", "dog")
    add_documents(built)
    built.build()
    assert "hungry dog" not in {row[0] for row in rows(built, COUNTS)}


def test_a_quoted_definition_comes_and_goes_with_its_words_and_not_its_document(built):
    found = []
    for text in (MILLET, f"{MILLET}\n\nWe feed the dog.", "We feed the dog."):
        write(built, "glossary", f"Glossary\n\n{text}")
        built.build()
        found.append((basis(built), built.sql(DEFINITION)[0]["definition"]))
    assert "small round grain" in found[0][1]
    assert found == [(1, found[0][1]), (1, found[0][1]), (1, None)]


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_context_that_no_term_had_does_not_spoil_a_new_terms_vector(built):
    write(built, "alone", "Zebu.")
    built.build(full=True)
    about_dogs = (each["text"] for each in documents(40, seed=9) if "dog" in each["text"])
    write(built, "llamas", *(t.replace("dog", "llama") for t in about_dogs), "A zebu llama.")
    built.build()
    assert basis(built) == 2 and built.score([("llama", "goat")], "PPMI-SVD")[0] > 0.3
