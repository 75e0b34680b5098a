"""Gives concepts URIs that last. One that is issued is never dropped, nor given to another."""

from collections.abc import Sequence
from typing import NamedTuple

from thesaurus.fingerprints import digest
from thesaurus.relations.draft import Draft

NAME_LENGTH = 10


class Concept(NamedTuple):
    """A row of the table `concept`."""

    uri: str
    label: str
    key: str
    definition: str | None
    close_match: str | None
    deprecated: bool = False
    replaced_by: str | None = None


def issue(
    draft: Draft, preferred: Sequence[int], issued: Sequence[Concept], base_uri: str
) -> tuple[list[str], list[Concept]]:
    """Each term's concept URI, and all concepts: the draft's, and those that have gone away."""
    # A concept's name outlives a change of `base_uri`.
    free = {concept.uri[-NAME_LENGTH:]: concept for concept in issued}
    taken, names = set(free), dict[int, str]()
    # Among several claims on a name, the exact label and the preferred term come first.
    in_order = sorted(range(len(preferred)), key=lambda term: preferred[term] != term)
    for texts, field in ((draft.labels, "label"), (draft.keys, "key")):
        live_last = sorted(free.items(), key=lambda item: (not item[1].deprecated, item[0]))
        owners = {getattr(concept, field): name for name, concept in live_last}
        for term in in_order:
            if preferred[term] not in names and (name := owners.get(texts[term], "")) in free:
                names[preferred[term]] = name
                del free[name]
    for term in sorted(set(preferred) - set(names), key=draft.labels.__getitem__):
        name = draft.keys[term]
        while (name := digest(name).hex()[:NAME_LENGTH]) in taken:
            pass
        names[term] = name
        taken.add(name)

    uris = [base_uri + names[term] for term in preferred]
    definitions, matches = (
        {preferred[term]: values[term] for term in reversed(in_order) if values[term]}
        for values in (draft.definitions, draft.close_matches)
    )
    current = [
        Concept(uris[t], draft.labels[t], draft.keys[t], definitions.get(t), matches.get(t))
        for t in sorted(names)
    ]
    successors = dict(zip(draft.keys, uris, strict=True))
    gone = [
        concept._replace(
            uri=base_uri + name, deprecated=True, replaced_by=successors.get(concept.key)
        )
        for name, concept in sorted(free.items())
    ]
    return uris, current + gone
