"""The farm, with a kept vocabulary that lacks some of its words."""

import numpy as np
import pytest

from tests.projects import write_project
from thesaurus import Thesaurus
from thesaurus.relations.draft import Draft
from thesaurus.store.database import connect

VOCABULARY = """
@prefix : <https://example.org/kept/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:animal skos:prefLabel "Animals"@en; skos:narrower :dog, :cat, :horse, :cow .
:vehicle skos:prefLabel "Vehicles"@en; skos:narrower :car, :truck, :bus .
:grain skos:prefLabel "Grains"@en; skos:narrower :wheat, :barley, :rye .
:tool skos:prefLabel "Tools"@en; skos:narrower :hammer, :spade, :rake .
:dog skos:prefLabel "Dogs"@en . :cat skos:prefLabel "Cats"@en .
:horse skos:prefLabel "Horses"@en . :cow skos:prefLabel "Cows"@en .
:car skos:prefLabel "Cars"@en . :truck skos:prefLabel "Trucks"@en; skos:altLabel "Lorries"@en .
:bus skos:prefLabel "Buses"@en . :wheat skos:prefLabel "Wheat"@en .
:barley skos:prefLabel "Barley"@en . :rye skos:prefLabel "Rye (grain)"@en .
:whiskey skos:prefLabel "Rye (whiskey)"@en . :hammer skos:prefLabel "Hammers"@en .
:spade skos:prefLabel "Spades"@en . :rake skos:prefLabel "Rakes"@en .
:chisel skos:prefLabel "Chisels"@en .
"""


@pytest.fixture
def draft(tmp_path, database):
    (tmp_path / "kept.ttl").write_text(VOCABULARY)
    file = write_project(tmp_path, tables='[sources.kept]\nkind = "skos"\npath = "kept.ttl"')
    with Thesaurus(file) as thesaurus:
        thesaurus.build()
        with connect(thesaurus.project) as engine, engine.connect() as connection:
            return Draft.read(connection, 1)


def parents_of(draft, label):
    links = draft.parents.where(draft.parents.left == draft.labels.index(label))
    return [draft.labels[row] for row in links.right[np.argsort(-links.confidences)]]


def test_growing(draft):
    assert {"Dogs", "Lorries", "Rye (grain)", "Rye (whiskey)", "goat"} <= set(draft.labels)
    assert {"dog", "rye"}.isdisjoint(draft.labels)
    assert parents_of(draft, "goat")[0] == "Animals"
