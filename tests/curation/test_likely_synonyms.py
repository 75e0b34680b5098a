"""Likely synonyms wait for an editor, and facts about terms are published."""

import pytest
from rdflib import SKOS
from rdflib.compare import isomorphic

from tests.curation.test_proposals import mark, read_sheet
from tests.drafts import described, draft_of
from tests.keeping import exported, graph, offered, publish_kept
from tests.publish.test_withholding import PLAIN, showing
from tests.published import column, entry, publish_draft
from thesaurus.publish.comparison import churn
from thesaurus.store.decisions import vouched_labels

FACTS = {"car": (0.9, 7, "term"), "van": (0.55, 2, "name"), "cab": (0.4, 3, "acronym")}
# The last two terms wait.
LINKS = "car = auto, van ~ car, truck, cab ? auto, van ? car, car ? van, cab ? truck, cab ~ van,"
LINKS += " big-van ? truck"


@pytest.fixture
def likely(thesaurus):
    publish_draft(thesaurus, described(LINKS, 2, FACTS))
    return thesaurus


def facts(thesaurus, term):
    found = thesaurus.similar(term)
    return found.probability, found.documents, found.kind


def test_facts_are_published_and_outlast_a_decision(likely, tmp_path):
    likely.add("car", "sedan", "narrower")
    assert facts(likely, "cars") == FACTS["car"]
    assert facts(likely, "sedan") == facts(likely, "truck") == (None, None, None)
    likely.export("terms", tmp_path / "t.csv")
    rows = {row["term"]: [*row.values()][6:9] for row in read_sheet(tmp_path / "t.csv")}
    assert (rows["van"], rows["truck"]) == (["0.55", "2", "name"], ["", "", ""])


def test_a_kept_label_takes_the_facts_of_its_spelling(blank):
    publish_kept(blank, guesses=described("car, barn", 0, FACTS))
    assert facts(blank, "Cars") == FACTS["car"]


def test_doubtful_terms_are_reviewed_first(likely):
    queue = [(each.term, each.probability) for each in likely.review_terms()]
    assert queue == [("auto", None), ("truck", None), ("van", 0.55), ("car", 0.9)]


def test_they_are_proposed_and_published_nowhere(likely, run):
    assert offered(likely) == [
        ("label", "cab", "car"),
        ("label", "van", "car"),
        ("label", "cab", "truck"),
        ("label", "big-van", "truck"),
    ]
    best = likely.proposals()[0]
    assert best.concept is None
    assert best.evidence == "9 uses in 3 documents. May name the same thing as auto."
    assert "cab  for  car" in run("proposals").out
    assert showing(likely, "cab", PLAIN) == {"proposal"}
    assert column(likely, "SELECT thesaurus.find('cab')") == [None]
    assert (likely.status().terms, entry(likely, "van")) == (4, {"car": "related"})
    queue = [(each.term, each.related, each.type) for each in likely.review_relations(limit=3)]
    assert queue == [
        ("cab", "car", "synonym"),
        ("car", "auto", "synonym"),
        ("van", "car", "synonym"),
    ]


def test_an_accepted_one_brings_its_facts_and_links(likely):
    likely.accept("cab", "auto")
    assert (likely.similar("cab").frequency, facts(likely, "cab")) == (9, FACTS["cab"])
    assert entry(likely, "cab") == {"car": "synonym", "auto": "synonym!", "van": "related"}
    likely.accept("van", "car")
    assert likely.similar("van").preferred == "car"
    assert offered(likely) == [("label", "big-van", "truck")]
    likely.undo("cab", "auto")
    assert showing(likely, "cab", PLAIN) == {"proposal"}


def test_what_is_rejected_related_or_blocked_is_settled(likely):
    likely.reject("cab", "auto")
    likely.retype("car", "van", "narrower")
    assert offered(likely) == [("label", "cab", "truck"), ("label", "big-van", "truck")]
    assert showing(likely, "cab", PLAIN) == {"proposal"}
    likely.block("cab")
    likely.undo("car", "van")
    likely.block("van")
    assert offered(likely) == []


def test_one_is_accepted_either_way_round(likely):
    assert likely.accept("truck", "big van").type == "synonym"


def test_a_guessed_parent_settles_nothing(thesaurus):
    publish_draft(thesaurus, "car, cab < car, cab ? car")
    thesaurus.accept("cab", "car")
    assert entry(thesaurus, "cab") == {"car": "synonym!"}


def test_a_marked_sheet_comes_back(likely, tmp_path):
    marks = {"big-van": {"action": "accept"}, "cab": {"action": "reject"}}
    assert mark(likely, tmp_path / "p.csv", marks) == 3
    assert likely.similar("big van").preferred == "truck"
    assert offered(likely) == [("label", "van", "car")]


def test_with_a_kept_vocabulary(blank):
    links = "barn < Vehicles, Cats ? Dogs, Cars ? barn, hound ? dawg, shed ? barn"
    publish_kept(blank, guesses=described(f"dawg, {links}", 2))
    assert offered(blank) == [
        ("concept", "barn", "Vehicles"),
        ("label", "barn", "Cars"),
        ("label", "hound", "Dogs"),
        ("label", "shed", "barn"),
    ]
    labels = exported(blank, "additions").objects(None, SKOS.altLabel)
    assert sorted(map(str, labels)) == ["hound", "shed"]
    blank.accept("hound", "Dogs")
    added = exported(blank, "additions", statuses=["accepted"])
    assert isomorphic(added, graph(':dogs skos:altLabel "hound"@en .'))
    assert blank.accept("barn", "Vehicles").type == "broader"
    assert offered(blank) == [("label", "shed", "barn")]


def test_the_check_counts_neither_them_nor_the_links_of_those_that_wait():
    assert churn(described(LINKS, 2), draft_of("car = auto, van ~ car")) == 0


def test_the_labels_that_decisions_vouch_for(likely):
    with likely.editing() as editor:
        editor.add("car", "sedan", "narrower")
        editor.reject("cab", "truck")
        editor.prefer("auto")
        editor.define("big-van", "A large one.")
        editor.define("van", "A small one.")
        editor.block("van")
    assert likely._read(vouched_labels) == ["auto", "big-van", "car", "sedan"]
