"""How a build clusters and names subjects."""

import numpy as np
import pytest

from tests.operating import add_documents, reconfigure
from tests.projects import TOPICS
from thesaurus import Thesaurus, UserError
from thesaurus.config import Config, convert
from thesaurus.measures.engines.dense import unit
from thesaurus.model.pairs import Pairs
from thesaurus.model.subjects import Group
from thesaurus.relations.subjects.clustering import cluster
from thesaurus.relations.subjects.naming import keeping_name
from thesaurus.relations.subjects.space import subject_space


def subjects_of(thesaurus, terms):
    return {thesaurus.similar(term).subject for term in terms.split()}


def by_topic(thesaurus):
    return {topic: subjects_of(thesaurus, nouns) for topic, (nouns, *_) in TOPICS.items()}


def test_each_topic_becomes_a_subject_named_by_its_terms(built):
    reconfigure(built, tables="[subjects]\ncount = 4")
    built.build()
    found = by_topic(built)
    assert [*map(len, found.values())] == [1] * 4 and len(built.subjects()) == 4
    for topic, (name,) in found.items():
        assert name[0].isupper()
        assert subjects_of(built, name.replace(" and ", " ")) == {name}, topic

    built.rename_subject(*found["tool"], "Workshop")
    uri = built.subjects()[-1].uri
    reconfigure(built, tables="[subjects]\ncount = 9")
    add_documents(built)
    built.build()
    assert len(built.subjects()) > 6
    assert by_topic(built)["tool"] == {"Workshop"}
    assert {each.name: each.uri for each in built.subjects()}["Workshop"] == uri


def test_seeds_become_subjects(built, caplog):
    seeds = (
        'Livestock = ["cows", "yeti"]\n"Cars and roads" = []\n"Fields" = ["rye", "hoe"]\nZzz = []'
    )
    reconfigure(built, tables=f"[subjects]\ncount = 4\n[subjects.seeds]\n{seeds}")
    built.build()
    assert subjects_of(built, "cow goat dog") == {"Livestock"}
    assert subjects_of(built, "car van") == {"Cars and roads"}
    assert subjects_of(built, "rye hoe") == {"Fields"}
    assert "lacks: 'yeti'" in caplog.text and "'Zzz' is left out" in caplog.text
    uri = {each.name: each.uri for each in built.subjects()}["Livestock"]

    renamed = seeds.replace("Livestock", "Beasts")
    reconfigure(built, tables=f"[subjects]\ncount = 4\n[subjects.seeds]\n{renamed}")
    built.build()
    assert {each.name: each.uri for each in built.subjects()}["Beasts"] == uri

    reconfigure(built, tables='[subjects]\ncount = 2\nseeds = ["Dogs & sheep", "Wheat"]')
    built.build()
    assert [(each.name, each.origin) for each in built.subjects()] == [
        ("Dogs & sheep", "seed"),
        ("Wheat", "seed"),
    ]

    reconfigure(built, tables="[subjects]\ncount = 0")
    built.build()
    assert built.subjects() == [] and built.similar("dog").subject is None


def test_a_list_is_grouped_by_a_dictionary_alone(config):
    nouns = " ".join(nouns for nouns, *_ in TOPICS.values()).split()
    config.with_name("terms.txt").write_text("\n".join([*nouns, "zzyzx"]))
    config.write_text(
        'vocabulary.terms = "terms.txt"\nembedding.model = ""\nsubjects.count = 4\n'
        '[sources.wordnet]\nkind = "wordnet"\npath = "wordnet.xml"'
    )
    with Thesaurus(config) as thesaurus:
        thesaurus.build()
        assert len(subjects_of(thesaurus, "dog cat cow")) == 1
        assert len(subjects_of(thesaurus, "dog car rye hoe")) == 4
        assert subjects_of(thesaurus, "zzyzx") == {"Miscellaneous"}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"seeds": ["Pets", "pets "]}, "the subject 'pets' twice"),
        ({"seeds": {"A": ["dog"], "B": ["dog"]}}, "the term 'dog' twice"),
        ({"seeds": ["A", "B"], "count": 1}, "2 subjects, but `count` is lower"),
        ({"seeds": [" "]}, "from 1 to 120"),
        ({"seeds": {"A": "dog"}}, "`seeds`: Expected `array`"),
        ({"Pets": ["dog"]}, "unknown key 'Pets'"),
    ],
)
def test_a_mistake_in_the_settings_is_named(table, message):
    with pytest.raises(UserError, match=message):
        convert({"subjects": table}, Config, "thesaurus.toml")


def test_a_published_name_stays_while_it_is_apt():
    group = Group(["Pets", "Dogs", "Cats"], False, [], [])
    assert keeping_name(group, ["Cars", "Cats and dogs"], "en").names[0] == "Cats and dogs"
    assert keeping_name(group, ["Cats and cars"], "en") == group
    assert keeping_name(group._replace(is_seeded=True), ["Dogs"], "en").names[0] == "Pets"


def partition(numbers):
    return {frozenset(np.flatnonzero(numbers == each).tolist()) for each in set(numbers.tolist())}


@pytest.mark.parametrize("seed", range(3))
def test_clusters_of_any_size_are_found_by_vectors_or_by_neighbours_alone(seed):
    chance, truth = np.random.default_rng(seed), np.repeat(range(5), [300, 120, 60, 30, 30])
    noise = chance.normal(size=(len(truth), 32))
    vectors = unit((chance.normal(size=(5, 32))[truth] + 0.6 * noise).astype(np.float32))
    assert partition(cluster(vectors, 5, [])) == partition(truth)

    nearest = np.argsort(-vectors @ vectors.T)[:, 1:21]
    graph = Pairs.marking(np.repeat(np.arange(len(truth)), 20), nearest.ravel())
    space = subject_space([], graph, [f"term {row}" for row in range(len(truth) + 1)])
    assert not space[-1].any()
    assert partition(cluster(space[:-1], 5, [])) == partition(truth)


@pytest.mark.parametrize("size", [1, 2, 3, 7])
def test_seeds_hold_among_a_few_vectors_that_may_be_equal(size):
    vectors = np.eye(2, dtype=np.float32)[np.arange(size) // 4]
    for seeded in range(size + 1):
        numbers = cluster(vectors, 3, [np.array([row]) for row in range(seeded)])
        assert numbers[:seeded].tolist() == [*range(seeded)]
        assert set(numbers.tolist()) == {*range(numbers.max() + 1)}


def test_terms_that_nothing_is_known_of_have_no_place():
    for parts in ([], [np.zeros((2, 5), np.float32)]):
        assert not subject_space(parts, Pairs.none().best(0), ["a", "b"]).any()
