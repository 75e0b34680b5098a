import csv

import pytest

from tests.published import entry, publish_draft, published
from thesaurus import Thesaurus, UnknownTermError, UserError

DRAFT = "car = auto, car ~ truck, dog < animal, cat < animal, dog ~ cat, bank -> shore, van"


@pytest.fixture
def thesaurus(config):
    with Thesaurus(config) as opened:
        publish_draft(opened, DRAFT)
        yield opened


def test_each_kind_of_decision_applies_at_once_and_can_be_undone(thesaurus):
    before = published(thesaurus)
    thesaurus.accept("Dogs", "animal")
    thesaurus.reject("cat", "dog")
    thesaurus.retype("car", "truck", "Narrower")
    thesaurus.add("dog", "puppy", "narrower")
    thesaurus.prefer("auto")
    thesaurus.block("van")
    assert entry(thesaurus, "dog") == {"animal": "broader!", "puppy": "narrower!"}
    assert entry(thesaurus, "truck") == {"auto": "broader!"}
    assert entry(thesaurus, "car") == {"auto": "synonym", "truck": "narrower!"}
    with pytest.raises(UnknownTermError):
        thesaurus.similar("van")

    for each in thesaurus.decisions():
        thesaurus.undo(each.term, each.related)
    assert published(thesaurus)[:2] == before[:2]
    assert not thesaurus.decisions()


def test_accepting_a_one_way_synonym_does_not_merge_its_concepts(thesaurus):
    assert thesaurus.accept("bank", "shore").type == "expansion"
    assert (entry(thesaurus, "bank"), entry(thesaurus, "shore")) == ({"shore": "synonym!"}, {})


def test_a_later_decision_on_a_pair_replaces_the_earlier(thesaurus):
    thesaurus.reject("dog", "cat")
    thesaurus.retype("cats", "dogs", "related", note="on reflection")
    assert [(each.action, each.note) for each in thesaurus.decisions()] == [
        ("accept", "on reflection")
    ]


def test_decisions_outlive_lost_terms_new_spellings_and_rollbacks(thesaurus):
    thesaurus.accept("dog", "animal")
    thesaurus.reject("car", "auto")
    thesaurus.block("truck")
    publish_draft(thesaurus, "Dogs ~ cat, Cars = Auto, Trucks ~ Cars, Cars ~ cat")
    assert entry(thesaurus, "Dogs") == {"animal": "broader!", "cat": "related"}
    assert entry(thesaurus, "Cars") == {"cat": "related"}
    thesaurus.accept("Dogs", "cat")
    thesaurus.rollback()
    assert entry(thesaurus, "dog") == {"animal": "broader!", "cat": "related!"}
    assert entry(thesaurus, "car") == {}
    publish_draft(thesaurus, "wheat")
    publish_draft(thesaurus, DRAFT)
    assert entry(thesaurus, "car") == {}


@pytest.mark.parametrize(
    ("standing", "refused", "reason"),
    [
        (["a b broader", "b c broader"], "c a broader", r"cycle \(a < b < c already"),
        (["a b broader", "b c broader"], "a c related", "one is an ancestor of the other"),
        (["a c related", "a b broader"], "b c broader", "one is an ancestor of the other"),
        (["a b broader", "b c broader"], "a c broader", r"redundant \(a < b < c"),
        (["a b broader", "b c broader"], "a c synonym", "its own ancestor"),
        (["a b synonym", "b c synonym"], "a c broader", "its own parent"),
        (["a b synonym", "b c related"], "a c synonym", "would share a concept"),
        ([], "dog Dogs synonym", "both are spellings of the term dog"),
    ],
)
def test_a_decision_against_others_is_refused_with_the_reason(thesaurus, standing, refused, reason):
    for each in standing:
        thesaurus.add(*each.split())
    before = published(thesaurus), thesaurus.decisions()
    with pytest.raises(UserError, match=reason):
        thesaurus.add(*refused.split())
    assert (published(thesaurus), thesaurus.decisions()) == before


def test_rejections_blocks_and_preferred_labels_bind_later_decisions(thesaurus):
    thesaurus.reject("car", "truck")
    thesaurus.accept("car", "auto")
    with pytest.raises(UserError, match="a rejected pair, would share a concept"):
        thesaurus.add("auto", "truck", "synonym")
    with pytest.raises(UserError, match="auto would be blocked"):
        thesaurus.block("auto")
    thesaurus.prefer("auto")
    thesaurus.prefer("van")
    with pytest.raises(UserError, match="two preferred labels"):
        thesaurus.add("car", "van", "synonym")


def test_slips_are_refused(thesaurus):
    with pytest.raises(UserError, match="Did you mean 'animal'"):
        thesaurus.reject("dog", "animall")
    with pytest.raises(UserError, match="does not list 'van'"):
        thesaurus.accept("dog", "van")
    with pytest.raises(UserError, match="Did you mean 'broader'"):
        thesaurus.add("dog", "van", "broder")
    with pytest.raises(UserError, match="no decision about"):
        thesaurus.undo("dog", "cat")
    with pytest.raises(UserError, match="from 1 to 300 characters"):
        thesaurus.add("dog", " ")


def test_a_decision_rewrites_only_the_entries_that_it_changes(thesaurus):
    versions = "SELECT term, xmin::text FROM thesaurus_store.relation"
    before = thesaurus.sql(versions)
    thesaurus.accept("dog", "cat")
    assert {row["term"] for row in thesaurus.sql(versions) if row not in before} == {"dog", "cat"}


def test_decisions_round_trip_through_a_file_that_is_safe_in_a_spreadsheet(thesaurus, tmp_path):
    for term in ("=SUM(A1)", "'@home", 'a "b", c\\d => <e>', "黑洞"):
        thesaurus.add("dog", term, note="-1\nfrom the meeting")
    thesaurus.reject("car", "truck")
    thesaurus.prefer("auto")
    thesaurus.block("van")
    decisions, before, file = thesaurus.decisions(), published(thesaurus), tmp_path / "d.csv"
    assert thesaurus.export_decisions(file) == 7
    with file.open(encoding="utf-8-sig", newline="") as text:
        assert not any(cell.startswith(tuple("=-+@")) for row in csv.reader(text) for cell in row)

    for each in decisions:
        thesaurus.undo(each.term, each.related)
    assert thesaurus.import_decisions(file) == thesaurus.import_decisions(file) == 7
    assert (thesaurus.decisions(), published(thesaurus)) == (decisions, before)


def test_a_file_as_a_spreadsheet_saves_it(thesaurus, tmp_path):
    file = tmp_path / "d.csv"
    file.write_bytes(
        b"\xef\xbb\xbfOur review;;;\r\nTerm;Related;Type;Action\r\n;;;\r\n"
        b"Dogs;cat;related;REJECT\r\ndog;wolf;Related;add\r\nunicorn;;;Block\r\n"
    )
    assert thesaurus.import_decisions(file) == 3
    assert entry(thesaurus, "dog") == {"animal": "broader", "wolf": "related!"}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("accept,c,a,broader", "line 4: Cannot accept .* cycle"),
        ("reject,b,a,", "line 4: It contradicts .*line 2"),
        ("acept,c,d,related", "line 4: .*Did you mean 'accept'"),
        ("accept,c,d,", "line 4: The type is missing"),
        ("reject,c,,", "line 4: .*`related`"),
        ("block,c,d,", "line 4: .*one term"),
    ],
)
def test_an_import_is_all_or_nothing(thesaurus, tmp_path, row, message):
    file, before = tmp_path / "d.csv", published(thesaurus)
    file.write_text(f"action,term,related,type\naccept,a,b,broader\naccept,b,c,broader\n{row}\n")
    with pytest.raises(UserError, match=message):
        thesaurus.import_decisions(file)
    assert (thesaurus.decisions(), published(thesaurus)) == ([], before)
