"""Likely parents wait for an editor."""

import random
from dataclasses import replace

import numpy as np
import pytest

from tests.curation.test_proposals import mark
from tests.drafts import draft_of, random_links, scored_draft
from tests.keeping import offered, publish_kept
from tests.published import column, entry, publish_draft
from thesaurus.curation.assembly import Assembly
from thesaurus.enrichment.proposals import Proposer
from thesaurus.model.decision import Decision
from thesaurus.model.pairs import Pairs, Type
from thesaurus.relations.predictions import Prediction, predicted_links, reasons_for_parents

LINKS = "car = auto, car < vehicle, van <? auto, van <? car, van ~ car, cart <? vehicle"
WORDS = ["ant", "bee", "cow", "eel", "fox", "hen", "owl", "pig", "rat"]
SAID = "The corpus says so."


@pytest.fixture
def likely(thesaurus):
    publish_draft(thesaurus, replace(draft_of(LINKS), reasons={("van", "auto"): SAID}))
    return thesaurus


def test_they_are_proposed_best_first_and_not_published(likely, run):
    assert offered(likely) == [("broader", "van", "car"), ("broader", "cart", "vehicle")]
    assert (entry(likely, "van"), entry(likely, "cart")) == ({"car": "related"}, {})
    assert "van  under  car" in run("proposals", "--kind", "broader").out
    queue = [(each.term, each.related, each.type) for each in likely.review_relations("broader")]
    assert queue == [
        ("van", "car", "broader"),
        ("car", "vehicle", "broader"),
        ("cart", "vehicle", "broader"),
    ]


def test_the_reason_outlasts_a_decision(likely):
    likely.reject("cart", "vehicle")
    assert column(likely, "SELECT evidence FROM thesaurus.proposal") == [
        f"van (9 uses) seems to come under auto (9 uses). {SAID}"
    ]


def test_accepting_one_publishes_it_either_way_round(likely):
    likely.accept("van", "auto")
    assert likely.accept("vehicle", "cart").type == "narrower"
    assert entry(likely, "van") == {"car": "broader!"}
    assert entry(likely, "cart") == {"vehicle": "broader!"}
    assert offered(likely) == []


def test_what_is_retyped_or_blocked_is_settled(likely):
    likely.retype("car", "van", "related")
    likely.block("cart")
    assert offered(likely) == []


def test_a_marked_sheet_comes_back(likely, tmp_path):
    marks = {"van": {"action": "accept"}, "cart": {"action": "reject"}}
    assert mark(likely, tmp_path / "p.csv", marks) == 2
    assert (entry(likely, "van"), offered(likely)) == ({"car": "broader!"}, [])


def proposed(assembly):
    return Proposer(assembly, {}).proposals()


@pytest.mark.parametrize(
    ("links", "expected"),
    [
        ("cab < car, cab <? car", []),
        ("cab < car, car < thing, cab <? thing", []),
        ("cab < car, car < thing, thing <? cab", []),
        ("cab = car, cab <? car", []),
        ("cab <? car, car <? cab", ["cab broader car"]),
        ("cab <? car, car ? cab", ["cab broader car"]),
        ("cab ? car, car <? cab", ["cab label car"]),
        ("cab < thing, cab <? car, car <? thing", ["cab broader car", "car broader thing"]),
    ],
)
def test_two_concepts_have_one_proposal_if_it_adds_something(links, expected):
    draft = draft_of(links)
    found = proposed(Assembly(draft))
    assert [f"{draft.labels[p.term]} {p.kind} {draft.labels[p.related]}" for p in found] == expected


def test_any_that_is_offered_can_be_accepted():
    accepted = 0
    for seed in range(40):
        draft, decisions = scored_draft(random_links(WORDS, seed)), []
        while found := [p for p in proposed(Assembly(draft, decisions)) if p.kind == "broader"]:
            chosen = random.Random(seed).choice(found)
            child, parent = draft.labels[chosen.term], draft.labels[chosen.related]
            keys = {"term_key": child, "related_key": parent}
            decisions.append(Decision("accept", child, parent, "broader", **keys))
            after = Assembly(draft, decisions)
            assert not after.decided.refused
            assert after.graph.hierarchy.is_under(chosen.term, chosen.related)
            accepted += 1
    assert accepted > 30


def test_a_kept_vocabulary_places_terms_in_its_own_way(blank):
    publish_kept(blank, guesses="Cats <? Dogs")
    assert offered(blank) == []


def test_a_pair_may_be_predicted_as_published_and_as_likely():
    ends = np.array([0]), np.array([1])
    types = Type.LIKELY_BROADER, Type.LIKELY_BROADER, Type.LIKELY_SYNONYM, Type.BROADER
    predictions = [Prediction(f"Why {n}", type, *ends, 0.5) for n, type in enumerate(types)]
    links, numbers = predicted_links(predictions, Pairs.marking(*ends), 2)
    assert numbers.tolist() == [3, 2, 0]
    assert links.confidences[links.is_likely].tolist() == [0.5, 0.5]
    assert reasons_for_parents(predictions, ["van", "car"]) == {("van", "car"): "Why 0"}
