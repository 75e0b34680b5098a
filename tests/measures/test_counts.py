from math import log

import pytest

from thesaurus.measures.corpus.counts import Counts
from thesaurus_etl.errors import UserError

CONFIG = '[sources.table]\nkind = "counts"\npath = "table.csv"\n'
TABLE = """term,context,count
cats,feed#OBJ,4
cat,feed#OBJ,1
cat,feed#OBJ,1
cat,purr#SBJ,2
dog,feed#OBJ,6
dog,bark#SBJ,2
fire engine,drive#OBJ,7
truck,drive#OBJ,6
the,drive#OBJ,50
1990,drive#OBJ,50
yak,feed#OBJ,3
"""


def test_a_count_table_alone_is_published(project, counted):
    thesaurus = project(CONFIG, table_csv=TABLE)
    thesaurus.build()
    assert counted(thesaurus, Counts()) == {
        "cat": {"feed#OBJ": 6, "purr#SBJ": 2},
        "dog": {"feed#OBJ": 6, "bark#SBJ": 2},
        "fire engine": {"drive#OBJ": 7},
        "truck": {"drive#OBJ": 6},
    }
    assert counted(thesaurus, Counts(features=2))["cat"] == {"feed#OBJ": 6}
    assert thesaurus.similar("Cats").relations[0].related == "dog"
    assert thesaurus.similar("fire engines").relations[0].related == "truck"
    assert thesaurus.score([("yak", "cat")], "Counts")[0] > 0  # too rare to publish


def test_the_four_metrics_by_hand(project):
    shared, own = log(6 / 8 / (15 / 32)), log(2 / 8 / (2 / 32))
    expected = {
        "cosine": shared**2 / (shared**2 + own**2),
        "jaccard": shared / (shared + 2 * own),
        "euclidean": 1 / (1 + 2**0.5 * own),
        "manhattan": 1 / (1 + 2 * own),
    }
    tables = "".join(f'[measures.{m}]\nfamily = "counts"\nmetric = "{m}"\n' for m in expected)
    thesaurus = project(CONFIG + tables, table_csv=TABLE)
    thesaurus.build()
    found = {metric: thesaurus.score([("cat", "dog")], metric)[0] for metric in expected}
    assert found == pytest.approx(expected, rel=1e-5)


def test_listed_terms_take_their_counts_from_the_table(project):
    listed = 'vocabulary.terms = "terms.txt"\n' + CONFIG
    thesaurus = project(listed, table_csv=TABLE, terms_txt="Cats\nDogs\nTrucks\n")
    thesaurus.build()
    assert thesaurus.similar("cat").relations[0].related == "Dogs"


def test_capitals_of_headlines_are_not_terms(project):
    thesaurus = project(CONFIG, table_csv=TABLE + "of,x,900\nOF,x,9\nus,x,90\nUS,x,9\n")
    thesaurus.build()
    labels = {row["label"] for row in thesaurus.sql("SELECT label FROM thesaurus_store.term")}
    assert labels == {"cat", "dog", "fire engine", "truck", "US"}


def test_a_table_without_terms_is_refused(project):
    with pytest.raises(UserError, match="no two content terms"):
        project(CONFIG, table_csv="term,context,count\nthe,cat,9\nof,dog,9\n").build()
