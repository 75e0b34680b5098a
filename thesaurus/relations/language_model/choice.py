"""Chooses the questions that are still to be asked, the most useful first."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from thesaurus.corpus.telling_sentences import telling_sentences
from thesaurus.ingest.answers import Answered
from thesaurus.model.blocklist import Blocklist
from thesaurus.model.pairs import Pairs, Type
from thesaurus.relations.hierarchy.prediction import PROPOSED
from thesaurus.relations.language_model.findings import Findings
from thesaurus.terms.facts import is_acronym
from thesaurus_etl.arrays import pointers
from thesaurus_etl.sources.language_model.questions import Question

CANDIDATES, MOST_SYNONYMS, MOST_PARENTS = 25, 6, 14
FIELD_TERMS = 12


def open_questions(
    found: Findings, neighbours: Pairs, answered: Sequence[Answered], blocklist: Blocklist
) -> list[Question]:
    """Ask about each new concept, and about any that has a likely link which was never offered."""
    lexicon, concepts, labels = found.lexicon, found.concepts, found.lexicon.labels
    parents = found.hypernyms.pairs.best(MOST_PARENTS)
    likely = _by_term(parents.where(parents.scores >= PROPOSED), lexicon.size)
    possible, synonyms = _by_term(parents, lexicon.size), _by_term(_synonyms(found), lexicon.size)
    near = neighbours.replace(right=concepts[neighbours.right]).distinct()
    nearest = _by_term(near.best(CANDIDATES), lexicon.size)
    offered = defaultdict[int, set[int]](set)
    for question, _ in answered:
        if (row := lexicon.find(question.term)) >= 0:
            rows = [each for each in map(lexicon.find, question.candidates) if each >= 0]
            offered[concepts[row]] |= {row, *rows, *concepts[rows].tolist()}

    def allowed(rows: list[int]) -> list[int]:
        return [row for row in dict.fromkeys(rows) if not blocklist.occurs_in(labels[row])]

    new, further = [], []
    for term in allowed(_most_useful_first(found, parents)):
        rows = allowed([term, *synonyms[term], *possible[term], *nearest[term]])[1:]
        question = Question(labels[term], sorted(labels[row] for row in rows[:CANDIDATES]))
        if term not in offered:
            new.append(question)
        elif not offered[term].issuperset(allowed(synonyms[term] + likely[term])):
            further.append(question)
    known = {question.id for question, _ in answered}
    return [each for each in new + further if each.id not in known]


def with_sentences(
    questions: Sequence[Question], found: Findings, blocklist: Blocklist
) -> list[Question]:
    if not (questions and found.corpus):
        return [*questions]
    rows = [found.lexicon.find(each.term) for each in questions]
    sentences, asked = telling_sentences(found.corpus, found.lexicon, np.array(rows)), []
    for question, row in zip(questions, rows, strict=True):
        own = {text: key for text, key in sentences.get(row, ()) if not blocklist.occurs_in(text)}
        documents = [key.hex() for key in own.values()]
        asked.append(question._replace(sentences=[*own], documents=documents))
    return asked


def field_terms(found: Findings, blocklist: Blocklist) -> list[str]:
    """List the commonest nouns, which tell a model what field it is in."""
    lexicon = found.lexicon
    nouns = np.flatnonzero(lexicon.is_noun[: lexicon.size])
    commonest = nouns[np.argsort(-lexicon.frequencies[nouns], kind="stable")[:FIELD_TERMS]]
    return [label for label in lexicon.at(commonest).labels if not blocklist.occurs_in(label)]


def _most_useful_first(found: Findings, parents: Pairs) -> list[int]:
    """A concept is worth more if it is common, and if it has no sure parent."""
    lexicon, size = found.lexicon, found.lexicon.size
    doubts, best = np.ones(size), parents.best(1)
    doubts[best.left] -= best.scores
    worths = np.log(2 + lexicon.frequencies[:size]) * (1 + doubts)
    terms = np.flatnonzero((found.concepts[:size] == np.arange(size)) & ~found.is_ambiguous[:size])
    return [*terms[np.argsort(-worths[terms], kind="stable")].tolist()]


def _synonyms(found: Findings) -> Pairs:
    """Pair each concept with its labels and likely labels. The corpus knows its acronyms best."""
    links, labels = found.synonym_links, found.lexicon.labels
    links = links.where(links.types != Type.EXPANSION)
    pairs = Pairs(links.left, links.right, links.scores)
    pairs = Pairs.join(pairs, pairs.reversed())
    pairs = pairs.replace(left=found.concepts[pairs.left])
    is_short = np.array([is_acronym(labels[row]) for row in pairs.right.tolist()], bool)
    is_settled = is_short & (found.concepts[pairs.right] == pairs.left)
    is_open = (pairs.left >= 0) & (pairs.left != pairs.right) & ~is_settled
    return pairs.where(is_open).distinct().best(MOST_SYNONYMS)


def _by_term(pairs: Pairs, size: int) -> list[list[int]]:
    """List each term's partners, the best first."""
    left, right, _ = pairs.where(np.lexsort((-pairs.scores, pairs.left)))
    return [each.tolist() for each in np.split(right, pointers(left, size)[1:-1])]
