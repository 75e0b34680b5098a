import random

import psycopg
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from psycopg.conninfo import make_conninfo

from tests.drafts import SKY
from tests.export.awkward import AWKWARD, quick
from tests.lookalikes import CONTROLS, MISTAKEN, kept_vocabulary
from tests.prerequisites import require
from tests.projects import write_project
from tests.published import column, republish
from tests.spellings import ANSWERS, SPELLINGS
from thesaurus import Thesaurus
from thesaurus.model.spelling import signs, words
from thesaurus_etl.errors import UserError

LOCALES = {
    "c": "LOCALE_PROVIDER libc LOCALE 'C'",
    "turkish": "LOCALE_PROVIDER icu ICU_LOCALE 'tr' LOCALE 'C'",
}


@pytest.mark.parametrize("locale", LOCALES)
def test_spellings_are_found_and_sorted_alike_in_any_locale(
    server, separate_server, tmp_path, monkeypatch, locale
):
    if "icu" in LOCALES[locale]:  # which the embedded server lacks
        server = separate_server[0]
    with psycopg.connect(server, autocommit=True) as admin:
        try:
            admin.execute(f"CREATE DATABASE {locale} TEMPLATE template0 {LOCALES[locale]}")
        except psycopg.errors.FeatureNotSupported:
            require(False, "a separate PostgreSQL that was built with ICU")
    monkeypatch.setenv("THESAURUS_DATABASE_URL", make_conninfo(server, dbname=locale))
    (tmp_path / "terms.txt").write_text("\n".join([*SPELLINGS, "dog", "cat"]), "utf-8")
    settings = 'profile = "corpus-only"\nvocabulary.terms = "terms.txt"'
    expected = ANSWERS | {"": None}
    with Thesaurus(write_project(tmp_path, settings)) as thesaurus:
        thesaurus.build()
        query = "SELECT thesaurus.find(text) FROM unnest(%(texts)s::text[]) AS text"
        found = column(thesaurus, query, texts=list(expected))
        thesaurus.export("terms", tmp_path / "out.csv")
    assert dict(zip(expected, found, strict=True)) == expected
    listed = [line.split(",")[0] for line in (tmp_path / "out.csv").read_text("utf-8").splitlines()]
    assert listed[1:] == sorted([*SPELLINGS, "dog", "cat"])


def test_sql_and_python_fold_alike(built):
    ranges = [(1, 0x180), (0x386, 0x3CF), (0x400, 0x460), (0x2000, 0x2027), (0xFF01, 0xFF5F)]
    texts = [*AWKWARD, *(f"a{chr(code)}b" for bounds in ranges for code in range(*bounds))]
    query = "SELECT thesaurus_store.words(text) FROM unnest(%(texts)s::text[]) AS text"
    assert column(built, query, texts=texts) == list(map(words, texts))


def test_entry_and_hierarchy(built):
    def rows(query):
        return [tuple(row.values()) for row in built.sql(query)]

    shortcut = [("truck", "broader", "hauler", 0.5), ("hauler", "broader", "carrier", 0.5)]
    republish(built, [*SKY, *shortcut, ("carrier", "broader", "artifact", 0.5)])
    assert rows("SELECT related, type, rank FROM thesaurus.entry('Cars')") == [
        *(("automobile", "synonym", 1), ("vehicle", "broader", 2), ("truck", "related", 3))
    ]
    assert rows("SELECT term, depth FROM thesaurus.ancestors('automobiles')") == [
        *(("vehicle", 1), ("artifact", 2))
    ]
    assert rows("SELECT term, depth FROM thesaurus.descendants('Artifact')") == [
        *(("carrier", 1), ("vehicle", 1), ("car", 2), ("hauler", 2), ("truck", 2))
    ]
    for name in ("entry", "ancestors", "descendants"):
        assert rows(f"SELECT * FROM thesaurus.{name}('unheard of')") == []


def test_evidence_looks_both_ways_round(built):
    pairs = built.sql("SELECT * FROM thesaurus.scored_pair")
    stored = {(row["term"], row["related"]) for row in pairs}
    term, other = min((a, b) for a, b in stored if (b, a) not in stored)
    scores = {r["measure"]: r["score"] for r in pairs if (r["term"], r["related"]) == (term, other)}
    for a, b in ((term, other), (other.title(), term)):
        found = built.sql("SELECT * FROM thesaurus.evidence(%(a)s, %(b)s)", {"a": a, "b": b})
        assert [tuple(row.values()) for row in found] == sorted(scores.items())
    assert built.sql("SELECT * FROM thesaurus.evidence('dog', 'unheard of')") == []


@pytest.fixture
def expand(built):
    synonyms = [
        *(("hot dog", "frankfurter"), ("dog", "hound"), ("hound", "beagle"), ("carpet", "rug")),
        *(("US", "United States"), ("IT", "computing"), ("A star", "Vega"), ("hell", "inferno")),
        *(("America", "US"), ("retinol", "vitamin A"), ("scan", "CAT"), ("cpp", "C++")),
        ("GRB", "gamma-ray burst"),
    ]
    links = [(term, "expansion", other, 0.5) for term, other in synonyms]
    republish(built, SKY + links, ["cat", "dog days"])

    def expand(query, options=""):
        call = f"SELECT thesaurus.expand_query(%(query)s, 'english'{options})::text"
        return column(built, call, query=query)[0].replace("'", "")

    return expand


def test_terms_are_ored_with_their_synonyms(expand):
    assert expand("Fast cars!") == "fast & ( car | automobil )"
    assert expand("the DM halo") == "( dm | dark <-> matter | dispers <-> measur ) & halo"
    assert expand("dark matter") == "dark & matter"
    assert expand("big hot dogs") == "big & ( hot & dog | frankfurt )"
    assert expand("hotdog") == "hotdog | hot <-> dog | frankfurt"
    assert expand("dog days") == "dog & day"
    assert expand("dog hound") == "( dog | hound ) & ( hound | beagl )"
    assert expand("US jobs") == "( us | unit <-> state ) & job"
    assert expand("A star") == "star | vega"


def test_nothing_is_taken_for_another_word(built, expand):
    for query in (
        *("tell us", "Us", "it works", "IT jobs", "he'll", "car-free pet", "a star", "the", ""),
        *("America", "retinol", "scan", "cpp"),
    ):
        plain = column(built, "SELECT plainto_tsquery('english', %(query)s)::text", query=query)
        assert [expand(query)] == [plain[0].replace("'", "")]
    assert "rug" not in expand("car pet")


def test_a_query_keeps_its_meaning_without_signs_case_and_endings(tmp_path, database):
    def finds(query, text, config="english"):
        call = """SELECT to_tsvector(%(config)s::regconfig, %(text)s)
            @@ thesaurus.expand_query(%(query)s, %(config)s::regconfig)"""
        return column(thesaurus, call, query=query, text=text, config=config)[0]

    with kept_vocabulary(tmp_path) as thesaurus:
        for label, synonym, other in MISTAKEN:
            assert finds(label, synonym), label
            assert not finds(other, synonym), label
            assert not finds(synonym, other), label
        for label, synonym in CONTROLS:
            assert finds(label.lower(), synonym) and finds(synonym.upper(), label), label
        assert finds("cosmos", "universe", "simple")
        assert not finds("PET scan", "darling scan")
        assert not finds("thymocyte", "B cell")
        assert not finds("HAV", "hepatitis B virus")
        assert not finds("classic migraine", "migraine without aura")


def test_sql_and_python_see_the_same_signs(built):
    chance = random.Random(1)
    pieces = [*AWKWARD, "Rh", "5", "as", *"  --''’′−–.,/()+*#%²₂°±→"]
    texts = ["".join(chance.choices(pieces, k=chance.randint(1, 5))) for _ in range(3000)]
    query = "SELECT thesaurus_store.signs(text) FROM unnest(%(texts)s::text[]) AS text"
    assert column(built, query, texts=texts) == list(map(signs, texts))


def test_limits_on_expansion_only_hold_guesses_back(built, expand):
    built.sql("UPDATE thesaurus_store.relation SET status = 'imported' WHERE related = 'truck'")
    for limit in ("min_score => 0.9", "max_terms => 1", "max_terms => 0"):
        assert expand("vehicle", f", types => '{{narrower}}', {limit}") == "vehicl | truck"


def test_a_hyphen_may_be_there_or_not(built, expand):
    query = "SELECT to_tsvector('english', %(text)s) @@ thesaurus.expand_query('GRB', 'english')"
    texts = {"a gamma-ray burst": True, "gamma ray bursts": True, "burst of gamma rays": False}
    assert {text: column(built, query, text=text)[0] for text in texts} == texts


def test_expansion_options(expand):
    assert expand("vehicle", ", types => '{narrower}'") == "vehicl | car | truck"
    assert expand("vehicle", ", types => '{narrower}', min_score => 0.8") == "vehicl | car"
    assert expand("DM", ", max_terms => 1") == "dm | dark <-> matter"
    with pytest.raises(UserError, match="unknown type"):
        expand("car", ", types => '{synonyms}'")


@quick
@given(st.lists(st.sampled_from([*AWKWARD, *"'!&|()\\", ":*", "<->", "DM", "hot dog"])))
@example(["car"] * 100_000)
@example(["ﷺ" * 100_000])
def test_any_text_is_a_query_that_finds_itself(built, expand, pieces):
    query = """SELECT numnode(asked) = 0 OR to_tsvector('english', left(%(text)s, 2000)) @@ asked
        FROM thesaurus.expand_query(%(text)s, 'english') AS asked"""
    assert column(built, query, text=" ".join(pieces)) == [True]
