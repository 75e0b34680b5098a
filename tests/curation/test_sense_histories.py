"""Seeded histories of builds, in which one word's senses come, go, merge and are renamed."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.drafts import sensed
from thesaurus.curation.assembly import Assembly
from thesaurus.model.decision import Decision, End
from thesaurus.model.edition import Edition

TOPICS = "abcd"


def build(chance):
    """A draft, and the topics that each of the word's rows is about."""
    topics = chance.sample(TOPICS, chance.randint(1, 4))
    if len(topics) == 1 or chance.random() < 0.25:
        rows = {"word": topics}
    else:
        rows = {f"word/{topic}{chance.randrange(3)}q": [topic] for topic in topics}
    links = [
        f"{name} ~ {topic}{number}"
        for name, own in rows.items()
        for topic in own
        for number in chance.sample(range(8), 7)  # neighbours drift
    ]
    links += [f"word{topic} ~ {topic}0; word{topic} ~ {topic}1" for topic in TOPICS]
    names = {name.replace("/", " (") + ")" * ("/" in name): own for name, own in rows.items()}
    return sensed("; ".join([*rows, *links])), names


def concepts(edition):
    return {each.label: each.uri for each in edition.concepts.values() if not each.deprecated}


@pytest.mark.parametrize("seed", range(30))
def test_no_uri_is_lost_or_moved_to_another_meaning(seed):
    chance, edition, first_meant = random.Random(seed), Edition(), {}
    for _ in range(7):
        draft, names = build(chance)
        before, edition = edition, Assembly(draft).edition(edition, "urn:")
        assert before.concepts.keys() <= edition.concepts.keys()
        again = Assembly(draft).edition(edition, "urn:")
        assert concepts(again) == concepts(edition)
        for name, topics in names.items():
            uri = concepts(edition)[name]
            if name == "word":  # a whole word takes in whatever it is used for
                first_meant[uri] = {*topics, *first_meant.get(uri, ())}
            elif uri in first_meant and (was := before.concepts[int(uri[4:], 16)]).label != "word":
                assert {*topics} <= first_meant[uri], was
            if name != "word":
                first_meant[uri] = {*topics}


@pytest.mark.parametrize("seed", range(30))
def test_each_sense_keeps_its_uri_while_the_word_stays_split(seed):
    chance, edition, uris = random.Random(seed), Edition(), {}
    for draft, names in (build(chance) for _ in range(8)):
        if "word" not in names:
            edition = Assembly(draft).edition(edition, "urn:")
            for name, (topic,) in names.items():
                assert uris.setdefault(topic, concepts(edition)[name]) == concepts(edition)[name]


def test_senses_that_swap_their_qualifiers_keep_their_uris():
    first = Assembly(sensed("w/x ~ a; w/y ~ b")).edition(Edition(), "")
    before, after = (
        concepts(first),
        concepts(Assembly(sensed("w/y ~ a; w/x ~ b")).edition(first, "")),
    )
    assert (after["w (x)"], after["w (y)"]) == (before["w (y)"], before["w (x)"])


@pytest.mark.parametrize("seed", range(30))
def test_decisions_stay_with_their_meanings(seed):
    chance, decisions = random.Random(seed), []
    for _ in range(5):
        draft, names = build(chance)
        assembly = Assembly(draft, decisions)
        assert not assembly.decided.refused
        edition = assembly.edition(Edition(), "")
        accepted = {(a, b) for a, b, *_, status in edition.rows() if status == "accepted"}
        for name, topics in names.items() if "word" not in names else ():
            for each in decisions:
                if each.related[-1] in topics:
                    assert (name, each.related) in accepted
                elif each.term_sense:
                    assert (name, each.related) not in accepted
        assert {each.related for each in decisions} <= {a for a, _ in accepted}

        name, (topic, *_) = chance.choice(sorted(names.items()))
        row = assembly.index.find(name)
        own = End("word", "word") if name == "word" else assembly.index.senses.end(row)
        other = f"word{topic}" if name == "word" else f"new{topic}"
        decisions.append(Decision("accept", "", type="related").with_ends(own, End(other, other)))


@pytest.mark.parametrize("seed", range(150))
def test_any_decisions_leave_each_concept_one_label_of_its_own_and_whole_entries(seed):
    chance = random.Random(seed)
    names = ["a/x", "a/y", "a/z", "AB/1", "AB/2", "AB", "b/x", "B/y", *"cdef"]
    signs = ["~", "~", "=", "<"]
    links = [f" {chance.choice(signs)} ".join(chance.sample(names, 2)) for _ in range(12)]
    draft = sensed("; ".join(["AB/1 = c", "AB/2 = d", *names, *links]))
    index = Assembly(draft).index
    ends = [*map(index.senses.end, draft.senses), End("c (own)", "c\nown")]
    ends += map(End, draft.labels, draft.keys)
    decisions = []
    for what in chance.choices(
        ["synonym", "related", "expansion", "reject", "block", "prefer"], k=4
    ):
        action = what if what in ("reject", "block", "prefer") else "accept"
        named = chance.sample(ends, 1 if action in ("block", "prefer") else 2)
        decision = Decision(action, "").with_ends(*named)
        decisions.append(replace(decision, type=what if action == "accept" else None))
    edition = Assembly(draft, decisions).edition(Edition(), "")

    terms = [(term.label, term.concept_id) for term in edition.terms]
    assert len({*terms}) == len(terms)
    bearers = Counter(label for label, _ in terms)
    assert all(bearers[label] == 1 for label in concepts(edition).keys() - {"AB"})
    assert len(concepts(edition)) == len(edition.concepts)
    assert sum(term.preferred for term in edition.terms) == len(edition.concepts)
    pairs = [*zip(*(end.tolist() for end in edition.relations.ends), strict=True)]
    assert len({*pairs}) == len(pairs)
    within = {(a, b) for a, b in pairs if terms[a][1] == terms[b][1]}
    every = ((a, b) for a in range(len(terms)) for b in range(len(terms)) if a != b)
    assert within == {(a, b) for a, b in every if terms[a][1] == terms[b][1]}
    assert concepts(Assembly(draft, decisions).edition(edition, "")) == concepts(edition)
