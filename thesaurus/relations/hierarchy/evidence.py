"""Gathers the evidence that one concept is a class of another, as matrices of members by classes.

A concept goes by the row of its preferred term, and has what is said of any of its labels.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from thesaurus.learning.class_encoder import ClassEncoder
from thesaurus.measures.engines.dense import DenseRows, unit
from thesaurus.measures.engines.sparse import Metric, SparseRows
from thesaurus.measures.planned import Planned
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Pairs
from thesaurus.relations.hierarchy.dictionary import dictionary_classes
from thesaurus.relations.hierarchy.statements import count_statements, read_definitions
from thesaurus.relations.synonyms.witnesses import Witnesses
from thesaurus.runtime.workers import Workers
from thesaurus.store.stages import Stage
from thesaurus.terms.head_words import compounds, head_word_pairs, swapped, swaps_of
from thesaurus_etl.arrays import Flags, Floats, Ints, Sparse

NEIGHBOURS = 30
LIKELY_SENSE = 0.3


@dataclass(frozen=True, eq=False)
class EvidenceSources:
    """All that the evidence is drawn from."""

    witnesses: Witnesses
    heads: Ints  # for each row of the lexicon, the preferred term of its concept
    definitions: Sequence[str | None]
    space: Planned | None  # a measure that gives each term a vector
    passages: Stage | None  # which counts the terms in each
    encoder: ClassEncoder


@dataclass(frozen=True, eq=False)
class Evidence:
    lexicon: Lexicon
    concepts: Ints  # each term's preferred term
    is_concept: Flags  # which rows are nouns that head a concept
    links: dict[str, Sparse]
    traits: dict[str, Floats]  # of each term
    vectors: dict[str, Floats | None]  # of length 1; None where the project has no such space
    nearest: Sparse  # each concept's neighbours, by their ranks
    passages: SparseRows | None  # which counts those that two terms share
    encoded: tuple[Floats, Floats] | None  # each term as a member and as a class


def gather(sources: EvidenceSources) -> Evidence:
    witnesses, lexicon = sources.witnesses, sources.witnesses.lexicon
    size, rows = lexicon.size, lexicon.vocabulary.rows
    concepts = concepts_of(lexicon, sources.heads)
    is_concept = (concepts[:size] == rows) & lexicon.is_noun[:size]

    def by_concept(pairs: Pairs) -> Sparse:
        pairs = pairs.replace(left=concepts[pairs.left], right=concepts[pairs.right])
        pairs = pairs.where((np.minimum(*pairs.ends) >= 0) & (pairs.left != pairs.right))
        return pairs.where(pairs.scores > 0).distinct().matrix(size).astype(np.float32)

    statements, uses = count_statements(witnesses.corpus, lexicon, concepts)
    listed, places = dictionary_classes(witnesses.senses)
    links = {f"corpus {name}": each for name, each in statements.items()}
    links |= {f"corpus {name}": each for name, each in witnesses.side_by_side.items()}
    links |= listed | read_definitions(lexicon, sources.definitions) | _in_wording(lexicon, listed)
    shares = {f"corpus {name} share": each / (uses["all"] + 2) for name, each in uses.items()}

    embeddings = witnesses.embeddings(rows) if witnesses.embedder else None
    prepared = sources.space and sources.space.prepare(lexicon.vocabulary)
    usage = zip_longest(("corpus windows", "corpus topics"), map(unit, witnesses.usage(rows)))
    vectors: dict[str, Floats | None] = dict(usage)
    vectors |= {"embedding": embeddings, "space": getattr(prepared, "vectors", None)}
    workers, nearest, passages = witnesses.corpus.workers, Pairs.none(), None
    if (space := vectors["space"]) is not None:
        nearest = DenseRows(space * is_concept[:, None], workers).neighbours(NEIGHBOURS)
    if sources.passages:
        occurs = sources.passages.run().matrix.sparse(rows).sign()
        passages = SparseRows(occurs, Metric(False, lambda both, *_: both), Workers(1))
    return Evidence(
        lexicon,
        concepts[:size],
        is_concept,
        {name: by_concept(each) for name, each in links.items()},
        shares | places,
        vectors,
        nearest.distinct().ranks().matrix(size),
        passages,
        None if embeddings is None else sources.encoder.encode(embeddings, workers),
    )


def concepts_of(lexicon: Lexicon, heads: Ints) -> Ints:
    """Find each row's preferred term among the vocabulary, or -1 if it has no synonym there."""
    firsts = np.full(len(lexicon), -1)
    firsts[heads[: lexicon.size][::-1]] = lexicon.vocabulary.rows[::-1]
    return np.where(heads < lexicon.size, heads, firsts[heads])


def _in_wording(lexicon: Lexicon, listed: dict[str, Pairs]) -> dict[str, Pairs]:
    """A phrase is also narrower than one with a class for a part: lung cancer, lung disease."""
    near = Pairs.join(listed["wordnet parent"], listed["wordnet grandparent"])
    swaps = swaps_of(lexicon, near.where(near.scores >= LIKELY_SENSE).ends)
    return {
        "same head": head_word_pairs(lexicon),
        "compound": compounds(lexicon),
        "dictionary part": Pairs.marking(*swapped(lexicon, swaps)),
    }
