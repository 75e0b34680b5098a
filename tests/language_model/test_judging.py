"""What a model's answers do to the thesaurus, and what they cannot."""

import random
from collections import Counter

import pytest
from rdflib import SKOS

from tests.keeping import exported
from tests.language_model.answering import CONTROLS, FARM, answer, consult, relations
from tests.projects import TOPICS, documents, write_documents
from tests.published import column, entry
from thesaurus import UnknownTermError
from thesaurus.model.definition import BY_MODEL
from thesaurus.relations.language_model import controls

LIKELY = "SELECT related FROM thesaurus.proposal WHERE kind = 'broader' AND term ="


@pytest.fixture
def judged(built, model):
    consult(built, model)
    built.build()
    return built


def test_verdicts_change_the_relations_and_say_so(built, model, run):
    before = entry(built, "cow")
    assert before["cat"] == before["horse"] == "related"
    consult(built, model)
    built.build()
    after = entry(built, "cow")
    assert [term for term in after if after[term] == "broader"] == ["horse"]
    assert "cat" not in after
    assert "broader" not in entry(built, "cat").values()
    assert column(built, f"{LIKELY} 'cat'") == ["dog"]
    assert entry(built, "sickle")["hoe"] == entry(built, "car")["automobile"] == "synonym"
    assert entry(built, "automobile")["tool"] == "broader"
    explained = run("explain", "cow", "horse").out
    assert "A language model says so." in explained
    assert "farmer says that “horse” is broader than “cow”." in explained
    said = "SELECT related || ' ' || type FROM thesaurus.verdict WHERE term = 'cow'"
    assert {"horse broader", "cat unrelated", "animal related"} <= {*column(built, said)}
    assert not column(built, "SELECT term FROM thesaurus.verdict WHERE related = 'unicorn'")


def test_a_synonym_that_is_voted_out_leaves_its_concept(built, model):
    assert entry(built, "car")["automobile"] == "synonym"
    model.answer = lambda asked: (
        answer(asked) | ({} if asked["term"] in CONTROLS else {"synonyms": []})
    )
    consult(built, model)
    built.build()
    assert entry(built, "car")["automobile"] == "related"


def test_a_named_parent_is_added_only_if_the_corpus_uses_it(built, model):
    consult(built, model, tables="[vocabulary]\nsize = 40")
    model.answer = lambda asked: answer(asked, CONTROLS)
    built.build()
    terms = column(built, "SELECT term FROM thesaurus.term WHERE preferred")
    nouns = " ".join(nouns for nouns, *_ in TOPICS.values())
    (child, other, *_), (parent, *_) = (
        [noun for noun in nouns.split() if (noun in terms) == is_in] for is_in in (True, False)
    )
    known = {child: {"broader": [parent.title() + "s"]}, other: {"broader": ["unicorn"]}}
    model.answer = lambda asked: answer(asked, CONTROLS | known)
    consult(built, model, tables="[vocabulary]\nsize = 40", model="another")
    built.build()
    assert entry(built, parent) == {child: "narrower"}
    assert "broader" not in entry(built, other).values()


def test_a_named_acronym_may_mean_something_else_in_the_corpus(built, model):
    model.answer = lambda asked: answer(asked, CONTROLS | {"cow": {"synonyms": ["HGV"]}})
    consult(built, model)
    lorries = ({"text": each["text"].replace("truck", "HGV")} for each in documents(60, 3))
    write_documents(built.project.folder / "farm-lorries.jsonl", lorries)
    built.build()
    assert "bus" in entry(built, "HGV")
    assert "synonym" not in entry(built, "cow").values()


def test_a_refused_term_waits_until_an_editor_keeps_it(judged):
    with pytest.raises(UnknownTermError):
        judged.similar("chisel")
    assert "chisel" not in entry(judged, "hammer")
    assert "“chisel” is no term" in " ".join(
        v.text for v in judged.explain("chisel", "rake").verdicts
    )
    judged.keep("chisel")
    judged.build()
    assert entry(judged, "chisel")["rake"] == "related"
    assert not judged.build().changed


def test_decisions_win(built, model):
    built.reject("sickle", "hoe")
    built.retype("horse", "cow", "broader")
    consult(built, model)
    built.build()
    assert "hoe" not in entry(built, "sickle")
    assert entry(built, "cow")["horse"] == "narrower!"


def test_listed_terms_are_neither_merged_nor_refused_nor_added_to(built, model):
    (built.project.folder / "terms.txt").write_text("sickle\nhoe\nchisel\ncow\nhorse\ncat")
    known = CONTROLS | FARM | {"cow": {"broader": ["animal", "horse"]}}
    model.answer = lambda asked: answer(asked, known)
    consult(built, model, tables='[vocabulary]\nterms = "terms.txt"')
    built.build()
    assert entry(built, "sickle")["hoe"] == entry(built, "chisel")["hoe"] == "related"
    assert entry(built, "cow")["horse"] == "broader"
    assert "animal" not in entry(built, "cow")


def test_a_kept_vocabulary_gets_only_proposals(built, model):
    concepts = {"animal": "", "horse": "; s:broader :animal", "cow": "; s:broader :animal"}
    (built.project.folder / "kept.ttl").write_text(
        "@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://kept.example/> .\n"
        + "".join(f':{n} a s:Concept; s:prefLabel "{n}"@en {up} .\n' for n, up in concepts.items())
    )
    model.answer = lambda asked: answer(asked, CONTROLS | {"sheep": {"broader": ["cow"]}})
    consult(built, model, tables='[sources.kept]\nkind = "skos"\npath = "kept.ttl"')
    built.build()
    assert entry(built, "cow")["animal"] == "broader"
    first = "SELECT related FROM thesaurus.proposal WHERE term = 'sheep' AND parent_rank = 1"
    assert column(built, first) == ["cow"]
    assert len([*exported(built).subjects(SKOS.prefLabel)]) == 3


def test_a_definition_is_marked_and_goes_with_its_documents(judged):
    def definitions():
        graph = exported(judged)
        noted = graph.subjects(SKOS.editorialNote)
        assert {*map(str, graph.objects(None, SKOS.editorialNote))} <= {BY_MODEL}
        return [str(graph.value(each, SKOS.definition)) for each in noted]

    found, text = judged.similar("millet"), "A small grain that birds <b>like</b>."
    assert (found.definition, found.definition_origin, definitions()) == (text, "model", [])
    judged.define("millet")
    judged.export_decisions(file := judged.project.folder / "decisions.csv")
    judged.undo("millet")
    judged.import_decisions(file)
    assert definitions() == [text]
    judged.undo("millet")
    others = (each for each in documents() if each["id"] != found.definition_document)
    write_documents(judged.project.folder / "farm.jsonl", others)
    judged.build()
    assert judged.similar("millet").definition is None


def at_random(question):
    chance, offered = random.Random(question["term"]), question["candidates"]
    return answer(question, {}) | {"broader": chance.sample(offered, 1), "synonyms": offered[:1]}


def by_head_word(question):
    same = [each for each in question["candidates"] if each.split()[-1] in question["term"]]
    return answer(question, {}) | {"broader": same}


def with_extras(question):
    found = answer(question)
    return found | {"broader": found["broader"] + question["candidates"][:1]}


@pytest.mark.parametrize("weak", [at_random, by_head_word, with_extras, lambda q: answer(q, FARM)])
def test_a_weak_model_changes_nothing_and_is_asked_no_more(built, model, caplog, weak):
    before, model.answer = relations(built), weak
    consult(built, model)
    built.build()
    assert relations(built) == before
    assert "so the thesaurus is built without it" in caplog.text
    assert not built.build().changed
    assert len(model.asked) == 3


def test_a_model_that_knows_only_the_controls_changes_nothing(built, model, caplog, monkeypatch):
    monkeypatch.setattr(controls, "SUREST", 0.5)  # the farm has too few that are surer
    monkeypatch.setattr(controls, "FEWEST_SURE", 5)
    before = relations(built)
    consult(built, model)
    built.build()
    assert relations(built) == before
    assert "confirms only 0% of this field's surest parents" in caplog.text


def test_a_fair_model_tips_the_balance_but_does_not_overrule(built, model):
    missed = [*CONTROLS][:4]
    model.answer = lambda asked: answer(asked, {} if asked["term"] in missed else CONTROLS | FARM)
    consult(built, model)
    built.build()
    assert entry(built, "cow")["horse"] == "related"
    assert "horse" in column(built, f"{LIKELY} 'cow'")


def test_no_control_offers_a_candidate_twice():
    assert {n for each in controls.CONTROLS for n in Counter(each.candidates).values()} == {1}
