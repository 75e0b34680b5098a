"""The embedded server's socket, and the URL that leads to it."""

import os
import shutil
import socket
import stat
import struct
from enum import Enum, auto
from pathlib import Path

PORT = 5432  # Only a part of the socket's name.
DATABASE = USER = "thesaurus"
ANSWER_SECONDS = 30
_PROTOCOL = 3 << 16
_CANNOT_CONNECT_NOW = b"\0C57P03\0"  # this SQLSTATE, as a field of an error

# libpq takes whatever a URL leaves out from the environment, which may describe another server.
_OVERRIDES = {
    "PGCHANNELBINDING": "channel_binding=disable",
    "PGCLIENTENCODING": "client_encoding=UTF8",
    "PGGSSENCMODE": "gssencmode=disable",
    "PGHOSTADDR": "hostaddr=",
    "PGOPTIONS": "options=--",
    "PGREQUIREAUTH": "require_auth=none",
    "PGREQUIREPEER": "requirepeer=",
    "PGREQUIRESSL": "sslmode=disable",
    "PGSSLMODE": "sslmode=disable",
    "PGSSLNEGOTIATION": "sslnegotiation=postgres",
    "PGSSLROOTCERT": "sslrootcert=",
    "PGTARGETSESSIONATTRS": "target_session_attrs=any",
}


class Answer(Enum):
    ABSENT = auto()  # nothing listens
    SILENT = auto()  # the server is frozen
    REFUSING = auto()  # it is starting, recovering or stopping
    READY = auto()


class PrivateSocket:
    """A socket in a folder whose permissions stand in for a password.

    The folder keeps its name between starts, and is in /tmp: a socket's path has about 100 bytes.
    """

    def __init__(self, record: Path) -> None:
        self._record = record

    @property
    def folder(self) -> Path:
        # The inode tells a project from its copy, and survives a move.
        inode = self._record.parent.stat().st_ino
        if not (self._record.exists() and self._record.stat().st_size):
            self._choose_name()
        return Path(f"/tmp/thesaurus-{self._record.read_text()}-{inode:x}")

    @property
    def url(self) -> str:
        parameters = [f"host={self.folder}", f"port={PORT}"] + [
            override
            for variable, override in _OVERRIDES.items()
            if variable in os.environ or "PGSERVICE" in os.environ
        ]
        return f"postgresql://{USER}@/{DATABASE}?{'&'.join(parameters)}"

    def probe(self) -> Answer:
        """Begin to log in, as pg_isready does. The pid file says "ready" even during a crash."""
        login = f"user\0{USER}\0\0".encode()
        with socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(ANSWER_SECONDS)
            address = str(self.folder / f".s.PGSQL.{PORT}")
            try:
                probe.connect(address)
                probe.sendall(struct.pack(">2i", 8 + len(login), _PROTOCOL) + login)
                reply = probe.recv(4096)
            except (TimeoutError, BlockingIOError):
                return Answer.SILENT
            except OSError:
                return Answer.ABSENT
        return Answer.REFUSING if not reply or _CANNOT_CONNECT_NOW in reply else Answer.READY

    def create_folder(self, owner: int) -> None:
        self.remove_folder(owner)
        try:
            self.folder.mkdir(mode=0o700)
        except FileExistsError:  # Someone else has taken the name.
            self._choose_name()
            self.folder.mkdir(mode=0o700)
        os.chown(self.folder, owner, -1)

    def remove_folder(self, owner: int) -> None:
        if os.path.lexists(self.folder):
            status = self.folder.lstat()
            if stat.S_ISDIR(status.st_mode) and status.st_uid == owner:
                shutil.rmtree(self.folder)

    def _choose_name(self) -> None:
        self._record.write_text(os.urandom(6).hex())
