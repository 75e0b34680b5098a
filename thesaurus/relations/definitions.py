"""Each term's definition and DBpedia resource, where a dictionary has the sense that is in use."""

import numpy as np

from thesaurus.dictionaries.glossary import Gloss, glossary
from thesaurus.evidence import Evidence
from thesaurus.ingest.sources import DICTIONARIES
from thesaurus.measures.dictionary.senses import fitting_senses, sense_weights
from thesaurus.model.pairs import Pairs

FEWEST_WORDS, MOST_CHARACTERS = 3, 400
LIKELY = 0.5  # the least weight of a sense that may speak for its term


def definitions(evidence: Evidence) -> tuple[list[str | None], list[str | None]]:
    terms = evidence.lexicon.vocabulary
    texts: list[str | None] = [None] * len(terms)
    matches = texts.copy()
    if not evidence.sources_of(*DICTIONARIES):
        return texts, matches
    senses, weights = glossary(evidence, terms), sense_weights(evidence, terms)
    is_likely = fitting_senses(evidence, terms) & (weights >= LIKELY)
    likely = Pairs(senses.terms, senses.places, weights).where(is_likely)
    for term, place in np.stack(likely.best(len(weights)).ends, axis=1).tolist():
        gloss = senses.glosses[place]
        texts[term] = texts[term] or (gloss.definition if _explains(gloss) else None)
        matches[term] = matches[term] or (gloss.uri if gloss.kind == "dbpedia" else None)
    return texts, matches


def _explains(gloss: Gloss) -> bool:
    """Some glosses are a bare synonym, or only the heading of those that follow."""
    text = gloss.definition
    return len(text.split()) >= FEWEST_WORDS and len(text) <= MOST_CHARACTERS and text[-1] != ":"
