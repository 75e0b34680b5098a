"""Connects to the project's database, and puts its failures into words."""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any, cast
from urllib.parse import quote, urlencode

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from etl.errors import UserError
from thesaurus.config import Project
from thesaurus.store.embedded.server import EmbeddedServer

if TYPE_CHECKING:  # importing it would be half the time that `thesaurus similar` takes
    from sqlalchemy import Connection, Engine

URL_VARIABLE = "THESAURUS_DATABASE_URL"
OLDEST_SERVER = 15


class NotBuiltError(UserError):
    def __init__(self) -> None:
        super().__init__("No thesaurus is published yet. Run `thesaurus build`.")


def external_url(project: Project) -> str | None:
    """The user's own server, in the form that libpq takes; None for the embedded one."""
    if url := os.environ.get(URL_VARIABLE):
        return re.sub(r"^postgres(ql)?\+\w+:", "postgresql:", url)
    if project.config.database == "external":
        raise UserError(
            f'{project.file} says database = "external", but {URL_VARIABLE} is not set.'
        )
    return None


def _server(project: Project) -> AbstractContextManager[str]:
    """The embedded server, if that is the one, runs for as long as its URL is needed."""
    url = external_url(project)
    return nullcontext(url) if url else EmbeddedServer(project.home).session()


@contextmanager
def connect(project: Project) -> Iterator["Engine"]:
    from sqlalchemy import create_engine

    with _server(project) as url, ExitStack() as stack:
        engine = create_engine(
            "postgresql+psycopg://", creator=lambda: _open(url), use_native_hstore=False
        )
        stack.callback(engine.dispose)
        yield engine


@contextmanager
def bare_snapshot(project: Project) -> Iterator[psycopg.Connection[Any]]:
    """One transaction, without an engine."""
    with explained(), _server(project) as url, _open(url) as session:
        session.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        yield session


def driver(connection: "Connection") -> psycopg.Connection[Any]:
    """The psycopg connection under SQLAlchemy's, within its transaction."""
    if not connection.in_transaction():
        connection.begin()
    return cast(psycopg.Connection[Any], connection.connection.driver_connection)


def without_password(url: str) -> str:
    settings = _parse(url)
    public = {key: value for key, value in settings.items() if "password" not in key}
    return url if public == settings else f"postgresql://?{urlencode(public, quote_via=quote)}"


def _parse(url: str) -> dict[str, Any]:
    try:
        settings = conninfo_to_dict(url)
        # An unescaped @ in the password leaves the rest of it in the host's name.
        # A / in it leaves the start of it in the port, and the rest in the database's name.
        host, port = str(settings.get("host")), str(settings.get("port", ""))
        is_cut = re.match(r"[^/]+@", host) or re.match(r"\w+://[^/@]*:\d*/[^?]*@", url)
        if not is_cut and re.fullmatch(r"[\d,]*", port):
            return settings
    except psycopg.Error:  # its message would repeat the password
        pass
    raise UserError(
        f"{URL_VARIABLE} is not a URL such as postgresql://user:password@host/database."
        " Percent-encode any special characters in the password."
    )


def _open(url: str) -> psycopg.Connection[Any]:
    settings = {"connect_timeout": 10, "application_name": "thesaurus", **_parse(url)}
    try:
        connection = psycopg.connect(make_conninfo("", **settings), client_encoding="utf8")
    except psycopg.Error as error:
        reason = _first_line(error)
        raise UserError(f"Cannot reach the database: {reason}. Check {URL_VARIABLE}.") from None
    version, encoding = connection.info.server_version // 10000, connection.info.parameter_status
    if version < OLDEST_SERVER or encoding("server_encoding") != "UTF8":
        connection.close()
        raise UserError(
            f"{URL_VARIABLE} must name a UTF8 database on PostgreSQL {OLDEST_SERVER} or later."
        )
    return connection


def _first_line(error: psycopg.Error) -> str:
    return " ".join((error.diag.message_primary or str(error)).splitlines()[0].split()).rstrip(".")


@contextmanager
def explained() -> Iterator[None]:
    """Turn the database failures that are not faults of ours into messages."""
    try:
        yield
    except Exception as caught:
        error = getattr(caught, "orig", caught)  # SQLAlchemy wraps the driver's errors
        match error:
            case errors.InvalidSchemaName():
                raise NotBuiltError from None
            case errors.UndefinedTable() | errors.UndefinedColumn() | errors.UndefinedFunction():
                raise UserError(
                    "The database is new, or from an older release. Run `thesaurus build`."
                ) from None
            case errors.InsufficientPrivilege():
                raise UserError(
                    f"The database refused: {_first_line(error)}. Connect as its owner."
                ) from None
            case psycopg.OperationalError():
                raise UserError(
                    f"The database failed: {_first_line(error)}. The published thesaurus is"
                    " unchanged; run the command again once that is mended."
                ) from None
        raise
