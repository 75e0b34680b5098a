"""The paper's Algorithm 1: terms are alike if Wiktionary and Wikipedia define them alike."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from thesaurus.dictionaries import lookup
from thesaurus.dictionaries.meanings import read_meanings
from thesaurus.evidence import Evidence
from thesaurus.measures.engines.sparse import METRICS, SparseRows
from thesaurus.measures.engines.weighting import context_shares, positive_pmi
from thesaurus.measures.measure import Measure, Recipe
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus.store.stages import Result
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

    def lacks(self, evidence: Evidence) -> list[str]:
        return [f"a {kind} source" for kind in self.kinds if not evidence.sources_of(kind)]

    def inputs(self, evidence: Evidence) -> Any:
        return super().inputs(evidence), evidence.contents(*self.kinds)

    def prepare(self, evidence: Evidence, terms: Terms) -> Measure:
        features, totals = self._features(evidence)
        counts = _counts(self._words(evidence, terms), features)
        weights = positive_pmi(counts, context_shares(np.array(totals, float)))
        cosine = SparseRows(weights, METRICS["cosine"], evidence.workers)
        return WithListed(cosine, _listed(evidence, terms))

    def _features(self, evidence: Evidence) -> tuple[list[str], list[int]]:
        """The commonest words in the vocabulary's definitions, and their frequencies there."""

        def compute() -> Result:
            found = self._words(evidence, evidence.lexicon.vocabulary)
            totals = np.bincount(found.words)
            commonest = np.argsort(-totals, kind="stable")[: self.features]
            return Result([[found.keys[word] for word in commonest], totals[commonest].tolist()])

        name = f"{self.features} words of {' and '.join(self.kinds)}"
        keys, totals = evidence.stages.run("features", name, self.inputs(evidence), compute).details
        return keys, totals

    def _words(self, evidence: Evidence, terms: Terms) -> ContentWords:
        def read() -> ContentWords:
            texts, normaliser = _entries(evidence, terms), evidence.lexicon.normaliser
            if self.wikipedia:
                source_ids = evidence.source_ids("dbpedia")
                with evidence.engine.connect() as connection:
                    more = lookup.read_abstracts(connection, source_ids, normaliser, terms.labels)
                texts = [f"{entry} {abstract}" for entry, abstract in zip(texts, more, strict=True)]
            return ContentWords.of(texts, normaliser)

        return evidence.remember(("definitions", self.wikipedia, terms), read)


def _counts(found: ContentWords, features: list[str]) -> Sparse:
    places = {key: place for place, key in enumerate(features)}
    columns = np.array([places.get(key, -1) for key in found.keys], np.int32)[found.words]
    return tally(found.texts[columns >= 0], columns[columns >= 0], (found.size, len(features)))


def _links(evidence: Evidence, terms: Terms) -> list[tuple[int, str, str]]:
    def read() -> list[tuple[int, str, str]]:
        known = evidence.source_ids("wiktionary"), evidence.lexicon.normaliser
        with evidence.engine.connect() as connection:
            return lookup.read_linked_terms(connection, *known, terms.labels, LINKS)

    return evidence.remember(("wiktionary links", terms), read)


def _entries(evidence: Evidence, terms: Terms) -> list[str]:
    """The glosses, examples, quotations, categories and related words of all a term's meanings."""
    senses, links = evidence.senses(terms, "wiktionary"), _links(evidence, terms)
    defined, source_ids = set(senses.terms.tolist()), evidence.source_ids("wiktionary")
    pointing = [(t, other) for t, link, other in links if link in POINTERS and t not in defined]
    with evidence.engine.connect() as connection:
        targets = [other for _, other in pointing]
        lent = lookup.read_senses(connection, source_ids, evidence.lexicon.normaliser, targets)
        meanings = np.concatenate([senses.meanings, lent.meanings])
        columns = ("gloss", "examples", "topics")
        found = read_meanings(connection, source_ids, meanings, *columns)
    owners = [*senses.terms.tolist(), *(pointing[place][0] for place in lent.terms)]
    parts: list[list[str]] = [[] for _ in terms.labels]
    for term, meaning in zip(owners, meanings.tolist(), strict=True):
        gloss, examples, topics = found[meaning]
        parts[term] += gloss, *examples, *topics
    for term, _, other in links:
        parts[term].append(other)
    return [" ".join(each) for each in parts]


def _listed(evidence: Evidence, terms: Terms) -> Sparse:
    """Terms by terms: whether the entry of either lists the other."""
    normaliser = evidence.lexicon.normaliser
    by_headword = lookup.terms_by_headword(normaliser, terms.labels)
    pairs = [
        (term, related)
        for term, link, other in _links(evidence, terms)
        if link in SEMANTIC_LINKS
        for related in by_headword.get(normaliser.headword(other), ())
        if related != term and lookup.is_spelt_alike(other, terms.labels[related])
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
