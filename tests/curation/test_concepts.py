import numpy as np

from thesaurus.curation.synonym_sets import LARGEST_CONCEPT, group
from thesaurus.model.pairs import Links, Type

LABELS = [2 * letter for letter in "abcdefghjklmnopq"]


def synonyms(pairs):
    left, right = np.array(pairs).T
    sureness = np.linspace(0.8, 0.5, len(pairs))
    return Links(left, right, sureness, np.full(len(pairs), Type.SYNONYM), sureness)


def test_a_chain_of_synonyms_does_not_become_one_concept():
    concepts = group(synonyms([(term, term + 1) for term in range(9)]), LABELS)
    assert np.bincount(concepts).max() <= 3
    assert concepts[0] == concepts[1] != concepts[9]


def test_terms_that_are_all_synonyms_of_each_other_do_up_to_a_limit():
    concepts = group(synonyms([(a, b) for a in range(16) for b in range(a)]), LABELS)
    assert np.bincount(concepts).max() == LARGEST_CONCEPT


def test_a_concept_goes_by_its_words_rather_than_its_acronym():
    concepts = group(
        synonyms([(0, 1), (0, 2), (1, 2)]), ["SN Ia", "type Ia SN", "type Ia supernova"]
    )
    assert concepts.tolist() == [2, 2, 2]
