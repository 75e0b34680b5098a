"""Runs the pipeline for the moved terms and their surroundings, on the documents that have them.

The result is right only for the moved terms. Their vectors are folded into the stored bases.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from msgspec import json, structs
from scipy.sparse import csr_array

from thesaurus.build.incumbents import Incumbents
from thesaurus.build.pipeline import propose, with_shared
from thesaurus.build.update import surroundings
from thesaurus.build.update.recount import Recount
from thesaurus.config import Config, Subjects
from thesaurus.corpus.corpus import Corpus
from thesaurus.corpus.parses import ParsedCorpus
from thesaurus.dictionaries.lookup import Dictionaries
from thesaurus.measures.asking import SearchEngines
from thesaurus.measures.corpus.lsa import TOPICS
from thesaurus.measures.corpus.windows import USAGE
from thesaurus.measures.resources import Inputs, Resources
from thesaurus.model.draft import Draft
from thesaurus.model.lexicon import Lexicon, Term
from thesaurus.runtime.packing import rounded
from thesaurus.runtime.spool import SpooledMatrix
from thesaurus.runtime.timing import timed
from thesaurus.store import tables
from thesaurus.store.matrices import Matrix, Rows
from thesaurus.store.stages import Stage, Stages, StoredStage, find_stage
from thesaurus.terms.choice import commonest_first
from thesaurus_etl.arrays import Flags, Floats, Ints, Sparse

NEAREST, NEAREST_RUNNERS_UP, COMMONEST = 15, 5, 500
SAMPLE_WORDS = 500_000
OTHER_WORDS = 30_000  # the commonest, which contexts and glosses are made of


class Trial(NamedTuple):
    draft: Draft
    lexicon: Lexicon  # the stored one, with rows for the new terms
    rows: Ints  # in that, of the rows of the trial's own lexicon
    stages: Sequence[StoredStage]  # in memory, for the trial's own lexicon
    folded: Ints  # rows of `lexicon`
    matrices: Mapping[Stage, Matrix]  # their new counts and vectors


def run_trial(
    config: Config,
    resources: Resources,
    incumbents: Incumbents,
    counted: Recount,
    redefined: set[str],
    is_added: Flags,
) -> Trial:
    """Also choose the definitions of the `redefined` terms. `is_added` is for each document."""
    old, stored, terms = incumbents.draft, resources.lexicon, counted.terms
    assert old
    known, moved = {*stored.keys}, counted.moved
    pool = (
        {*stored.vocabulary.keys} & {*old.keys[: old.size]} | incumbents.heads
    ) - counted.retired
    pool -= {old.keys[row] for row in old.senses}
    beyond = [key for key, term in terms.items() if term.probability and key not in pool]
    near = {*surroundings.as_published(old, moved)} - counted.retired
    near |= surroundings.by_wording(counted, [*pool, *beyond])
    near.update(surroundings.by_meaning(resources.embedder, counted, beyond, NEAREST_RUNNERS_UP))
    near.update(surroundings.by_meaning(resources.embedder, counted, sorted(pool), NEAREST))

    folded = sorted(moved | (near - known))
    keys = [*stored.keys, *(key for key in folded if key not in known)]
    normaliser = resources.corpus.index.normaliser
    whole = Lexicon.of([terms[key] for key in keys], stored.size, normaliser, stored.id)
    places = {key: row for row, key in enumerate(keys)}

    def rows_of(keys: Iterable[str]) -> Ints:
        return np.array([places[key] for key in keys], int)

    corpus = _excerpt(resources.corpus, folded, is_added)
    counts, windows = USAGE.fold_in(resources, corpus, folded)
    topics = TOPICS.fold_in(resources, corpus, whole, rows_of(folded))
    vectors = {USAGE.vectors(resources): windows, TOPICS.vectors(resources): topics}
    own, among = whole.at(rows_of(sorted(moved))), whole.at(np.sort(rows_of(pool)))
    spaces = {
        stage: _Vectors(stage.run().matrix, len(whole), rows_of(folded), each)
        for stage, each in vectors.items()
    }
    for space in spaces.values():
        found = surroundings.nearest(space.dense(own.rows), space.dense(among.rows), NEAREST)
        near.update(among.keys[row] for row in found.tolist())
    known_terms = stored.at(np.arange(len(stored)))
    near.update(surroundings.by_dictionary(resources.senses, stored.terms(own.labels), known_terms))
    near |= {key.rpartition(" ")[2] for key in near} & pool
    near.update(among.keys[:COMMONEST])

    vocabulary = near & pool | moved | redefined
    lexicon = _narrowed(whole, terms, vocabulary, near - vocabulary - counted.retired)
    focus = np.flatnonzero([key in moved or key in redefined for key in lexicon.vocabulary.keys])
    lexicon = replace(lexicon, spellings=stored.spellings, excerpt_of=stored.size, focus=focus)
    rows, stages = (
        rows_of(lexicon.keys),
        _InMemory(resources.stages.engine, resources.stages.timings),
    )
    stages.lexicon_id, stages.last_id = stored.id, resources.stages.last_id
    for stage, space in spaces.items():
        space.numbers = rows
        stages.given[stage.kind, stage.name] = stage.run()._replace(matrix=space)
    dictionaries = Dictionaries(resources.dictionaries.sources, lexicon)
    catalogue, sources, embedder = resources.catalogue, resources.sources, resources.embedder
    parses = ParsedCorpus(corpus, None)
    inputs = Inputs(catalogue, stages, sources, lexicon, parses, dictionaries, embedder, {})
    config = structs.replace(config, subjects=Subjects(count=0))
    draft = propose(config, with_shared(inputs), SearchEngines({}), incumbents=incumbents)
    matrices: dict[Stage, Matrix] = {**vectors, USAGE.counts(resources): counts}
    return Trial(draft, whole, rows, [*stages.used.values()], rows_of(folded), matrices)


def _excerpt(corpus: Corpus, keys: Sequence[str], is_added: Flags) -> Corpus:
    """The first documents, a fair sample, show what is usual for the other terms."""
    is_sampled = np.arange(len(is_added)) < len(is_added) * SAMPLE_WORDS / corpus.index.size
    return corpus.excerpt(is_added | is_sampled | corpus.documents_with(keys))


def _narrowed(
    whole: Lexicon, terms: Mapping[str, Term], vocabulary: set[str], runners_up: set[str]
) -> Lexicon:
    def in_order(keys: set[str]) -> list[Term]:
        return commonest_first(terms[key] for key in keys)

    first = in_order(vocabulary)
    first += [term._replace(probability=term.probability or 0) for term in in_order(runners_up)]
    taken = vocabulary | runners_up
    words = in_order({key for key in whole.keys if " " not in key} - taken)[:OTHER_WORDS]
    others = [Term(*term[:4]) for term in words]
    return Lexicon.of(first + others, len(vocabulary), whole.normaliser)


@dataclass(eq=False)
class _InMemory(Stages):
    """Stores nothing. What describes the whole vocabulary is as the basis has it."""

    given: dict[tuple[str, str], StoredStage] = field(default_factory=dict)

    def result(self, stage: Stage) -> StoredStage:
        if found := self.given.get((stage.kind, stage.name)) or self._of_basis(stage):
            return found
        with timed(f"{stage.kind} {stage.name}".strip(), self.timings):
            details, _, matrix = stage.compute()
        details = json.decode(json.encode(details))
        return StoredStage(0, stage.kind, stage.name, details, matrix or SpooledMatrix(0))

    def _of_basis(self, stage: Stage) -> StoredStage | None:
        if stage.kind not in ("scale", "words", "mean", "axes"):
            return None
        row = tables.stage.c
        is_same = (row.lexicon_id == self.lexicon_id) & (row.id <= self.last_id)
        with self.engine.connect() as connection:
            return find_stage(connection, is_same, row.kind == stage.kind, row.name == stage.name)


class _Vectors:
    """A stage's vectors, each read only once, with the folded ones in place of the stored."""

    def __init__(self, stored: Rows, size: int, folded: Ints, vectors: Floats) -> None:
        self._stored, self._is_held = stored, np.isin(range(size + 1), folded)
        self._held = np.zeros((size + 1, vectors.shape[1]), np.float32)  # row -1 stays empty
        self._held[folded] = rounded(vectors)
        self.numbers: Ints = np.arange(
            size
        )  # of the rows that are asked for, in the stored lexicon

    def dense(self, rows: Ints) -> Floats:
        rows = np.where(rows >= 0, self.numbers[rows], -1)
        missing = np.unique(rows[~self._is_held[rows]])
        self._held[missing], self._is_held[missing] = self._stored.dense(missing), True
        return self._held[rows]

    def sparse(self, rows: Ints) -> Sparse:
        return csr_array(self.dense(rows))
