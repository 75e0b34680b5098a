"""What is imported comes back as it was, whatever a build guesses."""

import pytest
from rdflib.compare import isomorphic

from tests.keeping import FARM, THEIRS, exported, graph, publish_kept, stated
from tests.published import column
from thesaurus_etl.errors import UserError

ODD = r"""
:dogs :weight "01.50"^^xsd:decimal, "1"^^xsd:boolean, "", " a\r\n\t\"b\" <&> \\ 黑 ", "_:b1" ;
    skos:altLabel "Hounds"@en-GB, "狗"@zh-Hant ; <http://other.example/terms#see-2> ( :cats "x" ) ;
    skos:editorialNote [ dct:title "Same" ], [ dct:title "Same" ; dct:source _:shared ] .
:cats dct:source _:shared ; :code "1"^^xsd:string, "1", xsd:string, "see XMLSchema#string" .
:pets a skos:Collection, :Group ; skos:prefLabel "Pets"@en ; skos:member :dogs, :cats .
:chevaux a skos:Concept ; skos:prefLabel "Chevaux"@fr ; skos:broader :animals .
"""
FAULTY = """
:a a skos:Concept ; skos:prefLabel "A"@en, "Ay"@en ; skos:altLabel "A"@en ; skos:broader :b .
:b a skos:Concept ; skos:prefLabel "B "@en ; skos:broader :a .
:cats skos:related :animals, :cats, :carts, :nowhere ; skos:exactMatch :x ; skos:broadMatch :x .
:ram2 skos:broader :vehicles . :animals skos:broader :a .
:farm skos:related :dogs .
"""


@pytest.mark.parametrize("ending", ["ttl", "nt", "rdf", "jsonld"])
def test_every_syntax_gives_the_graph_back(blank, tmp_path, ending):
    publish_kept(blank, FARM + ODD + FAULTY)
    assert isomorphic(exported(blank, name=f"1.{ending}"), graph(FARM + ODD + FAULTY))
    first = (tmp_path / f"1.{ending}").read_bytes()
    assert b"en-GB" in first
    publish_kept(blank, FARM + ODD + FAULTY + "# read again", "other")
    blank.export("skos", tmp_path / f"2.{ending}")
    assert (tmp_path / f"2.{ending}").read_bytes() == first


def test_no_guess_changes_their_structure(kept):
    assert stated(kept, "Dogs") == {
        "Animals": "imported broader",
        "Trucks": "imported related",
        "dawg": "imported synonym",
    }
    assert stated(kept, "Autos") == {"Cars": "imported synonym", "Vehicles": "imported broader"}
    guessed = "SELECT term, related, type FROM thesaurus.relation WHERE status = 'proposed'"
    assert {tuple(row.values()) for row in kept.sql(guessed + " AND type <> 'related'")} == {
        ("lorry", "Trucks", "synonym")
    }
    assert list(stated(kept, "Dogs")) == ["dawg", "Animals", "Trucks"]
    assert kept.similar("Cats").concept == THEIRS + "cats"
    gone = kept.sql("SELECT uri, replaced_by FROM thesaurus.concept WHERE deprecated")
    assert gone == [{"uri": THEIRS + "carts", "replaced_by": THEIRS + "trucks"}]


def test_concepts_that_share_a_label_stay_two(kept, run):
    assert kept.similar("Rams").namesakes == [THEIRS + "ram2"]
    assert stated(kept, THEIRS + "ram1") == {"Animals": "imported broader"}
    assert stated(kept, THEIRS + "ram2") == {"Trucks": "imported broader"}
    above = f"SELECT term FROM thesaurus.ancestors('{THEIRS}ram2')"
    assert column(kept, above) == ["Trucks", "Vehicles"]
    assert column(kept, f"SELECT related FROM thesaurus.entry('{THEIRS}ram1')") == ["Animals"]
    assert run("similar", "Rams").out.count(THEIRS) == 2

    with pytest.raises(UserError, match=r"'Rams' names 2 concepts.*ram1.*ram2"):
        kept.add("puppy", "Rams", "broader")
    kept.add("lamb", THEIRS + "ram1", "broader")
    assert stated(kept, THEIRS + "ram1")["lamb"] == "accepted narrower"
    assert "lamb" not in stated(kept, THEIRS + "ram2")


def test_similar_labels_stay_two(blank):
    publish_kept(blank, FARM + ':dog a skos:Concept ; skos:prefLabel "Dog"@en .', "Dogs = Dog")
    assert blank.add("puppy", "dog", "broader").related_concept == THEIRS + "dog"
    assert blank.add("pup", "dogs", "broader").related_concept == THEIRS + "dogs"
    with pytest.raises(UserError, match="keeps Dogs and Dog as two concepts"):
        blank.add("Dog", "Dogs", "synonym")


def test_a_qualified_label_is_found_in_any_case(blank):
    publish_kept(blank, FARM.replace('"Cats"', '"Cats (pets)"'))
    assert blank.add("kitten", "cats (PETS)", "broader").related_concept == THEIRS + "cats"


def test_faults_are_reported_and_published(blank):
    publish_kept(blank, FARM + FAULTY)
    found = [(each.kind, each.concept.removeprefix(THEIRS)) for each in blank.faults()]
    assert sorted(found) == [
        ("class clash", "farm"),
        ("cycle", "a"),
        ("cycle", "b"),
        ("dangling link", "cats"),
        ("deprecated link", "carts"),
        ("label clash", "a"),
        ("mapping clash", "cats"),
        ("no preferred label", "farm"),
        ("padded label", "b"),
        ("redundant link", "ram2"),
        ("related ancestor", "animals"),
        ("self link", "cats"),
        ("several preferred labels", "a"),
        ("shared label", "ram1"),
        ("top concept with parent", "animals"),
    ]
    assert column(blank, "SELECT term FROM thesaurus.ancestors('Cats')") == ["Animals", "A", "B"]
    blank.add("kitten", "Cats", "broader")  # no fault of theirs is held against an addition
    blank.add("c", "B", "broader")


def test_invalid_rdf_changes_nothing_and_a_load_publishes_nothing(kept, tmp_path):
    file = tmp_path / "kept.ttl"
    text = file.read_text()
    file.write_text(text + ":new a skos:Concept ; skos:prefLabel 'New' .")
    kept.load()
    file.write_text(text + ":a :b .\n")
    with pytest.raises(UserError, match=r"kept\.ttl, line 18 is not valid Turtle"):
        kept.build()
    assert isomorphic(exported(kept), graph(FARM))


def test_an_export_never_overwrites_the_vocabulary(kept, tmp_path):
    with pytest.raises(UserError, match="the kept vocabulary itself"):
        kept.export("skos", tmp_path / "kept.ttl")


@pytest.mark.parametrize(
    ("decision", "reason"),
    [
        (("reject", "Dogs", "Trucks"), "has Dogs as related to Trucks"),
        (("retype", "Dogs", "Animals", "related"), "has Animals as broader than Dogs"),
        (("reject", "Cars", "Autos"), "labels of one concept"),
        (("block", "Cats"), "has the label Cats"),
        (("prefer", "Autos"), "prefers Cars"),
        (("add", "Animals", "Cars", "broader"), "Animals as a top concept"),
        (("add", THEIRS + "ram2", "Vehicles", "related"), "one is an ancestor"),
        (("add", "Cars", "Carts", "related"), "deprecated in favour of .*trucks"),
        (("add", "Cars", THEIRS + "nothing"), "No concept has the URI"),
    ],
)
def test_no_decision_overrides_them(kept, decision, reason):
    with pytest.raises(UserError, match=reason):
        getattr(kept, decision[0])(*decision[1:])
    assert kept.decisions() == []
