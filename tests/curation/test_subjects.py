"""Subjects as they are published: their members, URIs and names."""

import random

import pytest
from rdflib import RDF, SKOS, URIRef

from tests.drafts import MERCURY, grouped, random_links, scored_draft, sensed
from tests.keeping import FARM, SOURCE, THEIRS, exported, publish_kept
from tests.operating import reconfigure
from tests.published import column, publish_draft
from thesaurus import Thesaurus, UnknownTermError, UserError

LINKS = "dog < animal, puppy < dog, cat < animal, car < model, hybrid < model, van ~ car, lone"
PETS, CARS = "Animals/Cats: cat dog animal puppy", "Vehicles: car van model | hybrid"
DRAFT = grouped(LINKS, PETS + " hybrid", CARS)


@pytest.fixture
def thesaurus(config):
    with Thesaurus(config) as thesaurus:
        publish_draft(thesaurus, DRAFT)
        yield thesaurus


def contents(thesaurus):
    query = "SELECT term FROM thesaurus.subject_member WHERE subject = %(uri)s"
    return {s.name: set(column(thesaurus, query, uri=s.uri)) for s in thesaurus.subjects()}


def uris(thesaurus):
    return {each.name: each.uri for each in thesaurus.subjects()}


def walked(thesaurus):
    """The concepts that a reader finds by opening everything."""
    found, waiting = set(), [m for s in thesaurus.subjects() for m in thesaurus.members(s.uri)]
    for member in waiting:
        if member.concept not in found:
            found.add(member.concept)
            below = thesaurus.members(member.subject, member.concept)
            assert len(below) == member.narrower
            waiting += below
    return found


def in_use(thesaurus):
    return set(column(thesaurus, "SELECT uri FROM thesaurus.concept WHERE NOT deprecated"))


def test_a_concept_follows_a_parent_only_into_a_subject_that_it_fits(thesaurus):
    assert contents(thesaurus)["Vehicles"] == {"car", "van", "model", "hybrid"}
    assert [(m.term, m.narrower) for m in thesaurus.members("vehicles")] == [
        ("model", 2),
        ("van", 0),
    ]
    assert thesaurus.subject_path("puppy") == ["animal", "dog"]

    publish_draft(thesaurus, grouped(LINKS, PETS + " hybrid", "Vehicles: car van model"))
    assert [each.term for each in thesaurus.members("Animals")] == ["animal", "hybrid"]
    below = thesaurus.members("Vehicles", "model")
    assert [(m.term, m.subject) for m in below] == [("car", "Vehicles"), ("hybrid", "Animals")]
    assert thesaurus.subject_path("hybrid") == []


def test_what_editors_add_goes_with_its_links(thesaurus):
    assert contents(thesaurus)["Miscellaneous"] == {"lone"}
    with thesaurus.editing() as editor:
        editor.add("kitten", "cat", "broader")
        editor.add("kitten", "basket")
        editor.add("van", "conveyance", "broader")
        editor.add("lone", "van")
    subjects = [thesaurus.similar(term).subject for term in ("kitten", "basket", "conveyance")]
    assert subjects == ["Animals", "Animals", "Vehicles"]
    assert [*contents(thesaurus)] == ["Animals", "Vehicles"]


def test_each_sense_goes_with_its_own_links(thesaurus):
    publish_draft(thesaurus, grouped(sensed(MERCURY), "Sky: venus mercury", "Metals: zinc tin"))
    found = contents(thesaurus)
    assert "mercury (planet)" in found["Sky"] and "mercury (metal)" in found["Metals"]
    assert walked(thesaurus) == in_use(thesaurus)


@pytest.mark.parametrize("seed", range(3))
def test_every_concept_is_within_reach(thesaurus, seed):
    labels, chance = [f"t{a}{b}" for a in "bcdfg" for b in "aeiou"], random.Random(seed)
    shuffled = chance.sample(labels, 18)
    groups = [
        f"G{at}: {' '.join(shuffled[at::3])} | {' '.join(chance.sample(labels, 6))}"
        for at in range(3)
    ]
    publish_draft(thesaurus, grouped(scored_draft(random_links(labels, seed), labels), *groups))
    assert walked(thesaurus) == in_use(thesaurus)
    assert sum(each.concepts for each in thesaurus.subjects()) == len(in_use(thesaurus))


def test_a_uri_and_a_given_name_follow_the_members(thesaurus, tmp_path):
    before = uris(thesaurus)
    assert thesaurus.rename_subject("animals", " Pets  & strays ").origin == "editor"
    named = uris(thesaurus)
    assert named["Pets & strays"] == before["Animals"]

    publish_draft(thesaurus, grouped(LINKS, "Cars: car model cat", "Dogs: dog puppy animal"))
    assert uris(thesaurus)["Cars"] == before["Vehicles"]
    assert contents(thesaurus)["Pets & strays"] == {"dog", "puppy", "animal"}
    publish_draft(thesaurus, grouped("car, van", "Cars: car van"))
    assert [*contents(thesaurus)] == ["Cars"]
    thesaurus.load()
    thesaurus.backup(backup := tmp_path / "backup.zip")
    thesaurus.rollback(1)
    thesaurus.rename_subject("Pets & strays", "")
    assert uris(thesaurus) == before
    thesaurus.restore(backup, replace=True)
    thesaurus.rollback(1)
    assert uris(thesaurus) == named


def test_a_rollback_undoes_a_merger(thesaurus):
    before = uris(thesaurus)
    publish_draft(thesaurus, grouped(LINKS, "All: cat dog animal puppy car van model hybrid lone"))
    assert uris(thesaurus)["All"] in before.values()
    thesaurus.rollback()
    assert uris(thesaurus) == before


def test_a_blocked_term_is_in_no_name(thesaurus):
    uri = uris(thesaurus)["Animals"]
    thesaurus.rename_subject(uri, "Dogs and others")
    for term, name in [("dog", "Animals"), ("cat", "Animals")]:
        thesaurus.block(term)
        assert uris(thesaurus)[name] == uri
    publish_draft(thesaurus, grouped(LINKS, "Cats/Big dogs: cat dog animal puppy", CARS))
    assert contents(thesaurus)["1"] == {"animal", "puppy"}
    with pytest.raises(UserError, match="holds a blocked term"):
        thesaurus.rename_subject(uri, "Wild CATS")
    thesaurus.undo("dog")
    assert uris(thesaurus)["Dogs and others"] == uri


def test_a_wrong_renaming_changes_nothing(thesaurus):
    publish_draft(thesaurus, grouped(LINKS, PETS, "!Traffic/" + CARS))
    before = thesaurus.subjects()
    for subject, name, message in [
        ("Animals", "traffic", "Another subject is named 'Traffic'"),
        ("Animals", "x" * 121, "from 1 to 120 printable characters"),
        ("Animals", "a\0b", "printable"),
        ("Traffic", "Roads", r"\[subjects.seeds\]"),
    ]:
        with pytest.raises(UserError, match=message):
            thesaurus.rename_subject(subject, name)
    with pytest.raises(UnknownTermError, match="Did you mean 'Animals'"):
        thesaurus.rename_subject("Animls", "Pets")
    assert thesaurus.subjects() == before


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
@pytest.mark.parametrize("name", ["out.ttl", "out.nt", "out.rdf", "out.jsonld"])
def test_subjects_are_collections(thesaurus, name):
    reconfigure(thesaurus, tables=f'[[exports]]\nformat = "skos"\npath = "{name}"')
    thesaurus.rename_subject("Animals", awkward := 'Pets & "<strays>"')
    assert "strays" in (thesaurus.project.folder / name).read_text("utf-8")
    graph, plain = exported(thesaurus, name=name), exported(thesaurus, name=name, subjects=False)

    def label(node):
        return str(graph.value(node, SKOS.prefLabel))

    found = set(graph.subjects(RDF.type, SKOS.Collection))
    members = {label(each): {*map(label, graph.objects(each, SKOS.member))} for each in found}
    assert members == contents(thesaurus) and awkward in members
    assert {subject for subject, _, _ in graph - plain} == found
    assert found == {*map(URIRef, uris(thesaurus).values())} and found.isdisjoint(graph.objects())


def test_a_kept_vocabulary_is_grouped_but_exported_as_it_was(tmp_path, database):
    (file := tmp_path / "thesaurus.toml").write_text(SOURCE)
    ring = "".join(
        f':{a} skos:prefLabel "{a}"@en ; skos:broader :{b} .' for a, b in ("xy", "yz", "zy")
    )
    draft = grouped("puppy < Dogs, Cats, Trucks, Cars", "Pets: dog cat puppy", "Roads: truck car")
    with Thesaurus(file) as thesaurus:
        publish_kept(thesaurus, FARM + ring, draft)
        assert walked(thesaurus) == in_use(thesaurus)
        assert [thesaurus.similar(THEIRS + f"ram{n}").subject for n in "12"] == ["Pets", "Roads"]
        assert [each.term for each in thesaurus.members("Miscellaneous")] in (["y"], ["z"])
        assert (None, RDF.type, SKOS.Collection) not in exported(thesaurus)
        members = set(exported(thesaurus, subjects=True).objects(None, SKOS.member))
        assert members == {URIRef(uri) for uri in in_use(thesaurus) if uri.startswith(THEIRS)}


def test_the_commands(thesaurus, run):
    assert run("subjects").out.splitlines()[1].split()[:3] == ["Animals", "4", "animal,"]
    assert [each["term"] for each in run("subjects", "vehicles", "--json").json] == ["model", "van"]
    assert [each["term"] for each in run("subjects", "--under=dogs", "--json").json] == ["puppy"]
    assert "now named 'Pets'" in run("rename-subject", "Animals", "Pets").out
    assert "Subject: Pets" in run("similar", "cat").out
    assert run("subjects", "--json").json[1]["origin"] == "editor"
    assert "no subject 'Animals'" in run("subjects", "Animals").error
    assert "only for the format 'skos'" in run("export", "csv", "-", "--subjects").error
