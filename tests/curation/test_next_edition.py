"""The vocabulary is imported again, after its editors have changed it."""

import pytest
from rdflib.compare import isomorphic

from tests.keeping import FARM, THEIRS, exported, graph, offered, publish_kept, stated


@pytest.fixture
def puppy(kept):
    """The URI of a concept that was accepted under Dogs."""
    kept.accept("puppy", "Dogs")
    return kept.similar("puppy").concept


def reasons(thesaurus):
    return [each.reason for each in thesaurus.conflicts()]


@pytest.mark.parametrize(
    ("uri", "label"), [(None, "puppy"), (None, "Young dogs"), (THEIRS + "pups", "Puppy")]
)
def test_an_addition_that_has_arrived_is_not_duplicated(kept, puppy, uri, label):
    kept.add("runt", "puppy", "broader")
    uri, runt = uri or puppy, kept.similar("runt").concept
    edition = FARM + f'<{uri}> a skos:Concept ; skos:prefLabel "{label}"@en ; skos:broader :dogs .'
    publish_kept(kept, edition)
    added = f"""<{runt}> a skos:Concept ; skos:prefLabel "runt"@en ; skos:inScheme :farm ;
        skos:broader <{uri}> . <{uri}> skos:narrower <{runt}> ."""
    assert isomorphic(exported(kept), graph(edition + added))
    assert stated(kept, label) == {"Dogs": "imported broader", "runt": "accepted narrower"}
    assert reasons(kept) == []
    assert offered(kept, "concept") == [("concept", "barn", None)]


def test_our_own_export_can_be_the_next_edition(kept, puppy):
    kept.accept("lorry", "Trucks")
    kept.accept("Cats", "Cars")
    edition = exported(kept)
    publish_kept(kept, edition.serialize(format="nt"))
    assert isomorphic(exported(kept), edition)
    assert (len(exported(kept, "additions", statuses=["accepted"])), reasons(kept)) == (0, [])


def test_a_decision_follows_a_concept_that_is_renamed(kept, puppy):
    publish_kept(kept, FARM.replace('"Dogs"', '"Canines"'), "puppy, Canines")
    assert stated(kept, "puppy") == {"Canines": "accepted broader"}
    assert kept.similar("puppy").concept == puppy


@pytest.mark.parametrize(
    ("edition", "reason"),
    [
        (FARM + ":dogs owl:deprecated true .", "dogs> is deprecated"),
        (FARM.replace(":dogs a", ":x a").replace('"Dogs"', '"X"'), "is not in the vocabulary"),
        (FARM + ':p skos:prefLabel "Puppy"@en ; skos:broader :cats .', "put Puppy under Cats"),
        (FARM + ':p skos:prefLabel "Puppy"@en ; skos:related :dogs .', "as related to"),
        (FARM + ':dogs skos:altLabel "Puppy"@en .', "Puppy"),
        (FARM + ':p skos:prefLabel "Puppy"@en ; owl:deprecated true .', "p> is deprecated"),
    ],
)
def test_their_edit_wins_and_the_decision_is_listed_and_kept(kept, puppy, run, edition, reason):
    publish_kept(kept, edition)
    assert isomorphic(exported(kept), graph(edition))
    (conflict,) = run("decide", "conflicts", "--json").json
    assert (conflict["term"], conflict["related"]) == ("puppy", "Dogs")
    assert reason in conflict["reason"]
    publish_kept(kept)
    assert (stated(kept, "puppy"), reasons(kept)) == ({"Dogs": "accepted broader"}, [])
    assert kept.similar("puppy").concept == puppy


def test_what_they_took_in_and_then_dropped_stays_out(kept, puppy):
    publish_kept(kept, exported(kept).serialize(format="nt"))
    publish_kept(kept)
    assert isomorphic(exported(kept), graph(FARM))
    assert reasons(kept) == ["the vocabulary took that in, and has dropped it since"]
    assert "puppy" not in [term for _, term, _ in offered(kept)]
    kept.add("puppy", "Dogs", "broader")
    assert (stated(kept, "puppy"), reasons(kept)) == ({"Dogs": "accepted broader"}, [])


def test_a_rollback_brings_back_the_edition_with_its_additions(kept, puppy):
    before = exported(kept)
    publish_kept(kept, before.serialize(format="nt") + ':new skos:prefLabel "New"@en .')
    kept.rollback()
    assert isomorphic(exported(kept), before)
    assert reasons(kept) == []


def test_an_edition_that_was_rolled_back_has_taken_nothing_in(kept, puppy):
    before = exported(kept)
    publish_kept(kept, before.serialize(format="nt"))
    kept.rollback()
    publish_kept(kept)
    assert isomorphic(exported(kept), before)


def test_what_hangs_on_an_addition_leaves_with_it(kept, puppy):
    kept.add("pup", "puppy", "synonym")
    kept.add("runt", "puppy", "broader")
    kept.add("runt", "Cars", "related")
    publish_kept(kept, edition := FARM + ":dogs owl:deprecated true .")
    assert isomorphic(exported(kept), graph(edition))
    assert ["has no place" in reason for reason in reasons(kept)] == [False, True, True, True]
    kept.add("puppy", "Animals", "broader")
    assert stated(kept, "runt") == {"puppy": "accepted broader", "Cars": "accepted related"}


def test_a_backup_has_the_edition_and_the_decisions(kept, puppy, tmp_path):
    before = exported(kept)
    kept.backup(tmp_path / "b.zip")
    kept.undo("puppy", "Dogs")
    publish_kept(kept, FARM.replace("Cats", "Felines"))
    kept.restore(tmp_path / "b.zip", replace=True)
    assert isomorphic(exported(kept), before)
