"""Takes for each term the likeliest definition of the best origin, if it is probably right."""

import numpy as np

from thesaurus.corpus.corpus import Corpus
from thesaurus.corpus.quoting import Span, quote
from thesaurus.dictionaries.glossary import Gloss
from thesaurus.ingest.embedder import Embedder
from thesaurus.learning.correction import Features
from thesaurus.learning.trees import Trees, shipped_trees
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.measures.resources import Resources
from thesaurus.model.definition import Definition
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


def definitions(resources: Resources) -> tuple[list[Definition | None], list[str | None]]:
    """Give each term of the vocabulary its definition and its DBpedia resource, or None."""
    define, corpus, model = resources.stages.define, resources.corpus, resources.senses
    chosen: dict[int, Definition] = {}
    matches: dict[int, str] = {}
    if model.dictionaries:
        embedder = resources.default_embedder if len(resources.lexicon) >= FEWEST_ANCHORS else None
        inputs = model, embedder, shipped_trees("glosses"), shipped_precedents()
        texts, uris = define("definitions", "glosses", choose_glosses, *inputs).run().details
        chosen, matches = {term: Definition(text, "dictionary") for term, text in texts}, dict(uris)
    if corpus:
        trees = shipped_trees("quotations")
        stage = define("definitions", "quotations", choose_quotations, corpus, model, trees)
        rows = stage.run().details
        quoted = quote(corpus.sources, [Span(*span) for _, _, span in rows])
        for (term, is_entry, _), (text, document) in zip(rows, quoted, strict=True):
            chosen[term] = Definition(text, "glossary" if is_entry else "sentence", document)
    terms = range(resources.lexicon.size)
    return [*map(chosen.get, terms)], [*map(matches.get, terms)]


def choose_glosses(
    model: SenseModel, embedder: Embedder | None, trees: Trees, precedents: Precedents
) -> Result:
    """List the terms with their glosses, and the terms with their DBpedia resources."""
    # Without a corpus no sense can be sure, nor can the likeliest be at odds with one.
    least = LEAST_PROBABILITY if model.usage_vectors else 0
    texts: dict[int, str] = {}
    uris: dict[int, str] = {}
    contexts, vocabulary = Contexts(model, embedder), model.dictionaries.lexicon.vocabulary
    for terms, glosses, features in candidate_senses(contexts, vocabulary):
        labels = [vocabulary.labels[term] for term in terms.tolist()]
        codes = [*map(sense_code, labels, (text_hash(gloss.definition) for gloss in glosses))]
        precedent = precedents.scores(contexts.centre, codes)
        probabilities = trees.probabilities({**features, "precedent": precedent})
        order = np.argsort(-probabilities, kind="stable")
        for place in order[probabilities[order] >= least].tolist():
            term, gloss = int(terms[place]), glosses[place]
            if explains(gloss):
                texts.setdefault(term, gloss.definition)
            if gloss.kind == "dbpedia" and gloss.uri:
                uris.setdefault(term, gloss.uri)
    return Result([sorted(texts.items()), sorted(uris.items())])


def choose_quotations(corpus: Corpus, model: SenseModel, trees: Trees) -> Result:
    """List the terms, each with whether a glossary defines it, and where. No text is stored."""
    best: dict[int, tuple[bool, bool, float, Span]] = {}
    vocabulary = model.dictionaries.lexicon.vocabulary
    for spans, candidates, features in candidate_quotations(corpus, model, vocabulary):
        probabilities = trees.probabilities(features)
        for place in np.flatnonzero(probabilities >= least_probabilities(features)).tolist():
            term, is_entry = candidates[place].term, candidates[place].is_entry
            is_in_glossary = bool(features["is_in_glossary"][place])
            offer = is_in_glossary, is_entry, float(probabilities[place]), spans[place]
            best[term] = max(offer, best.get(term, offer))
    return Result([(term, is_entry, span) for term, (_, is_entry, _, span) in sorted(best.items())])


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
