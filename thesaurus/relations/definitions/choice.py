"""Takes for each term the likeliest definition of the best origin, if it is probably right."""

from collections import defaultdict
from collections.abc import Mapping
from heapq import nlargest
from types import MappingProxyType

import numpy as np

from thesaurus.corpus.corpus import Corpus
from thesaurus.corpus.quoting import Span, quote
from thesaurus.dictionaries.glossary import Gloss
from thesaurus.ingest.embedder import Embedder
from thesaurus.learning.correction import Features
from thesaurus.learning.trees import Trees, shipped_trees
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.measures.resources import Resources
from thesaurus.model.definition import BEST_FIRST, Definition, Origin
from thesaurus.model.lexicon import Terms
from thesaurus.relations.definitions.contexts import FEWEST_ANCHORS, Contexts
from thesaurus.relations.definitions.glosses import candidate_senses
from thesaurus.relations.definitions.precedents import (
    Precedents,
    sense_code,
    shipped_precedents,
    text_hash,
)
from thesaurus.relations.definitions.quotations import candidate_quotations
from thesaurus.store.stages import Result
from thesaurus_etl.arrays import Floats
from thesaurus_etl.text.statements import FEWEST_WORDS, MOST_CHARACTERS

# The least probability of being right. scripts/training/definitions.py shows what each would give.
LEAST_PROBABILITY = 0.85
LEAST_IN_PROSE = 0.9  # for a running sentence, which the trees overrate in a new field
LEAST_IN_GLOSSARY = 0.5  # for an entry of a document that calls itself one
STAYING_SHARE = 0.6  # of the least probability, for a definition that is published
MOST_QUOTATIONS = 5  # of a term, among which its published one is looked for


def definitions(
    resources: Resources, published: Mapping[int, Definition] = MappingProxyType({})
) -> tuple[list[Definition | None], list[str | None]]:
    """Give each term of the vocabulary its definition and its DBpedia resource, or None.

    A `published` definition that is still possible gives way only to one of a better origin.
    """
    define, corpus, model = resources.stages.define, resources.corpus, resources.senses
    offers: list[tuple[int, Definition, bool]] = []  # the best of each origin first
    matches: dict[int, str] = {}
    if model.dictionaries:
        embedder = resources.default_embedder if len(resources.lexicon) >= FEWEST_ANCHORS else None
        inputs = model, embedder, shipped_trees("glosses"), shipped_precedents()
        texts, uris = define("definitions", "glosses", choose_glosses, *inputs).run().details
        offers += [(term, Definition(text, "dictionary"), is_sure) for term, text, is_sure in texts]
        matches = dict(uris)
    if corpus:
        trees = shipped_trees("quotations")
        stage = define("definitions", "quotations", choose_quotations, corpus, model, trees)
        rows = [row for row in stage.run().details if row[0] in published or row[-1]]
        quoted = quote(corpus, [Span(*span) for _, _, span, _ in rows])
        for (term, is_entry, _, is_sure), (text, document) in zip(rows, quoted, strict=True):
            origin: Origin = "glossary" if is_entry else "sentence"
            offers.append((term, Definition(text, origin, document), is_sure))

    def stays(term: int, offer: Definition) -> bool:
        return term in published and published[term].text == offer.text

    offers.sort(key=lambda offer: (BEST_FIRST.index(offer[1].origin), not stays(*offer[:2])))
    chosen = {term: each for term, each, is_sure in offers[::-1] if is_sure or stays(term, each)}
    terms = range(resources.lexicon.size)
    return [*map(chosen.get, terms)], [*map(matches.get, terms)]


def choose_glosses(
    model: SenseModel, embedder: Embedder | None, trees: Trees, precedents: Precedents
) -> Result:
    """List the terms' possible glosses, each with whether it is sure, and DBpedia's resources."""
    # Without a corpus no sense can be sure, nor can the likeliest be at odds with one.
    least = LEAST_PROBABILITY if model.usage_vectors else 0
    texts, uris = [], dict[int, str]()
    contexts, judged = Contexts(model, embedder), model.dictionaries.lexicon.judged
    for places, glosses, features in candidate_senses(contexts, judged):
        terms, labels = judged.rows[places], [judged.labels[at] for at in places.tolist()]
        codes = [*map(sense_code, labels, (text_hash(gloss.definition) for gloss in glosses))]
        precedent = precedents.scores(contexts.centre, codes)
        probabilities = trees.probabilities({**features, "precedent": precedent})
        order = np.argsort(-probabilities, kind="stable")
        for place in order[probabilities[order] >= STAYING_SHARE * least].tolist():
            term, gloss, is_sure = int(terms[place]), glosses[place], probabilities[place] >= least
            if explains(gloss):
                texts.append((term, gloss.definition, bool(is_sure)))
            if is_sure and gloss.kind == "dbpedia" and gloss.uri:
                uris.setdefault(term, gloss.uri)
    return Result([texts, sorted(uris.items())])


def choose_quotations(
    corpus: Corpus, model: SenseModel, trees: Trees, terms: Terms | None = None
) -> Result:
    """List the terms' possible quotations, the best first. No text is stored.

    Each has its term, whether it is a glossary's, where it is, and whether it is sure.
    """
    offers = defaultdict[int, list[tuple[bool, bool, bool, float, Span]]](list)
    terms = model.dictionaries.lexicon.judged if terms is None else terms
    for spans, candidates, features in candidate_quotations(corpus, model, terms):
        probabilities, least = trees.probabilities(features), least_probabilities(features)
        for place in np.flatnonzero(probabilities >= STAYING_SHARE * least).tolist():
            found, probability = candidates[place], float(probabilities[place])
            flags = bool(probability >= least[place]), bool(features["is_in_glossary"][place])
            offers[int(terms.rows[found.term])].append(
                (*flags, found.is_entry, probability, spans[place])
            )
    return Result(
        [
            (term, is_entry, span, is_sure)
            for term, own in sorted(offers.items())
            for is_sure, _, is_entry, _, span in nlargest(MOST_QUOTATIONS, own)
        ]
    )


def least_probabilities(features: Features) -> Floats:
    """Give each quotation the probability that it must reach."""
    has_headword = np.logical_or(features["is_headword"], features["is_lead_in"])
    least = np.where(has_headword, LEAST_PROBABILITY, LEAST_IN_PROSE)
    return np.where(features["is_in_glossary"], LEAST_IN_GLOSSARY, least)


def explains(gloss: Gloss) -> bool:
    """Some glosses are a bare synonym, a formula, or only the heading of those that follow."""
    text = gloss.definition
    is_whole = len(text.split()) >= FEWEST_WORDS and len(text) <= MOST_CHARACTERS
    return is_whole and text[-1] != ":" and "\\" not in text
