"""Bag-of-words distributional analysis (BDA): terms are alike if the words around them are."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from thesaurus.corpus.corpus import Block, Corpus
from thesaurus.ingest.annotations import TAGGED
from thesaurus.measures.corpus.distributional import Counter, Distributional
from thesaurus.measures.corpus.word_classes import content_words_by_tags, content_words_by_wordnet
from thesaurus.measures.recipe import Catalogue
from thesaurus.measures.resources import Inputs
from thesaurus.model.lexicon import Lexicon
from thesaurus_etl.arrays import Flags, Sparse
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
        width = LONGEST_SENTENCE if self.window == "sentence" else self.window
        settings = width, self.floating, self.stop_words, self.features
        return partial(_count, inputs.corpus, inputs.lexicon, word_filter, *settings)


def _count(
    corpus: Corpus,
    lexicon: Lexicon,
    word_filter: Callable[[Corpus], Flags] | None,
    width: int,
    floating: bool,
    stop_words: bool,
    most: int,
) -> tuple[Iterator[Sparse], list[str]]:
    index = corpus.index
    passes = index.kinds >= (Kind.STOP if stop_words else Kind.CONTENT)
    if word_filter:
        passes &= word_filter(corpus)
    features = np.flatnonzero(passes)[:most]
    passes[RARE] = True
    takes_room = passes if floating else index.kinds > Kind.PUNCTUATION
    roles = np.where(takes_room, FILLS_A_PLACE, TRANSPARENT).astype(np.int32)
    roles[index.kinds == Kind.BOUNDARY] = EDGE
    roles[features] = np.arange(len(features))

    def count_rows(rows: slice) -> Sparse:
        matcher = Matcher(lexicon.keys[rows], index.ids)
        shape = (rows.stop - rows.start, len(features))

        def count_block(block: Block) -> Sparse:
            words = block.words
            return count_windows(matcher.find(words), roles.take(words), width, shape)

        return as_floats(corpus.reduce(count_block, total, "counting"))

    contexts = lexicon.frequencies * min(2 * width, USUAL_SENTENCE)
    rows = row_blocks(contexts, index.frequencies[features], BLOCK_CELLS)
    return map(count_rows, rows), [index.keys[word] for word in features]


USAGE = Window(features=20_000, smoothing=0.75, dimensions=300)
PRESETS = {
    "BDA-sent-10000": Window(window="sentence", features=10_000, pos_filter="auto"),
    **{
        f"BDA-{window}-5000": Window(window=window, pos_filter="auto")
        for window in (1, 2, 3, 5, 8, 10)
    },
    "PPMI-SVD": USAGE,
}
