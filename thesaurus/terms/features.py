"""What the corpus, the dictionaries and the language at large say of each candidate term."""

import re
from collections import Counter

import numpy as np
from sqlalchemy import func, select

from thesaurus.learning.correction import Features
from thesaurus.store import copy, tables
from thesaurus.store.sources import Sources
from thesaurus.terms.extraction import Candidates
from thesaurus_etl.arrays import Floats
from thesaurus_etl.text.term_statistics import TermStatistics
from thesaurus_etl.text.token_classes import TokenClass
from thesaurus_etl.text.token_index import Kind, TokenIndex

UNLISTED_SHARE = 1e-8  # of general text, for a word that the reference list lacks
SHAPES = {
    "digit": r"\d",
    "opening digit": r"^\d",
    "closing number": r"\b\d+$",
    "hyphen": "-",
    "slash": "/",
    "identifier": r"_|\w\.\w|[a-z][A-Z]",
    "other sign": r"[^\w /-]",
    "capitals": r"^\W*[^\W_a-z]{2,}s?$",
    "inner acronym": r"[A-Z]{2}",
    "first capital": "^[A-Z]",
    "later capital": " [A-Z]",
}


def term_features(candidates: Candidates, dictionaries: Sources) -> Features:
    usage, labels = candidates.usage, candidates.labels
    defined = Counter[str]()
    for pair, documents in candidates.acronyms.items():
        defined.update(dict.fromkeys(pair, documents))
    definitions = np.array([defined.get(key, 0) for key in candidates.keys])
    uses = np.maximum(usage.uses, 1)
    own = {
        "uses": np.log(uses),
        "rate": np.log(uses / candidates.index.size),
        "uses a passage": uses / np.maximum(usage.passages, 1),
        "uses a document": uses / np.maximum(usage.documents, 1),
        "sentences": np.minimum(usage.sentences / uses, 1),
        "burstiness": _burstiness(usage),
        "capitalised": usage.capitalised,
        "sighted": candidates.sightings / uses,
        "acronym definitions": definitions / uses,
        "part of speech": candidates.parts_of_speech,
        "letters": np.array([*map(len, labels)]),
        **usage.shares,
        **_nesting(candidates),
        **_in_dictionaries(candidates, dictionaries),
    }
    participle = "|".join(candidates.guesser.language.participle_endings) or "(?!)"
    endings = {"inner participle": f"(?:{participle}) ", "last participle": f"(?:{participle})$"}
    for name, pattern in (SHAPES | endings).items():
        own[name] = np.array([*map(bool, map(re.compile(pattern).search, labels))])
    features = {**own, **_of_words(candidates, own)}
    return {name: values.astype(np.float32) for name, values in features.items()}


def _general_shares(index: TokenIndex) -> Floats:
    """Look up each word's share of general text. All are NaN for a language that has no list."""
    import wordfreq  # a fifth of the imports of `score`, which seldom needs it

    if index.normaliser.language not in wordfreq.available_languages():
        return np.full(len(index.keys), np.nan)
    general = wordfreq.get_frequency_dict(index.normaliser.language)
    shares = [general.get(spelling.casefold(), 0) for spelling in index.spellings]
    return np.bincount(index.word_of_spelling, shares, len(index.keys)) + UNLISTED_SHARE


def _burstiness(usage: TermStatistics) -> Floats:
    """A passage that names its subject names it again, but uses a stock phrase only once."""
    usual = usage.repeats.sum() / max(usage.passages.sum(), 1) + 1e-3
    return np.asarray((usage.repeats + 4 * usual) / (usage.passages + 4) / usual)


def _nesting(candidates: Candidates) -> dict[str, Floats]:
    """Compare each candidate's uses with those of the candidates around it, and within it."""
    rows, uses = np.pad(candidates.words, ((0, 0), (0, 1))), np.maximum(candidates.usage.uses, 1)
    inner, starts, ends = candidates.matcher.find(rows.ravel())
    outer = starts // rows.shape[1]
    inner, outer, length = (each[inner != outer] for each in (inner, outer, ends - starts))
    shares, (enclosed, extends) = uses[outer] / uses[inner], np.zeros((2, len(rows)))
    np.maximum.at(enclosed, inner, shares)
    np.maximum.at(extends, outer[length > 1], shares[length > 1])
    compounds = np.bincount(inner, minlength=len(rows))
    return {"enclosed": enclosed, "extends": extends, "compounds": compounds / np.sqrt(uses)}


def _in_dictionaries(candidates: Candidates, dictionaries: Sources) -> dict[str, Floats]:
    """A word that WordNet has many senses of, or saw often, is an everyday one."""
    found = np.full((4, len(candidates.keys)), np.nan)
    if dictionaries:
        spellings = [label.lower().replace("-", " ") for label in candidates.labels]
        sense = tables.sense.c
        is_wanted = sense.source_id.in_(dictionaries.ids), copy.among(sense.headword, {*spellings})
        query = select(sense.headword).where(*is_wanted).distinct()
        known = {headword for (headword,) in dictionaries.read(query)}
        found[0] = [each in known for each in spellings]
        if wordnets := dictionaries.of("wordnet"):
            senses = _count_senses(wordnets, known)
            found[1:] = np.array([senses.get(each, (0, 0, 0)) for each in spellings]).T
    return dict(zip(("headword", "senses", "noun senses", "tagged uses"), found, strict=True))


def _count_senses(sources: Sources, headwords: set[str]) -> dict[str, tuple[int, ...]]:
    """Count each headword's senses, those that are nouns, and their uses in tagged text."""
    sense, meaning = tables.sense.c, tables.meaning.c
    nouns = func.count().filter(meaning.part_of_speech == "noun")
    query = select(sense.headword, func.count(), nouns, func.sum(sense.frequency)).where(
        (meaning.source_id == sense.source_id) & (meaning.id == sense.meaning),
        sense.source_id.in_(sources.ids),
        copy.among(sense.headword, headwords),
    )
    return {row[0]: row[1:] for row in sources.read(query.group_by(sense.headword))}


def _of_words(candidates: Candidates, own: Features) -> Features:
    """Describe each candidate by its head, by its outermost modifier, and by all its words."""
    index, guesser, words = candidates.index, candidates.guesser, candidates.words
    frequencies, general = np.maximum(index.frequencies, 1), _general_shares(index)
    vague = [index.ids.get(key, 0) for key in guesser.language.vague_modifiers.split()]
    of_words = {
        "familiarity": np.log(general),
        # A word that the reference lacks must be common here to count as special.
        "specificity": np.log(frequencies / (general * index.size + 1)),
        "in dictionary": guesser.in_dictionary,
        "predicative": guesser.predicative,
        "part of speech": guesser.parts_of_speech,
        "content": index.kinds == Kind.CONTENT,
        "vague": np.isin(range(len(index.keys)), vague),
    }
    is_phrase = candidates.is_phrase
    for name in (
        "burstiness",
        "capitalised",
        "plural",
        "whole",
        "before link",
        "after link",
        "senses",
    ):
        of_words[name] = np.full(len(index.keys), np.nan)
        of_words[name][candidates.first[~is_phrase]] = own[name][~is_phrase]

    is_link = guesser.token_classes[words] == TokenClass.LINK
    is_content = index.kinds[words] == Kind.CONTENT
    features = {"words": np.count_nonzero(words, axis=1), "linked": is_link.any(axis=1)}
    features["function words"] = (index.kinds[words] == Kind.STOP).sum(axis=1)
    is_head_first = features["linked"] | bool(guesser.language.head_first)
    ends = candidates.first, candidates.last
    head, modifier = np.where(is_head_first, ends, ends[::-1])
    for role, word in {"head": head, "modifier": modifier}.items():
        features |= {f"{role} {name}": values[word] for name, values in of_words.items()}
        features[f"{role} cohesion"] = own["uses"] - np.log(frequencies[word])
        # What holds for the other phrases that have this word probably holds for this one.
        phrases = np.bincount(word, is_phrase)[word]
        features[f"{role} productivity"] = phrases / np.sqrt(frequencies[word])
        for name in ("burstiness", "acronym definitions", "headword", "opening", "before link"):
            values = own[name] * is_phrase
            others = np.bincount(word, values)[word] - values
            features[f"{name} by {role}"] = (others + 2 * own[name].mean()) / (phrases + 2)
    for name in ("specificity", "familiarity", "burstiness"):
        values = np.where(is_content, of_words[name][words], np.nan)
        features[f"least {name}"] = np.fmin.reduce(values, axis=1)
        features[f"most {name}"] = np.fmax.reduce(values, axis=1)
    return features
