"""Runs the first release's own code, from the git history, to make what users of it have."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.conftest import new_database
from tests.keeping import FARM, PREFIXES, SOURCE
from tests.prerequisites import require
from tests.projects import documents, write_documents, write_project
from thesaurus import Thesaurus
from thesaurus.store.database import URL_VARIABLE

RELEASE = "e3d39e4"
HERE = Path(__file__).parent


class Release(NamedTuple):
    folder: Path

    def run(self, script, stdin=""):
        """Run one of this folder's scripts on the release's code, and return what it prints."""
        # Optimising its loops would take longer than running them on the farm project.
        env = os.environ | {"PYTHONPATH": str(self.folder), "NUMBA_OPT": "0"}
        line = [sys.executable, HERE / script]
        done = subprocess.run(
            line, cwd=self.folder, env=env, input=stdin, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout


class Stored(NamedTuple):
    """A project as the release left it, with backup.zip and decisions.csv in its folder."""

    folder: Path
    database: str
    seen: dict


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    git = ["git", "-C", HERE.parents[1], "archive", RELEASE]
    archive = shutil.which("git") and subprocess.run(git, capture_output=True).stdout
    require(archive, f"the commit {RELEASE}: git fetch --unshallow")
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return Release(folder)


def write_inputs(folder, has_vocabulary):
    write_project(folder, "workers = 1", SOURCE if has_vocabulary else "")
    if has_vocabulary:
        (folder / "kept.ttl").write_text(PREFIXES + FARM, "utf-8")
    later = [d | {"text": d["text"].replace("goat", "llama")} for d in documents(24, seed=2)]
    write_documents(folder / "later.jsonl", later)


@pytest.fixture(scope="session")
def _projects(release, separate_server, tmp_path_factory):
    """The two projects. One process builds both, since compiling takes most of its time."""
    (admin, owner), urls, projects = separate_server, {}, {}
    for kind in ("plain", "skos"):
        write_inputs(folder := tmp_path_factory.mktemp(kind), kind == "skos")
        with new_database(admin, owner=owner, keep=True) as database:
            urls[str(folder)] = os.environ[URL_VARIABLE]
        projects[kind] = Stored(folder, database, {})
    seen = json.loads(release.run("user.py", stdin=json.dumps(urls)))
    for project in projects.values():
        project.seen.update(seen[str(project.folder)])
        assert Path(project.seen["package"]).is_relative_to(release.folder)
    return projects


@pytest.fixture
def stored(request, _projects, tmp_path):
    """A project without a SKOS vocabulary, unless "skos" is asked for. Its files are copied."""
    stored = _projects[getattr(request, "param", "plain")]
    shutil.copytree(stored.folder, tmp_path, dirs_exist_ok=True)
    return stored._replace(folder=tmp_path)


@pytest.fixture
def old(stored, separate_server):
    """That project, on a copy of its database which this release has not yet touched."""
    admin, owner = separate_server
    copy = new_database(admin, stored.database, owner=owner)
    with copy, Thesaurus(stored.folder / "thesaurus.toml") as thesaurus:
        yield thesaurus
