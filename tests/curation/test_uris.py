import pytest

from tests.published import publish_draft


def uris(thesaurus, draft=None):
    if draft:
        publish_draft(thesaurus, draft)
    return {row["term"]: row["concept"] for row in thesaurus.sql("SELECT * FROM thesaurus.term")}


def deprecated(thesaurus):
    rows = thesaurus.sql("SELECT * FROM thesaurus.concept WHERE deprecated")
    return {row["uri"]: row["replaced_by"] for row in rows}


def test_a_uri_outlasts_new_links_ranks_and_spellings(thesaurus):
    first = uris(thesaurus, "car ~ truck, dog")
    second = uris(thesaurus, "cat ~ Dogs, truck < car")
    assert [second[term] for term in ("car", "truck", "Dogs")] == [
        first[term] for term in ("car", "truck", "dog")
    ]
    assert len(set(second.values())) == 4
    assert not deprecated(thesaurus)


def test_a_merge_deprecates_one_uri_and_a_split_revives_it(thesaurus):
    apart = uris(thesaurus, "car ~ auto")
    assert uris(thesaurus, "car = auto") == dict.fromkeys(apart, apart["car"])
    assert deprecated(thesaurus) == {apart["auto"]: apart["car"]}
    assert uris(thesaurus, "auto ~ car") == apart
    assert not deprecated(thesaurus)


def test_a_new_preferred_label_keeps_the_uri(thesaurus):
    apart = uris(thesaurus, "car ~ auto")
    merged = uris(thesaurus, "car = auto")
    assert uris(thesaurus, "auto = car") == merged
    thesaurus.prefer("car")
    assert uris(thesaurus) == merged
    thesaurus.prefer("auto")
    assert (uris(thesaurus), thesaurus.similar("car").preferred) == (merged, "auto")
    assert uris(thesaurus, "car ~ auto") == apart


def test_a_concept_keeps_its_uri_when_its_preferred_term_goes(thesaurus):
    first = uris(thesaurus, "car = auto")
    assert uris(thesaurus, "auto, dog")["auto"] == first["car"]


def test_a_replacement_is_always_a_current_concept(thesaurus):
    first = uris(thesaurus, "car, auto, motor")
    uris(thesaurus, "auto = motor, car")
    uris(thesaurus, "car = auto")
    assert deprecated(thesaurus) == dict.fromkeys([first["auto"], first["motor"]], first["car"])
    uris(thesaurus, "dog")
    assert deprecated(thesaurus) == dict.fromkeys(first.values())


@pytest.mark.parametrize(
    "history",
    [
        ["car ~ auto", "car = auto"],
        ["car = auto", "car ~ auto"],
        ["auto, dog", "car = auto"],
        ["auto = car", "car = auto", "car ~ auto"],
        ["car = auto, van = truck", "car = van, auto = truck"],
        ["car, truck = van", "van = car, truck"],
    ],
)
def test_a_rollback_restores_the_uris_and_drops_none(thesaurus, history):
    *_, before, after = [uris(thesaurus, draft) for draft in history]
    thesaurus.rollback()
    assert uris(thesaurus) == before
    assert set(after.values()) <= {*before.values(), *deprecated(thesaurus)}


def test_an_unrelated_decision_moves_no_uri_after_a_term_has_changed_concepts(thesaurus):
    uris(thesaurus, "fulfill = fulfil, satisfy ~ dog")
    moved = uris(thesaurus, "satisfy = fulfill, fulfil ~ dog")
    thesaurus.keep("dog")
    assert uris(thesaurus) == moved
