"""Exports and searches tell a word's senses apart, and never lead from one to another."""

import csv

import pytest
from rdflib import SKOS, Graph

from tests.drafts import MERCURY, TLS, sensed
from tests.export.lucene import running_lucene
from tests.published import column, publish_draft
from thesaurus import Thesaurus

DRAFT = f"""
    {MERCURY}; mercury/planet = Hermes; {TLS}; DM/1 = dark matter; DM/2 = dispersion measure;
    descriptor = accessor; Earth (world) = Terra; Io (moon) = Jupiter I; Io (myth) = Phoronis
"""
USES = {"TLS/1": 168, "TLS/2": 9, "transport layer security": 60}
# What a search for each text gains
GAINS = {
    "mercury": {"quicksilver", "Hermes"},
    "quicksilver": set(),
    "Hermes": set(),
    "TLS": {"transport layer security"},
    "transport layer security": {"TLS"},
    "thread-local storage": set(),
    "DM": {"dark matter", "dispersion measure"},
    "dark matter": set(),
    "descriptor": {"accessor"},
    "handle": set(),
    "Earth": {"Terra"},
    "Terra": {"Earth"},
    "Io": set(),
    "Phoronis": set(),
}


@pytest.fixture
def split(config):
    with Thesaurus(config) as thesaurus:
        publish_draft(thesaurus, sensed(DRAFT, USES))
        thesaurus.add("descriptor (POSIX)", "handle", "synonym")
        yield thesaurus


def test_lucene_never_leads_from_one_sense_to_another(split, tmp_path):
    notes = split.export("solr", out := tmp_path / "synonyms.txt").notes
    assert "(" not in out.read_text()
    assert any("senses" in note and "'TLS'" in note for note in notes)
    with running_lucene() as lucene:
        mapped = lucene.load(out)
        for text, gains in GAINS.items():
            own = lucene.analyse(text)
            assert {b for a, b in mapped if a == own != b} == {*map(lucene.analyse, gains)}, text


def test_postgresql_never_leads_from_one_sense_to_another(split):
    texts = [*{*GAINS, "Jupiter I"}.union(*GAINS.values())]
    found = """
        SELECT text FROM unnest(%(texts)s::text[]) AS text
        WHERE to_tsvector('english', text) @@ thesaurus.expand_query(%(query)s, 'english')
    """
    for query, gains in {**GAINS, "mercury (metal)": {"quicksilver"}}.items():
        assert {*column(split, found, texts=texts, query=query)} - {query} == gains, query
    related = "SELECT thesaurus.expand_query('Venus', 'english', '{related}')::text"
    assert "planet" not in column(split, related)[0]


def test_skos_has_a_concept_for_each_sense_with_the_bare_word_as_another_label(split, tmp_path):
    split.export("skos", out := tmp_path / "out.ttl")
    graph = Graph().parse(out)
    preferred = [(str(label), concept) for concept, label in graph.subject_objects(SKOS.prefLabel)]
    others = {label: {*map(str, graph.objects(uri, SKOS.altLabel))} for label, uri in preferred}
    assert len(others) == len(preferred)
    assert others["mercury (planet)"] == {"mercury", "Hermes"}
    assert others["mercury (metal)"] == {"mercury", "quicksilver"}
    assert others["transport layer security"] == others["thread-local storage"] == {"TLS"}
    uris = dict(preferred)
    assert [*graph.objects(uris["mercury (metal)"], SKOS.broader)] == [uris["metal"]]


def test_tables_tell_the_senses_apart(split, tmp_path):
    def rows(format):
        split.export(format, out := tmp_path / "out.csv")
        return [*csv.DictReader(out.read_text("utf-8-sig").splitlines())]

    senses = {r["concept"]: r["preferred_term"] for r in rows("terms") if r["term"] == "mercury"}
    parents = {
        (row["term"], senses[row["term_concept"]], row["related"])
        for row in rows("csv")
        if row["type"] == "broader" and "mercury" in row["term"]
    }
    assert parents == {
        (term, f"mercury ({kind})", kind)
        for kind in ("planet", "metal")
        for term in ("mercury", f"mercury ({kind})")
    }
