"""A PostgreSQL such as users bring: another release, over TCP, with passwords."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from tests.prerequisites import IN_CI, require
from thesaurus.store.embedded.binaries import program

DEBIAN_PROGRAMS = Path("/usr/lib/postgresql/15/bin")
PGBOUNCER = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"


def programs(scratch):
    """THESAURUS_TEST_POSTGRES's, or Debian's PostgreSQL 15, or outside CI the wheel's 16."""
    if chosen := os.environ.get("THESAURUS_TEST_POSTGRES"):
        return Path(chosen)
    if (DEBIAN_PROGRAMS / "initdb").exists():
        return DEBIAN_PROGRAMS
    require(not IN_CI, "a separate PostgreSQL: install Debian's 15, or set THESAURUS_TEST_POSTGRES")
    # A copy, since root's server runs as nobody, who may not reach the installed one.
    package = program("initdb").parents[2]
    for part in (package, *package.parent.glob(f"{package.name}.libs")):
        unused = shutil.ignore_patterns("pginstall?*", "include")
        shutil.copytree(part, scratch / part.name, ignore=unused)
    return scratch / package.name / "pginstall" / "bin"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def separate_postgres():
    """Yields the URLs of its superuser and of a role with no privilege but to log in."""
    user, password = "nobody" if os.geteuid() == 0 else None, secrets.token_hex()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        binaries = programs(folder)

        def run(program, *options):
            line = [binaries / program, "-D", folder / "data", *options]
            subprocess.run(line, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        (folder / "password").write_text(password)
        for path in (folder, folder / "password") if user else ():
            shutil.chown(path, user)
        access = ["--username=admin", "--auth=scram-sha-256", "--pwfile=password"]
        run("initdb", "--no-sync", "--encoding=UTF8", "--locale=C", *access)
        port = free_port()
        run("pg_ctl", "start", "-l", "log", "-o", f"-F -h 127.0.0.1 -p {port} -k ''")
        try:
            admin, editor = (
                f"postgresql://{role}:{password}@127.0.0.1:{port}/postgres"
                for role in ("admin", "editor")
            )
            with psycopg.connect(admin) as connection:
                connection.execute(f"CREATE ROLE editor LOGIN PASSWORD '{password}'")
            yield admin, editor
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


@contextmanager
def pgbouncer(url, mode):
    """Yields the URL of a PgBouncer in front of a database on `separate_postgres`."""
    require(shutil.which(PGBOUNCER), "PgBouncer: apt install pgbouncer")
    port, server = free_port(), conninfo_to_dict(url)
    target = " ".join(f"{key}={server[key]}" for key in ("host", "port", "user", "password"))
    with tempfile.NamedTemporaryFile("w") as settings:
        settings.write(
            f"[databases]\n{server['dbname']} = {target}\n[pgbouncer]\npool_mode = {mode}\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\nlog_connections = 0\nlog_disconnections = 0\n"
        )
        settings.flush()
        line = [PGBOUNCER, settings.name, *(["--user=nobody"] if os.geteuid() == 0 else [])]
        with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert any("process up" in logged for logged in process.stderr)
                yield make_conninfo(url, port=port)
            finally:
                process.kill()
