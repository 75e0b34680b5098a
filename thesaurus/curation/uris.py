"""Gives concepts URIs that last. One that is issued is never dropped.

A URI of ours is `base_uri` and a name of ten hex digits, which spell the concept's id.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from thesaurus.curation.ids import base_concept_ids
from thesaurus.model.draft import TermFacts
from thesaurus.model.edition import Concept, Edition, Term
from thesaurus_etl.hashing import digest

NAME_LENGTH = 10


class Claim(NamedTuple):
    """An issued name that a sense of a split word may bring to its concept."""

    name: str
    is_strong: bool  # as if it was issued for the sense; otherwise the sense only shared it
    fit: float


class Member(NamedTuple):
    """A term of a concept that has no URI yet."""

    id: int
    label: str
    key: str
    frequency: int
    status: str
    head: int  # the position of its concept's preferred term
    owner: str | None  # the base concept that has this label
    close_match: str | None
    facts: TermFacts
    sense: str | None = None
    contexts: str | None = None
    claims: Sequence[Claim] | None = None  # of a split word, whose labels tell nothing


def name_of(uri: str) -> str:
    """Take the part of a URI that outlives a change of `base_uri`."""
    return uri[-NAME_LENGTH:]


def derived_name(text: str) -> str:
    return digest(text).hex()[:NAME_LENGTH]


def identify(
    members: Sequence[Member], base: Iterable[Concept], previous: Edition, base_uri: str
) -> tuple[list[Term], dict[int, Concept]]:
    """Make the records of these terms, and of every concept that there is or has been."""
    theirs = {concept.uri: concept for concept in base}
    before = [concept for concept in previous.concepts.values() if concept.uri not in theirs]
    issued = {name_of(each.uri): each for each in before if each.status != "imported"}
    name_of_id = {concept.id: name for name, concept in issued.items()}
    former = {
        term.id: name_of_id[term.concept_id]
        for term in sorted(previous.terms, key=lambda term: (term.key, term.concept_id))
        if term.concept_id in name_of_id
    }
    names = _names(members, issued, former)
    uris = [members[each.head].owner or base_uri + names[each.head] for each in members]

    concepts = {c.uri: c._replace(deprecated=True) for c in before if c.status == "imported"}
    concepts |= {each.uri: each for each in _ours(members, uris, names, issued, former, base_uri)}
    concepts |= theirs
    base_ids = base_concept_ids(
        [uri for uri, each in concepts.items() if each.status == "imported"],
        {each.uri: each.id for each in previous.concepts.values()},
        [each.id for each in concepts.values() if each.status != "imported"],
        base_uri,
    )
    concepts |= {uri: concepts[uri]._replace(id=id) for uri, id in base_ids.items()}
    terms = [
        Term(id, concepts[uris[at]].id, label, key, head == at, frequency, status, *facts, *sense)
        for at, (id, label, key, frequency, status, head, _, _, facts, *sense, _) in enumerate(
            members
        )
    ]
    return terms, {concept.id: concept for concept in concepts.values()}


def _names(
    members: Sequence[Member], issued: Mapping[str, Concept], former: Mapping[int, str]
) -> dict[int, str]:
    """Name each concept that is not the base's, by the position of its preferred term.

    `former` has, by term id, the name of the concept that each term was last published in.
    """
    heads = {each.head for each in members if not members[each.head].owner}
    free, names = set(issued), dict[int, str]()
    for *_, term, name in sorted(_candidate_names(members, issued, former)) if issued else ():
        head = members[term].head
        if head in heads and head not in names and name in free:
            free.remove(name)
            names[head] = name
    taken = {*issued, *(name_of(each.owner) for each in members if each.owner)}
    for head in sorted(heads - names.keys(), key=lambda head: members[head].label):
        name = derived_name(members[head].key)
        while name in taken:
            name = derived_name(name)
        names[head] = name
        taken.add(name)
    return names


def _candidate_names(
    members: Sequence[Member], issued: Mapping[str, Concept], former: Mapping[int, str]
) -> Iterator[tuple[bool, bool, int, float, bool, int, str]]:
    """Yield the issued names that each term could bring to its concept. The best sort first.

    A merge keeps the older URI, and a split returns it to the term that it was issued for. So
    a rollback, which undoes either, restores the URIs too.
    """
    by_label, by_key = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    for name, concept in issued.items():
        by_label[concept.label].append(name)
        by_key[concept.key].append(name)
    for term, (id, label, key, _, _, head, *_, claims) in enumerate(members):
        if claims is not None:
            for name, is_strong, fit in claims:
                seniority = issued[name].deprecated, issued[name].generation * is_strong
                yield not is_strong, *seniority, -fit, head != term, term, name
            continue
        first = derived_name(key)
        founded = [first] if first in issued and issued[first].key != key else []
        # A term that has left a concept must not take its URI at some later publication.
        if founded and not issued[first].deprecated and former.get(id, first) != first:
            founded = []
        # Nor may "Security" take that of "Securities", which an earlier release folded to it.
        if founded and id not in former and _is_inflection(issued[first], key):
            founded = []
        # Painting and Paintings may share a key, so it counts only for a label that is new.
        grounds = (founded, by_label[label], [] if by_label[label] else by_key[key])
        for ground, names in enumerate(grounds):
            for name in names:
                seniority = issued[name].deprecated, issued[name].generation
                yield False, *seniority, ground, head != term, term, name
        if id in former:
            yield True, False, 0, 0, head != term, term, former[id]


def _is_inflection(concept: Concept, key: str) -> bool:
    return not concept.deprecated and concept.label.lower().startswith(key[:-1])


def _ours(
    members: Sequence[Member],
    uris: Sequence[str],
    names: Mapping[int, str],
    issued: Mapping[str, Concept],
    former: Mapping[int, str],
    base_uri: str,
) -> Iterator[Concept]:
    """Yield the concepts that have these names, and then those whose names have gone away."""
    order = sorted(range(len(members)), key=lambda term: (members[term].head == term, -term))
    best_last = [(members[term], uris[term]) for term in order]
    matches = {each.head: each.close_match for each, _ in best_last if each.close_match}
    newest = max((concept.generation for concept in issued.values()), default=0) + 1
    for head, name in names.items():
        term, generation = members[head], issued[name].generation if name in issued else newest
        about = term.label, term.key, None, matches.get(head)
        yield Concept(uris[head], int(name, 16), *about, generation=generation, status=term.status)

    # A URI that goes away follows its label, or else its other terms, or else its replacement.
    gone = {name: issued[name] for name in sorted(issued.keys() - names.values())}
    of_id = {each.id: uri for each, uri in best_last if each.claims is None}
    of_key = {each.key: uri for each, uri in best_last if each.claims is None}
    heirs = {claim.name: uri for each, uri in best_last for claim in each.claims or ()}
    heirs |= {name: of_id[id] for id, name in former.items() if id in of_id}
    heirs |= {name: of_key[each.key] for name, each in gone.items() if each.key in of_key}
    heirs |= {name: uris[head] for head, name in names.items()}
    for name, concept in gone.items():
        heir = heirs.get(name) or heirs.get(name_of(concept.replaced_by or ""))
        yield concept._replace(uri=base_uri + name, deprecated=True, replaced_by=heir)
