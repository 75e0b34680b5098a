"""The dictionary senses of some terms, with the words and first sentence of each meaning."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from thesaurus.dictionaries.lookup import Dictionaries
from thesaurus.dictionaries.meanings import read_meaning_words, read_meanings, source_places
from thesaurus.model.lexicon import Terms
from thesaurus.runtime.memo import memoised
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.token_classes import PartOfSpeech

OUT_OF_USE = {"obsolete", "archaic", "rare", "dialectal", "nonce", "nonstandard", "poetic"}
MARKED = {"slang", "dated", "derogatory", "vulgar", "offensive", "ethnic slur", "humorous"}
# A vocabulary large enough to feel this limit is general language, whose senses come first.
SENSES_A_SOURCE, FEWEST_SENSES = 200_000, 3

_ASIDE = re.compile(r"\s*\((?:[^()]|\([^()]*\))*\)| /[^/ ]*[ˈˌː][^/]{0,40}/")
_SENTENCE_END = re.compile(r"(?<=[a-z\d)\"' ]{2}[a-z\d)\"' ]\.)\s+(?=[A-Z])")


class Gloss(NamedTuple):
    kind: str  # of source
    words: list[str]
    part_of_speech: str
    definition: str
    topics: list[str]
    uri: str | None

    @property
    def text(self) -> str:
        """What is embedded. The words tell the model which meaning a terse definition is of."""
        is_unlabelled = self.topics and not self.definition.startswith("(")
        topics = f"({', '.join(self.topics[:2])}) " if is_unlabelled else ""
        return f"{', '.join(self.words[:4])}: {topics}{self.definition}"


@dataclass(frozen=True)
class Glossary:
    """The arrays have an item for each sense, in order of term."""

    terms: Ints
    places: Ints  # in `meanings` and `glosses`
    priors: Floats  # how usual the sense is, by its dictionary; 1 for the most usual there
    meanings: Ints
    glosses: list[Gloss]


@memoised
def glossary(dictionaries: Dictionaries, terms: Terms) -> Glossary:
    sources, lexicon = dictionaries.sources.loaded, dictionaries.lexicon
    senses, columns = (
        dictionaries.senses(terms),
        ("usage", "part_of_speech", "gloss", "topics", "uri"),
    )
    facts = read_meanings(dictionaries.sources, senses.meanings, *columns)
    words = read_meaning_words(dictionaries.sources, senses.meanings)
    parts = np.where(terms.rows >= 0, lexicon.parts_of_speech[terms.rows], -1).tolist()

    def standing_of(term: int, meaning: int) -> float:
        if meaning not in facts:
            return 0
        usage, part_of_speech, gloss, *_ = facts[meaning]
        agreement = _agreement(terms.labels[term], parts[term], part_of_speech, words[meaning])
        return _standing(usage, part_of_speech, gloss) * agreement

    standing = np.array([*map(standing_of, senses.terms.tolist(), senses.meanings.tolist())])
    priors = standing * (1 + senses.frequencies) ** 0.5 / senses.ranks**0.5

    groups = senses.terms * len(sources) + source_places(senses.meanings)
    order = np.lexsort((-priors, groups))
    firsts = np.searchsorted(groups[order], groups[order])
    is_wordnet = np.array([source.kind == "wordnet" for source in sources])
    most = max(FEWEST_SENSES, SENSES_A_SOURCE // lexicon.whole_size)
    has_room = (np.arange(len(order)) - firsts < most) | is_wordnet[groups[order] % len(sources)]
    is_chosen = has_room & (priors[order] > 0)
    chosen, best = order[is_chosen], order[firsts[is_chosen]]

    meanings, places = np.unique(senses.meanings[chosen], return_inverse=True)
    glosses = []
    for meaning, source in zip(meanings.tolist(), source_places(meanings).tolist(), strict=True):
        (_, part_of_speech, gloss, topics, uri), kind = facts[meaning], sources[source].kind
        definition = first_sentence(gloss) if kind == "dbpedia" else gloss
        glosses.append(Gloss(kind, [*words[meaning]], part_of_speech, definition, topics, uri))
    return Glossary(senses.terms[chosen], places, priors[chosen] / priors[best], meanings, glosses)


def _standing(usage: list[str], part_of_speech: str, gloss: str) -> float:
    if not gloss or not OUT_OF_USE.isdisjoint(usage):
        return 0
    # A thesaurus's terms are mostly nouns.
    return (1 if MARKED.isdisjoint(usage) else 0.2) * (1 if part_of_speech == "noun" else 0.7)


def _agreement(label: str, used_as: int, part_of_speech: str, words: Collection[str]) -> float:
    """Score how well a meaning suits a term's part of speech in the corpus (-1 if unknown)."""
    if used_as != PartOfSpeech.NAME:
        return 1 if used_as < 0 or PartOfSpeech(used_as).name.lower() == part_of_speech else 0.4
    # The telescopes GONG and Swift are neither an instrument of music nor a bird.
    if label.isupper():
        return any(word.isupper() for word in words)
    return 1 if not all(word.islower() for word in words) else 0.1


def first_sentence(abstract: str) -> str:
    """Take the first sentence, less its sounds, and its brackets, which mostly hold etymology."""
    sentence = _SENTENCE_END.split(_ASIDE.sub("", abstract[:1000]), maxsplit=1)[0]
    return re.sub(r" +(?=[,.;:]|'s\b)", "", " ".join(sentence.split()))
