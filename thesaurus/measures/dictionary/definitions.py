"""The paper's Algorithm 1: terms are alike if Wiktionary and Wikipedia define them alike."""

from functools import partial
from typing import Annotated

import numpy as np
from msgspec import Meta

from thesaurus.dictionaries.lookup import Dictionaries, is_spelt_alike
from thesaurus.dictionaries.meanings import read_meanings
from thesaurus.measures.engines.sparse import METRICS, SparseRows
from thesaurus.measures.engines.weighting import context_shares, positive_pmi
from thesaurus.measures.measure import Measure
from thesaurus.measures.recipe import Catalogue, Plan, Recipe
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.memo import memoised
from thesaurus.runtime.workers import Workers
from thesaurus.store.stages import Result, Stage
from thesaurus_etl.arrays import Floats, Ints, Sparse
from thesaurus_etl.text.content import ContentWords, tally

SEMANTIC_LINKS = (
    *("synonym", "antonym", "hypernym", "hyponym", "instance_hyponym"),
    *("holonym", "meronym", "coordinate"),
)
POINTERS = ("variant", "expansion", "lemma")  # an entry that says only "see there"
LINKS = (*SEMANTIC_LINKS, *POINTERS, "derivation", "related")


class Definitions(Recipe, kw_only=True, frozen=True):
    group = "definition"

    wikipedia: bool = False  # whether a term's abstract is added to its Wiktionary entry
    features: Annotated[int, Meta(ge=1, le=1_000_000)] = 1000

    @property
    def kinds(self) -> tuple[str, ...]:
        return ("wiktionary", "dbpedia") if self.wikipedia else ("wiktionary",)

    def describe(self) -> str:
        texts = "Wiktionary entries" + " and Wikipedia abstracts" * self.wikipedia
        return f"cosine of PMI; {self.features} words of {texts}; 1 for a listed relation"

    def lacks(self, catalogue: Catalogue) -> list[str]:
        return catalogue.lacking(*self.kinds)

    def plan(self, resources: Resources) -> Plan:
        texts = resources.dictionaries.of(*self.kinds)
        name = f"{self.features} words of {' and '.join(self.kinds)}"
        features = resources.stages.define("features", name, _commonest, texts, self.features)
        return partial(_prepare, texts, features, resources.workers)


def _commonest(dictionaries: Dictionaries, count: int) -> Result:
    """List the commonest words in the vocabulary's definitions, and their frequencies there."""
    found = _words(dictionaries, dictionaries.lexicon.vocabulary)
    totals = np.bincount(found.words)
    commonest = np.argsort(-totals, kind="stable")[:count]
    return Result([[found.keys[word] for word in commonest], totals[commonest].tolist()])


def _prepare(
    dictionaries: Dictionaries, features: Stage, workers: Workers, terms: Terms
) -> Measure:
    keys, totals = features.run().details
    counts = _counts(_words(dictionaries, terms), keys)
    weights = positive_pmi(counts, context_shares(np.array(totals, float)))
    cosine = SparseRows(weights, METRICS["cosine"], workers)
    return WithListed(cosine, _listed(dictionaries, terms))


@memoised
def _words(dictionaries: Dictionaries, terms: Terms) -> ContentWords:
    texts = _entries(dictionaries, terms)
    if dbpedia := dictionaries.of("dbpedia"):
        texts = [*map(" ".join, zip(texts, dbpedia.abstracts(terms.labels), strict=True))]
    return ContentWords.of(texts, dictionaries.lexicon.normaliser)


def _counts(found: ContentWords, features: list[str]) -> Sparse:
    places = {key: place for place, key in enumerate(features)}
    columns = np.array([places.get(key, -1) for key in found.keys], np.int32)[found.words]
    return tally(found.texts[columns >= 0], columns[columns >= 0], (found.size, len(features)))


@memoised
def _links(dictionaries: Dictionaries, terms: Terms) -> list[tuple[int, str, str]]:
    return dictionaries.of("wiktionary").word_links(LINKS, terms.labels)


def _entries(dictionaries: Dictionaries, terms: Terms) -> list[str]:
    """Join the glosses, examples, categories and related words of each term's meanings."""
    wiktionary, links = dictionaries.of("wiktionary"), _links(dictionaries, terms)
    senses = wiktionary.senses_of(terms.labels)
    defined = set(senses.terms.tolist())
    pointing = [(t, other) for t, link, other in links if link in POINTERS and t not in defined]
    lent = wiktionary.senses_of([other for _, other in pointing])
    meanings = np.concatenate([senses.meanings, lent.meanings])
    found = read_meanings(wiktionary.sources, meanings, "gloss", "examples", "topics")
    owners = [*senses.terms.tolist(), *(pointing[place][0] for place in lent.terms)]
    parts: list[list[str]] = [[] for _ in terms.labels]
    for term, meaning in zip(owners, meanings.tolist(), strict=True):
        gloss, examples, topics = found[meaning]
        parts[term] += gloss, *examples, *topics
    for term, _, other in links:
        parts[term].append(other)
    return [" ".join(each) for each in parts]


def _listed(dictionaries: Dictionaries, terms: Terms) -> Sparse:
    """Mark the pairs of terms in which the entry of either lists the other."""
    normaliser, by_headword = (
        dictionaries.lexicon.normaliser,
        dictionaries.by_headword(terms.labels),
    )
    pairs = [
        (term, related)
        for term, link, other in _links(dictionaries, terms)
        if link in SEMANTIC_LINKS
        for related in by_headword.get(normaliser.headword(other), ())
        if related != term and is_spelt_alike(other, terms.labels[related])
    ]
    left, right = np.array(pairs, np.int32).reshape(-1, 2).T
    return tally(np.r_[left, right], np.r_[right, left], (len(terms),) * 2).sign()


class WithListed(Measure):
    """A measure whose highest score, 1, is also given to the listed pairs."""

    def __init__(self, measure: Measure, listed: Sparse) -> None:
        self.measure, self.listed = measure, listed

    def score(self, left: Ints, right: Ints) -> Floats:
        scores = self.measure.score(left, right)
        if len(left):
            scores[self.listed[left, right] > 0] = 1
        return scores

    def neighbours(self, k: int) -> Pairs:
        nearest = self.measure.neighbours(k).matrix(self.listed.shape[0])
        return Pairs.of(nearest.maximum(self.listed)).best(k)


PRESETS = {
    f"Def-{name}-{features}": Definitions(wikipedia=wikipedia, features=features)
    for name, wikipedia in (("Wkt", False), ("WktWiki", True))
    for features in (1000, 2500)
}
