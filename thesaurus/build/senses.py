"""Gives each sense of a draft's terms a row of its own, with the links and the text that fit it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from thesaurus.curation.links import among, both_ways, first_of_each_pair, repeated_for
from thesaurus.model.definition import Definition
from thesaurus.model.draft import Draft, TermFacts
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import SURE, Links, Pairs, Type
from thesaurus.model.senses import Sense
from thesaurus.relations.senses.found import Found, Senses
from thesaurus.relations.senses.links import GOOD_FIT, Router
from thesaurus.relations.senses.topics import Topics
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.content import ContentWords
from thesaurus_etl.text.statements import FEWEST_WORDS

T = TypeVar("T")
CONTEXTS = 30


def with_senses(draft: Draft, topics: Topics, split: Senses) -> Draft:
    """Split these rows of the lexicon. A term's commonest sense keeps its row of the draft."""
    if not (senses := [each for row in sorted(split) for each in split[row]]):
        return draft
    lexicon, count = topics.lexicon, len(draft.labels)
    rows = np.array([*range(lexicon.size), *map(lexicon.find, draft.labels[lexicon.size :])])
    places = np.zeros(len(lexicon), int)
    places[rows] = np.arange(count)
    owners = places[[each.row for each in senses]]
    router = Router(topics, rows, senses, owners)
    links = _links(draft.links, router, senses, owners, places, count)

    # Until here the senses were numbered after the draft's rows. `order` has each row's number.
    order, numbers = np.arange(count), count + np.arange(len(senses))
    is_first = np.diff(owners, prepend=-1) != 0
    order[owners[is_first]] = numbers[is_first]
    order = np.insert(order, draft.size, numbers[~is_first])
    final = np.zeros(count + len(senses), int)
    final[order] = np.arange(len(order))

    def column(old: Sequence[T], new: Sequence[T]) -> list[T]:
        return [*map([*old, *new].__getitem__, order.tolist())]

    of = [*zip(senses, owners.tolist(), strict=True)]
    uses = [each for row in sorted(split) for each in _uses(lexicon, split[row])]
    defined = _defined(draft, topics, senses, owners, router.centres)
    return replace(
        draft,
        labels=column(draft.labels, [each.label for each in senses]),
        keys=column(draft.keys, [draft.keys[owner] for _, owner in of]),
        frequencies=column(draft.frequencies, uses),
        facts=column(draft.facts, [_facts(draft.facts[owner], each) for each, owner in of]),
        definitions=column(draft.definitions, [text for text, _ in defined]),
        close_matches=column(draft.close_matches, [uri for _, uri in defined]),
        links=links.replace(left=final[links.left], right=final[links.right]),
        concept_scores=np.zeros(len(order), np.float32),
        senses={
            int(final[number]): Sense(each.qualifier, _contexts(lexicon, each))
            for number, each in zip(numbers, senses, strict=True)
            if each.qualifier or each.expansions
        },
    )


def _links(
    links: Links, router: Router, senses: Sequence[Found], owners: Ints, places: Ints, count: int
) -> Links:
    readings = [
        (count + at, places[each.expansions[0]], each.probability)
        for at, each in enumerate(senses)
        if each.expansions
    ]
    left, right, probabilities = np.array(readings).reshape(-1, 3).T
    named = Pairs(left.astype(int), right.astype(int), probabilities.astype(np.float32))
    synonyms = Links.typed(Type.SYNONYM, named, named.scores.clip(SURE))
    before = both_ways(synonyms.replace(left=owners[synonyms.left - count]))
    routed, own = map(router.routed, (links.where(~among(links, before)), router.own_links()))
    routed = Links.join(routed, own.where(~among(own, routed.where(routed.types == Type.BROADER))))
    # A reading's concept takes its parents from the expansion.
    is_upward = np.isin(routed.types, (Type.BROADER, Type.LIKELY_BROADER))
    routed = routed.where(~(is_upward & np.isin(routed.left, synonyms.left)))
    # An expansion from beyond the vocabulary has no related terms but its reading's.
    is_related = routed.types == Type.RELATED
    bare = synonyms.where(~np.isin(synonyms.right, links.left[links.types == Type.RELATED]))
    related = routed.where(is_related)
    related = Links.join(related, repeated_for(related, bare.reversed()))
    related = first_of_each_pair(related.where(related.left != related.right))
    return Links.join(router.routed(synonyms), routed.where(~is_related), related)


def _uses(lexicon: Lexicon, senses: Sequence[Found]) -> list[int]:
    """Share out a term's uses, so that rounding loses none."""
    totals = np.cumsum([0, *(each.share for each in senses)]) * lexicon.frequencies[senses[0].row]
    return [max(uses, 1) for uses in np.diff(totals.round()).astype(int).tolist()]


def _facts(facts: TermFacts, sense: Found) -> TermFacts:
    documents = facts.documents and max(round(facts.documents * sense.documents), 1)
    if not sense.qualifier:
        return facts._replace(documents=documents)
    return TermFacts(facts.probability, documents, "term" if sense.label.islower() else "name")


def _contexts(lexicon: Lexicon, sense: Found) -> tuple[str, ...]:
    keys = map(lexicon.keys.__getitem__, sense.telling)
    return tuple(key for key in keys if " " not in key)[:CONTEXTS]


def _defined(
    draft: Draft, topics: Topics, senses: Sequence[Found], owners: Ints, centres: Floats
) -> list[tuple[Definition | None, str | None]]:
    """Give a term's definition and close match to the sense that fits, and the others a gloss."""
    found: list[tuple[Definition | None, str | None]] = [
        (Definition(each.gloss, "dictionary"), None)
        if each.gloss and len(each.gloss.split()) >= FEWEST_WORDS
        else (None, None)
        for each in senses
    ]
    for owner in np.unique(owners).tolist():
        if definition := draft.definitions[owner]:
            own, lexicon = np.flatnonzero(owners == owner).tolist(), topics.lexicon
            keys = ContentWords.of([definition.text], lexicon.normaliser).keys
            words = sorted({*map(lexicon.find, keys)} - {-1, senses[own[0]].row})
            fits = centres[own] @ topics.of_words(dict.fromkeys(words, 1))
            fits += [senses[each].gloss == definition.text for each in own]
            if fits.max() >= GOOD_FIT and not senses[best := own[fits.argmax()]].expansions:
                found[best] = definition, draft.close_matches[owner]
    return found
