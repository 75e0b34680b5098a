"""Stores the evidence that an update has changed, beside the stages of its basis.

A patch has all the rows that differ from its stage's, so a reader needs only the newest.
"""

from collections.abc import Iterator
from functools import partial
from secrets import token_hex

import numpy as np
from sqlalchemy import Connection, insert, literal, select

from thesaurus.build.update.recount import Recount
from thesaurus.build.update.trial import Trial
from thesaurus.measures.corpus.windows import USAGE
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Pairs
from thesaurus.publish.builds import BuildRow
from thesaurus.store import copy, tables
from thesaurus.store.matrices import Matrix, write_rows
from thesaurus.store.stages import Result, StoredStage, stage_of_build, store_stage
from thesaurus.terms.stored_lexicon import lexicon_patch
from thesaurus_etl.arrays import Ints


def store_patches(
    resources: Resources, build: BuildRow, counted: Recount, trial: Trial | None
) -> list[int]:
    """Return the update's stages: the published `build`'s, with new patches for some."""
    lexicon = trial.lexicon if trial else resources.lexicon
    with resources.stages.engine.begin() as connection:
        chosen = stage_of_build(connection, build, "lexicon")
        assert chosen
        patches = [(chosen, _of_lexicon(resources, chosen, lexicon, counted))]
        if trial:
            for stage, rows, matrix in _of_matrices(connection, build, trial, counted.moved):
                patches.append((stage, Result({}, partial(_write, stage, rows, matrix))))
        listed = {*build.stages, *(each.id for each in resources.stages.used.values())}
        for stage, result in patches:
            row = {"kind": stage.kind, "name": stage.name, "lexicon_id": chosen.id}
            id = store_stage(connection, result, fingerprint=token_hex(16), base_id=stage.id, **row)
            listed = listed - {stage.patch_id} | {id}
    return sorted(listed)


def _of_lexicon(
    resources: Resources, stage: StoredStage, lexicon: Lexicon, counted: Recount
) -> Result:
    stored, terms = resources.lexicon, counted.terms
    first, changed = stage.details.get("first", len(stored)), counted.moved | counted.retired
    records = [*stored.records(), *(terms[key] for key in lexicon.keys[len(stored) :])]
    rows = [row for row, key in enumerate(lexicon.keys) if key in changed]
    for row in rows:
        records[row] = terms[lexicon.keys[row]]
    rows = sorted({*rows, *(row for row, _ in stage.details.get("recounted", ()))})
    contexts = USAGE.counts(resources).run().details["features"]
    gone = [term.label for term in records if not terms[term.key].frequency]
    gone += [key for key in contexts if key not in resources.corpus.index.ids]
    return lexicon_patch(records, first, rows, gone, resources.corpus.index.normaliser)


def _of_matrices(
    connection: Connection, build: BuildRow, trial: Trial, moved: set[str]
) -> Iterator[tuple[StoredStage, Ints, Matrix]]:
    for stage, matrix in trial.matrices.items():
        yield stage.run(), trial.folded, matrix
    keys, size = trial.lexicon.keys, len(trial.lexicon)
    own = np.flatnonzero([keys[row] in moved for row in trial.rows.tolist()])
    for found in trial.stages:
        is_patched = found.kind in ("scores", "reasons", "joined")
        if not (base := is_patched and stage_of_build(connection, build, found.kind, found.name)):
            continue
        if found.kind == "joined":
            yield base, trial.rows[own], found.matrix.dense(own)
            continue
        # The other terms' rows stay, so a moved one's has its pairs both ways round.
        pairs = found.pairs(found.details["width"])
        pairs = Pairs.join(pairs, pairs.reversed())
        pairs = pairs.where(np.isin(pairs.left, own))
        pairs = Pairs(trial.rows[pairs.left], trial.rows[pairs.right], pairs.scores).distinct()
        yield base, trial.rows[own], pairs.matrix(size)[trial.rows[own]]


def _write(stage: StoredStage, rows: Ints, matrix: Matrix, connection: Connection, id: int) -> None:
    table = tables.matrix_row
    write_rows(connection, id, [(rows, matrix)])
    earlier = select(literal(id), *table.c["id", "columns", "cells", "packed"])
    is_kept = (table.c.stage_id == (stage.patch_id or 0)) & ~copy.among(table.c.id, rows.tolist())
    connection.execute(insert(table).from_select(table.c.keys(), earlier.where(is_kept)))
