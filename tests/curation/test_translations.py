"""A kept concept is found by its labels in any language."""

import pytest

from tests.keeping import FARM, THEIRS, publish_kept, stated
from tests.model.test_resolver import by_decide, by_similar, by_sql
from tests.published import column
from thesaurus import UserError

TRANSLATIONS = """
:dogs skos:prefLabel "Chiens"@fr, "Собаки"@ru, "犬"@ja ; skos:altLabel "Köter"@de, "cats"@de .
:cats skos:prefLabel "Chats"@fr ; skos:hiddenLabel "minou"@fr ; skos:altLabel "Wagen"@de .
:cars skos:prefLabel "Wagen"@de ; skos:altLabel "Tuture"@fr .
:trucks skos:altLabel "Tuture"@fr .
:ram2 skos:prefLabel "Béliers"@fr .
:carts skos:prefLabel "Charrettes"@fr .
"""
ANSWERS = {
    **dict.fromkeys(["Chiens", "chiens", "СОБАКИ", "犬", "koter"], "Dogs"),
    **dict.fromkeys(["minou", "cats"], "Cats"),  # the project's language wins
    "wagen": "Cars",  # and then a preferred label
    "beliers": "Rams",
    **dict.fromkeys(["Charrettes", "Pferde", "?"]),
}


@pytest.fixture
def translated(blank):
    publish_kept(blank, FARM + TRANSLATIONS)
    return blank


@pytest.mark.parametrize("find", [by_sql, by_similar, by_decide])
def test_each_label_names_its_concept(translated, find):
    assert dict(zip(ANSWERS, find(translated, [*ANSWERS]), strict=True)) == ANSWERS


def test_a_translation_tells_namesakes_apart(translated):
    assert translated.similar("Béliers").concept == THEIRS + "ram2"
    above = column(translated, "SELECT term FROM thesaurus.ancestors('Béliers')")
    assert above == ["Trucks", "Vehicles"]
    assert column(translated, "SELECT related FROM thesaurus.entry('Béliers')") == ["Trucks"]
    assert translated.add("lamb", "Béliers", "broader").related_concept == THEIRS + "ram2"
    assert translated.undo("lamb", "béliers").term == "lamb"
    with pytest.raises(UserError, match="'Tuture' names 2 concepts"):
        translated.add("lamb", "Tuture", "broader")


def test_the_search_box_completes_them_but_a_query_is_not_translated(translated):
    assert [each.term for each in translated.suggest("chie")] == ["Dogs"]
    query = "SELECT thesaurus.expand_query('wagen', 'simple')::text"
    assert column(translated, query) == ["'wagen'"]


def test_one_can_become_a_label_in_the_projects_language(translated):
    translated.add("minou", "Cats", "synonym")
    assert stated(translated, "minou")["Cats"] == "accepted synonym"


def test_they_follow_the_edition(translated):
    publish_kept(translated, FARM)
    assert by_sql(translated, ["Chiens", "Animaux"]) == [None, "Animals"]
    translated.rollback()
    assert by_sql(translated, ["Chiens"]) == ["Dogs"]
