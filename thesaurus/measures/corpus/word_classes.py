"""The paper's part-of-speech filter: which of a corpus's words are nouns, verbs or adjectives."""

import numpy as np
from sqlalchemy import func, select

from thesaurus.corpus.corpus import Corpus
from thesaurus.corpus.parses import ParsedCorpus
from thesaurus.runtime.memo import memoised
from thesaurus.store import tables
from thesaurus.store.sources import Sources
from thesaurus_etl.arrays import Flags
from thesaurus_etl.models.parsing.labels import OTHER, UNTAGGED, word_class
from thesaurus_etl.text.token_index import RARE, Kind


@memoised
def content_words_by_tags(parses: ParsedCorpus, corpus: Corpus) -> Flags:
    """Tell which word ids pass. A content word that nothing is known of does: most are jargon."""
    index = corpus.index
    uses = np.zeros((len(index.keys), OTHER + 1), np.int64)
    for forms, _, tags, _, _ in parses:
        words = forms.spread(index.ids.get(index.normaliser.key(t), RARE) for t in forms.texts)
        np.add.at(uses, (words, tags.spread(map(word_class, tags.texts))), 1)
    uses[:, UNTAGGED] = 0
    is_content: Flags = index.kinds == Kind.CONTENT
    return np.where(uses.any(axis=1), uses.argmax(axis=1) != OTHER, is_content)


@memoised
def content_words_by_wordnet(wordnet: Sources, corpus: Corpus) -> Flags:
    sense, meaning, index = tables.sense, tables.meaning, corpus.index
    is_wanted = meaning.c.part_of_speech.not_in(("adverb", "other"))
    uses = func.sum(sense.c.frequency + 1)  # each sense counts once even if it was never tagged
    others = (
        select(sense.c.headword)
        .join(
            meaning, (meaning.c.source_id == sense.c.source_id) & (meaning.c.id == sense.c.meaning)
        )
        .where(sense.c.source_id.in_(wordnet.ids))
        .group_by(sense.c.headword)
        .having(2 * func.coalesce(uses.filter(is_wanted), 0) < uses)
    )
    passes: Flags = index.kinds == Kind.CONTENT
    passes[[index.ids.get(word, RARE) for (word,) in wordnet.read(others)]] = False
    return passes
