"""A change to our code or weights redoes the stages that it bears on, and no others."""

import shutil

import msgspec
import pytest

from tests.projects import write_project
from thesaurus import Thesaurus
from thesaurus.measures.fusions import learned
from thesaurus.runtime import code
from thesaurus.runtime.fingerprints import work_fingerprint

DOCUMENTS = "SELECT hash, tokeniser FROM thesaurus_store.document ORDER BY hash"


def forget_the_code():
    for cached in (code.release, code._definition, code._module):
        cached.cache_clear()
    code.known.clear()


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Edit a copy of the source, which is then fingerprinted in place of the code that runs."""
    for package in code.PACKAGES:
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(code._folder(package), tmp_path / package, ignore=ignored)
    monkeypatch.setattr(code, "_folder", tmp_path.joinpath)

    def replace(path, old, new):
        text = (tmp_path / path).read_text("utf-8")
        assert old in text
        (tmp_path / path).write_text(text.replace(old, new, 1), "utf-8")
        forget_the_code()

    yield replace
    forget_the_code()


def redone(thesaurus):
    assert thesaurus.build().changed
    return set(thesaurus.builds()[0].timings) - {"relations", "trends", "check", "publication"}


def test_words_about_the_code_change_no_stage(built, edit):
    edit("thesaurus/measures/corpus/lsa.py", '"""Weigh in place.', '"""Weigh them in place.')
    edit("thesaurus_etl/text/tokens.py", "\nimport ", "\n# A remark\nimport ")
    assert redone(built) == set()
    assert not built.build().changed


def test_a_measure_is_redone_with_its_fusion(built, edit):
    edit("thesaurus/measures/surface/strings.py", "start + 4", "start + 5")
    shared = {f"scores Shared-{each}" for each in ("Head", "Words", "Letters")}
    shared |= {f"words {each}" for each in ("head", "words", "letters")}
    assert redone(built) == {*shared, "scores relatedness"}


def test_a_constant_reaches_the_stages_that_depend_on_its_own(built, edit):
    edit("thesaurus/measures/corpus/lsa.py", "20_000, 2", "30_000, 2")
    stages = redone(built)
    assert {"vectors LSA of 150-token passages", "scores LSA-Tasa", "scores Link-Synonym"} < stages
    assert stages.isdisjoint({"lexicon", "patterns", "scores PPMI-SVD", "scores WN-Resnik"})


def test_new_weights_redo_only_the_fusion(built, edit, monkeypatch):
    weights = learned.PRESETS["relatedness"]
    edit("thesaurus/learning/weights.toml", f"slope = {weights.slope}", "slope = 0.7")
    monkeypatch.setitem(learned.PRESETS, "relatedness", msgspec.structs.replace(weights, slope=0.7))
    assert redone(built) - {"reasons", "subjects"} == {"scores relatedness"}


def test_a_new_tokeniser_leaves_documents_their_identity(built, edit):
    before = built.sql(DOCUMENTS)
    edit("thesaurus_etl/text/tokens.py", " {_PARAGRAPH_MARK} ", "  {_PARAGRAPH_MARK} ")
    assert {each for each in redone(built) if each.startswith(("load", "lex"))} == {
        "load farm",
        "lexicon",
    }
    after = built.sql(DOCUMENTS)
    assert [row["hash"] for row in after] == [row["hash"] for row in before]
    assert {row["tokeniser"] for row in after}.isdisjoint(row["tokeniser"] for row in before)


def test_a_new_storer_reloads_its_own_sources(built, edit):
    edit("thesaurus/ingest/documents.py", "100_000, 100", "100_000, 200")
    assert {each for each in redone(built) if each.startswith("load")} == {"load farm"}


def test_a_new_reader_reloads_only_its_own_source(built, edit):
    edit("thesaurus_etl/sources/wordnet/lmf.py", '"Synset"', '"Synsets"')
    stages = redone(built)
    assert {"load wordnet", "scores WN-Resnik"} < stages
    assert "load farm" not in stages


def test_members_that_trade_names_trade_weights(built):
    fusion = 'measures.f = {family = "learned", members = {a = 1, b = 9, LSA-Tasa = 1}}'
    for usable, unusable in ("ab", "ba"):
        members = f'measures.{usable}.family = "window"\nmeasures.{unusable}.family = "counts"'
        settings = f'relations.measure = "f"\n{fusion}\n{members}'
        with Thesaurus(write_project(built.project.folder, settings)) as thesaurus:
            assert "scores f" in redone(thesaurus)
            stored = {each.measure: each.score for each in thesaurus.evidence("car", "truck")}
            assert thesaurus.score([("car", "truck")]) == [pytest.approx(stored["f"], abs=1e-4)]


def test_a_closure_cannot_be_a_stage():
    with pytest.raises(TypeError, match="top of a module"):
        work_fingerprint(lambda: DOCUMENTS)
