"""The methods of `Thesaurus` that build, publish and back up."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from thesaurus.api.connected import Connected
from thesaurus.store.advisory import only_build
from thesaurus.store.schema import upgrade

if TYPE_CHECKING:
    from thesaurus.build.history import Build, Status
    from thesaurus.publish.builds import Outcome
    from thesaurus.publish.diff import Diff


class Operating(Connected):
    def upgrade(self) -> None:
        """Create the schema, or upgrade it. Other methods upgrade it too, if the role may."""
        with self._database() as engine:
            upgrade(engine)

    def load(self, source: str | None = None) -> None:
        """Run the ETL jobs whose files or settings have changed: all of them, or the one named."""
        from thesaurus.ingest.loading import load_sources
        from thesaurus.publish.quotations import forget_lost_quotations

        with self._database() as engine, only_build(engine) as locked:
            self.upgrade()
            load_sources(engine, self.project, {}, source)
            with locked.begin():
                forget_lost_quotations(locked)

    def build(self, *, force: bool = False, full: bool = False) -> "Outcome":
        """Load, measure, fuse, check and publish, redoing only what is stale.

        What is published stays until its evidence has clearly gone, unless `full` asks for what a
        new project would give. Raises HeldError if the check fails, unless `force` publishes
        the build all the same.
        """
        from thesaurus.build.running import run_build

        with self._database() as engine:
            return run_build(engine, self.project, force, full)

    def status(self) -> "Status":
        """Tell what is published, and how the last run ended."""
        from thesaurus.build.history import status

        return self._read(status, self.project)

    def builds(self) -> list["Build"]:
        """List the kept builds, newest first."""
        from thesaurus.build.history import builds

        return self._read(builds)

    def diff(
        self, old: int | None = None, new: int | None = None, *, type: str | None = None
    ) -> "Diff":
        """Compare two builds: by default a held one with the published, or else the last two.

        With a `type`, the lists of relations have only those that had or have it.
        """
        from thesaurus.publish.diff import diff

        return self._read(diff, old, new, type)

    def publish(self, build: int | None = None) -> "Outcome":
        """Publish a kept build: by default the one that is held or was rolled back."""
        from thesaurus.build.history import publish_kept

        with self._database() as engine:
            return publish_kept(engine, self.project, build, back=False)

    def rollback(self, build: int | None = None) -> "Outcome":
        """Publish an earlier build again: by default the one before the published one."""
        from thesaurus.build.history import publish_kept

        with self._database() as engine:
            return publish_kept(engine, self.project, build, back=True)

    def backup(self, file: str | os.PathLike[str]) -> None:
        """Write all our tables to one private file. An earlier release's are not upgraded."""
        from thesaurus.store.backup import backup

        with self._database(as_it_is=True) as engine:
            backup(engine, Path(file))

    def restore(self, file: str | os.PathLike[str], *, replace: bool = False) -> None:
        """Read a backup into an empty database or, with `replace`, over the one there."""
        from thesaurus.store.backup import restore

        with self._database(as_it_is=True) as engine:
            restore(engine, Path(file), replace)
