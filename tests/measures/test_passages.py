"""NGD, PMI-IR and LSA over the corpus's own passages."""

from math import exp, log

import numpy as np
import pytest
from scipy.sparse import csr_array

from tests.projects import TOPICS, resources, write_documents
from thesaurus import Thesaurus
from thesaurus.measures.corpus.association import Association
from thesaurus.measures.corpus.lsa import term_vectors, weigh_by_log_entropy
from thesaurus.runtime.workers import Workers
from thesaurus_etl.text.counting import count_passages
from thesaurus_etl.text.matching import Mentions
from thesaurus_etl.text.token_index import DOCUMENT_END, SENTENCE_END


def similarity(recipe, both, first, second, total):
    return recipe.similarity(*np.array([[both], [first], [second]], float), total)[0]


def test_ngd_gives_the_published_distance_of_horse_and_rider():
    found = similarity(Association(), 2_630_000, 46_700_000, 12_200_000, 8_058_044_651)
    assert -log(found) / 2 == pytest.approx(0.443, abs=0.001)


def test_pmi_is_zero_at_chance_and_below():
    recipe = Association(formula="pmi-ir", shrinkage=0)
    found = [similarity(recipe, both, 100, 200, 1000) for both in (0, 10, 20, 40)]
    assert found == pytest.approx([0, 0, 0, log(2)])


@pytest.mark.parametrize("formula", ["ngd", "pmi-ir"])
def test_one_meeting_of_rare_terms_loses_to_a_steady_association(formula):
    def margin(recipe):
        return similarity(recipe, 1, 3, 3, 500_000) - similarity(recipe, 50, 500, 1000, 500_000)

    assert margin(Association(formula=formula)) < 0
    assert margin(Association(formula=formula, shrinkage=0)) > 0


@pytest.mark.parametrize("formula", ["ngd", "pmi-ir"])
@pytest.mark.parametrize("counts", [(50, 10, 20, 100), (9, 9, 9, 9), (20, 20, 30, 10)])
def test_contradictory_counts_give_a_finite_score(formula, counts):
    assert 0 <= similarity(Association(formula=formula), *counts) <= log(5)


def test_a_passage_ends_with_a_sentence_or_its_document():
    stop, end = SENTENCE_END, DOCUMENT_END
    words = np.array([5, 6, stop, 5, 5, stop, 6, 6, 6, 6, stop, end, 5, end], np.int32)
    starts = np.flatnonzero(words >= 5)
    mentions = Mentions(words[starts] - 5, starts, starts + 1)
    assert count_passages(mentions, words, 4, 2).toarray().tolist() == [[3, 0, 1], [1, 4, 0]]
    assert count_passages(mentions, words, None, 2).toarray().tolist() == [[3, 1], [5, 0]]


def test_scores_follow_from_the_documents_that_terms_share(tmp_path, database):
    texts = ["Salt and pepper, more salt.", "Salt with pepper.", "Just salt.", "Tea.", "More tea."]
    write_documents(tmp_path / "a.jsonl", [{"text": text} for text in texts])
    (tmp_path / "terms.txt").write_text("salt\npepper\ntea\nsaffron\n")
    (tmp_path / "thesaurus.toml").write_text(
        """
        vocabulary.terms = "terms.txt"
        relations.measure = "NGD-Factiva"
        sources.a = { kind = "corpus", path = "a.jsonl" }
        measures.pmi = { family = "passages", formula = "pmi-ir", passage = "document" }
        """
    )
    pairs = [("salt", "pepper"), ("salt", "tea"), ("salt", "saffron"), ("unheard", "salt")]
    with Thesaurus(tmp_path / "thesaurus.toml") as thesaurus:
        thesaurus.build()
        ngd = exp(-2 * log(3 / 2) / log(5 / 2))
        assert thesaurus.score(pairs) == [pytest.approx(ngd * 2 / 5), 0, None, None]
        assert thesaurus.score(pairs, "pmi") == [pytest.approx(log(5 / 3) * 2 / 5), 0, None, None]
        together, apart, *unknown = thesaurus.score(pairs, "LSA-Tasa")
    assert together > 0.3
    assert apart == pytest.approx(0, abs=1e-4)
    assert unknown == [None, None]


@pytest.mark.parametrize("name", ["NGD-Factiva", "PMI-Factiva", "LSA-Tasa"])
def test_neighbours_are_the_best_scores_and_keep_to_the_topic(built, name):
    found = resources(built)
    terms = found.lexicon.vocabulary
    measure, size = found.measure(name).prepare(terms), len(terms)
    nearest = measure.neighbours(3)
    scores = measure.score(*np.divmod(np.arange(size * size), size)).reshape(size, size)
    np.fill_diagonal(scores, 0)
    assert nearest.scores == pytest.approx(-np.sort(-scores)[:, :3].ravel(), abs=1e-5)
    of_dog = nearest.right[nearest.left == terms.labels.index("dog")]
    assert {terms.labels[term] for term in of_dog} <= {
        *" ".join(TOPICS["animal"]).split(),
        "animal",
    }


def test_log_entropy_favours_terms_that_keep_to_few_passages():
    blocks = [csr_array(np.float32([[3, 1], [0, 1]])), csr_array(np.float32([[0, 1], [0, 0]]))]
    weigh_by_log_entropy(blocks)
    first = np.array([log(4), log(2) * (1 - log(3) / log(5))])
    assert blocks[0].toarray()[0] == pytest.approx(first / np.linalg.norm(first))
    assert blocks[1].toarray().tolist() == [[0, 1], [0, 0]]


def test_term_vectors_are_those_of_an_exact_svd():
    matrix = np.random.default_rng(0).poisson(0.5, (40, 30)).astype(np.float32)
    blocks = [csr_array(matrix[:25]), csr_array(matrix[25:])]
    vectors, _ = term_vectors(blocks, np.arange(30), [*map(str, range(30))], 5, Workers(2))
    _, values, axes = np.linalg.svd(matrix)
    assert vectors @ vectors.T == pytest.approx(axes[:5].T * values[:5] @ axes[:5], abs=1e-3)
