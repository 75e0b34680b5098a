"""Finds which sense of a word each earlier concept of that word goes on as."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.curation.sense_index import SAME_NAME, SenseIndex
from thesaurus.curation.signatures import LEAST_SHARE, share, sign
from thesaurus.curation.uris import Claim, derived_name, name_of
from thesaurus.model.edition import Concept, Edition
from thesaurus.model.senses import bare_key, is_qualified

UNCHANGED = 4  # more than any other sense can fit


class Meaning(NamedTuple):
    """A concept that had a word among its labels."""

    concept: Concept
    label: str  # the sense's name, or the word itself
    entry: str  # the signature of its published entry
    is_whole: bool  # the word had no other sense


def split_words(senses: SenseIndex, previous: Edition) -> set[str]:
    """List the keys of the words that are split, or have been."""
    keys = [senses.keys[row] for row in senses.siblings]
    keys += [term.key for term in previous.terms if term.sense]
    keys += [c.key for c in previous.concepts.values() if c.signature and is_qualified(c.key)]
    return {*map(bare_key, keys)}


def claims(senses: SenseIndex, rows: Iterable[int], previous: Edition) -> dict[int, list[Claim]]:
    """List the URIs that each term may bring to its concept, for the terms of split words."""
    words, by_word, editors = split_words(senses, previous), defaultdict(list), set()
    for row in rows if words else ():
        if (word := bare_key(key := senses.keys[row])) in words:
            if is_qualified(key) and not senses.signature(row):
                editors.add(senses.labels[row])  # these go by their labels, as other terms do
            else:
                by_word[word].append(row)
    found: dict[int, list[Claim]] = {row: [] for own in by_word.values() for row in own}
    for word, meanings in _meanings(previous, by_word).items():
        own = sorted(by_word[word], key=lambda row: -senses.frequencies[row])
        wanted = [each for each in meanings if each.label not in editors]
        for row, claim in _matched(senses, word, own, wanted):
            found[row].append(claim)
    return found


def signed(
    senses: SenseIndex,
    concepts: Mapping[int, Concept],
    claimed: Mapping[int, Sequence[Claim]],
    previous: Edition,
) -> Iterator[Concept]:
    """Give these terms' concepts the signature of the sense that has brought each its URI.

    A word that is whole again keeps the one that it had, for the day that it is split again.
    """

    def has_brought(row: int) -> bool:
        return any(claim.name == name_of(concepts[row].uri) for claim in claimed[row])

    for row in sorted(concepts, key=lambda row: (has_brought(row), senses.frequencies[row])):
        before = previous.concepts.get(concepts[row].id)
        if row not in senses.expansions:
            signature = senses.signature(row) or (before.signature if before else None)
            yield concepts[row]._replace(signature=signature)


def _matched(
    senses: SenseIndex, word: str, rows: list[int], meanings: list[Meaning]
) -> Iterator[tuple[int, Claim]]:
    """Give each meaning to the term that fits it best, and to the commonest of equals."""
    matches, best = [], defaultdict[int, float](float)
    for meaning in meanings:
        concept, was_whole = meaning.concept, meaning.is_whole
        fits = [_fit(senses, meaning, row) for row in rows]
        fit, row = max(fits), rows[int(np.argmax(fits))]
        # An acronym is only a label of its expansion's concept, as the word may be of a synonym's.
        issued = derived_name(word), derived_name(senses.keys[row])
        is_own = bare_key(concept.key) == word or name_of(concept.uri) in issued
        # A whole word takes in any of its senses, even with nothing to show for it.
        if fit >= LEAST_SHARE or (is_own and (was_whole or not is_qualified(senses.keys[row]))):
            matches.append((concept, row, fit, is_own and row not in senses.expansions))
            best[row] = max(best[row], fit * (is_own and not concept.deprecated))
    for concept, row, fit, is_own in matches:
        # Seniority decides a merge, but only among the senses that the term has much of.
        yield row, Claim(name_of(concept.uri), is_own and 2 * fit >= best[row], fit)


def _fit(senses: SenseIndex, meaning: Meaning, row: int) -> float:
    # What a sense was when it had the URI counts for more than what has joined it since.
    profile = senses.profile(row)
    fit = 2 * share(meaning.concept.signature, profile) + share(meaning.entry, profile)
    if meaning.label != senses.labels[row]:
        return fit
    # Its name settles the matter, unless a qualifier has passed to quite another sense.
    is_another = meaning.concept.signature and fit < LEAST_SHARE and row not in senses.expansions
    is_current = not (meaning.concept.deprecated or (is_another and senses.signature(row)))
    return fit + (UNCHANGED if is_current else SAME_NAME)


def _meanings(previous: Edition, words: Collection[str]) -> dict[str, list[Meaning]]:
    terms, links = previous.terms, previous.relations
    found = defaultdict[str, dict[str, Meaning]](dict)  # by word and URI
    for at, term in enumerate(terms if words else ()):
        if (word := bare_key(term.key)) in words:
            start, end = np.searchsorted(links.left, [at, at + 1])
            keys = (bare_key(terms[other].key) for other in links.right[start:end].tolist())
            entry = sign(key for key in keys if key != word)
            concept, is_whole = previous.concepts[term.concept_id], term.key == word
            meaning = Meaning(concept, term.sense or term.label, entry, is_whole and not term.sense)
            found[word].setdefault(concept.uri, meaning)
    for concept in previous.concepts.values() if words else ():
        if concept.deprecated and (word := bare_key(concept.key)) in words:
            heir = None if concept.signature else found[word].get(concept.replaced_by or "")
            meaning = Meaning(
                concept, concept.label, heir.entry if heir else "", concept.key == word
            )
            found[word][concept.uri] = meaning
    return {
        word: [each for each in own.values() if each.concept.status != "imported"]
        for word, own in found.items()
    }
