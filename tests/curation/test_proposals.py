import csv

import pytest
from rdflib import SKOS, Literal
from rdflib.compare import isomorphic

from tests.drafts import make_draft
from tests.keeping import FARM, THEIRS, exported, graph, offered, publish_kept, stated
from thesaurus.model.pairs import Type
from thesaurus_etl.errors import UserError


def read_sheet(file):
    with file.open(encoding="utf-8-sig", newline="") as text:
        return list(csv.DictReader(text))


def mark(thesaurus, file, marks):
    thesaurus.export("proposals", file)
    rows = [row | marks.get(row["term"], {}) for row in read_sheet(file)]
    with file.open("w", encoding="utf-8", newline="") as text:
        writer = csv.DictWriter(text, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    return thesaurus.import_decisions(file)


def test_only_what_could_be_accepted_is_proposed(kept, run):
    # Trucks under Cars would make their own link from Trucks to Vehicles redundant.
    assert offered(kept) == [
        ("concept", "puppy", "Dogs"),
        ("concept", "puppy", "Animals"),
        ("concept", "barn", None),
        ("label", "lorry", "Trucks"),
        ("related", "Cats", "Cars"),
    ]
    concepts = kept.proposals("concept")
    assert [(each.rank, each.parent_rank) for each in concepts] == [(1, 1), (1, 2), (2, None)]
    assert concepts[0].evidence == "9 uses. Nearest concepts: Dogs, Animals, Cats."
    assert "puppy  under  Dogs | Animals" in run("proposals").out
    assert len(run("proposals", "--kind", "concept", "--limit", 1, "--json").json) == 2
    assert "Did you mean 'label'" in run("proposals", "--kind", "labels").error


def test_a_missing_broader_link(blank):
    publish_kept(blank, guesses="Cats < Autos")
    assert offered(blank) == [("broader", "Cats", "Cars")]
    blank.accept("Cats", "Cars")
    assert stated(blank, "Cats") == {"Animals": "imported broader", "Cars": "accepted broader"}


def test_what_is_decided_is_not_proposed(kept):
    kept.block("barn")
    kept.reject("puppy", "Dogs")
    kept.reject("lorry", "Trucks")
    kept.reject("Cars", "Cats")
    assert offered(kept) == [("concept", "puppy", "Animals"), ("concept", "lorry", None)]


def test_the_export_is_the_original_and_what_was_accepted(kept):
    uri = kept.proposals()[0].concept
    kept.accept(uri, "Dogs")
    kept.accept("lorry", "Trucks")
    kept.accept("Cats", "Cars")
    kept.keep("Barn")
    barn = kept.similar("barn").concept
    added = f"""
        <{uri}> a skos:Concept ; skos:prefLabel "puppy"@en ; skos:broader :dogs ;
            skos:inScheme :farm . :dogs skos:narrower <{uri}> .
        :trucks skos:altLabel "lorry"@en . :cats skos:related :cars . :cars skos:related :cats .
        <{barn}> a skos:Concept ; skos:prefLabel "Barn"@en ; skos:inScheme :farm ;
            skos:topConceptOf :farm . :farm skos:hasTopConcept <{barn}> .
    """
    assert isomorphic(exported(kept), graph(FARM + added))
    assert isomorphic(exported(kept, "additions", statuses=["accepted"]), graph(added))
    assert isomorphic(exported(kept, statuses=["imported"]), graph(FARM))
    assert stated(kept, "lorry")["Vehicles"] == "accepted broader"
    assert offered(kept) == [("related", "puppy", "Cats")]
    with pytest.raises(UserError, match="no guess"):
        exported(kept, statuses=["proposed"])


def test_additions_hold_the_proposals_and_nothing_of_the_original(kept):
    additions = exported(kept, "additions")
    assert not set(additions) & set(graph(FARM))
    puppy = additions.value(None, SKOS.prefLabel, Literal("puppy", "en"))
    assert [*map(str, additions.objects(puppy, SKOS.broader))] == [THEIRS + "dogs"]
    assert "9 uses" in additions.value(puppy, SKOS.editorialNote)
    only = exported(kept, "additions", kinds=["label"])
    assert isomorphic(only, graph(':trucks skos:altLabel "lorry"@en .'))
    assert kept.decisions() == []


@pytest.mark.parametrize("format", ["csv", "jsonl", "solr", "terms"])
def test_other_exports_hold_guesses_only_on_request(kept, tmp_path, format):
    kept.export(format, out := tmp_path / "out")
    assert "Autos" in out.read_text()
    assert "lorry" not in out.read_text()
    kept.export(format, out, statuses=["proposed"])
    assert "lorry" in out.read_text()


def test_a_marked_spreadsheet(kept, tmp_path):
    marks = {
        "puppy": {"action": "Accept", "term": "Puppy", "related": "animals"},
        "barn": {"action": "reject"},
        "lorry": {"action": "accept"},
    }
    assert mark(kept, tmp_path / "p.csv", marks) == 3
    assert stated(kept, "Puppy") == {"Animals": "accepted broader"}
    assert kept.similar("lorry").preferred == "Trucks"
    assert [kind for kind, *_ in offered(kept) if kind in ("concept", "label")] == []


def test_a_spreadsheet_can_merge_a_concept_or_accept_it_without_a_parent(kept, tmp_path):
    mark(kept, tmp_path / "p.csv", {"puppy": {"action": "merge"}, "barn": {"action": "accept"}})
    assert kept.similar("puppy").concept == THEIRS + "dogs"
    assert kept.similar("barn").status == "accepted"


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"related": "Doggs"}, "line 2: 'Doggs' is not in the thesaurus. Did you mean 'Dogs'"),
        ({"related": "Rams"}, "line 2: 'Rams' names 2 concepts"),
        ({"related_concept": THEIRS + "cats"}, "line 2: 'Dogs' is not a label of"),
        ({"action": "x"}, "line 2: There is no action 'x'"),
    ],
)
def test_slips_in_a_spreadsheet(kept, tmp_path, cells, message):
    with pytest.raises(UserError, match=message):
        mark(kept, tmp_path / "p.csv", {"puppy": {"action": "accept"} | cells})


def test_decisions_keep_their_concepts_through_a_file(kept, tmp_path):
    kept.add("lamb", THEIRS + "ram2", "broader")
    decisions = kept.decisions()
    kept.export_decisions(tmp_path / "d.csv")
    kept.undo("lamb", "Rams")
    kept.import_decisions(tmp_path / "d.csv")
    assert kept.decisions() == decisions


def test_without_a_kept_vocabulary_there_is_a_remedy(built, run):
    for command in (["faults"], ["export", "additions", "a.ttl"]):
        assert 'kind = "skos"' in run(*command).error


def test_marks_are_not_written_over_until_they_are_imported(kept, tmp_path):
    kept.export("proposals", sheet := tmp_path / "p.csv")
    kept.export("proposals", sheet)
    sheet.write_text(sheet.read_text("utf-8").replace(",puppy,", "accept,puppy,"), "utf-8")
    with pytest.raises(UserError, match="marks that are not imported"):
        kept.export("proposals", sheet)
    kept.import_decisions(sheet)
    kept.export("proposals", sheet)
    assert "accept" not in sheet.read_text("utf-8")


def test_another_reading_of_a_kept_acronym_is_no_label(blank):
    labels = ["GPs", "guard pony", "grey guinea pig"]
    draft = make_draft(labels, [(1, 0, Type.SYNONYM), (2, 0, Type.SYNONYM)])
    publish_kept(blank, ':p skos:prefLabel "Guinea pigs" ; skos:altLabel "GPs" .', draft)
    assert offered(blank) == [
        ("concept", "guard pony", None),
        ("label", "grey guinea pig", "Guinea pigs"),
    ]


def test_a_label_that_an_editor_has_respelt_can_be_decided_on(blank):
    publish_kept(blank, guesses="mouse < Animals")
    blank.add("Mice", "Animals", "broader")
    blank.reject("Mice", "Cats")
    assert [each.term_key for each in blank.decisions()] == ["mouse", "mouse"]
