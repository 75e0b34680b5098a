"""What the first release stored opens whole: its databases, backups and decision files."""

import csv
import io
import os
import re
from copy import deepcopy

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from tests.conftest import new_database
from tests.operating import add_documents
from tests.projects import TOPICS
from tests.published import entry
from tests.release.user import known_fields, plain, read_everything, read_scores, read_views
from thesaurus import Thesaurus, UserError
from thesaurus.store.advisory import BusyError, only_build
from thesaurus.store.database import URL_VARIABLE, connect

REVISION = "SELECT version_num FROM thesaurus_store.alembic_version"
VERBS = {verb for _, verbs, _ in TOPICS.values() for verb in verbs.split()}
both_projects = pytest.mark.parametrize("stored", ["plain", "skos"], indirect=True)


def rows(table, columns):
    return sorted(([row[name] for name in columns] for row in table), key=repr)


def assert_same_rows(now, then):
    """A view may have gained columns."""
    columns = list(then[0]) if then else []
    assert rows(now, columns) == rows(then, columns)


def as_shown_now(seen):
    """The first release also showed blocked terms, and the labels of our deprecated concepts."""
    views, everything = deepcopy(seen["views"]), deepcopy(seen["everything"])
    for name in ("scored_pair", "context"):
        views[name] = [row for row in views[name] if "hoe" not in row.values()]
    for row in views["concept"]:
        if row["deprecated"] and row["status"] != "imported":
            label = f'<{row["uri"]}> rdfs:label "{row["label"]}"@en ;\n   '
            exports = everything["exports"]
            exports["skos"] = exports["skos"].replace(label, f"<{row['uri']}>")
            row.update(label=None, definition=None)
    return views, everything


def first_columns(table, count):
    out = io.StringIO()
    csv.writer(out).writerows(row[:count] for row in csv.reader(io.StringIO(table)))
    return out.getvalue()


def assert_whole(thesaurus, stored):
    views, everything = read_views(thesaurus), read_everything(thesaurus)
    views_then, everything_then = as_shown_now(stored.seen)
    for name, then in views_then.items():
        assert_same_rows(views[name], then)
    exports = everything["exports"]
    exports["terms"] = first_columns(exports["terms"], 6)
    exports["skos"] = re.sub("@prefix iso-thes: .*\n", "", exports["skos"])
    for name, then in everything_then.items():
        assert known_fields(everything[name], then) == then, name


def assert_uris_and_decisions_stand(thesaurus, stored):
    views, then = read_views(thesaurus), stored.seen["everything"]
    assert {row["uri"] for row in views["concept"]} >= {
        row["uri"] for row in stored.seen["views"]["concept"]
    }
    # An everyday word may no longer be published. Its URI then stays, as a deprecated concept's.
    now, before = (
        {(row["term"], row["concept"]) for row in each["term"]}
        for each in (views, stored.seen["views"])
    )
    deprecated = {row["uri"] for row in views["concept"] if row["deprecated"]}
    assert {term for term, _ in before - now} <= VERBS - {term for term, _ in now}
    assert {concept for _, concept in before - now} <= deprecated
    assert known_fields(plain(thesaurus.decisions()), then["decisions"]) == then["decisions"]
    assert_decisions_apply(thesaurus, stored)


def assert_decisions_apply(thesaurus, stored):
    def accepted(views):
        table = [row for row in views["relation"] if row["status"] == "accepted"]
        return rows(table, ["term", "related", "type"])

    views = read_views(thesaurus)
    assert accepted(views) == accepted(stored.seen["views"]) != []
    assert thesaurus.conflicts() == []
    terms = {row["term"]: row for row in views["term"]}
    for each in thesaurus.decisions():
        match each.action:
            case "reject":
                assert each.related not in entry(thesaurus, each.term)
            case "prefer":
                assert terms[each.term]["preferred"]
            case "keep" | "block":
                assert (each.term in terms) == (each.action == "keep")


@both_projects
def test_a_database_opens_whole_rolls_back_and_is_built_on(old, stored):
    assert [build["id"] for build in stored.seen["everything"]["builds"]] == [2, 1]
    assert "llama" in stored.seen["everything"]["diff"]["terms_added"]
    assert_whole(old, stored)
    origins = {"dictionary", None}
    assert {row["definition_origin"] for row in read_views(old)["concept"]} == origins
    assert old.rollback().build == 1
    assert {row["definition_origin"] for row in read_views(old)["concept"]} == origins
    assert_same_rows(read_views(old)["relation"], stored.seen["first_relations"])
    assert old.publish().build == 2
    assert_same_rows(read_views(old)["relation"], stored.seen["views"]["relation"])
    add_documents(old, seed=3)
    assert old.build()[:2] == (3, True)
    assert_uris_and_decisions_stand(old, stored)


@both_projects
@pytest.mark.parametrize("host", ["separate"], indirect=True)
def test_a_backup_restores_to_an_empty_database_and_is_built_on(stored, database):
    with Thesaurus(stored.folder / "thesaurus.toml") as thesaurus:
        thesaurus.restore(stored.folder / "backup.zip")
        assert_whole(thesaurus, stored)
        add_documents(thesaurus, seed=3)
        assert thesaurus.build()[:2] == (3, True)
        assert_uris_and_decisions_stand(thesaurus, stored)


@both_projects
def test_a_decision_file_is_imported_into_a_new_build(stored, database):
    then = stored.seen["everything"]["decisions"]
    assert {each["action"] for each in then} == {"accept", "reject", "prefer", "keep", "block"}
    with Thesaurus(stored.folder / "thesaurus.toml") as thesaurus:
        thesaurus.build()
        assert thesaurus.import_decisions(stored.folder / "decisions.csv") == len(then)
        columns = ["action", "term", "related", "type", "note", "concept", "related_concept"]
        assert rows(plain(thesaurus.decisions()), columns) == rows(then, columns)
        assert_decisions_apply(thesaurus, stored)


def test_a_backup_replaces_a_thesaurus_and_keeps_users_views_and_grants(built, stored):
    built.sql("""
        CREATE PUBLICATION everything FOR ALL TABLES;
        CREATE VIEW public.mine AS SELECT term FROM thesaurus.term WHERE term = 'wolf';
        CREATE VIEW thesaurus.mine AS TABLE public.mine;
        GRANT SELECT ON thesaurus.term TO pg_monitor
    """)
    with pytest.raises(UserError, match="Add --replace"):
        built.restore(stored.folder / "backup.zip")
    built.restore(stored.folder / "backup.zip", replace=True)
    assert_whole(built, stored)
    granted = "has_table_privilege('pg_monitor', 'thesaurus.term', 'SELECT') AS granted"
    assert built.sql(f"SELECT *, {granted} FROM thesaurus.mine") == [
        {"term": "wolf", "granted": True}
    ]


@pytest.mark.parametrize(
    ("line", "printed"),
    [("similar dogs", "wolf"), ("export csv -", "dog,wolf"), ("decide add dogs fox", "'dog'")],
)
def test_any_command_upgrades_the_database_and_renews_its_functions(old, run, line, printed):
    with psycopg.connect(os.environ[URL_VARIABLE]) as connection:
        wrong = "FUNCTION thesaurus.find(spelling text) RETURNS text RETURN 'cat'"
        connection.execute(f"CREATE OR REPLACE {wrong}")
    ran = run(*line.split())
    assert (ran.code, printed in ran.out + ran.err) == (0, True), ran.err


def test_a_backup_leaves_the_database_as_it_is(old, stored, server):
    old.backup(file := stored.folder / "before.zip")
    with psycopg.connect(os.environ[URL_VARIABLE]) as connection:
        assert connection.execute(REVISION).fetchone() == ("0001",)
    with new_database(server), Thesaurus(old.project.file) as restored:
        restored.restore(file)
        assert_whole(restored, stored)


def test_an_upgrade_does_not_change_tables_under_a_running_build(old, stored):
    with connect(old.project) as engine, only_build(engine), pytest.raises(BusyError):
        old.status()
    assert_whole(old, stored)


def test_a_reader_is_told_to_upgrade_and_a_superuser_upgrades_for_the_owner(
    old, stored, separate_server, run
):
    owner = os.environ[URL_VARIABLE]
    admin = make_conninfo(separate_server[0], dbname=conninfo_to_dict(owner)["dbname"])
    with psycopg.connect(admin) as connection:
        password = conninfo_to_dict(admin)["password"]
        connection.execute(f"CREATE ROLE upgrade_reader LOGIN PASSWORD '{password}'")
    read_only = make_conninfo(owner, options="-c default_transaction_read_only=on")
    with pytest.MonkeyPatch.context() as patch:
        for url in (make_conninfo(admin, user="upgrade_reader"), read_only):
            patch.setenv(URL_VARIABLE, url)
            for line in (["similar", "dog"], ["status"]):
                assert "Run `thesaurus db upgrade`" in run(*line).error
        patch.setenv(URL_VARIABLE, admin)
        assert run("db", "upgrade").code == 0
    owners = "SELECT DISTINCT tableowner FROM pg_tables WHERE schemaname = 'thesaurus_store'"
    assert old.sql(owners) == [{"tableowner": "editor"}]
    assert_whole(old, stored)


@both_projects
def test_pairs_are_scored_and_explained_before_any_rebuild(old, stored):
    now = read_scores(old)
    for name, then in stored.seen["scores"].items():
        assert now[name] == pytest.approx(then, abs=0.002), name  # vectors are rounded now


@both_projects
def test_the_log_starts_with_the_decisions_that_stood(old):
    decisions = old.decisions()
    assert [each for step in old.history()[::-1] for each in step.added] == decisions != []
    last = decisions[-1]
    assert old.history(last.concept or last.term)[0].added == [last]
    old.revert(last.term, last.related)
    assert old.decisions() == decisions[:-1]
