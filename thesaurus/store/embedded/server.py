"""Starts the server for the first command that needs it, and stops it after the last."""

import os
import stat
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from thesaurus.runtime.processes import watchdog
from thesaurus.store.embedded.cluster import Cluster
from thesaurus.store.embedded.locks import is_locked, locked
from thesaurus_etl.errors import UserError


class EmbeddedServer:
    def __init__(self, home: Path) -> None:
        if os.name == "nt":
            raise UserError(
                "The embedded PostgreSQL runs on Linux and macOS only. Set THESAURUS_DATABASE_URL"
                " to a PostgreSQL 15+ server, such as postgresql://user@localhost/thesaurus."
            )
        self.home = home.absolute()
        self._folder = self.home / "postgres"
        self._cluster = Cluster(self._folder)
        self._sessions = self._folder / "sessions.lock"
        self._stay_up = self._folder / "kept"  # exists from `start` until `stop`

    @property
    def url(self) -> str:
        """Where the server listens whenever it runs."""
        with self._turn():
            return self._cluster.socket.url

    @property
    def running(self) -> bool:
        with self._explaining_errors():
            return self._cluster.alive

    @contextmanager
    def session(self) -> Iterator[str]:
        """Yield the URL of a running server. It stops after the last session, but for `start`."""
        with ExitStack() as stack:
            with self._turn():
                stack.enter_context(watchdog(__name__, cwd=self.home))
                stack.callback(self._stop_if_idle)
                stack.enter_context(locked(self._sessions, shared=True))
                url = self._ensure_running()
            yield url

    def recover(self) -> str:
        """Within a session, wait until a server that has crashed is back, and return its URL."""
        with self._turn():
            return self._ensure_running()

    def start(self) -> str:
        """Keep the server up until `stop`."""
        with self.session() as url:
            self._stay_up.touch()
            return url

    def stop(self) -> None:
        if not self.running:
            return
        with self._turn():
            if is_locked(self._sessions):
                raise UserError(
                    f"Another command is using the database in {self.home}."
                    " Let it finish or interrupt it, then try again."
                )
            self._stay_up.unlink(missing_ok=True)
            self._cluster.stop()

    def _ensure_running(self) -> str:
        if not self._cluster.wait_until_ready():
            self._stay_up.unlink(missing_ok=True)  # Any server from `start` has died.
            self._cluster.start()
        return self._cluster.socket.url

    def _stop_if_idle(self) -> None:
        if self._folder.exists():
            with self._turn():
                if not is_locked(self._sessions) and not self._stay_up.exists():
                    self._cluster.stop()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Let one command at a time start, join or stop the server."""
        with self._explaining_errors():
            # Only on Linux can root's unprivileged server reach its data through a private folder.
            mode = 0o711 if os.geteuid() == 0 and sys.platform != "linux" else 0o700
            self._folder.mkdir(mode, parents=True, exist_ok=True)
            if stat.S_IMODE(self._folder.stat().st_mode) & ~mode & 0o077:  # as a copy's may be
                self._folder.chmod(mode)
            ignored = self.home / ".gitignore"
            if not (ignored.exists() and ignored.stat().st_size):  # A full disk leaves it empty.
                ignored.write_text("*\n")
            with locked(self._folder / "turn.lock"):
                yield

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, subprocess.TimeoutExpired) as error:
            raise UserError(
                f"Cannot run the embedded PostgreSQL in {self.home}: {error}. Mend that, or set"
                " THESAURUS_HOME to another folder or THESAURUS_DATABASE_URL to another server."
            ) from None


if __name__ == "__main__":
    EmbeddedServer(Path.cwd())._stop_if_idle()
