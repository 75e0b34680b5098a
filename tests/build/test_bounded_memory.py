"""What keeps a large corpus's build small must not change a small one's results."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from tests.projects import documents, resources, write_documents
from thesaurus.measures.corpus.windows import Window
from thesaurus.store.stages import Stages, blocks_result
from thesaurus_etl.text.counting import row_blocks
from thesaurus_etl.text.token_index import RARE, SENTENCE_END


def test_counts_and_vectors_do_not_depend_on_the_row_blocks(built, monkeypatch):
    found = resources(built)

    def measured(features):  # more than the farm has, so only the stage's name differs
        recipe, terms = Window(features=features, dimensions=8), found.lexicon.vocabulary
        stage, vectors = recipe.counts(found).run(), recipe.plan(found)(terms).vectors
        counts = stage.matrix.sparse(terms.rows).toarray()
        return len(stage.details["blocks"]) - 1, counts, vectors @ vectors.T

    whole = measured(1000)
    monkeypatch.setattr("thesaurus.measures.corpus.windows.BLOCK_CELLS", 500)
    split = measured(1001)
    assert whole[0] == 1
    assert split[0] > 3
    np.testing.assert_array_equal(split[1], whole[1])
    np.testing.assert_allclose(split[2], whole[2], atol=1e-3)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 10**9), min_size=1), st.integers(1, 500))
def test_blocks_hold_every_term_once_and_keep_to_their_size(contexts, cells):
    found = row_blocks(np.array(contexts), np.ones(50), cells)
    assert [row for block in found for row in range(block.start, block.stop)] == [
        *range(len(contexts))
    ]
    for block in found:
        assert sum(50 * (count > 10_000) for count in contexts[block]) <= cells + 50


def test_the_rarest_forms_lose_their_names_but_not_their_case(built, tmp_path, monkeypatch):
    odd = [{"id": "odd", "text": "feed. zyx groom. Wvu pet"}]
    write_documents(tmp_path / "farm.jsonl", [*documents(), *odd])
    built.build()
    (count,) = built.sql("SELECT count(*) FROM thesaurus_store.form")
    monkeypatch.setattr("thesaurus.corpus.forms.MOST_FORMS", count["count"] - 1)
    corpus = resources(built).corpus
    index, ((_, words),) = corpus.index, corpus.map(lambda block: block, "")
    assert {"zyx", "wvu"}.isdisjoint(index.ids)
    first, second = np.flatnonzero(words == RARE)
    assert words[first - 1 : second + 2].tolist() == [
        *(index.ids["."], RARE, index.ids["groom"]),
        *(SENTENCE_END, RARE, index.ids["pet"]),
    ]


@pytest.mark.parametrize("layout", ["sparse", "dense"])
def test_a_matrix_just_stored_reads_as_it_does_from_the_database(built, layout):
    # A stored zero is a score, and columns are in order of rank.
    matrix = csr_array(([3, 0, 1, 2.5], [2, 0, 1, 2], [0, 2, 2, 3, 4]), (4, 3))
    blocks = [
        block if layout == "sparse" else block.toarray() for block in (matrix[:3], matrix[3:])
    ]
    rows, engine = np.array([3, -1, 0, 1, 0, 9]), resources(built).stages.engine
    fresh, stored = (
        getattr(Stages(engine).define("test", "", blocks_result, blocks, 3).run().matrix, layout)(
            rows
        )
        for _ in range(2)
    )
    if layout == "sparse":
        assert fresh.data.tolist() == [2.5, 3, 0, 3, 0]
        fresh, stored = (np.r_[each.data, each.indices, each.indptr] for each in (fresh, stored))
    np.testing.assert_array_equal(fresh, stored, strict=True)
