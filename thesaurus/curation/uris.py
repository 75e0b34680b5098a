"""Gives concepts URIs that last. One that is issued is never dropped."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from thesaurus.model.draft import Draft
from thesaurus_etl.hashing import digest

NAME_LENGTH = 10


class Concept(NamedTuple):
    """A row of the table `concept`."""

    uri: str
    label: str
    key: str
    definition: str | None
    close_match: str | None
    deprecated: bool
    replaced_by: str | None
    generation: int  # URIs that were issued later have a higher one
    status: str = "proposed"
    withheld: bool = False


def issue(
    draft: Draft,
    preferred: Sequence[int],
    issued: Sequence[Concept],
    former: Mapping[str, str],
    base_uri: str,
    kept: Mapping[int, str],
) -> tuple[list[str], list[Concept]]:
    """Each term's concept URI, and all concepts: the draft's, and those that have gone away.

    `former` has the concept URI of each key that was published until now. The preferred terms
    in `kept` have URIs from a kept vocabulary, whose concepts are not among those returned.
    """
    known = {name_of(concept.uri): concept for concept in issued}
    free, names = dict(known), dict[int, str]()
    for *_, term, name in sorted(_claims(draft, preferred, known, former)):
        if preferred[term] not in names and preferred[term] not in kept and name in free:
            del free[name]
            names[preferred[term]] = name
    taken = {*known, *map(name_of, kept.values())}
    for term in sorted(set(preferred) - {*names, *kept}, key=draft.labels.__getitem__):
        name = derived_name(draft.keys[term])
        while name in taken:
            name = derived_name(name)
        names[term] = name
        taken.add(name)

    uris = [kept.get(term) or base_uri + names[term] for term in preferred]
    best_last = sorted(range(len(preferred)), key=lambda term: (preferred[term] == term, -term))
    definitions, matches = (
        {preferred[term]: values[term] for term in best_last if values[term]}
        for values in (draft.definitions, draft.close_matches)
    )
    newest = max((concept.generation for concept in issued), default=0) + 1
    current = [
        Concept(
            uris[term],
            draft.labels[term],
            draft.keys[term],
            definitions.get(term),
            matches.get(term),
            deprecated=False,
            replaced_by=None,
            generation=known[name].generation if name in known else newest,
        )
        for term, name in sorted(names.items())
    ]

    # A URI that goes away follows its label, or else its other terms, or else its replacement.
    of_key = {draft.keys[term]: uris[term] for term in best_last}
    heirs = {name_of(uri): of_key[key] for key, uri in sorted(former.items()) if key in of_key}
    heirs |= {name: of_key[gone.key] for name, gone in free.items() if gone.key in of_key}
    heirs |= {name: base_uri + name for name in names.values()}
    return uris, current + [
        gone._replace(
            uri=base_uri + name,
            deprecated=True,
            replaced_by=heirs.get(name) or heirs.get(name_of(gone.replaced_by or "")),
        )
        for name, gone in sorted(free.items())
    ]


def name_of(uri: str) -> str:
    """What outlives a change of `base_uri`."""
    return uri[-NAME_LENGTH:]


def derived_name(text: str) -> str:
    return digest(text).hex()[:NAME_LENGTH]


def _claims(
    draft: Draft, preferred: Sequence[int], known: Mapping[str, Concept], former: Mapping[str, str]
) -> Iterator[tuple[bool, bool, int, int, bool, int, str]]:
    """Each term's claims on names, as tuples that sort the strongest first.

    A merge keeps the older URI, and a split returns it to the term that it was issued for. So
    a rollback, which undoes either, restores the URIs too.
    """
    by_label, by_key = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    for name, concept in known.items():
        by_label[concept.label].append(name)
        by_key[concept.key].append(name)
    for term, (label, key) in enumerate(zip(draft.labels, draft.keys, strict=True)):
        first = derived_name(key)
        founded = [first] if first in known and known[first].key != key else []
        # A term that has left a concept must not take its URI at some later publication.
        if founded and not known[first].deprecated and name_of(former.get(key, first)) != first:
            founded = []
        # Painting and Paintings may share a key, so it counts only for a label that is new.
        grounds = (founded, by_label[label], [] if by_label[label] else by_key[key])
        is_alternative = preferred[term] != term
        for ground, names in enumerate(grounds):
            for name in names:
                concept = known[name]
                yield (
                    False,
                    concept.deprecated,
                    concept.generation,
                    ground,
                    is_alternative,
                    term,
                    name,
                )
        if key in former:
            yield True, False, 0, 0, is_alternative, term, name_of(former[key])
