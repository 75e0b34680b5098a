import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.drafts import SKY
from tests.lookalikes import MISTAKEN, kept_vocabulary
from tests.projects import TOPICS, write_project
from tests.published import republish
from thesaurus import Thesaurus, UserError
from thesaurus.query.expansion.query import LONGEST_QUERY

WORDS = {kind: {kind, *" ".join(lists).split()} for kind, lists in TOPICS.items()}


def own(thesaurus, query):
    return [term for term, weight in thesaurus.expand(query) if weight == 1]


def added(thesaurus, query):
    return {term: weight for term, weight in thesaurus.expand(query) if weight < 1}


def test_own_terms_come_first_as_typed_and_the_rest_by_weight(built):
    found = built.expand("The hungry Horses' zyzzyva, or a horse's?")
    typed = ["The", "hungry", "Horses", "zyzzyva", "or", "a", "horse"]
    assert found[:7] == [(term, 1) for term in typed]
    weights = [weight for _, weight in found[7:]]
    assert weights == sorted(weights, reverse=True)
    assert 0 < weights[-1] < weights[0] < 1
    assert not {"horse", "hungry"} & {term for term, _ in found[7:]}


@pytest.mark.parametrize("query", ["", " ?! ", "the of and", "zyzzyva"])
def test_nothing_is_added_to_stop_words_or_unknown_words(built, query):
    assert built.expand(query) == [(word, 1) for word in query.split() if word.isalpha()]


def test_phrases_go_by_longest_match(built):
    built.add("dark matter", "dark matter halo")
    assert own(built, "Dark-matter halos and dark matter in the dark") == [
        *("Dark-matter halos", "and", "dark matter", "in", "the", "dark")
    ]


@pytest.mark.parametrize("profile", ["default", "corpus-only", "paper"])
def test_added_terms_are_of_the_query_s_topic_under_every_profile(tmp_path, database, profile):
    with Thesaurus(write_project(tmp_path, f'profile = "{profile}"')) as thesaurus:
        thesaurus.build()
        found = added(thesaurus, "ripe wheat")
    assert {"barley", "rye"} <= found.keys()
    assert {word for term in found for word in term.split()} <= WORDS["grain"]
    assert sum(w * len(term.split()) for term, w in found.items()) == pytest.approx(
        1.5 * 2**0.5, abs=0.05
    )


def test_the_query_as_a_whole_outweighs_a_stray_word(built):
    assert "cow" in added(built, "dog")
    assert "cow" not in added(built, "sow ripe wheat barley rye oat dog")


def test_an_ambiguous_acronym_takes_the_reading_that_fits(built):
    built.add("HT", "hammer", "expansion")
    built.add("HT", "tractor", "expansion")
    driving, forging = added(built, "drive a rusty HT"), added(built, "forge a blunt ht")
    assert ("tractor" in driving, "hammer" in driving) == (True, False)
    assert ("tractor" in forging, "hammer" in forging) == (False, True)
    assert {"hammer", "tractor"} <= added(built, "HT").keys()


def test_signs_and_capitals_tell_terms_apart(tmp_path, database):
    with kept_vocabulary(tmp_path) as thesaurus:
        for label, synonym, other in MISTAKEN:
            assert synonym in added(thesaurus, label), label
            assert synonym not in added(thesaurus, other), label
            assert label not in added(thesaurus, synonym), label
        assert "automobile" in added(thesaurus, "FAST CARS")
        assert "deoxyribonucleic acid" in added(thesaurus, "dna")


def test_decisions_apply_at_once_and_until_they_are_undone(built):
    before = added(built, "wheat")
    assert {"barley", "rye"} <= before.keys()
    built.block("barley")
    built.reject("rye", "wheat")
    assert not {"barley", "rye"} & added(built, "golden wheats").keys()
    assert "rye" in added(built, "oat")
    assert own(built, "barley") == ["barley"]
    built.undo("barley")
    built.undo("rye", "wheat")
    assert added(built, "wheat") == before


def test_a_rejection_counts_though_no_entry_lists_the_pair(built):
    republish(built, [("wheat", "related", "oat", 0.5)], ["rye"])
    assert "rye" in added(built, "wheat")
    built.reject("wheat", "rye")
    assert "rye" not in added(built, "wheat")


def test_a_rejection_holds_for_the_synonyms_of_both_terms(built):
    built.add("car", "automobile", "synonym")
    assert {"car", "automobile"} <= added(built, "truck").keys()
    built.reject("truck", "car")
    assert not {"car", "automobile"} & added(built, "truck").keys()
    assert "truck" not in added(built, "automobile")


def test_an_editor_s_synonym_is_added_and_leads_to_its_topic(built):
    built.add("truck", "lorry", "synonym")
    assert added(built, "trucks")["lorry"] == 0.3
    assert {"truck", "van"} <= added(built, "lorry").keys()


def test_without_passages_the_entries_serve(built):
    republish(built, SKY)
    built.sql("UPDATE thesaurus_store.build SET stages = NULL")
    assert {"automobile", "truck", "vehicle"} <= added(built, "cars").keys()
    found = added(built, "DM halo")
    assert "dark matter" in found
    assert not {"dispersion measure", "car"} & found.keys()


def test_any_text_is_a_query(built):
    pieces = st.text(st.characters(), max_size=6) | st.sampled_from(["dog", "ripe oats", "\0"])

    @settings(derandomize=True, deadline=None, max_examples=60)
    @given(st.lists(pieces, max_size=6).map(" ".join))
    def check(query):
        found = built.expand(query)
        assert all(term.strip() and 0 < weight <= 1 for term, weight in found)
        assert [weight for _, weight in found] == sorted((w for _, w in found), reverse=True)

    check()
    with pytest.raises(UserError, match="limit is 20,000"):
        built.expand("a" * (LONGEST_QUERY + 1))


def test_an_unbuilt_thesaurus_says_so(config):
    with Thesaurus(config) as thesaurus, pytest.raises(UserError, match="thesaurus build"):
        thesaurus.expand("dog")


def test_the_command_prints_json_and_loads_nothing_heavy(built):
    command = ["-X", "importtime", "-m", "thesaurus", "expand", "ripe", "wheat", "--json"]
    done = subprocess.run(
        [sys.executable, *command, "--config", built.project.file],
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(done.stdout) == [each._asdict() for each in built.expand("ripe wheat")]
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "sqlalchemy" in imported
    assert not imported & {"numba", "onnxruntime", "nltk"}
