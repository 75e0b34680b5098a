"""A vocabulary means what its RDFS and OWL statements, and SKOS's extensions, say."""

import pytest
from rdflib.compare import isomorphic

from tests.keeping import PREFIXES, THEIRS, exported, graph, publish_kept, stated
from thesaurus_etl.errors import UserError
from thesaurus_etl.records import MeaningLink
from thesaurus_etl.sources.skos.extensions import GVP, ISO, MADS, XKOS, XL
from thesaurus_etl.sources.skos.vocabulary import Skos
from thesaurus_etl.sources.source import Reading

NAMESPACES = {"iso": ISO, "gvp": GVP, "xkos": XKOS, "mads": MADS, "xl": XL}
START = "".join(f"@prefix {prefix}: <{uri}> .\n" for prefix, uri in NAMESPACES.items())
TWO = START + ':dogs skos:prefLabel "Dogs"@en . :pets skos:prefLabel "Pets"@en .'
KINDS = ("Generic", "Partitive", "Instantial")


def read(folder, turtle):
    (folder / "v.ttl").write_text(PREFIXES + turtle)
    records = Skos(path="v.ttl").records(Reading(folder))
    return [each for each in records if not hasattr(each, "predicate")]


@pytest.mark.parametrize(
    "link",
    [
        *(f":dogs {space}:broader{kind} :pets ." for space in ("iso", "gvp") for kind in KINDS),
        *(f":pets iso:narrower{kind} :dogs ." for kind in KINDS),
        ":dogs gvp:broaderPreferred :pets .",
        ":dogs xkos:specializes :pets .",
        ":pets mads:hasNarrowerAuthority :dogs .",
        ":dogs :p :pets . :p rdfs:subPropertyOf :q . :q rdfs:subPropertyOf :p, iso:broaderGeneric.",
        ':dogs :p :pets . skos:broader owl:equivalentProperty :p . :p skos:prefLabel "kind of" .',
        ":dogs :p :pets . :p owl:inverseOf skos:narrower .",
        ":pets :p :dogs . :p rdfs:subPropertyOf [ owl:inverseOf skos:broader ] .",
        ":dogs :p :pets . :q owl:inverseOf :p, :r . :r rdfs:subPropertyOf skos:broader .",
    ],
)
def test_every_way_to_state_a_parent(tmp_path, link):
    expected = read(tmp_path, TWO + ":dogs skos:broader :pets .")
    assert MeaningLink(1, "hypernym", 2) in expected
    assert read(tmp_path, TWO + link) == expected


@pytest.mark.parametrize(
    "more",
    [
        ":dogs :p :pets . skos:broader rdfs:subPropertyOf :p .",
        ":dogs skos:broadMatch :pets . skos:broadMatch rdfs:subPropertyOf skos:broader .",
        ':g a iso:ThesaurusArray ; skos:prefLabel "by size" . :dogs gvp:broaderPreferred :g .',
        ':g skos:prefLabel "by size" ; iso:superOrdinate :dogs .',
    ],
)
def test_what_implies_no_parent_and_no_concept(tmp_path, more):
    assert read(tmp_path, TWO + more) == read(tmp_path, TWO)


OWN = """
:name rdfs:subPropertyOf skos:prefLabel . :short rdfs:subPropertyOf :other .
:other rdfs:subPropertyOf xl:altLabel . rdfs:comment rdfs:subPropertyOf skos:definition .
:Breed rdfs:subClassOf :Topic . :Topic owl:equivalentClass skos:Concept .
:List rdfs:subClassOf skos:ConceptScheme . :in rdfs:subPropertyOf skos:broader .
:list a :List ; :name "Animals"@en . :pets a :Topic ; :name "Pets"@en .
:cats a :Breed ; :name "Cats"@en ; rdfs:comment "They purr."@en ;
    :short [ a iso:SimpleNonPreferredTerm ; xl:literalForm "mogs"@en ] .
:dogs a :Breed ; :name "Dogs"@en ; :in :pets .
"""


def test_properties_and_classes_of_their_own(blank):
    publish_kept(blank, START + OWN, "Dogs < Pets, Pets < Dogs")
    assert stated(blank, "Dogs") == {"Pets": "imported broader"}
    assert stated(blank, "Cats") == {"mogs": "imported synonym"}
    assert blank.similar("Cats").definition == "They purr."
    assert (blank.faults(), blank.proposals()) == ([], [])
    with pytest.raises(UserError, match="has Pets as broader than Dogs"):
        blank.add("Pets", "Dogs", "broader")
    blank.add("Dogs", "Pets", "broader")
    assert isomorphic(exported(blank), graph(START + OWN))

    blank.add("pups", "Dogs", "broader")
    pups = f"<{blank.similar('pups').concept}>"
    added = f"""{pups} a skos:Concept ; skos:prefLabel "pups"@en ; skos:broader :dogs ;
        skos:inScheme :list . :dogs skos:narrower {pups} ."""
    assert isomorphic(exported(blank), graph(START + OWN + added))


@pytest.mark.parametrize(
    "link",
    [
        ":dogs skos:broaderTransitive :pets .",
        ":pets :p :dogs . :p rdfs:subPropertyOf skos:narrowerTransitive .",
        ":dogs skos:broadMatch :pets .",
        ":dogs gvp:broaderPreferred :g . :g a gvp:GuideTerm ; gvp:broaderGeneric :pets .",
    ],
)
def test_an_ancestor_that_is_not_said_to_be_a_parent(blank, link):
    publish_kept(blank, TWO + link, "Pets < Dogs, Dogs ~ Pets")
    assert (blank.similar("Dogs").relations, blank.proposals(), blank.faults()) == ([], [], [])
    with pytest.raises(UserError, match="would have a cycle"):
        blank.add("Pets", THEIRS + "dogs", "broader")
    with pytest.raises(UserError, match="one is an ancestor"):
        blank.add("Pets", "Dogs", "related")
    assert isomorphic(exported(blank), graph(TWO + link))
    blank.add("Dogs", "mammals", "broader", top=True)
    blank.add("mammals", "Pets", "broader")
    assert stated(blank, "Dogs") == {"mammals": "accepted broader"}
