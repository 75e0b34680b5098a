import pytest
from pyoxigraph import RdfFormat, parse, serialize

from thesaurus_etl.errors import UserError
from thesaurus_etl.records import ListedTerm, Meaning, MeaningLink, Sense, Statement
from thesaurus_etl.sources.skos.vocabulary import Skos
from thesaurus_etl.sources.source import Reading

TURTLE = """@prefix : <http://example.org/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
:scheme a skos:ConceptScheme ; skos:prefLabel "Drinks"@en .
:a a skos:Concept ; skos:prefLabel "Beverages"@en, "Boissons"@fr ; skos:scopeNote "Liquids." .
:b a skos:Concept ; skos:prefLabel "Coffee"@en-GB ; skos:altLabel "Café" ; skos:broader :a ;
  skos:definition "Brewed beans."@en ; skos:scopeNote "Not cocoa." ; skos:related :c, :old .
:c a skos:Concept ; xl:prefLabel [ xl:literalForm "Tea"@en ] ; skos:broader :elsewhere .
:c skos:hiddenLabel "Cha"@en .
:old a skos:Concept ; skos:prefLabel "Mead"@en ; <http://www.w3.org/2002/07/owl#deprecated> true .
"""
XML = """<?xml version="1.0" encoding="ISO-8859-1"?>
<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
 xmlns:s="http://www.w3.org/2004/02/skos/core#">
<s:Concept r:about="http://example.org/a">
<s:prefLabel>Café</s:prefLabel>
</s:Concept>
</r:RDF>
"""
A, B, C = (f"http://example.org/{name}" for name in "abc")


def read(folder, data, name="v.rdf", language="en", **settings):
    (folder / name).write_bytes(data)
    return list(Skos(path=name, **settings).records(Reading(folder, language)))


@pytest.mark.parametrize("ending", ["ttl", "rdf", "nt", "jsonld"])
def test_every_syntax_gives_the_same_vocabulary(tmp_path, ending):
    data = serialize(parse(TURTLE, RdfFormat.TURTLE), format=RdfFormat.from_extension(ending))
    records = read(tmp_path, data, f"v.{ending}")
    assert [each for each in records if not isinstance(each, Statement)] == [
        Meaning(1, "noun", "Liquids.", [], [], [], A),
        ListedTerm("Beverages", A),
        Sense("Beverages", 1, 1),
        Meaning(2, "noun", "Brewed beans.", [], [], [], B),
        ListedTerm("Coffee", B),
        Sense("Coffee", 2, 1),
        ListedTerm("Café", B, preferred=False),
        Sense("Café", 2, 1),
        Meaning(3, "noun", "", [], [], [], C),
        ListedTerm("Tea", C),
        Sense("Tea", 3, 1),
        ListedTerm("Cha", C, preferred=False, hidden=True),
        ListedTerm("Mead", "http://example.org/old", preferred=False, deprecated=True),
        MeaningLink(1, "hyponym", 2),
        MeaningLink(2, "hypernym", 1),
        MeaningLink(2, "related", 3),
        MeaningLink(3, "related", 2),
    ]


def test_statements_are_kept_as_they_are_written(tmp_path):
    text = TURTLE + ":a :weight 01.50, 01.50 ."
    statements = [each for each in read(tmp_path, text.encode()) if isinstance(each, Statement)]
    assert len(statements) == 23
    assert [each.language for each in statements if each.object == "Coffee"] == ["en-GB"]
    assert [each.subject for each in statements if each.object == "Tea"] == ["_:b1"]
    assert statements[-1][2:] == ("01.50", "http://www.w3.org/2001/XMLSchema#decimal", None)


def test_the_language_chooses_the_labels(tmp_path):
    records = read(tmp_path, TURTLE.encode(), language="fr")
    assert [r.label for r in records if isinstance(r, ListedTerm)] == ["Boissons", "Café"]
    with pytest.raises(UserError, match=r"labels in 'de'\. Set `language` to one it has: en, "):
        read(tmp_path, TURTLE.replace('"Café"', '"Café"@fr').encode(), language="de")


def test_xml_in_a_named_encoding(tmp_path):
    assert ListedTerm("Café", A) in read(tmp_path, XML.encode("latin-1"), encoding="latin-1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TURTLE.replace("xl:prefLabel", "xx:prefLabel"), "line 8 is not valid Turtle: .*xx"),
        (TURTLE.replace("Tea", r"T\u0000"), "line 8 has a NUL character"),
        (XML.replace("</r:RDF>\n", ""), "line 7 is not valid RDF/XML"),
        (XML.replace("org/a", "org/a b"), "line 4 is not valid RDF/XML"),
    ],
)
def test_invalid_rdf_gets_its_line(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, text.encode())


def test_text_in_another_encoding_names_the_setting(tmp_path):
    with pytest.raises(UserError, match="`encoding`"):
        read(tmp_path, ("# padding\n" * 5000 + TURTLE).encode("latin-1"))
