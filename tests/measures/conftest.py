from contextlib import ExitStack

import numpy as np
import pytest

from tests.projects import resources
from thesaurus import Thesaurus
from thesaurus.runtime.workers import Workers


@pytest.fixture
def project(tmp_path, database):
    """Writes a configuration and its files (`a_txt` is a.txt), and opens the project."""
    with ExitStack() as stack:

        def write(config, **files):
            for name, text in {"thesaurus_toml": config, **files}.items():
                (tmp_path / name.replace("_", ".")).write_text(text, "utf-8")
            return stack.enter_context(Thesaurus(tmp_path / "thesaurus.toml"))

        yield write


@pytest.fixture
def counted():
    """What a distributional measure counts in a built project: term -> feature -> count."""

    def count(thesaurus, recipe):
        found = resources(thesaurus)
        lexicon, stage = found.lexicon, recipe.counts(found).run()
        rows = stage.matrix.sparse(lexicon.vocabulary.rows).toarray()
        features = stage.details["features"]
        return {
            label: {feature: cell for feature, cell in zip(features, row, strict=True) if cell}
            for label, row in zip(lexicon.vocabulary.labels, rows.tolist(), strict=True)
        }

    return count


@pytest.fixture
def lacks():
    return lambda thesaurus, name: next(m.lacks for m in thesaurus.measures() if m.name == name)


@pytest.fixture(scope="session")
def check_engine():
    """Checks what must hold of any measure, and returns all its scores as a square."""

    def check(prepare, size, k, identity_is_best=True):
        measure = prepare(Workers(1))
        left, right = np.indices((size, size)).reshape(2, -1)
        scores = measure.score(left, right).reshape(size, size)
        assert not np.isinf(scores).any()
        np.testing.assert_array_equal(scores, scores.T)
        few = np.random.default_rng(0).integers(size, size=(2, 9))
        np.testing.assert_array_equal(measure.score(*few), scores[*few])
        if identity_is_best:
            assert not (scores > scores.diagonal() + 1e-6).any()

        found = measure.neighbours(k)
        np.testing.assert_array_equal([*found], [*prepare(Workers(3)).neighbours(k)])
        assert len(set(zip(found.left, found.right, strict=True))) == len(found.left)
        assert (found.left != found.right).all()
        np.testing.assert_allclose(found.scores, scores[found.left, found.right], atol=1e-4)
        listed, best = np.zeros((2, size, k))
        listed[found.left, np.arange(len(found.left)) - found.left.searchsorted(found.left)] = (
            found.scores
        )
        others = np.where(np.eye(size, dtype=bool), 0, np.nan_to_num(scores)).clip(0)
        best[:, :size] = -np.sort(-others)[:, :k]
        np.testing.assert_allclose(listed, best, atol=1e-4)
        return scores

    return check
