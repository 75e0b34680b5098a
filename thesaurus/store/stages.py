"""Stages: calls whose results are stored under a fingerprint of their code and arguments.

Each is stored in one transaction. That is all there is to redoing only what is stale, and to
resuming a build that was killed.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple, ParamSpec

import numpy as np
from sqlalchemy import ColumnElement, Connection, Engine, select, text
from sqlalchemy.dialects.postgresql import insert

from thesaurus.model.pairs import Pairs
from thesaurus.runtime.fingerprints import work_fingerprint
from thesaurus.runtime.spool import SpooledMatrix
from thesaurus.runtime.timing import timed
from thesaurus.store import tables
from thesaurus.store.matrices import Matrix, StoredMatrix, write_matrix

P = ParamSpec("P")
_STAGE = tables.stage.c


class Result(NamedTuple):
    """What a stage computed: something small enough for JSON, and a way to write the rest."""

    details: Any
    write: Callable[[Connection, int], None] | None = None
    matrix: SpooledMatrix | None = None  # a copy of what `write` wrote


def matrix_result(matrix: Matrix, **details: Any) -> Result:
    """Store a matrix that has a row for each of the lexicon's first terms."""
    return blocks_result([matrix], matrix.shape[1], **details)


def blocks_result(row_blocks: Iterable[Matrix], width: int, /, **details: Any) -> Result:
    """Store a matrix whose blocks of rows are made one by one, to bound the memory."""
    spooled = SpooledMatrix(int(width))
    return Result(
        {"width": int(width), **details}, partial(write_matrix, row_blocks, spooled), spooled
    )


class StoredStage(NamedTuple):
    id: int
    details: Any
    matrix: StoredMatrix | SpooledMatrix  # one that was just stored is read from its copy

    def pairs(self, size: int) -> Pairs:
        """List the cells of the matrix's first rows."""
        return Pairs.of(self.matrix.sparse(np.arange(size)))


def find_stage(connection: Connection, *conditions: ColumnElement[bool]) -> StoredStage | None:
    row = connection.execute(select(_STAGE.id, _STAGE.details).where(*conditions)).first()
    if not row:
        return None
    return StoredStage(row.id, row.details, StoredMatrix(connection.engine, row.id, row.details))


def stage_of_build(connection: Connection, build: Any, kind: str) -> StoredStage | None:
    """Find a build's one stage of this kind. None if it had none, or its stages are pruned."""
    return find_stage(connection, _STAGE.id.in_(build.stages or []), _STAGE.kind == kind)


@dataclass(eq=False)
class Stages:
    """The stages that one command uses."""

    engine: Engine
    timings: dict[str, float] = field(default_factory=dict)
    lexicon_id: int | None = None  # the stage whose terms the others' rows stand for
    used: dict[str, StoredStage] = field(default_factory=dict)  # by fingerprint
    has_computed: bool = False

    def define(
        self, kind: str, name: str, compute: Callable[P, Result], *args: P.args, **named: P.kwargs
    ) -> "Stage":
        """Describe a stage without running it. `compute` may read nothing but its arguments."""
        return Stage(self, kind, name, partial(compute, *args, **named))

    def fingerprinted(self) -> None:
        """Where results are stored has no bearing on them."""


@dataclass(frozen=True, eq=False)
class Stage:
    stages: Stages
    kind: str
    name: str
    compute: Callable[[], Result]

    @cached_property
    def _fingerprint(self) -> str:
        return work_fingerprint([self.kind, self.name, self.stages.lexicon_id, self.compute])

    def fingerprinted(self) -> str:
        return self._fingerprint

    def run(self) -> StoredStage:
        """Return the stored result, which is computed now if there is none."""
        used = self.stages.used
        if self._fingerprint not in used:
            with self.stages.engine.connect() as connection:
                found = find_stage(connection, _STAGE.fingerprint == self._fingerprint)
            used[self._fingerprint] = found or self._store()
        return used[self._fingerprint]

    def _store(self) -> StoredStage:
        self.stages.has_computed = True
        with timed(f"{self.kind} {self.name}".strip(), self.stages.timings):
            details, write, matrix = self.compute()
            row = {"kind": self.kind, "name": self.name, "fingerprint": self._fingerprint}
            added = insert(tables.stage).values(
                details=details, lexicon_id=self.stages.lexicon_id, **row
            )
            with self.stages.engine.begin() as connection:
                # A stage that a power cut loses is only computed again.
                connection.execute(text("SET LOCAL synchronous_commit = off"))
                # Another command may have stored the same stage meanwhile.
                new_id = connection.scalar(added.on_conflict_do_nothing().returning(_STAGE.id))
                if new_id and write:
                    write(connection, new_id)
                stored = find_stage(connection, _STAGE.fingerprint == self._fingerprint)
        assert stored
        return stored._replace(matrix=matrix) if new_id and matrix else stored
