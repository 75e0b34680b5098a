"""Definitions: their origins, editors' own, and quotations, which are document text."""

import psycopg
import pytest
from rdflib.compare import isomorphic

from tests.curation.test_proposals import read_sheet
from tests.drafts import described
from tests.keeping import FARM, exported, graph, publish_kept
from tests.operating import reconfigure
from tests.projects import write_documents
from tests.publish.test_withholding import PLAIN, showing
from tests.published import column, publish_draft
from thesaurus import UserError
from thesaurus.model.definition import Definition

LINKS = "car = auto, van = minivan, truck = lorry, dog, wheel"


def load_manual(thesaurus, text="On cars."):
    """Returns the hash of a document that is named "handbook"."""
    file = thesaurus.project.folder / "farm-manual.jsonl"
    write_documents(file, [{"id": "handbook", "text": text}])
    thesaurus.load()
    query = "SELECT hash FROM thesaurus_store.source_document WHERE name = 'handbook'"
    return column(thesaurus, query)[0]


def lose_manual(thesaurus):
    (thesaurus.project.folder / "farm-manual.jsonl").unlink()
    thesaurus.load()


def definitions(manual):
    return {
        "car": Definition("A quoted wheel carrier.", "sentence", manual),
        "auto": Definition("A quoted glossary entry.", "glossary", manual),
        "van": Definition("A gloss of van.", "dictionary"),
        "minivan": Definition("A quoted sentence.", "sentence", manual),
        "truck": Definition("A gloss of truck.", "dictionary"),
        "lorry": Definition("A gloss of lorry.", "dictionary"),
    }


@pytest.fixture
def defined(thesaurus):
    publish_draft(thesaurus, described(LINKS, definitions=definitions(load_manual(thesaurus))))
    return thesaurus


def shown(thesaurus, term):
    found = thesaurus.similar(term)
    return found.definition, found.definition_origin, found.definition_document


def in_exports(thesaurus):
    """The definitions in the table of terms, which must be those in the SKOS too."""
    thesaurus.export("terms", file := thesaurus.project.folder / "terms.csv")
    texts = {row["definition"].removeprefix("'") for row in read_sheet(file)} - {""}
    assert texts == {str(o) for _, p, o in exported(thesaurus) if p.endswith("definition")}
    return texts


def test_a_concept_takes_the_best_definition_of_its_labels(defined, run):
    assert shown(defined, "car") == ("A quoted glossary entry.", "glossary", "handbook")
    assert shown(defined, "van") == ("A quoted sentence.", "sentence", "handbook")
    assert shown(defined, "lorry") == ("A gloss of truck.", "dictionary", None)
    assert shown(defined, "dog") == (None, None, None)
    assert "A quoted sentence.  [sentence, handbook]" in run("similar", "van").out
    defined.prefer("lorry")
    assert shown(defined, "truck")[0] == "A gloss of lorry."


def test_a_sentence_is_exported_once_it_is_accepted_or_all_are_asked_for(defined, tmp_path):
    free = {"A quoted glossary entry.", "A gloss of truck."}
    assert in_exports(defined) == free
    assert "left out: 1." in defined.export("terms", tmp_path / "t.csv").notes[0]
    columns, sheet = ("definition_origin", "definition_document"), read_sheet(tmp_path / "t.csv")
    rows = {row["term"]: [row[name] for name in columns] for row in sheet}
    assert (rows["car"], rows["van"]) == (["glossary", "handbook"], ["", ""])
    defined.define("van")
    assert in_exports(defined) == {*free, "A quoted sentence."}
    assert shown(defined, "van") == ("A quoted sentence.", "sentence", "handbook")
    defined.undo("van")
    assert in_exports(defined) == free
    reconfigure(defined, "export_all_quotations = true")
    assert in_exports(defined) == {*free, "A quoted sentence."}


def test_asking_for_all_quotations_renews_the_exports_but_builds_nothing(built):
    export = '[[exports]]\nformat = "terms"\npath = "terms.csv"'
    reconfigure(built, tables=export)
    built.build()
    reconfigure(built, "export_all_quotations = true", export)
    assert built.status().undelivered == ["terms.csv"]
    assert built.build()[:2] == (1, False)


def test_a_quotation_goes_with_its_document_and_no_rollback_brings_it_back(defined):
    defined.define("van")
    lose_manual(defined)
    assert showing(defined, "quoted|handbook", PLAIN) == set()
    assert defined.sql("SELECT FROM thesaurus_store.concept WHERE definition ~ 'quoted'") == []
    publish_draft(defined, "dog")
    defined.rollback()
    assert showing(defined, "quoted|handbook", PLAIN) == set()
    assert shown(defined, "van") == ("A gloss of van.", "dictionary", None)
    assert [each.reason for each in defined.conflicts()] == [
        "the document that it quotes is no longer loaded"
    ]


def test_a_load_that_fails_half_way_shows_no_lost_quotation(defined):
    (defined.project.folder / "wordnet.xml").write_text("<oops")
    with pytest.raises(UserError):
        lose_manual(defined)
    assert showing(defined, "quoted|handbook", PLAIN) == set()


def test_a_build_brings_back_what_went_with_a_document_that_has_returned(built):
    manual = load_manual(built)
    built.build()
    quote = "UPDATE thesaurus_store.draft_term SET definition_document = %(hash)s"
    built.sql(f"{quote} WHERE label = 'dog'", {"hash": manual})
    lose_manual(built)
    load_manual(built)
    assert built.build()[:2] == (3, True)


def test_a_deprecated_concept_quotes_nothing(defined):
    publish_draft(defined, "dog")
    query = "SELECT definition FROM thesaurus_store.concept WHERE definition IS NOT NULL"
    assert column(defined, query) == ["A gloss of truck."]


def test_an_accepted_quotation_is_followed_into_an_edited_document(defined):
    defined.define("van")
    edited = load_manual(defined, "On cars and vans.")
    publish_draft(defined, described(LINKS, definitions=definitions(edited)))
    assert "A quoted sentence." in in_exports(defined)
    assert defined.conflicts() == []


def test_a_quotation_that_has_a_blocked_term_gives_way(defined):
    defined.block("auto")
    assert shown(defined, "car")[0] == "A quoted wheel carrier."
    defined.define("car")
    defined.block("wheel")
    assert showing(defined, "wheel carrier", PLAIN) == set()


def test_revoking_the_documents_withholds_quotations_and_their_names(defined, server):
    defined.define("van")
    query = "SELECT string_agg(concept::text, ' ') FROM thesaurus.concept"
    name = column(defined, "SELECT current_database()")[0]
    with psycopg.connect(server, dbname=name) as session:
        session.execute("""
            CREATE ROLE defined_reader;
            GRANT USAGE ON SCHEMA thesaurus TO defined_reader;
            GRANT SELECT ON ALL TABLES IN SCHEMA thesaurus TO defined_reader;
            SET ROLE defined_reader
        """)
        (seen,) = session.execute(query).fetchone()
        assert "quoted" in seen and "handbook" in seen
        session.execute("RESET ROLE; REVOKE SELECT ON thesaurus.document FROM defined_reader")
        session.execute("SET ROLE defined_reader")
        (seen,) = session.execute(query).fetchone()
        assert "gloss of truck" in seen and "quoted" not in seen and "handbook" not in seen
        session.rollback()


def test_an_editor_sets_and_removes_definitions(defined, run):
    assert run("decide", "define", "autos", "x").code == 1
    assert run("decide", "define", "auto", " A motor\n car. ").out.endswith("  A motor car.\n")
    assert run("decide", "define", "truck", "").out == "Decided to leave 'truck' undefined.\n"
    assert "no definition to accept" in run("decide", "define", "dog").error
    assert "at most 2,000" in run("decide", "define", "dog", "x" * 2001).error
    assert shown(defined, "car") == ("A motor car.", "editor", None)
    assert shown(defined, "lorry") == (None, None, None)
    defined.define("car", "The later one.")
    publish_draft(defined, "dog")
    assert shown(defined, "auto")[0] == "A motor car."
    defined.rollback()
    assert in_exports(defined) == {"The later one."}


def test_a_definition_stands_beside_the_other_decision_about_its_term(defined, run):
    defined.prefer("lorry")
    defined.define("lorry", "Mine.")
    assert run("decide", "undo", "lorry", "--action", "prefer").code == 0
    assert (defined.similar("lorry").preferred, shown(defined, "lorry")[0]) == ("truck", "Mine.")
    defined.block("lorry")
    assert showing(defined, "lorry", PLAIN) == set()
    assert "is blocked" in run("decide", "define", "lorry", "Again.").error
    assert [defined.undo("lorry").action for _ in range(2)] == ["block", "define"]


def test_definitions_pass_through_a_file_and_a_backup(defined, tmp_path):
    with defined.editing() as editor:
        editor.define("van")
        editor.define("truck", "")
        editor.define("dog", '=A "pet", of sorts', "Mine")
    decisions, before = defined.decisions(), in_exports(defined)
    defined.export_decisions(tmp_path / "d.csv")
    defined.backup(tmp_path / "b.zip")
    with defined.editing() as editor:
        for each in decisions:
            editor.undo(each.term)
    defined.import_decisions(tmp_path / "d.csv")
    assert (defined.decisions(), in_exports(defined)) == (decisions, before)
    defined.restore(tmp_path / "b.zip", replace=True)
    assert (defined.decisions(), shown(defined, "van")[2]) == (decisions, "handbook")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("define,dog,A pet.,glossary", "line 2: A quotation needs the `document`"),
        ("define,dog,A pet.,editr", "line 2: There is no origin 'editr'"),
        ("define,dog,A pet.,\ndefine,dogs,A cur.,", "line 3: It contradicts"),
    ],
)
def test_slips_in_a_file(defined, tmp_path, rows, message):
    (tmp_path / "d.csv").write_text(f"action,term,definition,origin\n{rows}\n")
    with pytest.raises(UserError, match=message):
        defined.import_decisions(tmp_path / "d.csv")


def test_a_kept_concept_is_defined_unless_the_vocabulary_defines_it(blank):
    publish_kept(blank, FARM + ':cats skos:definition "They purr."@en .')
    assert shown(blank, "Cats") == ("They purr.", "imported", None)
    for text in ("They mew.", ""):
        with pytest.raises(UserError, match="the vocabulary defines Cats"):
            blank.define("Cats", text)
    blank.define("dawg", "They bark.")
    barking = ':dogs skos:definition "They bark."@en .'
    assert isomorphic(exported(blank, "additions", statuses=["accepted"]), graph(barking))
    assert shown(blank, "Dogs") == ("They bark.", "editor", None)
    publish_kept(blank, FARM + barking)
    assert (shown(blank, "Dogs")[1], blank.conflicts()) == ("imported", [])
    assert len(exported(blank, "additions", statuses=["accepted"])) == 0


def test_additions_quote_only_what_is_accepted(thesaurus):
    manual = load_manual(thesaurus)
    kept = '[sources.kept]\nkind = "skos"\npath = "kept.ttl"'
    reconfigure(thesaurus, "export_all_quotations = true", kept)
    draft = described("van, minivan < Cars, auto < Cars", definitions=definitions(manual))
    publish_kept(thesaurus, ':cars skos:prefLabel "Cars"@en .', draft)
    assert "quoted" not in exported(thesaurus, "additions").serialize()
    thesaurus.define("minivan")
    assert "quoted" not in exported(thesaurus).serialize()
    thesaurus.accept("minivan", "Cars")
    thesaurus.accept("auto", "Cars")
    assert in_exports(thesaurus) == {"A quoted sentence."}
