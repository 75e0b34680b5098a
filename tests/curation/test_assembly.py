from collections import defaultdict
from graphlib import TopologicalSorter

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.drafts import draft_of, make_draft
from thesaurus.curation.assembly import Assembly
from thesaurus.model.decision import TYPES, Decision
from thesaurus.model.edition import Edition
from thesaurus.model.pairs import Type

LABELS, NEW = list("abcdefgh"), ["x", "y"]
INVERSE = {"broader": "narrower", "narrower": "broader", "synonym": "synonym"}


def decision(action, term, related=None, kind=None):
    return Decision(action, term, related, kind, term_key=term, related_key=related)


def pairs(values):
    return st.lists(st.sampled_from(values), min_size=2, max_size=2, unique=True)


drafts = st.lists(
    st.tuples(pairs(range(len(LABELS))), st.sampled_from([*Type, Type.BROADER, Type.SYNONYM])),
    max_size=30,
    unique_by=lambda link: tuple(link[0]),
).map(lambda links: make_draft(LABELS, [(*pair, kind) for pair, kind in links]))
decisions = st.lists(
    st.builds(
        lambda pair, what: (
            decision("accept", *pair, what)
            if what in TYPES
            else decision(what, *pair[: 1 + (what == "reject")])
        ),
        pairs(LABELS + NEW),
        st.sampled_from([*TYPES, "broader", "synonym", "reject", "reject", "prefer", "block"]),
    ),
    max_size=12,
    unique_by=lambda each: frozenset([each.term, each.related]),
)


def assembled(draft, decided=()):
    """Each term's preferred term, each pair's type and status, and the refused decisions."""
    assembly = Assembly(draft, decided)
    edition = assembly.edition(Edition(), "")
    listed = list(edition.rows())
    rows = {(a, b): (kind, status) for a, b, kind, _, _, status in listed}
    assert len(rows) == len(listed)
    heads = {term.label: edition.concepts[term.concept_id].label for term in edition.terms}
    return heads, rows, assembly.decided.refused


@settings(derandomize=True, max_examples=600, deadline=None)
@given(drafts, decisions)
def test_any_draft_and_decisions_make_sound_skos_that_honours_the_decisions(draft, decided):
    heads, rows, refused = assembled(draft, decided)
    links = {(heads[a], heads[b], kind) for (a, b), (kind, _) in rows.items()}
    parents, ancestors = defaultdict(set), defaultdict(set)
    for a, b, kind in links:
        if kind == "broader":
            parents[a].add(b)
    for concept in TopologicalSorter(parents).static_order():  # it raises on a cycle
        ancestors[concept] = parents[concept].union(*(ancestors[p] for p in parents[concept]))
    for a, b, kind in links:
        assert a != b or kind == "synonym"
        if kind in ("broader", "narrower"):
            assert (b, a, INVERSE[kind]) in links
        else:
            assert a not in ancestors[b] and b not in ancestors[a]
        if kind == "broader":
            assert not any(b in ancestors[parent] for parent in parents[a])
    for a in heads:
        assert heads[heads[a]] == heads[a]
        assert all(rows[a, b][0] == "synonym" for b in heads if b != a and heads[b] == heads[a])

    for each in (each for each in decided if each not in refused):
        a, b = each.term, each.related
        if each.action == "block":
            assert a not in heads
        elif each.action == "prefer":
            assert heads[a] == a
        elif each.action == "reject":
            assert (a, b) not in rows and (b, a) not in rows
            assert heads.get(a, a) != heads.get(b, b)
        elif each.type in ("broader", "narrower"):
            assert rows[a, heads[b]] == (each.type, "accepted")
            assert rows[b, heads[a]] == (INVERSE[each.type], "accepted")
        else:
            assert rows[a, b] == ("related" if each.type == "related" else "synonym", "accepted")
            assert (heads[a] == heads[b]) == (each.type == "synonym")
    if not any(each.action == "accept" for each in decided):
        assert all(status == "proposed" for _, status in rows.values())


@settings(derandomize=True, max_examples=150, deadline=None)
@given(drafts, decisions)
def test_decisions_that_agree_do_so_in_any_order(draft, decided):
    heads, rows, refused = assembled(draft, decided)
    standing = [each for each in decided if each not in refused]
    other_heads, other_rows, now_refused = assembled(draft, standing[::-1])
    assert not now_refused
    assert other_rows.keys() == rows.keys() or other_heads != heads  # two new terms may tie
    assert all(Assembly(draft, [*standing, each]).decided.refused for each in refused)


def test_the_surer_link_of_a_cycle_stays_and_a_redundant_one_goes():
    _, rows, _ = assembled(draft_of("dog < mammal, mammal < animal, animal < dog, dog < animal"))
    assert {pair: kind for pair, (kind, _) in rows.items()} == {
        ("dog", "mammal"): "broader",
        ("mammal", "dog"): "narrower",
        ("mammal", "animal"): "broader",
        ("animal", "mammal"): "narrower",
    }


def test_a_proposal_gives_way_to_a_decision_and_stays_as_related():
    draft = draft_of("dog < mammal, animal > mammal")
    _, rows, _ = assembled(draft, [decision("accept", "dog", "animal", "related")])
    assert rows["dog", "mammal"] == ("broader", "proposed")
    assert rows["animal", "mammal"] == ("related", "proposed")
    assert rows["animal", "dog"] == ("related", "accepted")


def test_a_rejected_pair_is_not_joined_through_a_third_term():
    draft = draft_of("car = auto, auto = coach, car = coach")
    assert set(assembled(draft)[0].values()) == {"car"}
    heads, _, _ = assembled(draft, [decision("reject", "car", "coach")])
    assert heads == {"car": "car", "auto": "car", "coach": "coach"}
