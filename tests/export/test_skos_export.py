import logging
import re

import pyoxigraph
import pytest
import skosify
from hypothesis import example, given
from hypothesis import strategies as st
from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Graph, Literal, URIRef

from tests.drafts import SKY, random_links
from tests.export.awkward import AWKWARD, labels, quick
from tests.published import BASE_URI, republish
from thesaurus_etl.errors import UserError

SCHEME = URIRef(BASE_URI)
PARSERS = {".ttl": "turtle", ".nt": "nt", ".rdf": "xml", ".jsonld": "json-ld"}
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


@pytest.fixture
def skos(built, tmp_path):
    def read(suffix=".ttl", **options):
        out = tmp_path / f"out{suffix}"
        built.export("skos", out, **options)
        graph = Graph().parse(out, format=PARSERS[suffix])
        # Oxigraph is the stricter parser, and counts a statement that is made twice.
        assert len(list(pyoxigraph.parse(path=out))) == len(graph)
        return graph

    return read


def named(graph, link):
    def name(node):
        return str(graph.value(node, SKOS.prefLabel) or node)

    return {(name(a), name(b)) for a, b in graph.subject_objects(link)}


def both_ways(*pairs):
    return {*pairs, *((b, a) for a, b in pairs)}


@pytest.mark.parametrize("suffix", PARSERS)
def test_every_syntax_states_the_whole_thesaurus(built, skos, suffix):
    match = "http://dbpedia.org/resource/"
    republish(built, SKY, definitions={"car": "Wheels. "}, matches={"car": match + 'R&D_"é"_5%'})
    graph = skos(suffix)
    up = {("car", "vehicle"), ("truck", "vehicle"), ("vehicle", "artifact")}
    tops = {"artifact", "DM", "dark matter", "dispersion measure", "halo"}
    assert named(graph, SKOS.broader) == up
    assert named(graph, SKOS.narrower) == {(b, a) for a, b in up}
    assert named(graph, SKOS.related) == both_ways(
        ("car", "truck"),
        ("DM", "dark matter"),
        ("DM", "dispersion measure"),
        ("dark matter", "halo"),
    )
    assert named(graph, SKOS.altLabel) == {("car", "automobile")}
    assert named(graph, SKOS.definition) == {("car", "Wheels.")}
    assert named(graph, SKOS.closeMatch) == {("car", match + "R&D_%22é%22_5%25")}
    assert named(graph, SKOS.topConceptOf) == {(top, "Thesaurus") for top in tops}
    assert named(graph, SKOS.hasTopConcept) == {("Thesaurus", top) for top in tops}
    concepts = set(graph.subjects(RDF.type, SKOS.Concept))
    assert len(concepts) == 8 and concepts == set(graph.subjects(SKOS.inScheme, SCHEME))
    assert {text.language for text in graph.objects() if isinstance(text, Literal)} == {"en"}


def test_filters_choose_links_and_synonyms_but_keep_every_concept(built, skos):
    republish(built, SKY)
    graph = skos(min_score=0.7, types=["narrower"])
    assert named(graph, SKOS.broader) == {("car", "vehicle"), ("truck", "vehicle")}
    assert not named(graph, SKOS.related) and not named(graph, SKOS.altLabel)
    assert ("vehicle", "Thesaurus") in named(graph, SKOS.topConceptOf)
    assert len(named(skos(statuses=["accepted"]), SKOS.topConceptOf)) == 8


@pytest.mark.parametrize("options", [{"min_score": 0.9}, {"max_rank": 1}])
def test_filters_keep_accepted_synonyms_under_a_guessed_preferred_label(built, skos, options):
    guesses = [("car", "synonym", label, 0.6) for label in ("automobile", "motorcar")]
    stronger = [(label, "related", "road", 0.8) for label in ("car", "automobile", "motorcar")]
    links = [*guesses, ("automobile", "synonym", "motorcar", 0.5), *stronger]
    republish(built, links)
    assert not named(skos(**options), SKOS.altLabel)
    built.add("automobile", "motorcar", "synonym")
    republish(built, links)
    assert named(skos(**options), SKOS.altLabel) == {("car", "automobile"), ("car", "motorcar")}


@pytest.mark.parametrize("suffix", PARSERS)
def test_a_concept_that_goes_is_deprecated_and_points_to_its_successor(built, skos, suffix):
    republish(built, [("car", "related", "automobile", 0.9), ("car", "related", "cart", 0.5)])
    uri = {str(label): node for node, label in skos().subject_objects(SKOS.prefLabel)}
    republish(built, [("car", "synonym", "automobile", 0.9)], forget=False)
    graph = skos(suffix)
    assert list(graph.subjects(RDF.type, SKOS.Concept)) == [uri["car"]]
    assert set(graph.subjects(OWL.deprecated, Literal(True))) == {uri["automobile"], uri["cart"]}
    assert set(graph.subject_objects(DCTERMS.isReplacedBy)) == {(uri["automobile"], uri["car"])}
    # The corpus has no "cart", so only its URI is left.
    labels = {uri["automobile"]: Literal("automobile", lang="en")}
    assert dict(graph.subject_objects(RDFS.label)) == labels


def test_the_scheme_is_that_of_the_published_build_and_names_no_path(built, skos):
    built.sql("""UPDATE thesaurus_store.build SET config = config || '{
        "title": "Höfe", "language": "de", "sources": {
            "notes": {"kind": "corpus", "path": "/home/secret/notes", "licence": "CC0"},
            "rows": {"kind": "sql", "query": "SELECT secret"},
            "wiktionary": {"kind": "wiktionary", "path": "secret.jsonl"}}}'""")
    graph = skos()
    assert graph.value(SCHEME, DCTERMS.title) == Literal("Höfe", lang="de")
    assert set(map(str, graph.objects(SCHEME, DCTERMS.source))) == {
        "notes (corpus). Licence: CC0",
        "rows (sql)",
        "wiktionary. Licence: CC BY-SA 4.0 (Wiktionary contributors)",
    }


@pytest.mark.parametrize("seed", range(4))
def test_skosify_finds_nothing_to_repair_under_any_filter(built, skos, caplog, seed):
    terms = [f"term {number}" for number in range(40)]
    republish(built, random_links(terms, seed), forget=False)  # the farm's concepts are deprecated
    for options in ({}, {"min_score": 0.5}, {"max_rank": 2}, {"types": ["narrower", "synonym"]}):
        graph = skos(**options)
        before = set(graph)
        assert named(graph, SKOS.broader)
        caplog.clear()
        with caplog.at_level(logging.INFO):
            repaired = skosify.skosify(graph, break_cycles=True, eliminate_redundancy=True)
        assert set(repaired) == before
        assert not caplog.messages


@quick
@given(labels, st.integers(0, 99))
@example(AWKWARD, 0)
def test_any_label_comes_back(built, skos, terms, seed):
    republish(built, random_links(terms, seed), terms)
    for suffix in PARSERS:
        graph = skos(suffix)
        found = {*graph.objects(None, SKOS.prefLabel), *graph.objects(None, SKOS.altLabel)}
        expected = {*terms, "Thesaurus"}
        if suffix == ".rdf":  # XML 1.0 has no way to write these
            illegal = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
            expected = {illegal.sub("\ufffd", term) for term in expected}
        assert set(map(str, found)) == expected


def test_the_syntax_is_named_where_the_suffix_does_not_tell(built, tmp_path):
    with pytest.raises(UserError, match="does not tell which syntax"):
        built.export("skos", tmp_path / "out.skos")
    built.export("skos", tmp_path / "out.skos", syntax="rdfxml")
    assert (tmp_path / "out.skos").read_text().startswith("<?xml")
