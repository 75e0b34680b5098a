from itertools import combinations

import numpy as np
import pytest

from tests.projects import write_project
from thesaurus import Thesaurus
from thesaurus_etl.errors import UserError

SOURCE = '[sources.mine]\nkind = "pairs"\npath = "mine.csv"\n'
PAIRS = """term,related,score
Dogs,HAMMER,0.5
dog,cat,0.75
cat,dog,0.25
dog,wheat,-2
dog,bus,0
cow,goat,1
cows,goats,2
Black-Holes,quasar,3
"""


def test_scored_pairs_are_a_measure_by_their_name(tmp_path, database):
    (tmp_path / "mine.csv").write_text(PAIRS)
    with Thesaurus(write_project(tmp_path, 'relations.measure = "Mine"', SOURCE)) as thesaurus:
        thesaurus.build()
        expected = {
            ("hammers", "dog"): 0.5,
            ("dog", "cat"): 0.75,
            ("cat", "dog"): 0.25,
            ("wheat", "dog"): -2,
            ("bus", "dog"): 0,
            ("goat", "cow"): 1.5,
            ("quasars", "black hole"): 3,
            ("dog", "cow"): None,
            ("dodo", "dog"): None,
        }
        assert thesaurus.score(list(expected), "mine") == list(expected.values())
        assert [each.related for each in thesaurus.similar("dog").relations] == ["cat", "hammer"]


def test_a_source_may_not_hide_a_preset(project):
    with pytest.raises(UserError, match="Rename the source"):
        project(SOURCE.replace("sources.mine", "sources.random"), mine_csv=PAIRS).measures()


def test_random_scores_are_even_symmetric_and_stable(built):
    pairs = list(combinations([f"word{number}" for number in range(100)], 2))
    scores = built.score(pairs, "Random")
    assert built.score([pair[::-1] for pair in pairs[:9]], "Random") == scores[:9]
    assert np.histogram(scores, 5, (0, 1))[0] / len(pairs) == pytest.approx([0.2] * 5, abs=0.02)
    assert len(set(built.score([("Dogs", "cat"), ("cats", "dog")], "Random"))) == 1
