"""On random vocabularies, faulty ones among them, no run of decisions adds a fault."""

import random

import pytest
import rdflib
from rdflib import RDF, SKOS

from tests.drafts import make_draft
from thesaurus.curation.additions import additions
from thesaurus.curation.assembly import Assembly
from thesaurus.model.decision import TYPES, Decision
from thesaurus.model.edition import Edition
from thesaurus_etl.records import Statement
from thesaurus_etl.sources.skos.vocabulary import Vocabulary


def random_vocabulary(chance):
    uris = [f"urn:c{number}" for number in range(10)]
    for number, uri in enumerate(uris):
        yield Statement(uri, str(RDF.type), str(SKOS.Concept))
        yield Statement(uri, str(SKOS.prefLabel), f"k{number}", str(RDF.langString), "en")
    yield Statement("urn:c0", str(SKOS.topConceptOf), "urn:scheme")
    yield Statement("urn:c5", str(rdflib.OWL.deprecated), "true", str(rdflib.XSD.boolean))
    for _ in range(9):
        high, low = sorted(chance.sample(uris, 2), reverse=chance.random() < 0.1)
        yield Statement(low, str(chance.choice([SKOS.broader] * 3 + [SKOS.related])), high)


def faults(statements):
    """Worked out by rdflib's paths, with none of the product's code."""
    graph = rdflib.Graph()
    for subject, predicate, value, datatype, language in statements:
        node = rdflib.Literal(value, language) if datatype else rdflib.URIRef(value)
        graph.add((rdflib.URIRef(subject), rdflib.URIRef(predicate), node))
    parents, above = {*graph[: SKOS.broader]}, {*graph[: SKOS.broader * "+"]}
    indirect = {(a, c) for a, b in parents for other, c in above if other == b != c}
    labels = [*graph[: SKOS.prefLabel], *graph[: SKOS.altLabel]]
    preferred = [*graph[: SKOS.prefLabel]]
    return {
        *(("cycle", a) for a, b in above if a == b),
        *(("redundant", *pair) for pair in parents & indirect),
        *(("S27", frozenset(p)) for p in graph[: SKOS.related] if {p, p[::-1]} & above),
        *(("self", a) for a, b in graph[: SKOS.related] if a == b),
        *(("top", a) for a, _ in parents if graph.value(a, SKOS.topConceptOf)),
        *(("label", text) for _, text in labels if [t for _, t in labels].count(text) > 1),
        *(("S14", a) for a, _ in preferred if [b for b, _ in preferred].count(a) > 1),
        *(("unnamed", a) for pair in parents for a in pair if not graph.value(a, SKOS.prefLabel)),
    }


@pytest.mark.parametrize("seed", range(8))
def test_additions_add_no_fault(seed):
    chance, sizes = random.Random(seed), []
    for _ in range(25):
        original = [*random_vocabulary(chance)]
        labels = [f"k{n}" for n in range(10)] + [f"n{n}" for n in range(6)]
        decisions = []
        for _ in range(20):
            one, other = chance.sample(labels, 2)
            uris = [f"urn:c{each[1]}" if each[0] == "k" else None for each in (one, other)]
            pair = Decision(
                "accept", one, other, chance.choice(TYPES), None, None, one, other, *uris
            )
            alone = Decision(chance.choice(["prefer", "keep", "block"]), one, term_key=one)
            decisions.append(alone if chance.random() < 0.2 else pair)
        assembly = Assembly(make_draft(labels), decisions, Vocabulary(original, "en"))
        edition = assembly.edition(Edition(), "urn:")
        added = {*additions(assembly, edition, {}, "urn:")}
        assert faults([*original, *added]) == faults(original)
        assert not [each for each in added if "urn:c5" in each]
        assert len(edition.terms) >= 9
        sizes.append(len(added))
    assert sum(sizes) > 15 * len(sizes)
