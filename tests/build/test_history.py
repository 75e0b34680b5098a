import hashlib
import json
from dataclasses import astuple

import pytest

from tests.operating import add_documents, command, reconfigure, scored_pairs, stage_ids, states
from tests.projects import MEANINGS, wordnet_xml
from tests.published import publish_draft, published
from thesaurus import Thesaurus, UserError

PAIRS = [("dog", "cat"), ("dog", "hammer"), ("puppy", "dog")]
WIDE = '[measures.wide]\nfamily = "window"\nwindow = 9'


def test_a_rollback_restores_the_thesaurus_and_its_evidence_and_lasts(built, caplog):
    before = published(built)[:2], scored_pairs(built), built.score(PAIRS)
    add_documents(built, count=80)
    built.build()
    assert built.score(PAIRS) != before[2]
    assert built.rollback()[:2] == (1, True)
    assert (published(built)[:2], scored_pairs(built), built.score(PAIRS)) == before

    assert built.build()[:2] == (1, False)
    assert "build 2, which was rolled back" in caplog.text
    with pytest.raises(UserError, match="no earlier one is kept"):
        built.rollback()
    add_documents(built, seed=3)
    assert built.build()[:2] == (3, True)
    assert built.rollback().build == 1
    assert states(built) == {1: "published", 2: "rolled back", 3: "rolled back"}
    assert built.publish().build == 3


def test_scoring_refuses_sources_that_are_no_longer_the_builds(built):
    add_documents(built)
    built.load()
    reconfigure(built, tables=WIDE)
    stages = stage_ids(built)
    with pytest.raises(UserError, match="needs the source 'farm' as the published build had it"):
        built.score(PAIRS, "wide")
    assert stage_ids(built) == stages

    (built.project.folder / "farm-more.jsonl").unlink()
    built.load()
    assert built.score(PAIRS, "wide")[0] > 0
    (built.project.folder / "wordnet.xml").write_text(wordnet_xml(MEANINGS[:12]))
    built.load()
    with pytest.raises(UserError, match="needs the source 'wordnet'"):
        built.score(PAIRS)


def test_evidence_from_further_back_is_gone_until_it_is_built_again(built):
    before = published(built)[:2], built.score(PAIRS)
    for seed in (2, 3):
        add_documents(built, seed)
        built.build()
    built.rollback(1)
    assert published(built)[:2] == before[0]
    with pytest.raises(UserError, match="evidence of build 1 is no longer kept"):
        built.score(PAIRS)
    (built.project.folder / "farm-more.jsonl").unlink()
    built.build()
    assert (published(built)[:2], built.score(PAIRS)) == before


def test_presentation_and_operation_settings_compute_nothing(built):
    stages, name = stage_ids(built), built.similar("dog").concept.rpartition("/")[2]
    reconfigure(built, 'title = "Farm"\nworkers = 1', "[check]\nmax_churn = 0.1")
    file = built.project.file
    file.write_text(file.read_text().replace("https://example.org/farm/", "urn:farm:"))
    with Thesaurus(file) as thesaurus:
        assert thesaurus.build()[:2] == (1, True)
        assert not thesaurus.build().changed
    assert built.similar("dog").concept == f"urn:farm:{name}"
    assert built.builds()[0].config["title"] == "Farm"
    assert stage_ids(built) == stages


def test_a_build_with_nothing_to_do_imports_nothing_heavy(built):
    run = command(built, "build", "--json", python=["-X", "importtime"])
    assert json.loads(run.stdout)["changed"] is False
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "sqlalchemy" in imported
    assert not imported & {"numba", "scipy", "alembic"}


def test_a_build_records_its_inputs_and_timings(built):
    (build,) = built.builds()
    checksum = hashlib.sha256((built.project.folder / "farm.jsonl").read_bytes()).hexdigest()
    assert build.inputs["farm"]["files"] == {"farm.jsonl": checksum}
    assert build.inputs["farm"]["volumes"]["documents"] == 240
    assert {"load farm", "lexicon", "publication"} <= build.timings.keys()


def test_a_failure_in_loading_is_recorded_without_secrets(built):
    source = (
        '[sources.db]\nkind = "sql"\nquery = "SELECT 1"\nurl_env = "postgresql://me:s3cret@/db"'
    )
    reconfigure(built, 'after_export = "echo s3cret"', source)
    with pytest.raises(UserError):
        built.build()
    status = json.loads(command(built, "status", "--json").stdout)
    assert (status["published"], status["last_build"], status["last_state"]) == (1, 2, "failed")
    assert "Source 'db'" in status["last_message"]
    assert "s3cret" not in str(built.sql("SELECT * FROM thesaurus_store.build"))


def test_diff_lists_what_was_added_removed_and_retyped(config):
    with Thesaurus(config) as thesaurus:
        assert (thesaurus.builds(), thesaurus.status().published) == ([], None)
        publish_draft(thesaurus, "dog ~ animal, dog ~ cat, cow ~ dog")
        publish_draft(thesaurus, "wolf ~ dog, cow ~ dog, dog < animal")
        assert astuple(thesaurus.diff()) == (
            *(1, 2, [], [], [("dog", "animal")], [], [], [], [], ["wolf"], ["cat"], []),
            [("wolf", "dog", None, "related"), ("animal", "dog", None, "narrower")],
            [("dog", "cat", "related", None)],
            [("dog", "animal", "related", "broader")],
        )
        broader = thesaurus.diff(type="broader")
        assert (broader.relations_added, len(broader.relations_retyped)) == ([], 1)
        with pytest.raises(UserError, match="'broader'"):
            thesaurus.diff(type="broad")
        assert thesaurus.diff(2, 1).terms_added == ["cat"]
        with pytest.raises(UserError, match="Choose from: 1, 2"):
            thesaurus.diff(7)


def test_the_database_does_not_grow_over_twenty_rebuilds(built):
    size = """
        SELECT sum(pg_total_relation_size(relid)) AS bytes FROM pg_stat_user_tables
        WHERE schemaname = 'thesaurus_store'
    """
    sizes, stages = [], []
    for seed in range(2, 22):
        add_documents(built, seed)
        assert built.build().changed
        sizes.append(int(built.sql(size)[0]["bytes"]))
        stages.append(len(stage_ids(built)))
    assert sizes[-1] <= 1.1 * sizes[9], sizes
    assert max(stages[10:]) <= max(stages[:10]), stages
    assert list(states(built)) == [21, 20, 19, 18, 17]
