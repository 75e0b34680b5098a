"""What keeps a large corpus's build small must not change a small one's results."""

from contextlib import closing

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from tests.projects import documents, write_documents
from thesaurus.measures.corpus.windows import Window
from thesaurus.query.scoring import published_evidence
from thesaurus.store.database import connect
from thesaurus.store.stages import Stages, banded_result
from thesaurus_etl.text.counting import row_blocks
from thesaurus_etl.text.token_index import RARE, SENTENCE_END


@pytest.fixture
def evidence(built):
    with (
        connect(built.project) as engine,
        closing(published_evidence(engine, built.project)) as found,
    ):
        yield found


def test_counts_and_vectors_do_not_depend_on_the_bands(evidence, monkeypatch):
    def measured(features):  # more than the farm has, so only the stage's name differs
        recipe, terms = Window(features=features, dimensions=8), evidence.lexicon.vocabulary
        stage, vectors = recipe.counts(evidence), recipe.prepare(evidence, terms).vectors
        counts = evidence.stages.sparse(stage, terms.rows).toarray()
        return len(stage.details["bands"]) - 1, counts, vectors @ vectors.T

    whole = measured(1000)
    monkeypatch.setattr("thesaurus.measures.corpus.windows.BAND_CELLS", 500)
    banded = measured(1001)
    assert whole[0] == 1
    assert banded[0] > 3
    np.testing.assert_array_equal(banded[1], whole[1])
    np.testing.assert_allclose(banded[2], whole[2], atol=1e-3)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 10**9), min_size=1), st.integers(1, 500))
def test_bands_hold_every_term_once_and_keep_to_their_size(contexts, cells):
    found = row_blocks(np.array(contexts), np.ones(50), cells)
    assert [row for band in found for row in range(band.start, band.stop)] == [
        *range(len(contexts))
    ]
    for band in found:
        assert sum(50 * (count > 10_000) for count in contexts[band]) <= cells + 50


def test_the_rarest_forms_lose_their_names_but_not_their_case(built, tmp_path, monkeypatch):
    odd = [{"id": "odd", "text": "feed. zyx groom. Wvu pet"}]
    write_documents(tmp_path / "farm.jsonl", [*documents(), *odd])
    built.build()
    (count,) = built.sql("SELECT count(*) FROM thesaurus_store.form")
    monkeypatch.setattr("thesaurus.corpus.forms.MOST_FORMS", count["count"] - 1)
    with (
        connect(built.project) as engine,
        closing(published_evidence(engine, built.project)) as evidence,
    ):
        index, ((_, words),) = evidence.corpus.index, evidence.corpus.map(lambda b: b, "")
    assert {"zyx", "wvu"}.isdisjoint(index.ids)
    first, second = np.flatnonzero(words == RARE)
    assert words[first - 1 : second + 2].tolist() == [
        *(index.ids["."], RARE, index.ids["groom"]),
        *(SENTENCE_END, RARE, index.ids["pet"]),
    ]


@pytest.mark.parametrize("layout", ["sparse", "dense"])
def test_a_matrix_just_stored_reads_as_it_does_from_the_database(evidence, layout):
    # A stored zero is a score, and columns are in order of rank.
    matrix = csr_array(([3, 0, 1, 2.5], [2, 0, 1, 2], [0, 2, 2, 3, 4]), (4, 3))
    bands = [band if layout == "sparse" else band.toarray() for band in (matrix[:3], matrix[3:])]
    stage = evidence.stages.run("test", "", (), lambda: banded_result(bands, 3))
    rows = np.array([3, -1, 0, 1, 0, 9])
    fresh, stored = (
        getattr(stages, layout)(stage, rows)
        for stages in (evidence.stages, Stages(evidence.engine))
    )
    if layout == "sparse":
        assert fresh.data.tolist() == [2.5, 3, 0, 3, 0]
        fresh, stored = (np.r_[each.data, each.indices, each.indptr] for each in (fresh, stored))
    np.testing.assert_array_equal(fresh, stored, strict=True)
