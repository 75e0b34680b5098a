"""What an operator does to a project: edits it, runs commands on it, and interrupts them."""

import multiprocessing
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import islice

from sqlalchemy import Engine, event

from tests.projects import documents, write_documents, write_project
from thesaurus import Thesaurus
from thesaurus.config import Project


def reconfigure(thesaurus, settings="", tables=""):
    """This also puts back the project's original documents and wordnet."""
    thesaurus.project = Project.read(write_project(thesaurus.project.folder, settings, tables))


def add_documents(thesaurus, seed=2, count=12):
    write_documents(thesaurus.project.folder / "farm-more.jsonl", documents(count, seed))


def lose_documents(thesaurus):
    write_documents(thesaurus.project.folder / "farm.jsonl", islice(documents(), 160))


def states(thesaurus):
    return {b.id: "published" if b.published else b.state for b in thesaurus.builds()}


def stage_ids(thesaurus):
    return {row["id"] for row in thesaurus.sql("SELECT id FROM thesaurus_store.stage")}


def scored_pairs(thesaurus):
    return thesaurus.sql("SELECT * FROM thesaurus.scored_pair ORDER BY 1, 2, 3")


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def command(thesaurus, *arguments, python=(), **options):
    line = [sys.executable, *python, "-m", "thesaurus", *arguments]
    folder = thesaurus.project.folder
    return subprocess.run(line, cwd=folder, capture_output=True, text=True, timeout=120, **options)


def wait_until_unlocked(thesaurus):
    """The server takes a moment to notice that a client has died."""
    locks = """
        SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database
        WHERE locktype = 'advisory' AND datname = current_database()
    """
    while thesaurus.sql(f"SELECT 1 AS held WHERE EXISTS ({locks})"):
        time.sleep(0.01)


def build_in_child(file, before_commit):
    """Starts a build in a process of its own, forked to save the time of importing."""

    def build():
        event.listen(Engine, "commit", before_commit)
        with Thesaurus(file) as thesaurus:
            thesaurus.build()

    child = multiprocessing.get_context("fork").Process(target=build)
    child.start()
    return child


@contextmanager
def paused_build(thesaurus):
    """A build of many more documents that has stored one new stage. It ends with the block."""
    add_documents(thesaurus, count=80)
    context, known = multiprocessing.get_context("fork"), max(stage_ids(thesaurus))
    paused, resumed = context.Event(), context.Event()

    def pause(connection):
        newer = f"SELECT count(*) FROM thesaurus_store.stage WHERE id > {known}"
        if not paused.is_set() and connection.exec_driver_sql(newer).scalar() > 1:
            paused.set()
            resumed.wait(120)

    child = build_in_child(thesaurus.project.file, pause)
    try:
        assert paused.wait(120)
        yield child
    finally:
        resumed.set()
        child.join()
