"""Vocabularies are written in many ways, and an addition follows the way of its own."""

import pytest
from rdflib import SKOS, Literal, Namespace
from rdflib.compare import isomorphic

from tests.keeping import FARM, THEIRS, exported, graph, publish_kept, stated
from thesaurus_etl.errors import UserError
from thesaurus_etl.sources.skos.extensions import XL


def added(thesaurus):
    return exported(thesaurus, "additions", statuses=["accepted"])


def puppy_under_dogs(thesaurus, turtle):
    publish_kept(thesaurus, turtle, "puppy < Dogs")
    thesaurus.accept("puppy", "Dogs")
    return f"<{thesaurus.similar('puppy').concept}>"


@pytest.mark.parametrize("tag", ["", "@en-GB"])
def test_no_scheme_a_class_of_their_own_and_only_narrower(blank, tag):
    turtle = f""":animals a :Topic ; skos:prefLabel "Animals"{tag} ; skos:narrower :dogs .
        :dogs a :Topic ; skos:prefLabel "Dogs"{tag} ."""
    puppy = puppy_under_dogs(blank, turtle)
    expected = f"""{puppy} a skos:Concept ; skos:prefLabel "puppy"{tag} ; skos:broader :dogs .
        :dogs skos:narrower {puppy} ."""
    assert isomorphic(exported(blank), graph(turtle + expected))
    assert blank.faults() == []


def test_the_scheme_is_that_of_the_top_concept_above(blank):
    turtle = """:large skos:prefLabel "Large" ; skos:hasTopConcept :a, :b .
        :small skos:hasTopConcept :dogs . :dogs skos:prefLabel "Dogs" .
        :a skos:prefLabel "A" . :b skos:prefLabel "B" ."""
    puppy_under_dogs(blank, turtle)
    assert [*map(str, added(blank).objects(None, SKOS.inScheme))] == [THEIRS + "small"]
    assert [each.label for each in blank.unmentioned()] == ["A", "B"]  # a scheme is no concept


def test_no_top_concept_is_declared_where_none_is(blank):
    publish_kept(blank, ':dogs skos:prefLabel "Dogs" ; skos:inScheme :farm .', "barn")
    blank.keep("barn")
    assert {*added(blank).predicates()} & {SKOS.inScheme, SKOS.topConceptOf} == {SKOS.inScheme}


@pytest.mark.parametrize("is_plain_too", [False, True])
def test_skos_xl_labels(blank, is_plain_too):
    turtle = f':dogs <{XL}prefLabel> :l . :l <{XL}literalForm> "Dogs"@en .'
    puppy_under_dogs(blank, turtle + ':dogs skos:prefLabel "Dogs"@en .' * is_plain_too)
    blank.add("hounds", "Dogs", "synonym")
    new, xl = added(blank), Namespace(XL)
    for role, text in (("prefLabel", "puppy"), ("altLabel", "hounds")):
        assert [*new.objects(None, xl[role] / xl.literalForm)] == [Literal(text, "en")]
        assert len([*new.objects(None, SKOS[role])]) == is_plain_too
    publish_kept(blank, exported(blank).serialize(format="nt"), "other")
    assert (len(added(blank)), blank.conflicts(), blank.faults()) == (0, [], [])


def test_a_decision_about_a_blank_node_follows_its_label(blank):
    dogs, cats = '[] skos:prefLabel "Dogs" .', '[] skos:prefLabel "Cats" .'
    puppy_under_dogs(blank, dogs + cats)
    publish_kept(blank, cats + dogs, "puppy")
    assert stated(blank, "puppy") == {"Dogs": "accepted broader"}
    assert [each.kind for each in blank.faults()] == ["no URI"] * 2
    publish_kept(blank, cats, "puppy")
    assert isomorphic(exported(blank), graph(cats))
    assert "is not in the vocabulary" in blank.conflicts()[0].reason


def test_a_qualifier_makes_another_concept(blank):
    publish_kept(blank, FARM + ':planet skos:prefLabel "Earth (planet)"@en .', "Earth")
    blank.add("Earth (element)", "Animals", "broader")
    blank.add("Earth (wire)", "Cars", "broader")
    assert stated(blank, "Earth (element)") == {"Animals": "accepted broader"}
    assert stated(blank, "Earth (wire)") == {"Cars": "accepted broader"}
    assert stated(blank, THEIRS + "planet") == {}


def test_labels_that_look_like_formulas_go_through_a_spreadsheet(blank, tmp_path):
    publish_kept(blank, r':a skos:prefLabel "=\"x\"" .', '+1y < ="x"')
    blank.export("proposals", sheet := tmp_path / "p.csv")
    header, row = sheet.read_text("utf-8").splitlines()
    assert row.startswith(',\'+1y,"\'=""x""",')
    sheet.write_text(f"{header}\naccept{row}", "utf-8")
    blank.import_decisions(sheet)
    assert stated(blank, "+1y") == {'="x"': "accepted broader"}


def test_an_export_spares_a_vocabulary_that_a_glob_names(kept, tmp_path, run):
    file = tmp_path / "thesaurus.toml"
    file.write_text(file.read_text().replace("kept.ttl", "k*.ttl"))
    assert "the kept vocabulary itself" in run("export", "skos", "kept.ttl").error


def test_the_default_base_uri_is_pointed_out(kept, tmp_path):
    assert kept.export("skos", tmp_path / "out.ttl").notes == ()
    kept.keep("barn")
    assert "Set `base_uri`" in kept.export("skos", tmp_path / "out.ttl").notes[-1]


@pytest.mark.parametrize(("other", "kind"), [("puppy", "synonym"), ("Cats", "related")])
def test_a_link_alone_makes_no_top_concept(kept, other, kind):
    with pytest.raises(UserError, match="has no place yet"):
        kept.add("barn", other, kind)
    kept.add("barn", "Vehicles", "broader")
    assert kept.add("barn", other, kind).type == kind
