"""What the wordnet and the encoder say of the meanings that some terms' groups of uses have."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from thesaurus.dictionaries.lookup import Dictionaries
from thesaurus.dictionaries.meanings import read_meaning_words, read_subjects
from thesaurus.ingest.embedder import Embedder
from thesaurus.relations.senses.groups import Grouped
from thesaurus.relations.senses.topics import Topics, direction
from thesaurus_etl.arrays import Floats
from thesaurus_etl.text.token_index import TokenIndex

TELLING = 12


class Class(NamedTuple):
    """A meaning, or one above it in the taxonomy."""

    steps: float
    depth: float
    members: int  # how many meanings lie below it
    words: list[tuple[int, int]]  # rows of the lexicon, each with its rank among the word's senses


class Evidence:
    def __init__(
        self,
        index: TokenIndex,
        wordnet: Dictionaries,
        topics: Topics,
        embedder: Embedder | None,
        terms: Sequence[Grouped],
    ) -> None:
        self.index, self.topics, self.lexicon, self._embedder = (
            index,
            topics,
            topics.lexicon,
            embedder,
        )
        taxonomy, find = wordnet.taxonomy, cache(self.lexicon.find)
        own = np.unique([group.meaning.id for term in terms for group in term.groups])
        ancestors = taxonomy.ancestors[:, : len(taxonomy.meanings)]
        above = ancestors[np.searchsorted(taxonomy.meanings, own)].tocoo()
        members, ids = np.bincount(ancestors.indices), taxonomy.meanings[above.col]
        words = read_meaning_words(wordnet.sources, ids)
        self.classes: dict[int, dict[int, Class]] = defaultdict(dict)
        for meaning, each, node, length in zip(
            own[above.row].tolist(), ids.tolist(), above.col, above.data, strict=True
        ):
            named = [(find(word), rank) for word, rank in words.get(each, {}).items()]
            self.classes[meaning][each] = Class(
                length - 1, taxonomy.depths[node], members[node], named
            )
        subjects = sorted(read_subjects(wordnet.sources).items())
        self.subjects = {find(subject): count for subject, count in subjects if find(subject) >= 0}

        # A group's most telling words are embedded, since its sentences would cost far more.
        self.telling = {
            group: topics.telling(term.uses.contexts[group.uses], group.centre)
            for term in terms
            for group in term.groups
        }
        glosses = self.embed([group.meaning.gloss for group in self.telling])
        self.embedded_glosses = dict(zip(self.telling, glosses, strict=True))
        rows = np.unique(np.concatenate([each[:TELLING] for each in self.telling.values()]))
        vectors = self.embed(self.lexicon.at(rows).labels)
        self.embedded_uses = {
            group: direction(vectors[np.searchsorted(rows, each[:TELLING])])
            for group, each in self.telling.items()
        }

    def embed(self, texts: Sequence[str]) -> Floats:
        """Without an encoder, all cosines are unknown."""
        return self._embedder.embed(texts) if self._embedder else np.full((len(texts), 1), np.nan)
