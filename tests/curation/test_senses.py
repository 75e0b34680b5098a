"""Decisions and URIs when a word is split into senses, changes them, or is whole again."""

import re

import pytest

from tests.drafts import MERCURY, METAL, PLANET, TLS, sensed
from tests.published import column, entry, publish_draft, published
from thesaurus import UnknownTermError
from thesaurus.store.database import connect
from thesaurus.store.decisions import vouched_labels


def whole(text):
    return re.sub(r"/\w+", "", text)


def publish(thesaurus, text, **more):
    publish_draft(thesaurus, sensed(text, **more))


def uri(thesaurus, term):
    return thesaurus.similar(term).concept


def labels(thesaurus):
    return column(thesaurus, "SELECT term FROM thesaurus.term ORDER BY 1")


RENAMED = f"{METAL}; {PLANET}".replace("/metal", "/element").replace("/planet", "/astronomy")


def test_an_editor_s_qualifier_makes_a_concept_of_its_own(thesaurus, tmp_path):
    draft = "descriptor ~ property; file descriptor ~ socket; bank account"
    publish(thesaurus, draft)
    plain = uri(thesaurus, "descriptor")
    thesaurus.add("descriptor (POSIX)", "file descriptor", "synonym")
    thesaurus.add("bank (account)", "socket")
    assert entry(thesaurus, "Descriptor") == {"property": "related"}
    assert entry(thesaurus, "Descriptor (posix)") == {"file descriptor": "synonym!"}
    assert entry(thesaurus, "bank account") == {}
    assert uri(thesaurus, "descriptor") == plain
    with connect(thesaurus.project) as engine, engine.connect() as connection:
        assert vouched_labels(connection) == ["file descriptor", "socket"]

    before = published(thesaurus)[0]
    thesaurus.export_decisions(file := tmp_path / "decisions.csv")
    thesaurus.undo("descriptor (posix)", "file descriptor")
    assert "descriptor (POSIX)" not in labels(thesaurus)
    thesaurus.import_decisions(file)
    publish(thesaurus, draft)
    assert published(thesaurus)[0] == before
    assert len(thesaurus.decisions()) == 2


def test_a_build_s_sense_takes_over_the_editor_s_term_of_that_name(thesaurus):
    publish(thesaurus, whole(PLANET))
    thesaurus.add("mercury (metal)", "thermometer")
    before = [uri(thesaurus, term) for term in ("mercury", "mercury (metal)")]
    publish(thesaurus, MERCURY)
    assert [uri(thesaurus, f"mercury ({each})") for each in ("planet", "metal")] == before
    assert {"thermometer", "zinc"} <= entry(thesaurus, "mercury (metal)").keys()


def test_a_released_decision_with_a_qualifier_stays_with_its_word(thesaurus):
    publish(thesaurus, "descriptor ~ property")
    thesaurus.sql(
        "INSERT INTO thesaurus_store.decision"
        " (id, action, term, term_key, related, related_key, type, decided_at, step) VALUES"
        " (1, 'accept', 'descriptor (POSIX)', 'descriptor', 'fd', 'fd', 'synonym', now(), 1)"
    )
    publish(thesaurus, "descriptor ~ property")
    assert entry(thesaurus, "descriptor")["fd"] == "synonym!"


def test_the_uri_goes_on_with_what_it_meant_though_that_is_now_the_rarer_sense(thesaurus):
    publish(thesaurus, whole(PLANET))
    old = uri(thesaurus, "mercury")
    term_id = column(thesaurus, "SELECT DISTINCT id FROM thesaurus.term WHERE term = 'mercury'")
    publish(thesaurus, f"{METAL}; {PLANET}")
    new = uri(thesaurus, "mercury (metal)")
    assert uri(thesaurus, "mercury (planet)") == old != new
    publish(thesaurus, RENAMED)
    assert [uri(thesaurus, f"mercury ({each})") for each in ("astronomy", "element")] == [old, new]
    assert term_id == column(
        thesaurus, "SELECT DISTINCT id FROM thesaurus.term WHERE term = 'mercury'"
    )

    publish(thesaurus, whole(MERCURY))
    successors = "SELECT replaced_by FROM thesaurus.concept WHERE uri = %(uri)s"
    assert [uri(thesaurus, "mercury"), *column(thesaurus, successors, uri=new)] == [old, old]
    thesaurus.rollback()
    assert [uri(thesaurus, f"mercury ({each})") for each in ("astronomy", "element")] == [old, new]
    publish(thesaurus, whole(METAL))
    assert uri(thesaurus, "mercury") == new


def test_decisions_about_the_bare_word_hold_for_the_senses_that_fit(thesaurus):
    publish(thesaurus, whole(MERCURY))
    thesaurus.add("mercury", "tin", "related")
    thesaurus.add("inner planet", "mercury", "narrower")
    thesaurus.reject("mercury", "Venus")
    thesaurus.define("mercury", "A liquid metal.")
    thesaurus.prefer("mercury")
    publish(thesaurus, f"quicksilver; {MERCURY}; mercury/metal ~ Venus; tin ~ zinc")
    planet, metal = (entry(thesaurus, f"mercury ({each})") for each in ("planet", "metal"))
    assert (planet["inner planet"], metal["tin"]) == ("broader!", "related!")
    assert not {"tin", "Venus"} & planet.keys()
    assert not {"inner planet", "Venus"} & metal.keys()
    found = thesaurus.similar("quicksilver")
    assert (found.preferred, found.definition) == ("mercury (metal)", "A liquid metal.")
    assert thesaurus.similar("mercury (planet)").definition is None
    assert not thesaurus.conflicts()


def test_a_decision_about_a_sense_follows_it_through_a_file_and_a_new_qualifier(
    thesaurus, tmp_path
):
    publish(thesaurus, MERCURY)
    assert thesaurus.accept("mercury", "zinc").term == "mercury (metal)"
    thesaurus.add("Mercury (Planet)", "crater")
    thesaurus.define("mercury (planet)", "The innermost.")
    thesaurus.export_decisions(file := tmp_path / "decisions.csv")
    decided = thesaurus.decisions()
    thesaurus.sql("DELETE FROM thesaurus_store.decision")
    publish(thesaurus, RENAMED)
    thesaurus.import_decisions(file)
    assert thesaurus.decisions() == decided
    assert entry(thesaurus, "mercury (element)")["zinc"] == "related!"
    assert entry(thesaurus, "mercury (astronomy)")["crater"] == "related!"
    assert thesaurus.similar("mercury (astronomy)").definition == "The innermost."
    assert "mercury (planet)" not in labels(thesaurus)

    publish(thesaurus, whole(METAL))  # the planet has left the corpus, but is vouched for
    assert entry(thesaurus, "mercury")["zinc"] == "related!"
    assert entry(thesaurus, "mercury (planet)") == {"crater": "related!"}
    publish(thesaurus, MERCURY)
    assert thesaurus.undo("mercury", action="define").term == "mercury (planet)"
    assert thesaurus.undo("crater", "mercury (planet)").related == "crater"


def test_blocking_the_word_removes_every_sense_and_blocking_a_sense_only_that(thesaurus):
    publish(thesaurus, MERCURY)
    thesaurus.block("mercury")
    assert not [label for label in labels(thesaurus) if "mercury" in label]
    thesaurus.undo("mercury")
    thesaurus.block("mercury (planet)")
    publish(thesaurus, RENAMED)
    found = thesaurus.similar("mercury")
    assert (found.preferred, found.other_senses) == ("mercury (element)", [])
    publish(thesaurus, whole(MERCURY))
    assert "mercury" in labels(thesaurus)


def test_a_blocked_term_is_no_qualifier(thesaurus):
    publish(thesaurus, MERCURY)
    before = uri(thesaurus, "mercury (planet)")
    thesaurus.block("planet")
    assert "planet" not in str(published(thesaurus))
    assert thesaurus.similar(before).preferred == "mercury (1)"


def test_accepting_the_senses_as_synonyms_undoes_the_split_for_good(thesaurus):
    publish(thesaurus, MERCURY, frequencies={"mercury/planet": 70, "mercury/metal": 30})
    apart = published(thesaurus)
    thesaurus.add("mercury (planet)", "mercury (metal)", "synonym")
    assert thesaurus.similar("mercury").frequency == 100
    thesaurus.undo("mercury (planet)", "mercury (metal)")
    assert published(thesaurus) == apart
    thesaurus.add("mercury (planet)", "mercury (metal)", "synonym")
    for draft in (RENAMED, whole(MERCURY), whole(METAL), MERCURY):
        publish(thesaurus, draft)
        assert [label for label in labels(thesaurus) if "mercury" in label] == ["mercury"]
        assert not thesaurus.conflicts()
    assert {"Venus", "zinc", "quicksilver"} <= entry(thesaurus, "mercury").keys()
    with pytest.raises(UnknownTermError):
        thesaurus.similar("mercury (planet)")


def test_a_proposed_synonym_never_joins_two_senses(thesaurus):
    publish(thesaurus, MERCURY)
    thesaurus.add("mercury (planet)", "quicksilver", "synonym")
    assert uri(thesaurus, "quicksilver") == uri(thesaurus, "mercury (planet)")
    assert uri(thesaurus, "quicksilver") != uri(thesaurus, "mercury (metal)")


def readings(thesaurus):
    found = thesaurus.similar("TLS")
    return [each.preferred for each in (found, *found.other_senses)]


def test_an_acronym_s_readings_are_decided_one_by_one(thesaurus):
    publish(thesaurus, "TLS -> transport layer security; TLS -> thread-local storage")
    terms = ("TLS", "transport layer security", "thread-local storage")
    acronym, *expansions = (uri(thesaurus, term) for term in terms)
    assert thesaurus.accept("TLS", "thread-local storage").type == "expansion"
    publish(thesaurus, TLS)
    assert readings(thesaurus) == [*terms[1:]]
    assert [uri(thesaurus, term) for term in terms[1:]] == expansions
    successors = "SELECT replaced_by FROM thesaurus.concept WHERE uri = %(uri)s"
    assert column(thesaurus, successors, uri=acronym) == expansions[:1]
    assert entry(thesaurus, "thread-local storage")["TLS"] == "synonym!"

    thesaurus.add("TLS", "total least squares", "synonym")
    assert readings(thesaurus) == [*terms[1:], "total least squares"]
    thesaurus.reject("TLS", "thread-local storage")
    thesaurus.prefer("TLS")
    assert readings(thesaurus) == ["TLS (transport layer security)", "total least squares"]
    assert uri(thesaurus, "TLS") == expansions[0]
    thesaurus.undo("TLS")
    thesaurus.block("transport layer security")
    assert readings(thesaurus) == ["total least squares"]
    assert not thesaurus.conflicts()
