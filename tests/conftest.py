"""Every test that needs a database gets its own, cloned from a template on one embedded server.

Those in store/ and ingest/ run once more on a separate PostgreSQL, as a database's plain owner.
"""

import io
import json
import logging
import os
import signal
import sys
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import count
from typing import NamedTuple

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from tests.postgres import separate_postgres
from tests.prerequisites import require
from tests.projects import write_project
from thesaurus import Thesaurus
from thesaurus.cli import main
from thesaurus.store.embedded.server import EmbeddedServer
from thesaurus_etl.io.resources import cache_folder

_numbers = count()


def pytest_configure():
    # Container images often forbid bytecode files, and then each command compiles every import.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    # A job that a shell started in the background ignores the interrupts that some tests send.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    is_portable = test.path.parent.name in ("store", "ingest")
    if is_portable and "host" in metafunc.fixturenames and not test.get_closest_marker("superuser"):
        metafunc.parametrize("host", ["embedded", "separate"], indirect=True)


@pytest.fixture(autouse=True, scope="session")
def _own_environment():
    """The developer's own database must never be what a test rebuilds."""
    for name in ("THESAURUS_CONFIG", "THESAURUS_DATABASE_URL", "THESAURUS_HOME"):
        os.environ.pop(name, None)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with EmbeddedServer(tmp_path_factory.mktemp("server")).session() as url:
        # Otherwise stopping it takes a minute, to flush every test's database to disk.
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute("ALTER SYSTEM SET fsync = off")
            admin.execute("SELECT pg_reload_conf()")
        yield url


@pytest.fixture(scope="session")
def separate_server():
    with separate_postgres() as urls:
        yield urls


@pytest.fixture(scope="session")
def spacy_model():
    is_fetched = (cache_folder() / "en_core_web_sm").is_dir()
    require(is_fetched, "spaCy's model: thesaurus fetch en_core_web_sm")


@pytest.fixture
def host(request):
    """Two URLs of the server for this test: its superuser's, and that of the role to test as."""
    if getattr(request, "param", "embedded") == "separate":
        return request.getfixturevalue("separate_server")
    return (request.getfixturevalue("server"),) * 2


@contextmanager
def new_database(server, template="template1", owner=None, keep=False):
    """Yields the name of a database that THESAURUS_DATABASE_URL points to meanwhile."""
    name, owner = f"test_{next(_numbers)}", owner or server
    role = conninfo_to_dict(owner)["user"]
    with psycopg.connect(server, autocommit=True) as admin, pytest.MonkeyPatch.context() as patch:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template} OWNER {role} STRATEGY FILE_COPY")
        patch.setenv("THESAURUS_DATABASE_URL", make_conninfo(owner, dbname=name))
        yield name
        if not keep:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def database(host):
    """The URL of an empty database, which commands and `Thesaurus` objects will use."""
    with new_database(host[0], owner=host[1]):
        yield os.environ["THESAURUS_DATABASE_URL"]


@pytest.fixture
def config(tmp_path, database):
    """The configuration file of the farm project, not yet built."""
    return write_project(tmp_path)


@pytest.fixture(scope="session")
def _built_template(tmp_path_factory):
    @cache
    def build(server, owner):
        file = write_project(tmp_path_factory.mktemp("farm"))
        with new_database(server, owner=owner, keep=True) as name, Thesaurus(file) as thesaurus:
            thesaurus.build()
        return name

    return build


@pytest.fixture
def built(tmp_path, host, _built_template):
    """The farm project, built and open. The test may change its files and its database."""
    copy = new_database(host[0], _built_template(*host), owner=host[1])
    with copy, Thesaurus(write_project(tmp_path)) as thesaurus:
        yield thesaurus


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command's entry point in `tmp_path`. What would be a traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as exited:
            patch.setenv("THESAURUS_CONFIG", os.environ.get("THESAURUS_CONFIG", ""))
            patch.setattr("sys.argv", ["thesaurus", *map(str, arguments)])
            patch.setattr("sys.stdin", io.StringIO(stdin))
            for logger in map(logging.getLogger, ("thesaurus", "thesaurus_etl")):
                patch.setattr(logger, "handlers", [])
                undo.callback(logger.setLevel, logger.level)
            main()
        return Ran(exited.value.code, *capsys.readouterr())

    with ExitStack() as undo:
        yield run


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def error(self):
        """The one message of a command that failed. Only logs may come before it."""
        _logs, message = self.err.split("Error: ")
        assert (self.code, self.out) == (1, "")
        return message.strip()

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)
