"""Each term's definition and DBpedia resource, where a dictionary has the sense that is in use."""

import numpy as np

from thesaurus.dictionaries.glossary import Gloss, glossary
from thesaurus.measures.resources import Resources
from thesaurus.model.draft import Definition
from thesaurus.model.pairs import Pairs

FEWEST_WORDS, MOST_CHARACTERS = 3, 400
LIKELY = 0.5  # the least weight of a sense that may speak for its term


def definitions(resources: Resources) -> tuple[list[Definition | None], list[str | None]]:
    model, terms = resources.senses, resources.lexicon.vocabulary
    texts: list[Definition | None] = [None] * len(terms)
    matches: list[str | None] = [None] * len(terms)
    if not model.dictionaries:
        return texts, matches
    senses, weights = glossary(model.dictionaries, terms), model.weights(terms)
    is_likely = model.fitting(terms) & (weights >= LIKELY)
    likely = Pairs(senses.terms, senses.places, weights).where(is_likely)
    for term, place in np.stack(likely.best(len(weights)).ends, axis=1).tolist():
        gloss = senses.glosses[place]
        if not texts[term] and _explains(gloss):
            texts[term] = Definition(gloss.definition, "dictionary")
        matches[term] = matches[term] or (gloss.uri if gloss.kind == "dbpedia" else None)
    return texts, matches


def _explains(gloss: Gloss) -> bool:
    """Some glosses are a bare synonym, or only the heading of those that follow."""
    text = gloss.definition
    return len(text.split()) >= FEWEST_WORDS and len(text) <= MOST_CHARACTERS and text[-1] != ":"
