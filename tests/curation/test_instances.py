"""A link from an instance is a broader link that says so."""

import pytest
from rdflib import SKOS, Namespace

from tests.curation.test_proposals import read_sheet
from tests.drafts import with_instances
from tests.export.test_skos_export import PARSERS, named
from tests.keeping import exported, publish_kept
from tests.published import column, entry, publish_draft

ISO = Namespace("http://purl.org/iso25964/skos-thes#")
LINKS = "Sirius = Dog-Star, Sirius < star, dwarf < star, Sirius < Canis, Sirius ~ dwarf"
INSTANCES = "SELECT term || ' < ' || class FROM thesaurus.instance"
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


@pytest.fixture
def sky(thesaurus):
    publish_draft(thesaurus, with_instances(LINKS, "Sirius", "Canis"))
    return thesaurus


def instantial(thesaurus, term):
    return [each.related for each in thesaurus.similar(term).relations if each.instantial]


def test_entries_tell_instances_from_kinds_and_parts(sky, run):
    assert entry(sky, "star") == {"Sirius": "narrower", "dwarf": "narrower"}
    assert [sky.similar(term).is_instance for term in ("Sirius", "dwarf")] == [True, False]
    assert column(sky, INSTANCES) == ["Sirius < star"]
    assert instantial(sky, "star") == ["Sirius"]
    assert instantial(sky, "Sirius") == instantial(sky, "Dog-Star") == ["star"]
    assert "narrower  Sirius  (instance)\n" in run("similar", "star").out
    assert "broader   star  (class)\n" in run("similar", "Sirius").out


def test_decisions_move_an_instance(sky):
    sky.reject("Sirius", "star")
    sky.retype("Sirius", "dwarf", "broader")
    assert column(sky, INSTANCES) == ["Sirius < dwarf"]


def test_exports_state_it_beside_the_broader_link(sky, tmp_path):
    for suffix in PARSERS:
        graph = exported(sky, name=f"out{suffix}")
        assert named(graph, ISO.broaderInstantial) == {("Sirius", "star")}
        assert named(graph, ISO.narrowerInstantial) == {("star", "Sirius")}
        assert ("Sirius", "star") in named(graph, SKOS.broader)
    assert named(exported(sky, types=["related"]), ISO.broaderInstantial) == set()
    sky.export("terms", tmp_path / "t.csv")
    flags = {row["term"]: row["is_instance"] for row in read_sheet(tmp_path / "t.csv")}
    assert (flags["Sirius"], flags["star"]) == ("True", "False")


def test_the_links_of_a_kept_vocabulary_stay_as_it_has_them(blank):
    publish_kept(blank, guesses=with_instances("Dogs < Animals, Rex < Dogs", "Dogs"))
    assert column(blank, INSTANCES) == instantial(blank, "Animals") == []
    assert named(exported(blank), ISO.broaderInstantial) == set()
