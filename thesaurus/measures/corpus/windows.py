"""Bag-of-words distributional analysis (BDA): terms are alike if the words around them are."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta

from thesaurus.corpus.corpus import Block
from thesaurus.evidence import Evidence
from thesaurus.measures.corpus.distributional import Distributional
from thesaurus.measures.corpus.word_classes import can_filter, filter_inputs, passing_words
from thesaurus_etl.arrays import Sparse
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
from thesaurus_etl.text.token_index import RARE, Kind

LONGEST_SENTENCE, USUAL_SENTENCE = 100, 25
BAND_CELLS = 30_000_000  # counted in one pass over the corpus; this bounds the memory


class Window(Distributional, kw_only=True, frozen=True):
    needs = ("corpus",)

    window: Annotated[int, Meta(ge=1, le=20)] | Literal["sentence"] = 3
    floating: bool = True  # whether the window reaches past the words that are filtered out
    stop_words: bool = False  # whether they may be features
    features: Annotated[int, Meta(ge=1, le=1_000_000)] = 5000
    # Whether only nouns, verbs and adjectives may be; "auto" is true where they can be told.
    pos_filter: bool | Literal["auto"] = False

    def lacks(self, evidence: Evidence) -> list[str]:
        if self.pos_filter is True and not can_filter(evidence):
            tags = "a tagged corpus, a [parsing] table or a wordnet source"
            return [*super().lacks(evidence), tags]
        return super().lacks(evidence)

    def _filters(self, evidence: Evidence) -> bool:
        return bool(self.pos_filter) and can_filter(evidence)

    def count_inputs(self, evidence: Evidence) -> Any:
        corpus = super().count_inputs(evidence)
        return (corpus, filter_inputs(evidence)) if self._filters(evidence) else corpus

    def contexts(self) -> str:
        kind = "floating" if self.floating else "exact"
        words = "words" if self.stop_words else "content words"
        tags = ", filtered by part of speech" if self.pos_filter else ""
        return f"{kind} window {self.window}, {self.features} {words}{tags}"

    def count(self, evidence: Evidence) -> tuple[Iterator[Sparse], list[str]]:
        index, lexicon = evidence.corpus.index, evidence.lexicon
        passes = index.kinds >= (Kind.STOP if self.stop_words else Kind.CONTENT)
        if self._filters(evidence):
            passes &= passing_words(evidence)
        features = np.flatnonzero(passes)[: self.features]
        passes[RARE] = True
        takes_room = passes if self.floating else index.kinds > Kind.PUNCTUATION
        roles = np.where(takes_room, FILLS_A_PLACE, TRANSPARENT).astype(np.int32)
        roles[index.kinds == Kind.BOUNDARY] = EDGE
        roles[features] = np.arange(len(features))
        width = LONGEST_SENTENCE if self.window == "sentence" else self.window

        def count_band(rows: slice) -> Sparse:
            matcher = Matcher(lexicon.keys[rows], index.ids)
            shape = (rows.stop - rows.start, len(features))

            def count_block(block: Block) -> Sparse:
                words = block.words
                return count_windows(matcher.find(words), roles.take(words), width, shape)

            return as_floats(evidence.corpus.reduce(count_block, total, "counting"))

        contexts = lexicon.frequencies * min(2 * width, USUAL_SENTENCE)
        rows = row_blocks(contexts, index.frequencies[features], BAND_CELLS)
        return map(count_band, rows), [index.keys[word] for word in features]


PRESETS = {
    "BDA-sent-10000": Window(window="sentence", features=10_000, pos_filter="auto"),
    **{
        f"BDA-{window}-5000": Window(window=window, pos_filter="auto")
        for window in (1, 2, 3, 5, 8, 10)
    },
    "PPMI-SVD": Window(features=20_000, smoothing=0.75, dimensions=300),
}
