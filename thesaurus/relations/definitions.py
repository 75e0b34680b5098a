"""Each term's definition and DBpedia resource, where a dictionary has the sense that is in use."""

import numpy as np

from thesaurus.dictionaries.glossary import Gloss, glossary
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs

FEWEST_WORDS, MOST_CHARACTERS = 3, 400
LIKELY = 0.5  # the least weight of a sense that may speak for its term


def definitions(model: SenseModel, terms: Terms) -> tuple[list[str | None], list[str | None]]:
    texts: list[str | None] = [None] * len(terms)
    matches = texts.copy()
    if not model.dictionaries:
        return texts, matches
    senses, weights = glossary(model.dictionaries, terms), model.weights(terms)
    is_likely = model.fitting(terms) & (weights >= LIKELY)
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
