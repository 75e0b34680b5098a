"""Several measures' vectors, joined, then averaged with those of the term's dictionary neighbours.

Contexts say that "cheap" is as near to "expensive" as to "inexpensive". The links mend that.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated

import numpy as np
from msgspec import Meta
from scipy.sparse import csr_array

from thesaurus.measures.dictionary.links import LINKS, Link, dictionary_links
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.measures.engines.dense import cosines, unit
from thesaurus.measures.engines.reduction import multiply, principal_axes
from thesaurus.measures.fusions.fusion import Composite
from thesaurus.measures.planned import Planned
from thesaurus.measures.recipe import Plan
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.workers import one_thread, slices
from thesaurus.store.stages import Result, Stage, matrix_result
from thesaurus_etl.arrays import Floats
from thesaurus_etl.errors import UserError

DIMENSIONS, FITTED_TERMS = 384, 10_000
PULLS: dict[Link, float] = {
    "synonym": 1,
    "listed synonym": 1,
    "variant": 1,
    "equivalent": 0.7,
    "similar": 0.5,
    "hypernym": 0.5,
    "genus": 0.3,
    "hyponym": 0.15,
}


class Smoothed(Composite, kw_only=True, frozen=True):
    is_fusion = False  # it joins its members' vectors, not their scores

    strength: Annotated[float, Meta(ge=0, le=10)] = 1  # of the neighbours, against the term's own

    def describe(self) -> str:
        members = ", ".join(self.members)
        return f"cosine of joined vectors, smoothed over dictionary links: {members}"

    def plan(self, resources: Resources) -> Plan:
        members, define = resources.members(self), resources.stages.define
        names = ", ".join(member.name for member in members)
        axes = define("axes", names, _axes, members)
        joined = define("joined", names, _joined_vocabulary, members, axes)
        vectors = partial(_own_vectors, members, axes, joined)
        if self.strength and resources.dictionaries:
            vectors = partial(_smoothed, vectors, joined, resources.senses, self.strength)
        return partial(cosines, vectors, resources.workers)


def _side_by_side(members: Sequence[Planned], terms: Terms, rows: slice) -> Floats:
    parts = []
    for member in members:
        vectors = getattr(member.prepare(terms), "vectors", None)
        if vectors is None or len(vectors) != len(terms):
            raise UserError(f"{member.name} gives terms no vectors, so it cannot be smoothed.")
        parts.append(vectors[rows])
    return np.hstack(parts)


def _axes(members: Sequence[Planned]) -> Result:
    vocabulary = members[0].lexicon.vocabulary
    spaced = slice(None, None, len(vocabulary) // FITTED_TERMS + 1)
    sample = _side_by_side(members, vocabulary, spaced)
    if sample.shape[1] <= DIMENSIONS or len(sample) <= 2 * DIMENSIONS:
        axes = np.eye(sample.shape[1], dtype=np.float32)
    else:
        axes = principal_axes(sample)[0][:, :DIMENSIONS]
    return matrix_result(axes, height=len(axes))


def _joined(members: Sequence[Planned], axes: Stage, terms: Terms) -> Floats:
    with one_thread():
        basis = axes.run().matrix.dense(np.arange(axes.run().details["height"]))
        joined = np.empty((len(terms), basis.shape[1]), np.float32)
        for rows in slices(len(terms), FITTED_TERMS):
            joined[rows] = unit(_side_by_side(members, terms, rows) @ basis)
    return joined


def _joined_vocabulary(members: Sequence[Planned], axes: Stage) -> Result:
    joined = _joined(members, axes, members[0].lexicon.vocabulary)
    for member in members:
        member.release()
    return matrix_result(joined)


def _own_vectors(members: Sequence[Planned], axes: Stage, joined: Stage, terms: Terms) -> Floats:
    is_listed = (terms.rows >= 0) & (terms.rows < members[0].lexicon.size)
    own = joined.run().matrix.dense(np.where(is_listed, terms.rows, -1))
    if not is_listed.all():
        own[~is_listed] = _joined(members, axes, terms)[~is_listed]
    return own


def _smoothed(
    vectors: Callable[[Terms], Floats],
    joined: Stage,
    senses: SenseModel,
    strength: float,
    terms: Terms,
) -> Floats:
    own, links = vectors(terms), dictionary_links(senses, terms)
    chosen, others = links.to(senses.dictionaries.lexicon.vocabulary, *PULLS)
    pulls = np.array([PULLS.get(link, 0) for link in LINKS])[links.types[chosen]]
    pulls *= np.sqrt(links.weights[chosen] / links.other_ranks[chosen].clip(1))
    left, others, pulls = Pairs(links.terms[chosen], others, pulls.astype(np.float32)).distinct()
    rows, columns = np.unique(others, return_inverse=True)
    # One weak link should barely move a term; many should not drown it.
    pulls *= strength / (1 + np.bincount(left, pulls))[left]
    shares = csr_array((pulls, (left, columns.astype(np.int32))), (len(terms), len(rows)))
    own += multiply(shares, joined.run().matrix.dense(rows), senses.workers)
    return own


PRESETS = {
    "Smoothed": Smoothed(members=("PPMI-SVD", "LSA-Tasa", "Counts-SVD", "Emb-Term", "Emb-Gloss"))
}
