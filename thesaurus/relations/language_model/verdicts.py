"""Turns a model's answers into votes on the lexicon's pairs. Nothing else that it said counts."""

from collections import defaultdict
from collections.abc import Container, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from thesaurus.ingest.answers import Answered
from thesaurus.model.definition import Definition
from thesaurus.model.pairs import Pairs
from thesaurus.relations.language_model.findings import Findings

MOST_NAMED = 3  # of each list, labels that were not offered
# These votes count for less, since they are right less often.
FURTHER, FROM_ABOVE = 0.5, 0.3  # for a second parent; a class's, for a kind
Votes = dict[tuple[int, int], float]


class Verdicts(NamedTuple):
    """A pair's vote lies between -1, against it, and 1. The pairs are distinct."""

    parents: Pairs  # of a concept, and a concept or a row beyond the vocabulary
    possible: Pairs  # the same, where it was not sure
    synonyms: Pairs  # of rows, the later first
    unrelated: Pairs  # of concepts, both ways
    refused: list[int]  # concepts that are no terms
    definitions: dict[int, Definition]


def verdicts_of(
    answered: Sequence[Answered], found: Findings, loaded_documents: Container[str]
) -> Verdicts:
    """A later answer overrules an earlier one. Two terms' votes on their own pair are averaged."""
    lexicon, concepts = found.lexicon, found.concepts.tolist()
    parents, from_above, possible, synonyms, unrelated = (Votes() for _ in range(5))
    is_term, definitions = dict[int, bool](), dict[int, Definition]()

    def concept(row: int) -> int:
        return row if concepts[row] < 0 else int(concepts[row])

    def chosen(labels: list[str], offered: list[int], most_named: int = MOST_NAMED) -> list[int]:
        rows = [row for row in map(lexicon.find, labels) if row >= 0]
        named = [row for row in rows if row not in offered and lexicon.frequencies[row]]
        return [row for row in dict.fromkeys(rows) if row in offered or row in named[:most_named]]

    def above(labels: list[str], offered: list[int]) -> list[int]:
        """No parent is added to a vocabulary that the user brings."""
        rows = chosen(labels, offered)
        return [concept(row) for row in rows if concepts[row] >= 0 or not found.corpus.vocabularies]

    for question, answer in answered:
        row = lexicon.find(question.term)
        if row < 0 or concepts[row] < 0 or found.is_ambiguous[row]:
            continue
        term = concept(row)
        offered = [each for each in map(lexicon.find, question.candidates) if each >= 0]
        synonyms |= {(row, each): -1 for each in offered}
        synonyms |= {(row, each): 1 for each in chosen(answer.synonyms, offered)}
        for votes in (parents, unrelated):
            votes |= {(term, concept(each)): -1 for each in offered}
        unrelated |= {(term, concept(each)): 1 for each in chosen(answer.unrelated, offered, 0)}
        sure = [*dict.fromkeys(above(answer.broader, offered))]
        # What follows a parent of the model's own naming is only a stand-in for it.
        wanted = sure if sure[:1] and sure[0] in map(concept, offered) else sure[:1]
        parents |= {(term, each): FURTHER if place else 1 for place, each in enumerate(wanted)}
        possible |= {(term, each): 1 for each in sure + above(answer.perhaps_broader, offered)}
        kinds = (
            concept(each) for each in chosen(answer.narrower, offered, 0) if concepts[each] >= 0
        )
        from_above |= {(each, term): FROM_ABOVE for each in kinds}
        is_term[term] = answer.is_term
        if answer.definition and all(each in loaded_documents for each in question.documents):
            document = bytes.fromhex(question.documents[0])
            definitions[term] = Definition(answer.definition, "model", document)

    classes = {parent for (_, parent), vote in parents.items() if vote > 0}
    refused = [term for term in is_term if not is_term[term] and term not in classes]
    apart = _averaged(unrelated)
    apart = apart.where(apart.scores > 0)
    both_ways = Pairs.join(apart, apart.reversed()).distinct()
    upward = _pairs(from_above | parents), _pairs(possible)
    return Verdicts(*upward, _averaged(synonyms), both_ways, refused, definitions)


def _averaged(votes: Votes) -> Pairs:
    each_way = defaultdict(list)
    for pair, vote in votes.items():
        each_way[max(pair), min(pair)].append(vote)
    return _pairs({pair: fmean(own) for pair, own in each_way.items()})


def _pairs(votes: Votes) -> Pairs:
    left, right = np.array([*votes], int).reshape(-1, 2).T
    return Pairs(left, right, np.array([*votes.values()], "f4")).where(left != right).distinct()
