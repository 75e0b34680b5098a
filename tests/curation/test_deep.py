"""A vocabulary of so many levels that a walk for each concept would not finish."""

import pytest

from tests.drafts import make_draft
from tests.keeping import publish_kept
from thesaurus.curation.additions import additions
from thesaurus.curation.assembly import Assembly
from thesaurus.curation.faults import faults
from thesaurus.model.decision import Decision
from thesaurus.model.edition import Edition
from thesaurus_etl.records import Statement
from thesaurus_etl.sources.skos.extensions import SKOS
from thesaurus_etl.sources.skos.vocabulary import Vocabulary

DEPTH = 3_000


def labelled(count):
    return [Statement(f"urn:{n}", SKOS + "prefLabel", f"k{n}", "text") for n in range(count)]


def under(child, parent, **more):
    return Decision("accept", child, parent, "broader", None, None, child, parent, **more)


@pytest.mark.parametrize("is_cycle", [False, True])
def test_faults_entries_and_an_addition_at_every_level(is_cycle):
    links = [(f"urn:{(n + 1) % DEPTH}", f"urn:{n}") for n in range(DEPTH - 1 + is_cycle)]
    statements = [Statement(child, SKOS + "broader", parent) for child, parent in links]
    statements += [*labelled(DEPTH), Statement("urn:0", SKOS + "inScheme", "urn:scheme")]
    decisions = [under(f"new{n}", f"k{n}") for n in range(DEPTH)]
    wrong = under("k1", f"k{DEPTH - 2}")
    assembly = Assembly(make_draft(["k0"]), [*decisions, wrong], Vocabulary(statements, "en"))
    edition = assembly.edition(Edition(), "urn:")
    assert [*assembly.decided.refused] == [wrong]
    assert [each.kind for each in faults(assembly)] == ["cycle"] * DEPTH * is_cycle
    assert len(edition.relations) == 2 * (len(links) + DEPTH)
    added = additions(assembly, edition, {}, "urn:")
    assert sum(each[1:3] == (SKOS + "inScheme", "urn:scheme") for each in added) == DEPTH


def test_all_that_was_accepted_below_a_lost_concept_leaves_with_it():
    decisions = [under("new0", "gone", related_concept="urn:gone")]
    decisions += [under(f"new{n + 1}", f"new{n}") for n in range(DEPTH)]
    assembly = Assembly(make_draft(["k0"]), decisions, Vocabulary(labelled(1), "en"))
    assert [*assembly.decided.refused] == decisions
    assert assembly.decided.refused[decisions[-1]].startswith(f"new{DEPTH - 1} has no place yet")


def test_sql_reaches_every_level_once_by_the_shortest_way(blank):
    # Each concept is under the next two, round a cycle.
    turtle = "".join(
        f':k{n} skos:prefLabel "k{n}" ; skos:broader :k{(n + 1) % 600}, :k{(n + 2) % 600} .'
        for n in range(600)
    )
    publish_kept(blank, turtle, "k0")
    for function, sign in (("ancestors", 1), ("descendants", -1)):
        rows = blank.sql(f"SELECT depth, term FROM thesaurus.{function}('k0')")
        expected = sorted(((n + 1) // 2, f"k{sign * n % 600}") for n in range(1, 601))
        assert [tuple(row.values()) for row in rows] == expected
    way = blank.path("k0")
    assert len(way) == len(set(way) - {"k0"}) > 500
