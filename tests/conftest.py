"""Every test that needs a database gets its own, cloned from a template on one embedded server."""

import os
from contextlib import contextmanager
from itertools import count

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from tests.projects import write_project
from thesaurus import Thesaurus
from thesaurus.store.embedded.server import EmbeddedServer

_numbers = count()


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


@contextmanager
def new_database(server, template="template1"):
    """Yields the name of a database that THESAURUS_DATABASE_URL points to meanwhile."""
    name = f"test_{next(_numbers)}"
    with psycopg.connect(server, autocommit=True) as admin, pytest.MonkeyPatch.context() as patch:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        patch.setenv("THESAURUS_DATABASE_URL", make_conninfo(server, dbname=name))
        yield name


@pytest.fixture
def database(server):
    """The URL of an empty database, which commands and `Thesaurus` objects will use."""
    with new_database(server):
        yield os.environ["THESAURUS_DATABASE_URL"]


@pytest.fixture
def config(tmp_path, database):
    """The configuration file of the farm project, not yet built."""
    return write_project(tmp_path)


@pytest.fixture(scope="session")
def _built_template(server, tmp_path_factory):
    file = write_project(tmp_path_factory.mktemp("farm"))
    with new_database(server) as name, Thesaurus(file) as thesaurus:
        thesaurus.build()
    return name


@pytest.fixture
def built(tmp_path, server, _built_template):
    """The farm project, built and open. The test may change its files and its database."""
    with new_database(server, _built_template), Thesaurus(write_project(tmp_path)) as thesaurus:
        yield thesaurus
