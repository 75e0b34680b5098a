"""The paper's part-of-speech filter: which of a corpus's words are nouns, verbs or adjectives."""

from typing import Any

import numpy as np
from sqlalchemy import func, select

from thesaurus.corpus.parses import has_words, parse_inputs, read_parses
from thesaurus.evidence import Evidence
from thesaurus.store import copy, tables
from thesaurus_etl.arrays import Flags
from thesaurus_etl.models.parsing.labels import OTHER, UNTAGGED, word_class
from thesaurus_etl.text.token_index import RARE, Kind


def can_filter(evidence: Evidence) -> bool:
    return has_words(evidence, "tagged words") or bool(evidence.sources_of("wordnet"))


def filter_inputs(evidence: Evidence) -> Any:
    is_tagged = has_words(evidence, "tagged words")
    return parse_inputs(evidence) if is_tagged else evidence.contents("wordnet")


def passing_words(evidence: Evidence) -> Flags:
    """By word id. A content word that nothing is known of passes: most are names or jargon."""
    judge = _by_tags if has_words(evidence, "tagged words") else _by_wordnet
    return evidence.remember("word classes", lambda: judge(evidence))


def _by_tags(evidence: Evidence) -> Flags:
    index = evidence.corpus.index
    uses = np.zeros((len(index.keys), OTHER + 1), np.int64)
    for forms, _, tags, _, _ in read_parses(evidence):
        words = forms.spread(index.ids.get(index.normaliser.key(t), RARE) for t in forms.texts)
        np.add.at(uses, (words, tags.spread(map(word_class, tags.texts))), 1)
    uses[:, UNTAGGED] = 0
    is_content: Flags = index.kinds == Kind.CONTENT
    return np.where(uses.any(axis=1), uses.argmax(axis=1) != OTHER, is_content)


def _by_wordnet(evidence: Evidence) -> Flags:
    sense, meaning, index = tables.sense, tables.meaning, evidence.corpus.index
    is_wanted = meaning.c.part_of_speech.not_in(("adverb", "other"))
    uses = func.sum(sense.c.frequency + 1)  # each sense counts once even if it was never tagged
    others = (
        select(sense.c.headword)
        .join(
            meaning, (meaning.c.source_id == sense.c.source_id) & (meaning.c.id == sense.c.meaning)
        )
        .where(sense.c.source_id.in_(evidence.source_ids("wordnet")))
        .group_by(sense.c.headword)
        .having(2 * func.coalesce(uses.filter(is_wanted), 0) < uses)
    )
    passes: Flags = index.kinds == Kind.CONTENT
    with evidence.engine.connect() as connection:
        passes[[index.ids.get(word, RARE) for (word,) in copy.read(connection, others)]] = False
    return passes
