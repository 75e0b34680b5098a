"""Connects to the project's database, and puts its failures into words."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, cast
from urllib.parse import quote, urlencode

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from thesaurus.config import Project
from thesaurus.store.embedded.server import EmbeddedServer
from thesaurus.store.release import is_from_another_release
from thesaurus_etl.errors import UserError
from thesaurus_etl.io.postgres import PATIENCE

if TYPE_CHECKING:  # importing it would be half the time that `thesaurus similar` takes
    from sqlalchemy import Connection, Engine

URL_VARIABLE = "THESAURUS_DATABASE_URL"
OLDEST_SERVER = 15
REFUSALS = (errors.InsufficientPrivilege, errors.ReadOnlySqlTransaction)
_DEFAULTS = PATIENCE | {"application_name": "thesaurus"}
# What the driver and our SQL need to read values correctly, whatever the server or role sets
_FORMATS = {"DateStyle": "ISO", "extra_float_digits": "3", "standard_conforming_strings": "on"}
# Limits that suit an application's queries would end a load, and a search path could hide
# PostgreSQL's own functions.
_OVERRIDES = {
    "statement_timeout": "0",
    "idle_in_transaction_session_timeout": "0",
    "lock_timeout": "'1h'",
    "search_path": "pg_catalog, pg_temp",
}

Session = psycopg.Connection[Any]


class OutageError(UserError):
    """The same request may well succeed later."""


class NotBuiltError(UserError):
    def __init__(self) -> None:
        super().__init__("No thesaurus is published yet. Run `thesaurus build`.")


def external_url(project: Project) -> str | None:
    """Find the URL of the user's own server, as libpq takes it. None means the embedded one."""
    if url := os.environ.get(URL_VARIABLE):
        return re.sub(r"^postgres(ql)?\+\w+:", "postgresql:", url)
    if project.config.database == "external":
        raise UserError(
            f'{project.file} says database = "external", but {URL_VARIABLE} is not set.'
        )
    return None


def public_url(project: Project) -> str:
    """Give the database's address without any password."""
    if not (url := external_url(project)):
        return EmbeddedServer(project.home).url
    settings = _parse(url)
    public = {key: value for key, value in settings.items() if "password" not in key}
    return url if public == settings else f"postgresql://?{urlencode(public, quote_via=quote)}"


def embedded_server(project: Project) -> EmbeddedServer:
    """Give the project's embedded server, or refuse if the project uses another."""
    if external_url(project):
        raise UserError(
            f"{URL_VARIABLE} names a server of your own. Unset it to use the embedded one."
        )
    return EmbeddedServer(project.home)


@contextmanager
def _server(project: Project) -> Iterator[Callable[[], Session]]:
    """Yield a function that connects. The embedded server, if that is the one, runs meanwhile."""
    if url := external_url(project):
        yield partial(_open_external, url)
    else:
        server = EmbeddedServer(project.home)
        with server.session() as url:
            yield partial(_open_embedded, server, url)


@contextmanager
def connect(project: Project) -> Iterator["Engine"]:
    from sqlalchemy import create_engine, event

    with _server(project) as open_session:
        engine = create_engine(
            "postgresql+psycopg://",
            creator=open_session,
            isolation_level="READ COMMITTED",  # what follows a lock must see what came before it
            use_native_hstore=False,
        )
        event.listen(engine, "begin", apply_settings)
        try:
            yield engine
        finally:
            engine.dispose()


@contextmanager
def bare_snapshot(project: Project) -> Iterator[Session]:
    """Open one read transaction with psycopg alone, which spares importing SQLAlchemy."""
    with explained(), _server(project) as open_session, closing(open_session()) as session:
        session.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        if is_from_another_release(session):
            from thesaurus.store.schema import catch_up

            session.rollback()
            with connect(project) as engine:
                catch_up(engine)
        session.execute(_settings_script(session.info.server_version // 10000).encode())
        yield session
        session.rollback()  # or a pooler would discard its connection to the server


def _settings_script(server_version: int, *, users_sql: bool = False) -> str:
    """Write a transaction's SET statements. A user's own SQL keeps the role's limits and path.

    None outlasts the transaction, since a pooler may hand the session to another client after it.
    """
    settings = dict(_FORMATS)
    if not users_sql:
        settings |= _OVERRIDES | ({"transaction_timeout": "0"} if server_version >= 17 else {})
    return "; ".join(f"SET LOCAL {name} = {value}" for name, value in settings.items())


def apply_settings(connection: "Connection") -> None:
    """Run them as a transaction begins. The execution option `users_sql` marks a user's own."""
    options = connection.get_execution_options()
    if options.get("isolation_level") != "AUTOCOMMIT":
        version, *_ = connection.dialect.server_version_info or (0,)
        connection.exec_driver_sql(_settings_script(int(version), users_sql="users_sql" in options))


def driver(connection: "Connection") -> Session:
    """Give the psycopg connection under SQLAlchemy's, within its transaction."""
    if not connection.in_transaction():
        connection.begin()
    return cast(Session, connection.connection.driver_connection)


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


def _open_external(url: str) -> Session:
    try:
        return _open(url)
    except psycopg.Error as error:
        reason = _first_line(error)
        raise UserError(f"Cannot reach the database: {reason}. Check {URL_VARIABLE}.") from None


def _open_embedded(server: EmbeddedServer, url: str) -> Session:
    try:
        return _open(url)
    except psycopg.OperationalError:  # it may have crashed since the session began
        return _open(server.recover())


def _open(url: str) -> Session:
    session = psycopg.connect(
        make_conninfo("", **_DEFAULTS | _parse(url)),
        client_encoding="utf8",
        prepare_threshold=None,  # behind a pooler, the next transaction may be in another session
    )
    version, encoding = session.info.server_version // 10000, session.info.parameter_status
    if version < OLDEST_SERVER or encoding("server_encoding") != "UTF8":
        session.close()
        raise UserError(
            f"{URL_VARIABLE} must name a UTF8 database on PostgreSQL {OLDEST_SERVER} or later."
        )
    session.execute("SET idle_session_timeout = 0")  # it strikes between transactions
    session.commit()
    return session


def driver_error(caught: BaseException) -> BaseException:
    """Find the driver's error inside SQLAlchemy's, or the one that first broke the connection."""
    error: BaseException = getattr(caught, "orig", None) or caught
    # A rollback that fails says only that the connection is lost.
    earlier = error.__context__
    if isinstance(error, psycopg.OperationalError) and not error.sqlstate and earlier:
        first = driver_error(earlier)
        return first if isinstance(first, psycopg.Error) and _is_outage(first) else error
    return error


def _is_outage(error: psycopg.Error) -> bool:
    is_fatal = error.diag.severity_nonlocalized in ("FATAL", "PANIC")
    return is_fatal or isinstance(error, psycopg.OperationalError)


def _first_line(error: psycopg.Error) -> str:
    return " ".join((error.diag.message_primary or str(error)).splitlines()[0].split()).rstrip(".")


@contextmanager
def explained() -> Iterator[None]:
    """Turn the database failures that are not faults of ours into messages."""
    try:
        yield
    except Exception as caught:
        match error := driver_error(caught):
            case errors.InvalidSchemaName():
                raise NotBuiltError from None
            case errors.UndefinedTable() | errors.UndefinedColumn() | errors.UndefinedFunction():
                raise UserError(
                    "The database is new, or from an older release. Run `thesaurus build`."
                ) from None
            case errors.LockNotAvailable():
                raise UserError(
                    "Gave up waiting for a lock that another session holds in the database. End"
                    " its transaction (see pg_stat_activity), and run the command again."
                ) from None
            case psycopg.Error() if isinstance(error, REFUSALS):
                raise UserError(
                    f"The database refused: {_first_line(error)}. Connect as its owner."
                ) from None
            case psycopg.Error() if _is_outage(error):
                raise OutageError(
                    f"The database failed: {_first_line(error)}. The thesaurus that was last"
                    " published is safe; run the command again once that is mended."
                ) from None
        raise
