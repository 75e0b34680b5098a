"""What a wordnet says that some nouns may mean, as points among the corpus's topics."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from thesaurus.dictionaries.lookup import Dictionaries
from thesaurus.dictionaries.meanings import read_links_around, read_meaning_words, read_meanings
from thesaurus.relations.senses.topics import Topics
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.content import ContentWords

SUBJECT_WEIGHT = 2  # against 1 for a word of the gloss


@dataclass(frozen=True, eq=False)
class Meaning:
    """Its words are rows of the lexicon."""

    id: int
    gloss: str
    prior: float  # its share of the term's uses, going by the dictionary
    is_name: bool
    subjects: list[int]
    words: Mapping[int, float]  # of its gloss, its synonyms and the meanings linked to it
    vector: Floats


def meanings_of(wordnet: Dictionaries, topics: Topics, rows: Ints) -> dict[int, list[Meaning]]:
    """List the meanings as a noun of each of these terms that has several."""
    found: dict[int, list[Meaning]] = defaultdict(list)
    lexicon, sources, find = wordnet.lexicon, wordnet.sources, cache(wordnet.lexicon.find)
    senses = wordnet.senses(lexicon.at(rows))
    facts = read_meanings(sources, senses.meanings, "part_of_speech", "gloss", "topics")
    nouns = sorted(meaning for meaning, (part, *_) in facts.items() if part == "noun")
    linked = defaultdict(set)
    for start, _, end in read_links_around(sources, np.array(nouns, int)):
        linked[start].add(end)
        linked[end].add(start)
    words = read_meaning_words(sources, np.array([*nouns, *linked], int))
    glosses = ContentWords.of((facts[each][1] for each in nouns), lexicon.normaliser)
    bags = {
        meaning: defaultdict(float, {find(glosses.keys[word]): 1.0 for word in own})
        for meaning, own in zip(nouns, glosses.counts().tolil().rows, strict=True)
    }
    for meaning, bag in bags.items():
        for other in (meaning, *sorted(linked[meaning])):
            # A word counts for less if it usually means something else, or is one of many.
            share = 1 if other == meaning else len(linked[meaning]) ** -0.3
            for word, rank in words.get(other, {}).items():
                bag[find(word)] += share / rank
        for subject in facts[meaning][2]:
            bag[find(subject)] += SUBJECT_WEIGHT

    priors = (1 + senses.frequencies) / senses.ranks**0.5
    priors /= np.bincount(senses.terms, priors)[senses.terms]
    columns = rows[senses.terms].tolist(), senses.meanings.tolist(), priors.tolist()
    for row, meaning, prior in zip(*columns, strict=True):
        if meaning in bags:
            _, gloss, subjects = facts[meaning]
            own = {word: weight for word, weight in bags[meaning].items() if word not in (row, -1)}
            is_name = not any(map(str.islower, words[meaning]))
            about = gloss, prior, is_name, [*map(find, subjects)], own, topics.of_words(own)
            found[row].append(Meaning(meaning, *about))
    return {row: own for row, own in found.items() if len(own) > 1}
