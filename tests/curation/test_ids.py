import runpy

from alembic.migration import MigrationContext
from alembic.operations import Operations

from tests.keeping import FARM, THEIRS, publish_kept
from tests.published import publish_draft, published
from thesaurus import Thesaurus
from thesaurus.curation import ids as numbering
from thesaurus.store import release
from thesaurus.store.database import connect


def ids(thesaurus, draft=None):
    """Each label's term id and concept id."""
    if draft:
        publish_draft(thesaurus, draft)
    rows = thesaurus.sql("TABLE thesaurus.term")
    return {row["term"]: (row["id"], row["concept_id"]) for row in rows}


def concept_ids(thesaurus):
    return {row["uri"]: row["id"] for row in thesaurus.sql("TABLE thesaurus.concept")}


def test_ids_outlast_new_ranks_and_spellings_and_a_rollback(thesaurus):
    first = ids(thesaurus, "car ~ truck, dog")
    second = ids(thesaurus, "cat ~ Dogs, truck < car")
    assert [second[term] for term in ("car", "truck", "Dogs")] == [
        first[term] for term in ("car", "truck", "dog")
    ]
    assert [len(set(each)) for each in zip(*second.values(), strict=True)] == [4, 4]
    thesaurus.rollback()
    assert ids(thesaurus) == first


def test_ids_outlast_a_merge_a_new_preferred_label_and_a_split(thesaurus):
    apart = ids(thesaurus, "car ~ auto")
    merged = ids(thesaurus, "car = auto")
    assert merged == {term: (own, apart["car"][1]) for term, (own, _) in apart.items()}
    thesaurus.prefer("auto")
    assert ids(thesaurus) == merged
    assert ids(thesaurus, "auto ~ car") == apart


def test_terms_that_share_a_key_keep_their_own_ids_and_concepts(thesaurus):
    first = ids(thesaurus, "auto = car")
    second = ids(thesaurus, "auto = car, van = cars")
    assert second["car"] == first["car"]
    assert second["cars"][0] != second["car"][0]
    assert ids(thesaurus, "cars ~ car") == {term: second[term] for term in ("car", "cars")}


def test_ids_outlast_a_new_base_uri(thesaurus, config):
    first = ids(thesaurus, "car = auto, dog")
    config.write_text(config.read_text().replace("example.org", "moved.example"))
    with Thesaurus(config) as moved:
        assert ids(moved, "dog, car = auto") == first
        assert concept_ids(moved) == {
            f"https://moved.example/farm/{concept:010x}": concept for _, concept in first.values()
        }


def test_a_label_of_two_concepts_is_one_term(kept):
    rams = kept.sql("SELECT * FROM thesaurus.term WHERE term = 'Rams' ORDER BY concept")
    concepts = concept_ids(kept)
    assert [row["concept_id"] for row in rams] == [concepts[f"{THEIRS}ram{n}"] for n in (1, 2)]
    assert rams[0]["id"] == rams[1]["id"]
    assert max(*concepts.values(), *(own for own, _ in ids(kept).values())) < 2**53


def test_a_concept_keeps_its_id_when_the_base_adopts_renames_or_drops_it(kept):
    before, uri = ids(kept), kept.similar("puppy").concept
    publish_kept(kept, FARM.replace("Cats", "Felines") + f'<{uri}> skos:prefLabel "Puppy"@en .')
    assert (ids(kept)["Puppy"], ids(kept)["Felines"][1]) == (before["puppy"], before["Cats"][1])
    publish_kept(kept)
    assert ids(kept) == before


def test_ids_differ_even_if_hashes_collide(monkeypatch):
    digest = numbering.digest
    monkeypatch.setattr(numbering, "digest", lambda text: digest(text[1:]))
    assert len(set(numbering.term_ids([*"abc"], [*"abc"], []))) == 3
    found = numbering.base_concept_ids([*"abc", "x:0000000007"], {"a": 7}, [7], "x:")
    assert len({7, *found.values()}) == 5


def test_the_migration_gives_the_ids_that_a_publication_does(blank):
    adopted = '<https://example.org/thesaurus/0123456789> skos:prefLabel "Ewes"@en .'
    publish_kept(blank, FARM + adopted, "barn ~ Barn, café < Dogs")
    before = published(blank)
    assert ids(blank)["Ewes"][1] == 0x0123456789
    migration = runpy.run_path(release.MIGRATIONS / "versions/0004_lasting_ids.py")
    with connect(blank.project) as engine, engine.begin() as connection:
        for table, name in migration["COLUMNS"]:
            connection.exec_driver_sql(f"ALTER TABLE thesaurus_store.{table} DROP {name} CASCADE")
        with Operations.context(MigrationContext.configure(connection)):
            migration["upgrade"]()
        connection.connection.driver_connection.execute(release.interface())
    assert published(blank) == before
