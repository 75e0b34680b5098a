"""What is known of the vocabulary's terms apart from the kept links, which must not inform it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from thesaurus.enrichment.scheme import marks
from thesaurus.evidence import Evidence
from thesaurus.ingest.sources import DICTIONARIES
from thesaurus.measures.corpus.patterns import stated_counts
from thesaurus.measures.dictionary.links import dictionary_links
from thesaurus.measures.dictionary.senses import sense_inputs
from thesaurus.model.pairs import Pairs
from thesaurus.relations.disciplines import STEM
from thesaurus.terms.head_words import compounds, shortenings
from thesaurus_etl.arrays import Floats, Sparse
from thesaurus_etl.text.variants import head

SPACE = "Smoothed"


class Descriptions(NamedTuple):
    """Each matrix has a row for each term."""

    vectors: Floats  # of length 1, or 0 if unknown
    words: Sparse
    heads: Sparse
    clues: dict[str, Sparse]  # by the terms that they say are broader


def description_inputs(evidence: Evidence) -> Any:
    """All that decides the descriptions, apart from the lexicon."""
    return evidence.recipe(SPACE).inputs(evidence), sense_inputs(evidence)


def describe(evidence: Evidence) -> Descriptions:
    keys, language = evidence.lexicon.vocabulary.keys, evidence.config.language
    return Descriptions(
        term_vectors(evidence),
        _bags([[word[:STEM] for word in key.split()] for key in keys]),
        _bags([[head(key, language)] for key in keys]),
        {name: pairs.matrix(len(keys)) for name, pairs in _clues(evidence).items()},
    )


def term_vectors(evidence: Evidence, measure: str = SPACE) -> Floats:
    vocabulary, unknown = evidence.lexicon.vocabulary, np.zeros((evidence.lexicon.size, 1), "f4")
    if evidence.recipe(measure).lacks(evidence):
        return unknown
    return getattr(evidence.measure(measure, vocabulary), "vectors", unknown)


def _bags(texts: Sequence[Sequence[str]]) -> Sparse:
    words, columns = np.unique([word for text in texts for word in text], return_inverse=True)
    rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    return marks(rows, columns, len(texts), len(words))


def _clues(evidence: Evidence) -> dict[str, Pairs]:
    lexicon, vocabulary = evidence.lexicon, evidence.lexicon.vocabulary
    shorter, said = (
        Pairs.marking(*shortenings(lexicon)),
        stated_counts(evidence, vocabulary, "kind"),
    )
    clues = {
        "shorter": shorter,
        "longer": shorter.reversed().distinct(),
        "compound": Pairs.marking(*compounds(lexicon)),
        "said": said.replace(scores=np.log1p(said.scores / 3)),
    }
    if evidence.sources_of(*DICTIONARIES):
        links = dictionary_links(evidence, vocabulary)
        clues |= {each: links.strongest(vocabulary, each) for each in ("hypernym", "genus")}
    return clues
