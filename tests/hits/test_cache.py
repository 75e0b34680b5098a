"""Hit counts in builds and in `score`: what is asked, what is kept, and what is made of it."""

from math import exp, log

import pytest

from tests.projects import write_project
from thesaurus import Thesaurus
from thesaurus_etl.errors import UserError

COUNTS = """term,other,count,date
*,,10000,
dog,,1000,2012-04-01
Cats,,100,
truck,,50,
goat,,0,
dog,Cats,80,2012-04-02
cats,dog,5,2011-01-01
dog,truck,0,
dog,goat,0,
"""
FILE = '[sources.bing]\nkind = "hits"\npath = "hits.csv"\n'
FUSED = """
[relations]
measure = "fused"
k = 2
[measures.fused]
family = "similarity-fusion"
members = ["WN-Lin", "Web-NGD"]
"""


@pytest.fixture
def project(built):
    """Opens the built farm project with more tables in its configuration."""
    return lambda tables="": Thesaurus(write_project(built.project.folder, tables=tables))


def live(engine, **settings):
    lines = "".join(f"{key} = {value!r}\n" for key, value in settings.items())
    url = f"{engine.url}/farm"
    return (
        f'[sources.site]\nkind = "opensearch"\nurl = "{url}"\nfield = "text"\nrate = 1e6\n{lines}'
    )


def cached(thesaurus):
    rows = thesaurus.sql("SELECT term, other, hits FROM thesaurus.hit_count")
    return {(row["term"], row["other"]): row["hits"] for row in rows}


def test_imported_counts_are_scored_and_outlive_their_source(project, tmp_path):
    (tmp_path / "hits.csv").write_text(COUNTS)
    pairs = [("cat", "dog"), ("dog", "truck"), ("dog", "goat"), ("cat", "truck"), ("cat", "?")]
    with project(FILE) as thesaurus:
        thesaurus.load()
        ngd = exp(-2 * log(1000 / 80) / log(10_000 / 100)) * 80 / 83
        for name in ("NGD-Bing", "Web-NGD"):
            assert thesaurus.score(pairs, name) == [pytest.approx(ngd), 0, None, None, None]
        assert thesaurus.score(pairs[:1], "PMI-IR-Bing") == [pytest.approx(log(8) * 80 / 83)]
        with pytest.raises(UserError, match=r"needs hit counts in \[sources.google\]"):
            thesaurus.score(pairs, "NGD-Google")
        before = cached(thesaurus)
        (tmp_path / "hits.csv").write_text(
            "term,other,hits,date\n*,,10000,\ndog,,900,2001-01-01\ndog,goat,0,\n"
        )
        thesaurus.load()
    with project() as thesaurus:
        thesaurus.build()
        assert cached(thesaurus) == before | {("dog", None): 900}


def test_imported_counts_can_be_published(project, tmp_path):
    (tmp_path / "hits.csv").write_text(COUNTS)
    with project(FILE + '[relations]\nmeasure = "NGD-bing"') as thesaurus:
        thesaurus.build()
        rows = thesaurus.sql("SELECT term, related FROM thesaurus.scored_pair ORDER BY term")
    assert [tuple(row.values()) for row in rows] == [("cat", "dog"), ("dog", "cat")]


def test_a_file_needs_the_size_and_its_bad_rows_are_reported(project, tmp_path, caplog):
    rows = ["dog;;1.200.000;", "cat;;1.500;", "cat;dog;7;", "ox;;>1000;", "hen;;3;01/02/2012"]
    (tmp_path / "hits.csv").write_text("Term 1;Term 2;Hits;Date\n" + "\n".join(rows))
    with project(FILE) as thesaurus, pytest.raises(UserError, match="Set `size`"):
        thesaurus.load()
    with project(FILE + "size = 5_000_000") as thesaurus:
        thesaurus.load()
        assert cached(thesaurus) == {
            ("dog", None): 1_200_000,
            ("cat", None): 1500,
            ("dog", "cat"): 7,
        }
    assert "line 5: '>1000' is not a count" in caplog.text
    assert "line 6: the date '01/02/2012'" in caplog.text


def test_another_column_is_not_taken_for_the_second_term(project, tmp_path):
    (tmp_path / "hits.csv").write_text("term,engine,count\n*,bing,100\ndog,bing,10\n")
    with project(FILE) as thesaurus, pytest.raises(UserError, match="no counts of single terms"):
        thesaurus.load()


def test_score_asks_once_for_just_what_it_needs(project, engine):
    engine.documents = [{"dog", "cat"}, {"dog"}, {"van"}, {"van"}]
    pairs = [("dogs", "cat"), ("cat", "dog"), ("dog", "yeti"), ("dog", "")]
    with project(live(engine)) as thesaurus:
        for _ in range(2):
            scores = thesaurus.score(pairs, "PMI-IR-site")
            assert scores == [pytest.approx(log(2) / 4)] * 2 + [None] * 2
    assert [each.terms for each in engine.asked] == [[], ["dog"], ["cat"], ["dog", "cat"], ["yeti"]]


def test_builds_go_on_where_the_budget_ran_out(project, engine, caplog):
    def relations(thesaurus):
        return thesaurus.sql("SELECT term, related, score FROM thesaurus.relation ORDER BY 1, 2")

    with project(live(engine, budget=30) + FUSED) as thesaurus:
        assert thesaurus.build().changed
        assert len(engine.asked) == len(cached(thesaurus)) == 30
        assert "`budget` of 30 requests is spent" in caplog.text
        assert ("car", "automobile") in cached(thesaurus)  # each is the other's nearest
        partial = relations(thesaurus)
        assert [thesaurus.build().changed for _ in range(4)][-2:] == [False, False]
        assert len(engine.asked) == len(cached(thesaurus))
        assert relations(thesaurus) != partial
        scored = thesaurus.sql("SELECT term, related, measure FROM thesaurus.scored_pair")
    candidates, by_hits = (
        {frozenset((row["term"], row["related"])) for row in scored if row["measure"] == name}
        for name in ("fused", "Web-NGD")
    )
    assert {frozenset(each.terms) for each in engine.asked if each.terms[1:]} == candidates
    assert by_hits == candidates


def test_an_outage_is_not_cached_and_the_next_build_asks_again(project, engine, caplog):
    with project(live(engine) + FUSED) as thesaurus:
        engine.trouble = lambda terms: (403, {}, {})
        thesaurus.build()
        assert cached(thesaurus) == {}
        engine.trouble = lambda terms: "dog" in terms and (500, {}, {})
        assert thesaurus.build().changed
        assert "The first: 'dog': it answered HTTP 500" in caplog.text
        assert ("cat", None) in cached(thesaurus)
        assert not any("dog" in terms for terms in cached(thesaurus))
        engine.trouble = lambda terms: None
        assert thesaurus.build().changed
        assert ("dog", None) in cached(thesaurus)
        assert not thesaurus.build().changed


def test_old_counts_are_asked_again_but_serve_offline(project, engine, caplog):
    age = "UPDATE thesaurus_store.hit_count SET counted_at = '2012-04-01' WHERE term = 'car'"
    with project(live(engine, max_age_days=30) + FUSED) as thesaurus:
        thesaurus.build()
        scores = thesaurus.score([("car", "automobile")], "NGD-site")
        thesaurus.sql(age)
        engine.asked.clear()
        assert thesaurus.build().changed
        assert engine.asked
        assert all("car" in each.terms for each in engine.asked)
        thesaurus.sql(age)
        engine.shutdown()
        engine.server_close()
        assert thesaurus.build().changed
        assert thesaurus.score([("car", "automobile")], "NGD-site") == scores != [None]
    assert "cannot be reached (ConnectError). Using the cached counts" in caplog.text


def test_a_search_engine_cannot_find_its_own_candidates(project, engine):
    alone = project(live(engine) + '[relations]\nmeasure = "NGD-site"')
    with alone, pytest.raises(UserError, match="member of a fusion"):
        alone.build()
    assert engine.asked == []
