"""The types that editors chose correct the model of parents."""

import tomllib

import numpy as np
import pytest

from tests.projects import write_project
from thesaurus import Thesaurus
from thesaurus.relations.hierarchy.adjustment import fit_odds
from thesaurus_etl.errors import UserError

UNDECIDED = """SELECT term, related FROM thesaurus.relation JOIN thesaurus.term USING (term)
    WHERE type = 'broader' AND relation.status = 'proposed' AND preferred ORDER BY 1, 2"""


def undecided(thesaurus):
    return [tuple(row.values()) for row in thesaurus.sql(UNDECIDED)]


def test_retyped_parents_make_a_later_build_publish_fewer(built):
    with built.editing() as editor:
        for pair in undecided(built)[::2] + undecided(built)[1::4]:
            editor.retype(*pair, "related")
    before, tables = undecided(built), built.fit()
    assert [*tomllib.loads(tables)] == ["parents"]  # no pair is unrelated, for the fusion
    with Thesaurus(write_project(built.project.folder, tables=tables)) as refitted:
        refitted.build()
        assert set(undecided(refitted)) < set(before)
        assert refitted.fit() == tables


def test_an_accepted_link_counts_whichever_way_it_was_stated(built):
    fitted, links = [], undecided(built)
    for type, step in (("broader", 1), ("narrower", -1)):
        with built.editing() as editor:
            for pair in links:
                editor.retype(*pair[::step], type)
        fitted.append(tomllib.loads(built.fit())["parents"])
    assert fitted[0] == fitted[1]
    assert max(fitted[0].values()) > 0.1


@pytest.mark.parametrize(("count", "least", "most"), [(2, 0, 0.3), (2000, 1.3, 1.4)])
def test_few_examples_change_little_and_many_set_the_odds(count, least, most):
    """The model gives each pair 0.8. Editors accept 1 in 2 of one kind, and 4 in 5 of another."""
    is_parent = np.r_[np.arange(count) % 2 > 0, np.arange(5 * count) % 5 > 0]
    odds = fit_odds(np.full(6 * count, 0.8), np.repeat([0, 1], [count, 5 * count]), is_parent)
    assert least < -odds["same head"] < most
    assert abs(odds["stated"]) < 0.1


def test_a_mistyped_kind_of_evidence_is_refused(built):
    file = write_project(built.project.folder, tables='[parents]\n"same heads" = 1')
    with Thesaurus(file) as mistyped, pytest.raises(UserError, match="Did you mean 'same head'"):
        mistyped.build()
