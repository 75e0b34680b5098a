"""One PostgreSQL data folder and its server. Callers take turns; `EmbeddedServer` sees to that."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from time import monotonic, sleep

from thesaurus.store.embedded.binaries import MAJOR_VERSION, server_program
from thesaurus.store.embedded.locks import is_locked, locked
from thesaurus.store.embedded.private_socket import DATABASE, PORT, USER, Answer, PrivateSocket
from thesaurus_etl.errors import UserError

POLL_SECONDS = 0.001
WAIT_SECONDS = 60  # for a server's socket to appear, or for a clean shutdown
KILL_SECONDS = 10  # for a server to end without a checkpoint
START_SECONDS = 1800  # recovery may have gigabytes of log to replay
CRASHES = 3  # in a row, after which a server is taken to be unable to recover
LOW_DISK_BYTES = 64 << 20
_PID, _SHARED_MEMORY, _STATUS = 0, 6, 7  # lines of postmaster.pid

# Written into postgresql.conf, where users can change them.
TUNING = {
    "wal_level": "minimal",
    "max_wal_senders": "0",
    "max_wal_size": "4GB",
    # Or the log of the last build would keep up to that much of the disk for ever.
    "wal_recycle": "off",
    "wal_init_zero": "off",  # which would write all of it twice
    "wal_buffers": "16MB",
    "shared_buffers": "128MB",
    "work_mem": "32MB",
    "maintenance_work_mem": "256MB",
    "jit": "off",
    "log_checkpoints": "off",
    "dynamic_shared_memory_type": "mmap",  # Containers give /dev/shm only 64 MB.
}


class Cluster:
    def __init__(self, folder: Path) -> None:
        self.data = folder / "data"
        self.socket = PrivateSocket(folder / "socket-name")
        self._log = folder / "server.log"
        self._pid_file = self.data / "postmaster.pid"
        # Every server process inherits this lock, so unlike a pid it cannot mislead.
        self._alive = folder / "server.lock"

    @property
    def alive(self) -> bool:
        return is_locked(self._alive, shared=True)

    def wait_until_ready(self) -> bool:
        """Wait out a start, a recovery or a shutdown, and tell whether a server remains.

        A server that is frozen, or that crashes again whenever it recovers, is stopped.
        """
        deadline, segments = monotonic() + START_SECONDS, set()
        while (answer := self._wait_for_answer()) is Answer.REFUSING:
            segments.add(self._pid_file_line(_SHARED_MEMORY))  # each recovery makes a new one
            if len(segments - {b""}) > CRASHES or monotonic() > deadline:
                break
            sleep(50 * POLL_SECONDS)
        if answer is not Answer.READY:
            self._end(answer)
        return answer is Answer.READY

    def start(self) -> None:
        if not self.data.exists():
            self._create()
        self._check_version()
        self._set_owner(self.data)
        self._pid_file.unlink(missing_ok=True)  # After a crash its pid may be anyone's.
        self.socket.create_folder(self.data.stat().st_uid)
        with suppress(FileNotFoundError):
            self._log.replace(self._log.with_suffix(".log.old"))
        options = ["-k", str(self.socket.folder), "-p", str(PORT), "-c", "listen_addresses="]
        self._run("postgres", self.data, options, background=True)
        # Most starts take milliseconds, and each probe that is refused adds a line to the log.
        deadline = monotonic() + 1
        while self._pid_file_line(_STATUS) != b"ready" and self.alive and monotonic() < deadline:
            sleep(POLL_SECONDS)
        if not self.wait_until_ready():
            raise self._failure()

    def stop(self) -> None:
        self._end(self._wait_for_answer())
        if self.data.exists():
            self.socket.remove_folder(self.data.stat().st_uid)

    def _end(self, answer: Answer) -> None:
        """End the server, ever less gently. No signal loses a commit."""
        # A server that listens is alive, so its pid is still its own.
        pid = self._pid_file_line(_PID) if answer is not Answer.ABSENT else b""
        signals = {signal.SIGQUIT: KILL_SECONDS, signal.SIGKILL: KILL_SECONDS}
        if answer is Answer.READY:  # During recovery, a clean shutdown may never finish.
            signals = {signal.SIGINT: WAIT_SECONDS} | signals
        for how, seconds in signals.items():
            with suppress(ValueError, ProcessLookupError):
                os.kill(int(pid), how)
            deadline = monotonic() + seconds
            while monotonic() < deadline:
                if not self.alive:
                    return
                sleep(POLL_SECONDS)
        raise self._stuck()

    def _pid_file_line(self, number: int) -> bytes:
        try:
            return self._pid_file.read_bytes().splitlines()[number].strip()
        except (FileNotFoundError, IndexError):
            return b""

    def _wait_for_answer(self) -> Answer:
        """Probe until the server answers. ABSENT means that no server remains."""
        deadline = monotonic() + WAIT_SECONDS
        while self.alive:
            if (answer := self.socket.probe()) is not Answer.ABSENT:
                return answer
            if monotonic() > deadline:
                raise self._stuck()
            sleep(5 * POLL_SECONDS)
        return Answer.ABSENT

    def _stuck(self) -> UserError:
        return UserError(
            f"PostgreSQL is using {self.data} but does not answer in {self.socket.folder}."
            " End its processes, which may be in another container, and try again."
        )

    def _create(self) -> None:
        partial = self.data.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        self._set_owner(partial)
        options = [f"--username={USER}", "--auth-local=trust", "--auth-host=reject"]
        options += ["--encoding=UTF8", "--locale=C"]
        options += ["--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
        options += [f"--set={name}={value}" for name, value in TUNING.items()]
        self._run("initdb", partial, options)
        single = ["--single", "-c", "exit_on_error=on", "postgres"]
        self._run("postgres", partial, single, script=f"CREATE DATABASE {DATABASE}\n")
        partial.rename(self.data)

    def _check_version(self) -> None:
        version = (self.data / "PG_VERSION").read_text().strip()
        if version != MAJOR_VERSION:
            raise UserError(
                f"{self.data} was made by PostgreSQL {version}, and this release runs PostgreSQL"
                f" {MAJOR_VERSION}. Dump it with the release that made it, move the folder away"
                " and restore the dump."
            )

    def _set_owner(self, data: Path) -> None:
        """Give a data folder the owner and mode that PostgreSQL demands. Copying loses them."""
        if os.geteuid() == 0 and data.stat().st_uid == 0:
            import pwd

            try:
                nobody = pwd.getpwnam("nobody")
            except KeyError:
                raise UserError(
                    "PostgreSQL refuses to run as root, and there is no user 'nobody' to run it."
                    " Run as an ordinary user, or set THESAURUS_DATABASE_URL."
                ) from None
            for path in (*data.rglob("*"), data.resolve()):
                os.chown(path, nobody.pw_uid, nobody.pw_gid, follow_symlinks=False)
        data.chmod(0o700)

    def _run(
        self, name: str, data: Path, options: list[str], script: str = "", background: bool = False
    ) -> None:
        command = [str(server_program(name)), *options]
        if background:
            command = ["/bin/sh", "-c", '"$@" &', "sh", *command]
        owner, is_root = data.stat(), os.geteuid() == 0
        with ExitStack() as stack:
            descriptors = [stack.enter_context(locked(self._alive, inherited=True))]
            if is_root and sys.platform == "linux":
                # An open folder can be entered without passing through the private ones above it.
                descriptors.append(os.open(data, os.O_RDONLY))
                stack.callback(os.close, descriptors[-1])
                data = Path(f"/proc/self/fd/{descriptors[-1]}")
            finished = subprocess.run(
                command,
                input=script.encode(),
                timeout=START_SECONDS,
                stdout=subprocess.DEVNULL,
                stderr=stack.enter_context(self._log.open("ab")),
                cwd="/",
                env={"PGDATA": str(data), "PATH": os.defpath, "LC_ALL": "C", "TZ": "UTC"},
                pass_fds=descriptors,
                start_new_session=True,  # Out of reach of the terminal's Ctrl-C.
                user=owner.st_uid if is_root else None,
                group=owner.st_gid if is_root else None,
                extra_groups=[] if is_root else None,
            )
        if finished.returncode:
            raise self._failure()

    def _failure(self) -> UserError:
        remedy = "Mend the cause below, or set THESAURUS_DATABASE_URL to another server."
        if (free := shutil.disk_usage(self._log.parent).free) < LOW_DISK_BYTES:  # no room to log
            remedy = (
                f"Its disk is full ({free >> 20} MB free). Make room without deleting anything in"
                f" {self.data}, or move the whole of THESAURUS_HOME to a larger disk."
            )
        last_lines = self._log.read_text(errors="replace").splitlines()[-5:]
        log = "\n".join([f" {self._log} ends:", *last_lines]) if last_lines else ""
        return UserError(f"The embedded PostgreSQL did not start. {remedy}{log}")
