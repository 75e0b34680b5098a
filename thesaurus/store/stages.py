"""Stages: calls whose results are stored under a fingerprint of their code and arguments.

Each is stored in one transaction. That is all there is to redoing only what is stale, and to
resuming a build that was killed. An update changes no stage: it stores patches beside them.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple, ParamSpec

import numpy as np
from sqlalchemy import ColumnElement, Connection, Engine, select, text
from sqlalchemy.dialects.postgresql import insert

from thesaurus.model.pairs import Pairs
from thesaurus.runtime.fingerprints import fingerprint, work_fingerprint
from thesaurus.runtime.spool import SpooledMatrix
from thesaurus.runtime.timing import timed
from thesaurus.store import tables
from thesaurus.store.matrices import Matrix, Rows, StoredMatrix, write_matrix
from thesaurus_etl.arrays import Floats

P = ParamSpec("P")
_STAGE = tables.stage.c
AXES = 1 << 30  # a row beyond any term's


class Result(NamedTuple):
    """What a stage computed: something small enough for JSON, and a way to write the rest."""

    details: Any
    write: Callable[[Connection, int], None] | None = None
    matrix: SpooledMatrix | None = None  # a copy of what `write` wrote


def matrix_result(matrix: Matrix, **details: Any) -> Result:
    """Store a matrix that has a row for each of the lexicon's first terms."""
    return blocks_result([matrix], matrix.shape[1], **details)


def blocks_result(
    row_blocks: Iterable[Matrix], width: int, /, axes: Floats | None = None, **details: Any
) -> Result:
    """Store a matrix whose blocks of rows are made one by one, to bound the memory.

    Any `axes` that its rows were projected on are stored as further rows, from row AXES.
    """
    spooled = SpooledMatrix(int(width))
    for block in row_blocks:
        spooled.add(block)
    if axes is not None:
        spooled.add(axes, AXES)
    return Result({"width": int(width), **details}, partial(write_matrix, spooled), spooled)


class StoredStage(NamedTuple):
    id: int
    kind: str
    name: str
    details: Any
    matrix: Rows  # one that was just stored is read from its copy
    patch_id: int | None = None  # the stage whose rows an update has put in place of some of its

    @property
    def ids(self) -> tuple[int, ...]:
        return (self.id, self.patch_id) if self.patch_id else (self.id,)

    def pairs(self, size: int) -> Pairs:
        """List the cells of the matrix's first rows."""
        return Pairs.of(self.matrix.sparse(np.arange(size)))


def find_stage(
    connection: Connection, *conditions: ColumnElement[bool], listed: Sequence[int] = ()
) -> StoredStage | None:
    """Find a stage, with its patch if that is among a build's `listed` stages."""
    patch = tables.stage.alias()
    patched = tables.stage.outerjoin(patch, (patch.c.base_id == _STAGE.id) & patch.c.id.in_(listed))
    query = select(*_STAGE["id", "kind", "name", "details"], *patch.c["id", "details"])
    query = query.select_from(patched).where(_STAGE.base_id.is_(None), *conditions)
    if not (row := connection.execute(query.order_by(_STAGE.id.desc())).first()):
        return None
    id, kind, name, details, patch_id, changed = row
    details, ids = (details | changed, (id, patch_id)) if patch_id else (details, (id,))
    matrix = StoredMatrix(connection.engine, ids, details)
    return StoredStage(id, kind, name, details, matrix, patch_id)


def stage_of_build(
    connection: Connection, build: Any, kind: str, name: str | None = None
) -> StoredStage | None:
    """Find a build's one stage of this kind. None if it had none, or its stages are pruned."""
    listed, named = build.stages or [], [] if name is None else [_STAGE.name == name]
    return find_stage(connection, _STAGE.id.in_(listed), _STAGE.kind == kind, *named, listed=listed)


def store_stage(connection: Connection, result: Result, **row: Any) -> int | None:
    """Return its id, or None if another command has stored the same stage meanwhile."""
    added = insert(tables.stage).values(details=result.details, **row)
    new_id: int | None = connection.scalar(added.on_conflict_do_nothing().returning(_STAGE.id))
    if new_id and result.write:
        result.write(connection, new_id)
    return new_id


@dataclass(eq=False)
class Stages:
    """The stages that one command uses."""

    engine: Engine
    timings: dict[str, float] = field(default_factory=dict)
    lexicon_id: int | None = None  # the stage whose terms the others' rows stand for
    updated: Sequence[int] = ()  # the stages of an update, if they are read as it has them
    last_id: int = 0  # of the stages of the build that it updates
    used: dict[str, StoredStage] = field(default_factory=dict)  # by fingerprint
    has_computed: bool = False

    def define(
        self, kind: str, name: str, compute: Callable[P, Result], *args: P.args, **named: P.kwargs
    ) -> "Stage":
        """Describe a stage without running it. `compute` may read nothing but its arguments."""
        return Stage(self, kind, name, partial(compute, *args, **named))

    def fingerprinted(self) -> None:
        """Where results are stored has no bearing on them."""

    def result(self, stage: "Stage") -> StoredStage:
        """Find a stage's stored result, or else compute and store it."""
        is_same = _STAGE.fingerprint == (mark := stage.fingerprinted())
        if self.updated:  # what is computed from its documents is for no other build
            mark = fingerprint(mark, self.updated)
            is_same = (is_same & (_STAGE.id <= self.last_id)) | (_STAGE.fingerprint == mark)
        with self.engine.connect() as connection:
            if found := find_stage(connection, is_same, listed=self.updated):
                return found
        self.has_computed = True
        with timed(f"{stage.kind} {stage.name}".strip(), self.timings):
            result, row = stage.compute(), {"kind": stage.kind, "name": stage.name}
            with self.engine.begin() as connection:
                # A stage that a power cut loses is only computed again.
                connection.execute(text("SET LOCAL synchronous_commit = off"))
                store_stage(connection, result, fingerprint=mark, lexicon_id=self.lexicon_id, **row)
                stored = find_stage(connection, is_same)
        assert stored
        return stored._replace(matrix=result.matrix) if result.matrix else stored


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
            used[self._fingerprint] = self.stages.result(self)
        return used[self._fingerprint]
