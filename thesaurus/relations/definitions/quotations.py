"""The sentences and glossary entries of the corpus that may define a term, and their features."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from thesaurus.corpus.corpus import Block, Corpus
from thesaurus.corpus.quoting import Span
from thesaurus.learning.correction import Features, rows_of
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.model.lexicon import Terms
from thesaurus.relations.definitions.words import term_features, word_features
from thesaurus_etl.arrays import Flags, Floats, Ints, pair_codes
from thesaurus_etl.text.defining_sentences import Candidate, DefinitionFinder
from thesaurus_etl.text.matching import Mentions
from thesaurus_etl.text.token_index import DOCUMENT_END

LONGEST_ACRONYM = 4  # a longer name in capitals may be a headword


class Quotations(NamedTuple):
    """Each field has an item for each quotation."""

    spans: list[Span]
    candidates: list[Candidate]
    features: Features


def candidate_quotations(corpus: Corpus, model: SenseModel, terms: Terms) -> Iterator[Quotations]:
    """Yield those of each block that has any."""
    lexicon = replace(model.dictionaries.lexicon)  # without what it has cached, for a cluster
    finder, matcher = DefinitionFinder(corpus.index), corpus.matcher(model.dictionaries.lexicon)
    rows, earlier = terms.rows, 0
    places = {row: term for term, row in enumerate(rows.tolist())}
    opens_call = corpus.index.forms_among(["("])

    def term_of(name: str) -> int:
        term = places.get(lexicon.find(name), -1)
        # "Neutron diffraction (ND)" says nothing of Nd.
        is_acronym = name.removesuffix("s").isupper() and len(name) <= LONGEST_ACRONYM
        return -1 if term < 0 or (is_acronym and not lexicon.labels[rows[term]].isupper()) else term

    def find(block: Block) -> tuple[list[Candidate], dict[str, Floats], Ints]:
        everything = matcher.find(block.words)
        is_wanted = np.isin(everything.terms, rows)
        mentions = Mentions(*(each[is_wanted] for each in everything))
        found = [*finder.find(block.forms, block.words, mentions, cache(term_of))]
        bounds = np.append(0, np.flatnonzero(block.words == DOCUMENT_END) + 1)
        is_call = opens_call[block.forms[mentions.ends]]
        return found, _placing(found, rows, mentions, is_call, bounds), bounds

    for found, placing, bounds in corpus.map(find, "definitions"):
        if found:
            owners, firsts = np.array([each.term for each in found]), bounds.tolist()
            spans = [
                Span(earlier + document, start - firsts[document], end - firsts[document])
                for _, document, start, end, *_ in found
            ]
            names = found[0].features
            worded = {name: np.array([each.features[name] for each in found]) for name in names}
            worded["is_spelt_alike"] = np.array([e.name == terms.labels[e.term] for e in found])
            distinct, among = np.unique(owners, return_inverse=True)
            own, meanings = lexicon.at(rows[distinct]), [each.meaning for each in found]
            words = word_features(model, own, among, meanings)
            features = worded | placing | words | rows_of(term_features(lexicon, own), among)
            yield Quotations(spans, found, features)
        earlier += len(bounds) - 1


def _placing(
    found: list[Candidate], term_rows: Ints, mentions: Mentions, is_call: Flags, bounds: Ints
) -> dict[str, Floats]:
    """Describe each quotation's place among the uses of its term. `bounds` are the documents'."""
    owners, documents, starts = np.array([each[:3] for each in found], int).reshape(-1, 3).T
    rows, first, last = term_rows[owners], bounds[documents], bounds[documents + 1]
    uses = np.sort(pair_codes(mentions.terms, mentions.starts))

    def count(since: Ints, until: Ints) -> Ints:
        before, after = (np.searchsorted(uses, pair_codes(rows, each)) for each in (since, until))
        return after - before

    in_document, in_block = count(first, last), count(bounds[:1], bounds[-1:]).clip(1)
    # A table of contents repeats a title, and is no rival to it.
    distinct = {(each.term, each.text) for each in found}
    rivals = np.bincount(np.array([term for term, _ in distinct], int))[owners]
    signatures = np.bincount(owners, [each.features["has_signature"] for each in found])[owners]
    calls = np.bincount(mentions.terms[is_call], minlength=term_rows.max(initial=0) + 1)[rows]
    return {
        "uses_before": 1.0 * count(first, starts),
        "document_share": in_document / in_block,
        "rivals": 1.0 * rivals,
        "rivals_a_use": rivals / in_block,
        "signatures": 1.0 * signatures,
        "call_share": calls / in_block,
    }
