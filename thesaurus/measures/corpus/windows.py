"""Bag-of-words distributional analysis (BDA): terms are alike if the words around them are."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from thesaurus.corpus.corpus import Block, Corpus
from thesaurus.ingest.annotations import TAGGED
from thesaurus.measures.corpus.distributional import Counter, Distributional
from thesaurus.measures.corpus.word_classes import content_words_by_tags, content_words_by_wordnet
from thesaurus.measures.engines.weighting import context_shares, positive_pmi
from thesaurus.measures.recipe import Catalogue
from thesaurus.measures.resources import Inputs
from thesaurus.model.lexicon import Lexicon
from thesaurus.store.stages import AXES
from thesaurus_etl.arrays import Flags, Floats, Ints, Sparse
from thesaurus_etl.text.counting import (
    EDGE,
    FILLS_A_PLACE,
    TRANSPARENT,
    as_floats,
    count_windows,
    row_blocks,
    total,
)
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.token_index import RARE, Kind, TokenIndex

LONGEST_SENTENCE, USUAL_SENTENCE = 100, 25
BLOCK_CELLS = 30_000_000  # counted in one pass over the corpus; this bounds the memory


class Window(Distributional, kw_only=True, frozen=True):
    needs = ("corpus",)

    window: Annotated[int, Meta(ge=1, le=20)] | Literal["sentence"] = 3
    floating: bool = True  # whether the window reaches past the words that are filtered out
    stop_words: bool = False  # whether they may be features
    features: Annotated[int, Meta(ge=1, le=1_000_000)] = 5000
    # Whether only nouns, verbs and adjectives may be; "auto" is true where they can be told.
    pos_filter: bool | Literal["auto"] = False

    def lacks(self, catalogue: Catalogue) -> list[str]:
        if self.pos_filter is True and not (
            TAGGED in catalogue.annotations or catalogue.has("wordnet")
        ):
            tags = "a tagged corpus, a [parsing] table or a wordnet source"
            return [*super().lacks(catalogue), tags]
        return super().lacks(catalogue)

    def contexts(self) -> str:
        kind = "floating" if self.floating else "exact"
        words = "words" if self.stop_words else "content words"
        tags = ", filtered by part of speech" if self.pos_filter else ""
        return f"{kind} window {self.window}, {self.features} {words}{tags}"

    def counter(self, inputs: Inputs) -> Counter:
        word_filter = None
        if self.pos_filter and TAGGED in inputs.catalogue.annotations:
            word_filter = partial(content_words_by_tags, inputs.parses)
        elif self.pos_filter and (wordnet := inputs.dictionaries.wordnet.sources):
            word_filter = partial(content_words_by_wordnet, wordnet)
        # Measures that differ only in what they make of the counts share them.
        plain = replace(self, metric="cosine", smoothing=1.0, dimensions=None, pos_filter=False)
        return partial(plain._count, inputs.corpus, inputs.lexicon, word_filter)

    def fold_in(self, inputs: Inputs, corpus: Corpus, keys: Sequence[str]) -> tuple[Sparse, Floats]:
        """Count some terms in another corpus, and project them on the stored vectors' axes."""
        details, index = self.counts(inputs).run().details, corpus.index
        features = np.array([index.ids.get(key, -1) for key in details["features"]], int)
        features[np.array(details["totals"]) == 0] = -1  # the axes know nothing of these
        counts = self._contexts(corpus, self._passing(index), features, keys)
        shares = context_shares(np.array(details["totals"]), self.smoothing)
        used, weights = np.unique(counts.indices), positive_pmi(counts, shares)
        return counts, weights[:, used] @ self.vectors(inputs).run().matrix.dense(AXES + used)

    def _passing(self, index: TokenIndex) -> Flags:
        return np.asarray(index.kinds >= (Kind.STOP if self.stop_words else Kind.CONTENT))

    def _count(
        self, corpus: Corpus, lexicon: Lexicon, word_filter: Callable[[Corpus], Flags] | None
    ) -> tuple[Iterator[Sparse], list[str]]:
        index, passes = corpus.index, self._passing(corpus.index)
        if word_filter:
            passes &= word_filter(corpus)
        features = np.flatnonzero(passes)[: self.features]
        span = USUAL_SENTENCE if self.window == "sentence" else min(2 * self.window, USUAL_SENTENCE)
        blocks = row_blocks(lexicon.frequencies * span, index.frequencies[features], BLOCK_CELLS)
        counts = (self._contexts(corpus, passes, features, lexicon.keys[rows]) for rows in blocks)
        return counts, [index.keys[word] for word in features]

    def _contexts(
        self, corpus: Corpus, passes: Flags, features: Ints, keys: Sequence[str]
    ) -> Sparse:
        """Count these words around each term. A word that the corpus lacks is -1."""
        kinds, matcher = corpus.index.kinds, Matcher(keys, corpus.index.ids)
        takes_room = passes if self.floating else kinds > Kind.PUNCTUATION
        roles = np.where(takes_room, FILLS_A_PLACE, TRANSPARENT).astype(np.int32)
        roles[RARE], roles[kinds == Kind.BOUNDARY] = FILLS_A_PLACE, EDGE
        roles[features[features >= 0]] = np.flatnonzero(features >= 0)
        width = LONGEST_SENTENCE if self.window == "sentence" else self.window
        shape = len(keys), len(features)

        def count_block(block: Block) -> Sparse:
            return count_windows(matcher.find(block.words), roles.take(block.words), width, shape)

        return as_floats(corpus.reduce(count_block, total, "counting"))


USAGE = Window(features=20_000, smoothing=0.75, dimensions=300)
PRESETS = {
    "BDA-sent-10000": Window(window="sentence", features=10_000, pos_filter="auto"),
    **{
        f"BDA-{window}-5000": Window(window=window, pos_filter="auto")
        for window in (1, 2, 3, 5, 8, 10)
    },
    "PPMI-SVD": USAGE,
}
