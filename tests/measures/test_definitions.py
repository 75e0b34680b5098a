"""The measures of Wiktionary's and Wikipedia's definitions, and of WordNet's glosses."""

import json
from collections import Counter
from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.projects import TOPICS, resources, wordnet_xml
from thesaurus import Thesaurus
from thesaurus.measures.dictionary.glosses import phrases_of
from thesaurus_etl.text.content import ContentWords
from thesaurus_etl.text.normaliser import Normaliser

ENTRIES = {
    "lemon": {"glosses": ["A sour fruit."]},
    "lime": {"glosses": ["A fruit."], "examples": [{"text": "So green!"}]},
    "pond": {"glosses": ["Water."], "topics": ["geography"]},
    "lake": {"glosses": ["A basin."]},
    "mere": {"glosses": ["A pool."], "synonyms": [{"word": "lake"}]},
    "citron": {"glosses": ["A sour fruit."]},
    "lemmon": {
        "glosses": ["Alternative spelling of lemon"],
        "alt_of": [{"word": "lemon"}],
        "tags": ["alt-of"],
    },
}
TRIPLES = [
    ("Pond", "abstract", '"Reeds."@en'),
    ("Loch", "abstract", '"Reeds."@en'),
    ("Lake", "wikiPageRedirects", "<http://dbpedia.org/resource/Loch>"),
    ("Lemon_(band)", "abstract", '"Reeds."@en'),
    ("LIME", "abstract", '"Reeds."@en'),
]
MEANINGS = [
    ("beverage", None, 0, "liquid for drinking"),
    ("tea", "beverage", 0, "dried leaves steeped in hot water"),
    ("coffee", "beverage", 0, "roasted beans in hot water"),
    ("bath tea", None, 0, "a tub of cold water"),
    ("pebble", None, 0, "a small stone"),
]


@pytest.fixture
def defined(tmp_path, database):
    entries = [
        {"word": w, "lang_code": "en", "pos": "noun", "senses": [s]} for w, s in ENTRIES.items()
    ]
    (tmp_path / "wiktionary.jsonl").write_text("".join(json.dumps(e) + "\n" for e in entries))
    line = "<http://dbpedia.org/resource/{}> <http://dbpedia.org/ontology/{}> {} .\n"
    (tmp_path / "abstracts.nt").write_text("".join(line.format(*triple) for triple in TRIPLES))
    (tmp_path / "wordnet.xml").write_text(
        wordnet_xml(MEANINGS).replace('"w-tea"', '"w-tea1"', 1).replace('"s-tea"', '"s-tea1"', 1)
    )
    (tmp_path / "terms.txt").write_text("lemon\nlime\npond\nlake\nmere\n")
    (tmp_path / "thesaurus.toml").write_text(
        """
        vocabulary.terms = "terms.txt"
        relations.measure = "Def-Wkt-1000"
        sources.wiktionary = { kind = "wiktionary", path = "wiktionary.jsonl" }
        sources.abstracts = { kind = "dbpedia", path = "abstracts.nt" }
        sources.wordnet = { kind = "wordnet", path = "wordnet.xml" }
        """
    )
    with Thesaurus(tmp_path / "thesaurus.toml") as thesaurus:
        thesaurus.build()
        yield thesaurus


def test_definitions_are_compared_by_the_cosine_of_their_pmi(defined):
    # The five entries have nine content words. Only "fruit" occurs twice.
    shared, own = log(9 / 2 / 2), log(9 / 2)
    cosine = pytest.approx(shared**2 / (shared**2 + own**2))
    pairs = [("lemon", "lime"), ("pond", "lake"), ("lemon", "yeti"), ("lake", "mere")]
    assert defined.score(pairs) == [cosine, 0, None, 1]
    assert defined.score([("citron", "lime"), ("lemmon", "lime")]) == [cosine, cosine]
    rows = defined.sql("SELECT term, related, score FROM thesaurus.scored_pair ORDER BY term")
    assert [tuple(row.values()) for row in rows] == [
        ("lake", "mere", 1),
        ("lemon", "lime", cosine),
        ("lime", "lemon", cosine),
        ("mere", "lake", 1),
    ]


def test_only_the_article_of_the_exact_title_counts_or_that_of_its_redirect(defined):
    pairs = [("pond", "lake"), ("pond", "lemon"), ("pond", "lime")]
    reeds, water, basin, both = log(11 / 3 / 2), log(11 / 3), log(11 / 2), log(11 / 2 / 2)
    cosine = reeds * both / sqrt((reeds**2 + 2 * water**2) * (both**2 + basin**2))
    assert defined.score(pairs, "Def-WktWiki-1000") == [pytest.approx(cosine), 0, 0]


def test_lesk_squares_each_overlap_of_the_best_senses(defined):
    pairs = [("tea", "coffee"), ("bath", "coffee"), ("tea", "pebble"), ("tea", "yeti")]
    # "hot water", and "liquid for drinking" in their hypernym's gloss; then "water" alone.
    assert defined.score(pairs, "Def-WN-Ext.Lesk") == pytest.approx([4 + 4, 1, 0, None])


@settings(derandomize=True, deadline=None)
@given(st.lists(st.permutations(["ant", "bee", "cow", "doe"]), min_size=2, max_size=4))
def test_phrase_weights_equal_a_count_of_shared_runs(texts):
    def runs(words):
        return Counter({tuple(words[a:b]): min(b - a, 2) for b in range(5) for a in range(b)})

    phrases, weights = phrases_of(ContentWords.of(map(" ".join, texts), Normaliser("en")))
    rows = phrases.toarray()
    expected = [[(runs(a) & runs(b)).total() for a in texts] for b in texts]
    assert (rows * weights @ rows.T).tolist() == expected
    assert expected[0][0] == 4**2


@pytest.mark.parametrize("name", ["Def-WN-Ext.Lesk", "Def-WN-GlossVec."])
def test_neighbours_are_the_best_scores_and_keep_to_the_topic(built, name):
    found = resources(built)
    terms = found.lexicon.terms([n for nouns, *_ in TOPICS.values() for n in nouns.split()])
    measure, size = found.measure(name).prepare(terms), len(terms)
    nearest = measure.neighbours(3)
    scores = measure.score(*np.divmod(np.arange(size * size), size)).reshape(size, size)
    np.fill_diagonal(scores, 0)
    best = -np.sort(-scores)[:, :3]
    assert nearest.scores == pytest.approx(best[best > 0], rel=1e-4)
    assert (nearest.left // 6 == nearest.right // 6).all()
    assert terms.labels.index("millet") not in nearest.left  # the wordnet lacks it
