"""The stage that clusters the vocabulary and names the clusters, and the groups that it gives."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.learning.trees import Trees
from thesaurus.measures.planned import Planned
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Pairs
from thesaurus.model.subjects import Group, Seed
from thesaurus.relations.subjects.clustering import centres_of, cluster
from thesaurus.relations.subjects.headings import (
    Clustered,
    embedding_features,
    heading_features,
    stems_of,
)
from thesaurus.relations.subjects.naming import subject_names
from thesaurus.relations.subjects.seeds import sow
from thesaurus.relations.subjects.space import subject_space, vectors_of
from thesaurus.runtime.workers import one_thread
from thesaurus.store.stages import Result, Stage
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.hashing import hashes
from thesaurus_etl.text.languages import language_of

log = logging.getLogger(__name__)

USUAL_MOST = 60  # subjects
FRINGE_MARGIN = 0.2  # by how much less a term may fit its parent's subject than its own


class Evidence(NamedTuple):
    lexicon: Lexicon
    nearest: Pairs
    topics: Planned | None
    embedding: Planned | None


class Namer(NamedTuple):
    trees: Trees
    wording: Floats | None  # None unless the embedding model is the one that it was fitted for
    plurals: Stage


def usual_count(terms: int) -> int:
    """
    >>> [usual_count(terms) for terms in (10, 100, 1000, 10_000, 50_000)]
    [1, 6, 16, 40, 60]
    """
    return min(round(terms**0.4), terms // 10, USUAL_MOST)


def gather(evidence: Evidence, namer: Namer, seeds: Sequence[Seed], count: int | None) -> Result:
    """Make `count` groups, or as many as suit the vocabulary, but at least one for each seed."""
    lexicon, nearest, topics, embedding = evidence
    with one_thread():
        parts = [vectors_of(each, lexicon.vocabulary) for each in (topics, embedding) if each]
        vectors = subject_space(parts, nearest, lexicon.vocabulary.keys)
        is_known = np.asarray(vectors.any(axis=1))
        sown, unknown = sow(seeds, lexicon, is_known, embedding)
        grown = [(seed.name, rows) for seed, rows in zip(seeds, sown, strict=True) if len(rows)]
        usual, groups = usual_count(int(is_known.sum())), []
        if is_known.any() and (count or grown or usual > 1):
            found = clustered(lexicon, vectors, count or usual, [rows for _, rows in grown])
            names = _names(found, namer, None if namer.wording is None else parts[-1])
            groups = _groups(found, names, grown)
    for measure in filter(None, (topics, embedding)):
        measure.release()
    empty = [seed.name for seed, rows in zip(seeds, sown, strict=True) if not len(rows)]
    return Result({"groups": groups, "unknown": unknown, "empty": [*filter(None, empty)]})


def clustered(lexicon: Lexicon, vectors: Floats, count: int, seeds: Sequence[Ints]) -> Clustered:
    known = np.flatnonzero(vectors.any(axis=1))
    # The first terms shape the clusters. Without a corpus, they must not be those from A to C.
    known = known[np.lexsort((hashes(lexicon.at(known).keys), -lexicon.frequencies[known]))]
    places, numbers = np.full((2, len(vectors)), -1)
    places[known] = np.arange(len(known))
    numbers[known] = cluster(vectors[known], count, [places[rows] for rows in seeds])
    centres = centres_of(vectors[known], numbers[known], numbers.max() + 1)
    return Clustered(lexicon, vectors, numbers, vectors @ centres.T)


def _names(found: Clustered, namer: Namer, embedded: Floats | None) -> dict[int, list[str]]:
    rows, stems, plurals = found.candidates(), stems_of(found.lexicon), namer.plurals.run().details
    features = heading_features(found, rows, stems, plurals)
    features |= embedding_features(found, rows, embedded, namer.wording)
    probabilities = namer.trees.probabilities(features)
    return subject_names(found, embedded, rows, probabilities, stems, plurals)


def _groups(
    found: Clustered, names: dict[int, list[str]], grown: Sequence[tuple[str, Ints]]
) -> list[Group]:
    is_near = found.fits >= found.fits.max(axis=1, keepdims=True) - FRINGE_MARGIN
    is_near[found.numbers < 0] = False
    for _, rows in grown:
        is_near[rows] = False
    groups, at = [], found.lexicon.at
    for number in range(len(names)):
        given = [name for name, _ in grown[number : number + 1] if name]
        fringe = np.flatnonzero(is_near[:, number] & (found.numbers != number))
        terms = at(found.members(number)).keys, at(fringe).keys
        groups.append(Group(given + names[number], bool(given), *terms))
    return [*groups, Group([language_of(found.lexicon.language).miscellaneous], False, [], [])]


def groups_of(gathered: Stage) -> list[Group]:
    """Read the stage's groups, and warn of the seeds that it could not use."""
    details = gathered.run().details
    if unknown := details["unknown"]:
        listed = ", ".join(map(repr, unknown))
        log.warning("[subjects.seeds] lists terms that the thesaurus lacks: %s.", listed)
    for name in details["empty"]:
        log.warning(
            "The subject '%s' is left out, since no term was found for it. List a few of the"
            " thesaurus's terms after its name in [subjects.seeds].",
            name,
        )
    return [*map(Group._make, details["groups"])]
