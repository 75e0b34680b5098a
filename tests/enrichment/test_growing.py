"""The farm, with a kept vocabulary that lacks some of its words."""

from itertools import combinations, product

import numpy as np
import pytest

from tests.projects import TOPICS, documents, write_documents, write_project
from thesaurus import Thesaurus
from thesaurus.model.pairs import Type
from thesaurus.publish.drafts import read_draft
from thesaurus.store.database import connect

PREFIXES = """
@prefix : <https://example.org/kept/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
"""
VOCABULARY = """
:animal skos:prefLabel "Animals"@en; skos:narrower :dog, :cat, :horse, :cow .
:vehicle skos:prefLabel "Vehicles"@en; skos:narrower :car, :truck, :bus .
:grain skos:prefLabel "Grains"@en; skos:narrower :wheat, :barley, :rye .
:tool skos:prefLabel "Tools"@en; skos:narrower :hammer, :spade, :rake, :harrow .
:dog skos:prefLabel "Dogs"@en . :cat skos:prefLabel "Cats"@en .
:horse skos:prefLabel "Horses"@en . :cow skos:prefLabel "Cows"@en .
:car skos:prefLabel "Cars"@en . :truck skos:prefLabel "Trucks"@en; skos:altLabel "Lorries"@en .
:bus skos:prefLabel "Buses"@en . :wheat skos:prefLabel "Wheat"@en .
:barley skos:prefLabel "Barley"@en . :rye skos:prefLabel "Rye (grain)"@en .
:whiskey skos:prefLabel "Rye (whiskey)"@en . :hammer skos:prefLabel "Hammers"@en .
:spade skos:prefLabel "Spades"@en . :rake skos:prefLabel "Rakes"@en .
:chisel skos:prefLabel "Chisels"@en . :harrow skos:prefLabel "Disc harrows"@en .
:van skos:prefLabel "Vans"@en; owl:deprecated true .
"""
SOURCE = '[sources.kept]\nkind = "skos"\npath = "kept.ttl"'


def drafted(file, vocabulary):
    (file.parent / "kept.ttl").write_text(PREFIXES + vocabulary)
    with Thesaurus(file) as thesaurus:
        thesaurus.build()
        with connect(thesaurus.project) as engine, engine.connect() as connection:
            return read_draft(connection, 1)


def linked(draft, links, label):
    own = links.where(links.left == draft.labels.index(label))
    return [draft.labels[row] for row in own.right[np.argsort(-own.confidences)]]


def test_the_corpus_adds_what_the_vocabulary_lacks(tmp_path, database):
    texts = [
        each | {"text": each["text"].replace("sickle", "disk harrow")} for each in documents(seed=2)
    ]
    write_documents(tmp_path / "farm2.jsonl", texts)
    draft = drafted(write_project(tmp_path, tables=SOURCE), VOCABULARY)

    assert {"Dogs", "Lorries", "Rye (grain)", "Rye (whiskey)", "goat"} <= set(draft.labels)
    assert {"dog", "rye", "van", "Vans"}.isdisjoint(draft.labels)
    assert draft.frequencies[draft.labels.index("Rye (grain)")] > 100
    synonyms = draft.links.where(draft.links.types == Type.SYNONYM)
    named = [{draft.labels[a], draft.labels[b]} for a, b in zip(*synonyms.ends, strict=True)]
    assert {"disk harrow", "Disc harrows"} in named
    assert {"automobile", "Cars"} in named

    merits = dict(zip(draft.labels, draft.concept_scores, strict=True))
    assert min(merits["goat"], merits["maize"]) > max(merits["rusty"], merits["sharpen"])
    assert merits["Dogs"] == 0
    expected = {"goat": "Animals", "tractor": "Vehicles", "maize": "Grains", "Chisels": "Tools"}
    assert {term: linked(draft, draft.parents, term)[0] for term in expected} == expected
    assert "Animals" not in linked(draft, draft.parents, "Dogs")  # it has that link
    assert "Dogs" not in linked(draft, draft.parents, "Animals")  # that would be a cycle
    assert np.bincount(draft.parents.left).max() == 5


def test_the_size_counts_new_terms_and_one_concept_is_enough(tmp_path, database):
    file = write_project(tmp_path, "vocabulary.size = 3", SOURCE)
    draft = drafted(file, ':animal skos:prefLabel "Animals"@en .')
    assert draft.size == 4
    assert {draft.labels[row] for row in draft.parents.right} == {"Animals"}


@pytest.mark.parametrize("documents_kept", [0, 5])
def test_too_little_text_gives_links_but_no_new_terms(tmp_path, database, documents_kept):
    file = write_project(tmp_path, tables=SOURCE)
    if documents_kept:
        write_documents(tmp_path / "farm.jsonl", documents(documents_kept))
    else:
        text = file.read_text()
        file.write_text(text[: text.index("[sources.farm]")] + text[text.index("[sources.wordn") :])
    draft = drafted(file, VOCABULARY)
    assert all(label[0].isupper() for label in draft.labels)
    assert "Tools" in linked(draft, draft.parents, "Chisels")[:2]


def test_the_papers_profile_places_terms_and_types_no_link(tmp_path, database):
    draft = drafted(write_project(tmp_path, 'profile = "paper"', SOURCE), VOCABULARY)
    assert linked(draft, draft.parents, "goat")[0] == "Animals"
    assert set(draft.links.types) == {Type.RELATED}


def test_a_list_takes_the_place_of_extraction(tmp_path, database):
    (tmp_path / "terms.txt").write_text("goat\n")
    draft = drafted(write_project(tmp_path, 'vocabulary.terms = "terms.txt"', SOURCE), VOCABULARY)
    assert [label for label in draft.labels if label.islower()] == ["goat"]
    assert linked(draft, draft.parents, "goat")[0] == "Animals"
    assert np.isfinite(draft.concept_scores).all()


@pytest.mark.parametrize("is_by_topic", [True, False])
def test_related_means_what_the_vocabulary_means_by_it(tmp_path, database, is_by_topic):
    """One relates the nouns of each topic, and another each animal to everything else."""
    animals, *others = topics = [nouns.split() for nouns, *_ in TOPICS.values()]
    within = [pair for nouns in topics for pair in combinations(nouns, 2)]
    across = [pair for nouns in others for pair in product(animals, nouns)]
    lines = [f':{noun} skos:prefLabel "{noun}" .' for nouns in topics for noun in nouns]
    links = [pair for pair in (within if is_by_topic else across) if pair != ("wheat", "barley")]
    lines += [f":{one} skos:related :{other} ." for one, other in links]
    with Thesaurus(file := write_project(tmp_path, tables=SOURCE)) as thesaurus:
        drafted(file, "\n".join(lines))
        rows = thesaurus.sql("SELECT term, related FROM thesaurus.proposal WHERE kind = 'related'")
    assert ({"wheat", "barley"} in [set(row.values()) for row in rows]) == is_by_topic
