from types import SimpleNamespace

import pytest

from thesaurus.evaluate.figures import Cutoffs, match_key
from thesaurus.evaluate.gold import read_golds
from thesaurus.evaluate.gold_thesaurus import GoldEntry, GoldThesaurus
from thesaurus_etl.errors import UserError

PREFIXES = "@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .\n"


def skos_entries(tmp_path, turtle):
    path = tmp_path / "gold.ttl"
    path.write_text(PREFIXES + turtle)
    return {entry.term: entry for entry in read_golds([path])[0].entries}


def test_skos_gold_is_other_labels_ancestors_descendants_siblings_and_related(tmp_path):
    entries = skos_entries(
        tmp_path,
        """
        :animal a s:Concept; s:prefLabel "animal"@en; s:narrower :mammal, :bird .
        :mammal a s:Concept; s:prefLabel "mammal"@en .
        :bird a s:Concept; s:prefLabel "bird"@en .
        :cat a s:Concept; s:prefLabel "cat"@en, "chat"@fr; s:altLabel "puss"@en; s:broader :mammal .
        :dog a s:Concept; s:prefLabel "dog"@en; s:broader :mammal .
        :manx a s:Concept; s:prefLabel "Manx"@en; s:broader :cat .
        :milk a s:Concept; s:prefLabel "milk"@en; s:related :cat .
        """,
    )
    assert list(entries) == ["Manx", "animal", "bird", "cat", "dog", "mammal", "milk"]
    assert entries["cat"].related == ["Manx", "animal", "dog", "mammal", "milk", "puss"]
    assert entries["cat"].broader == ["animal", "mammal"]


def test_a_cycle_of_broader_links_ends(tmp_path):
    entries = skos_entries(
        tmp_path,
        """
        :a a s:Concept; s:prefLabel "egg"@en; s:broader :b .
        :b a s:Concept; s:prefLabel "hen"@en; s:broader :a .
        """,
    )
    assert entries["egg"] == GoldEntry("egg", ["hen"], ["hen"])


def test_respellings_are_not_new_neighbours_and_short_entries_are_not_judged():
    gold = GoldThesaurus("gold", [GoldEntry("x", [*"abcd", "e f"]), GoldEntry("y", ["a"])])
    found = [SimpleNamespace(related=word, type="broader") for word in ("X", "e-f", "E f", "z")]
    assert gold.figures(lambda term: found, Cutoffs(k=(1, 2))) == {
        "terms": 1,
        "coverage": 1,
        "p@1": 1,
        "p@2": 0.5,
        "broader_precision": None,
        "broader_coverage": None,
    }


def test_a_sense_counts_as_its_word():
    gold = GoldThesaurus("gold", [GoldEntry("x", [*"abcd", "e (f)"])])
    labels = ("x (own)", "a (one)", "a (two)", "e (f)", "e (g)")
    found = [SimpleNamespace(related=label, type="related") for label in labels]
    figures = gold.figures(lambda term: found, Cutoffs(k=(2, 4)))
    assert (figures["p@2"], figures["p@4"]) == (1, 0.5)


def test_files_of_the_same_name_are_told_apart(gold, tmp_path):
    twin = tmp_path / "other" / "rated.csv"
    twin.parent.mkdir()
    twin.write_text(gold.rated.read_text())
    names = [each.name for each in read_golds([gold.rated, twin, gold.typed, gold.typed])]
    assert names == [str(gold.rated), str(twin), "typed.csv"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("gold.csv", "cat,dog,1\ncat,tax,\n", "'cat', 'tax' has no rating"),
        ("gold.csv", "cat,dog,?\n", "only pairs typed"),
        ("gold.jsonl", "\n", "holds no entries"),
        ("gold.jsonl", '{"term": "a", "related": []}\n{"term": "b"}', "line 2: .*`related`"),
        ("gold.jsonl", '{"term": "a", "related": "b"}', "line 1: Expected `array`"),
    ],
)
def test_unusable_gold_is_refused(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(UserError, match=message):
        read_golds([tmp_path / name])


def test_terms_match_across_unicode_forms_but_keep_their_marks():
    assert match_key("CAFE\u0301-bar") == match_key("café bar") != match_key("cafe bar")
    assert match_key("दिन") != match_key("दान")
