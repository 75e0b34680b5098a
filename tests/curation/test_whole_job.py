"""From `init` to trends, through real builds of the farm project."""

import numpy as np
import pytest
import rdflib
from pytest import approx
from rdflib.compare import isomorphic

from tests.keeping import FARM, PREFIXES, SOURCE, THEIRS, exported, graph
from tests.operating import reconfigure
from tests.projects import documents, wordnet_xml, write_documents, write_project
from thesaurus import Thesaurus
from thesaurus.enrichment.trends import FALSE_DISCOVERIES, rises
from thesaurus_etl.errors import UserError

WORDNET = '[sources.wordnet]\nkind = "wordnet"\npath = "wordnet.xml"\n'


def test_growing_a_vocabulary(database, tmp_path, run):
    (tmp_path / "kept.ttl").write_text(PREFIXES + FARM)
    write_documents(tmp_path / "farm1.jsonl", documents())
    assert run("init", "kept.ttl", "farm*.jsonl").code == 0
    file = tmp_path / "thesaurus.toml"
    text = file.read_text().replace('[sources.wordnet]\nkind = "wordnet"', "")
    file.write_text('profile = "corpus-only"\n' + text)
    with Thesaurus(file) as thesaurus:
        assert thesaurus.project.config.sources == {
            "vocabulary": {"kind": "skos", "path": "kept.ttl"},
            "documents": {"kind": "corpus", "path": "farm*.jsonl"},
        }
        thesaurus.build()
        assert isomorphic(exported(thesaurus), graph(FARM))
        unmentioned = [each["concept"] for each in run("unmentioned", "--json").json]
        assert unmentioned == [THEIRS + "ram1", THEIRS + "ram2"]
        horse = next(each for each in thesaurus.proposals() if each.term == "horse")
        assert " documents. " in horse.evidence
        assert "horse" in horse.evidence.partition("“")[2]
        assert thesaurus.trends() == []

        # More of the same, but for one new word and one in every document.
        more = [*documents(120, seed=2)]
        for each in more:
            each["text"] = each["text"].replace("goat", "llama") + " It is a van."
        share = sum("llama" in each["text"] for each in more) / 120
        write_documents(tmp_path / "farm2.jsonl", more)
        thesaurus.build()
        trends = {each["term"]: each for each in run("trends", "--json").json}
        assert (trends["llama"]["trend"], trends["llama"]["share_now"]) == ("new", approx(share))
        assert trends["van"]["trend"] == "rising"
        assert trends.keys() == {"llama", "van"}

        # The next edition takes an addition in, under a URI and a spelling of its own.
        thesaurus.add("llama", "Animals", "broader")
        edition = FARM + ':llamas skos:prefLabel "Llamas"@en ; skos:broader :animals .'
        (tmp_path / "kept.ttl").write_text(PREFIXES + edition)
        thesaurus.build()
        assert isomorphic(exported(thesaurus), graph(edition))
        assert (thesaurus.conflicts(), thesaurus.trends()) == ([], [])
        assert ("llama", "Llamas") in thesaurus.diff().terms_relabelled
        assert "Autos" in [each.term for each in thesaurus.expand("cars")]
        assert thesaurus.explain("Dogs", "Animals").reason == "The kept vocabulary has it so."


def test_two_vocabularies_and_no_corpus(database, tmp_path):
    parts = [FARM + ":dogs :note [ :by 1 ] .", ':x skos:prefLabel "Oxen"@en ; :note [ :by 2 ] .']
    for number, part in enumerate(parts):
        (tmp_path / f"{number}.ttl").write_text(PREFIXES + part)
    sources = (f'[sources.v{number}]\nkind = "skos"\npath = "{number}.ttl"\n' for number in (0, 1))
    (file := tmp_path / "thesaurus.toml").write_text("".join(sources) + WORDNET)
    (tmp_path / "wordnet.xml").write_text(wordnet_xml())
    with Thesaurus(file) as thesaurus:
        thesaurus.build()
        assert isomorphic(exported(thesaurus), graph(" ".join(parts)))
        assert len(thesaurus.unmentioned()) == 9


def test_chance_and_longer_documents_make_no_trend():
    chance = np.random.default_rng(0)
    rates = 2000 / np.arange(1, 5001)
    before, recent = chance.poisson(rates * 10).astype(float), chance.poisson(rates * 3)
    recent[4000] += 25
    assert np.flatnonzero(rises(before, recent)[1] <= FALSE_DISCOVERIES).tolist() == [4000]


def test_configured_exports_never_come_to_hold_a_guess(database, tmp_path):
    exports = "".join(
        f'[[exports]]\nformat = "{format}"\npath = "out.{ending}"\n'
        for format, ending in (("skos", "ttl"), ("terms", "csv"), ("proposals", "sheet.csv"))
    )
    (tmp_path / "kept.ttl").write_text(PREFIXES + FARM)
    file = write_project(tmp_path, tables=SOURCE + exports)
    with Thesaurus(file) as thesaurus:
        thesaurus.build()
        assert isomorphic(rdflib.Graph().parse(tmp_path / "out.ttl"), graph(FARM))
        assert thesaurus.similar("horse").definition
        thesaurus.add("horse", "Animals", "broader")
        assert thesaurus.similar("horse").definition is None
    published = (tmp_path / "out.ttl").read_text()
    assert '"horse"@en' in published
    assert "that people" not in (tmp_path / "out.csv").read_text()

    file.write_text(file.read_text().replace(SOURCE, ""))
    with Thesaurus(file) as thesaurus, pytest.raises(UserError, match="would hold guesses"):
        thesaurus.build()
    assert (tmp_path / "out.ttl").read_text() == published


def test_another_base_uri_computes_nothing(built):
    (built.project.folder / "kept.ttl").write_text(PREFIXES + FARM)
    reconfigure(built, tables=SOURCE)
    build, file = built.build().build, built.project.file
    file.write_text(file.read_text().replace("https://example.org/farm/", "urn:farm:"))
    with Thesaurus(file) as thesaurus:
        assert thesaurus.build()[:2] == (build, True)
