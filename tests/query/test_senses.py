"""A word with several senses, and an acronym with several readings, as readers meet them."""

from dataclasses import replace

import pytest

from tests.drafts import MERCURY, TLS, sensed
from tests.projects import write_documents
from tests.published import column, entry, replace_draft
from thesaurus.model.senses import Sense

# Of the farm's own words, so that its corpus tells the senses apart
RAKE = """
    rake/tool ~ spade; rake/tool ~ hoe; rake/tool = harrow; rake/grain ~ wheat; rake/grain ~ oat;
    HT/1 = hammer; HT/2 = tractor; hammer ~ chisel; tractor ~ truck
"""


@pytest.fixture
def split(built):
    uses = {"mercury/planet": 20, "mercury/metal": 30, "TLS/1": 168, "TLS/2": 9}
    replace_draft(built, sensed(f"{MERCURY}; {TLS}; mercury planet", uses))
    return built


def test_the_bare_word_finds_every_sense_and_a_qualified_label_one(split, run):
    found = split.similar("Mercury")
    senses = [(each.term, each.sense, each.frequency) for each in (found, *found.other_senses)]
    assert senses == [("mercury", "mercury (metal)", 30), ("mercury", "mercury (planet)", 20)]
    assert entry(split, "mercury") == {
        "mercury (metal)": "synonym",
        "quicksilver": "synonym",
        "zinc": "related",
        "metal": "broader",
    }
    planet = split.similar("MERCURY (Planet)")
    assert (planet.term, planet.other_senses) == ("mercury (planet)", [])
    assert split.similar(planet.concept) == planet
    assert split.similar("Mercury planet").term == "mercury planet"
    assert entry(split, "Venus") == {"mercury (planet)": "related"}
    headings = [line for line in run("similar", "mercury").out.splitlines() if line[0] != " "]
    assert headings == [
        "mercury  (use: mercury (metal))  30 uses",
        "mercury  (use: mercury (planet))  20 uses",
    ]


def test_sql_has_the_senses_in_order_of_use(split):
    def first(function, text):
        return column(split, f"SELECT * FROM thesaurus.{function}(%(text)s)", text=text)

    assert first("ancestors", "mercury") == ["metal", "planet"]
    assert first("ancestors", "mercury (planet)") == ["planet"]
    assert first("descendants", "planet") == ["mercury (planet)"]
    parents = "SELECT related FROM thesaurus.entry('mercury') WHERE type = 'broader'"
    assert column(split, parents) == ["metal", "planet"]
    meanings = "SELECT related FROM thesaurus.entry(%(text)s) WHERE type = 'synonym'"
    both = ["transport layer security", "thread-local storage"]
    assert column(split, meanings, text="tls") == both
    assert column(split, meanings, text="TLS (thread-local storage)") == both[1:]


def test_a_reading_has_its_expansion_s_entry(split):
    assert entry(split, "TLS") == {"transport layer security": "synonym", "socket": "related"}
    assert entry(split, "socket") == {"transport layer security": "related"}
    assert split.similar("TLS").preferred == "transport layer security"


def test_each_sense_is_suggested_once_by_a_name_that_finds_it(split):
    offered = [each.term for each in split.suggest("mercury")]
    assert offered == ["mercury (metal)", "mercury (planet)", "mercury planet"]
    readings = split.suggest("TLS")
    assert len(readings) == 2
    assert all(split.similar(each.term).preferred == each.preferred for each in readings)


def test_each_sense_is_reviewed_once(split):
    pairs = [(each.term, each.related) for each in split.review_relations("synonym")]
    assert sorted(pairs) == [
        ("mercury (metal)", "quicksilver"),
        ("thread-local storage", "TLS"),
        ("transport layer security", "TLS"),
    ]
    terms = [each.term for each in split.review_terms()]
    assert sorted(t for t in terms if "mercury (" in t or t == "mercury") == [
        *("mercury (metal)", "mercury (planet)")
    ]


def test_listed_terms_that_differ_in_a_qualifier_are_all_found_by_their_word(built):
    replace_draft(built, sensed("Mercury (planet) ~ Venus; Mercury (metal) ~ zinc"))
    found = built.similar("mercury")
    assert [each.term for each in (found, *found.other_senses)] == [
        *("Mercury (planet)", "Mercury (metal)")
    ]
    assert built.similar(found.concept).other_senses == []


def test_a_sense_is_scored_and_explained_by_its_own_neighbours(built):
    replace_draft(built, sensed(RAKE))
    words = ["rake", "rake (tool)", "rake (grain)"]
    whole, tool, grain = built.score([("sickle", word) for word in words])
    assert whole >= tool > grain + 0.1
    assert built.score([("rake (tool)", "spade")]) == built.score([("rake", "spade")])
    found = built.explain("rake", "wheat")
    assert (found.term, found.relation.type) == ("rake (grain)", "related")
    assert built.explain("rake (tool)", "wheat").relation is None
    assert built.evidence("rake (tool)", "spade") == built.evidence("rake", "spade") != []


def test_each_sense_has_its_own_sentences(built):
    sentences = {
        "bank (river)": "The otter swam to the muddy bank of the river.",
        "bank (money)": "The bank refused the farmer another loan this year.",
        None: "Nobody had ever seen such a bank before.",
    }
    records = [{"id": str(n), "text": text} for n, text in enumerate(sentences.values())]
    write_documents(built.project.folder / "farm-more.jsonl", records)
    built.build()
    senses = {0: Sense("river", ("river", "water")), 1: Sense("money", ("loan",))}
    replace_draft(built, replace(sensed("bank/river; bank/money"), senses=senses))
    found = [(each.sense, each.sentence) for each in built.examples("bank")]
    assert found == [*sentences.items()][:2]
    assert [each.sense for each in built.examples("bank (money)")] == ["bank (money)"]


def added(thesaurus, query):
    return {term: weight for term, weight in thesaurus.expand(query) if weight < 1}


def test_expand_weighs_readings_by_use_unless_the_query_tells_which(built):
    replace_draft(
        built, sensed(f"{RAKE}; {TLS}", {"HT/1": 90, "HT/2": 10, "TLS/1": 90, "TLS/2": 10})
    )
    assert added(built, "TLS") == {"transport layer security": 0.27, "thread-local storage": 0.03}
    assert added(built, "thread-local storage")["TLS"] == 0.03
    driving, forging = added(built, "drive a rusty HT"), added(built, "forge a blunt HT")
    assert (driving["tractor"] >= 0.3, "hammer" in driving) == (True, False)
    assert (forging["hammer"] >= 0.3, "tractor" in forging) == (True, False)


def test_expand_gives_an_engine_no_qualifier(built):
    replace_draft(built, sensed(RAKE))
    built.add("descriptor (POSIX)", "hoe", "synonym")
    for query in ("harrow", "rake", "rake (tool)", "hoe", "spade"):
        assert not [term for term, _ in built.expand(query) if "(" in term]
    assert "rake" in added(built, "harrow")
    assert added(built, "rake (tool)")["harrow"] == 0.3
    assert "harrow" not in added(built, "rake (grain)")
    assert "harrow" not in added(built, "sow ripe wheat with a rake")


def test_senses_may_differ_in_case(built):
    replace_draft(built, sensed(RAKE.replace("rake/grain", "Rake/grain") + "; Rake/grain = rye"))
    for typed in ("rake", "Rake"):
        found = built.similar(typed)
        senses = [each.sense for each in (found, *found.other_senses)]
        assert senses == ["rake (tool)", "Rake (grain)"]
        assert built.explain(typed, "wheat").term == "Rake (grain)"
        assert "harrow" in added(built, f"sharpen a blunt {typed}")
        assert "harrow" not in added(built, f"sow ripe wheat with a {typed}")
    assert built.evidence("Rake (grain)", "spade") == built.evidence("rake", "spade") != []
    assert {each.sense for each in built.examples("Rake (grain)")} == {"Rake (grain)"}


def test_an_acronym_s_other_uses_keep_its_own_concept(built):
    replace_draft(built, sensed("CO ~ oat; cobalt ~ hoe"))
    own = built.similar("CO").concept
    replace_draft(built, sensed("CO ~ oat; cobalt ~ hoe; CO/1 = cobalt", {"CO": 90, "CO/1": 10}))
    found = built.similar("CO")
    assert (found.concept, found.preferred, entry(built, "CO")) == (own, "CO", {"oat": "related"})
    assert [each.preferred for each in found.other_senses] == ["cobalt"]
    assert added(built, "CO")["cobalt"] == 0.03
    assert built.accept("CO", "oat").term == "CO"
    built.reject("CO", "cobalt")
    found = built.similar("CO")
    assert (found.concept, found.other_senses, entry(built, "CO")) == (own, [], {"oat": "related!"})
