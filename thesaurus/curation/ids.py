"""Gives terms and base concepts ids that last. They fit in 53 bits, as JavaScript's numbers do."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from thesaurus.model.edition import Concept, Edition, Term
from thesaurus.model.resolver import Resolver
from thesaurus.model.senses import is_qualified
from thesaurus_etl.hashing import digest

T = TypeVar("T", Term, Concept)
_FIRST_BASE_ID = 1 << 52  # above every id that a URI of ours spells


def refolded(previous: Edition, resolver: Resolver) -> Edition:
    """Give the new key to each term whose label and key have both changed, as an upgrade may."""

    def rekeyed(each: T) -> T:
        if resolver.exact(each.label, each.key) is not None or is_qualified(each.key):
            return each
        row = resolver.successor(each.label, each.key)
        return each if row is None else each._replace(key=resolver.keys[row])

    terms = [*map(rekeyed, previous.terms)]
    concepts = {id: c if c.deprecated else rekeyed(c) for id, c in previous.concepts.items()}
    return replace(previous, terms=terms, concepts=concepts)


def term_ids(labels: Sequence[str], keys: Sequence[str], previous: Iterable[Term]) -> list[int]:
    """Give each term the id that its label had, or else its key, or else a hash of its key."""
    key_of = dict(zip(labels, keys, strict=True))
    before = {term.label: term for term in previous}
    ids = {label: before[label].id for label in key_of.keys() & before.keys()}
    vacant = defaultdict[str, list[int]](list)
    for label in sorted(before.keys() - key_of.keys()):
        vacant[before[label].key].append(before[label].id)
    taken, bearers = {term.id for term in before.values()}, Counter(key_of.values())
    for label in sorted(key_of.keys() - before.keys()):
        key = key_of[label]
        if vacant.get(key):
            ids[label] = vacant[key].pop(0)
        else:
            ids[label] = _take_hash(key if bearers[key] == 1 else f"{key}\n{label}", taken)
    return [ids[label] for label in labels]


def base_concept_ids(
    uris: Iterable[str], previous: Mapping[str, int], ours: Iterable[int], base_uri: str
) -> dict[str, int]:
    """Give each URI the id that it had, or that it spells if we issued it, or else its hash."""
    ids, taken = {}, set(ours)
    issued = re.compile(re.escape(base_uri) + "([0-9a-f]{10})")
    for uri in sorted(uris, key=lambda uri: (uri not in previous, uri)):
        name = issued.fullmatch(uri)
        own = previous.get(uri, int(name[1], 16) if name else None)
        ids[uri] = _take_hash(uri, taken, _FIRST_BASE_ID) if own is None or own in taken else own
        taken.add(ids[uri])
    return ids


def _take_hash(text: str, taken: set[int], first: int = 0) -> int:
    """Find a hash of the text that is not taken yet, and add it to those that are."""
    while (number := first + (int.from_bytes(digest(text)[:7]) >> 4)) in taken:
        text += "\n"
    taken.add(number)
    return number
