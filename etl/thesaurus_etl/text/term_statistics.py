"""How a corpus uses some terms: how widely, how freely, and in how many different sentences."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from thesaurus_etl.arrays import Flags, Floats, Ints, compiled
from thesaurus_etl.text.matching import Matcher, Mentions
from thesaurus_etl.text.parts_of_speech import PartOfSpeechGuesser
from thesaurus_etl.text.phrases import CAPITAL, CLOSES, CONTINUES, HYPHENATED, VAGUE
from thesaurus_etl.text.token_classes import TokenClass
from thesaurus_etl.text.token_index import DOCUMENT_END, SENTENCE_END, Kind

PASSAGE = 1000  # tokens; a longer document counts as several, so that one book can be a corpus
# The columns of a tally. The last two only keep track of the passage in hand.
_USES, _PASSAGES, _REPEATS, _INNER, _CAPITALS, _WHOLE, _FINAL, _BOUND = range(8)
_ATTRIBUTIVE, _TOPICAL, _MARKED, _VERBAL, _LAST_PASSAGE, _IS_REPEATED, _COLUMNS = range(8, 15)
_Tables = tuple[Ints, Ints, Flags]  # the roles of forms, the classes of words, and the plain words


@dataclass(frozen=True)
class TermStatistics:
    """Each array has an item for each term."""

    uses: Ints
    passages: Ints
    repeats: Ints  # passages that have it more than once
    sentences: Floats  # about how many different ones; infinite if over a hundred or so
    # Shares of its uses:
    whole: Floats  # as a noun phrase, not as part of one
    final: Floats  # at the end of one
    bound: Floats  # before a hyphen, as prefixes are
    attributive: Floats  # before "of", as attributes are
    topical: Floats  # after "of", as subjects are
    capitalised: Floats  # in mid-sentence
    marked: Floats  # after a number or markup, as units and subscripts are
    verbal: Floats  # before an object


class TermTally:
    """Gathers term statistics block by block.

    Sentences with the same dictionary words count as one, whatever fills a template's gaps.
    """

    def __init__(
        self, guesser: PartOfSpeechGuesser, roles: Ints, matcher: Matcher, size: int
    ) -> None:
        plain = guesser.in_dictionary & (guesser.index.kinds >= Kind.STOP)
        self._tables = roles, guesser.token_classes, plain
        self._matcher, self._size = matcher, size

    def tally(self, forms: Ints, words: Ints, is_ignored: Flags) -> tuple[Ints, Ints]:
        """Count the terms' uses in a block, but for those at a token that `is_ignored`."""
        return _tally(forms, words, is_ignored, self._matcher.find(words), self._tables, self._size)

    def total(self, tallies: Iterable[tuple[Ints, Ints]]) -> tuple[Ints, Ints]:
        counts = np.zeros((self._size, _COLUMNS), np.int64)
        sketches = np.zeros(self._size, np.int64)
        for block_counts, block_sketches in tallies:
            counts += block_counts
            sketches |= block_sketches
        return counts, sketches

    def statistics(self, counts: Ints, sketches: Ints) -> TermStatistics:
        # Each sentence sets one of 64 bits, by its hash: linear counting (Whang and others, 1990).
        bits = np.bitwise_count(sketches.view(np.uint64)).astype(int)
        sentences = np.where(bits < 52, -64 * np.log1p(-np.minimum(bits, 52) / 64), np.inf)
        shares = counts / np.maximum(counts[:, [_USES]], 1)
        return TermStatistics(
            uses=counts[:, _USES],
            passages=counts[:, _PASSAGES],
            repeats=counts[:, _REPEATS],
            sentences=sentences,
            whole=shares[:, _WHOLE],
            capitalised=counts[:, _CAPITALS] / np.maximum(counts[:, _INNER], 1),
            final=shares[:, _FINAL],
            bound=shares[:, _BOUND],
            attributive=shares[:, _ATTRIBUTIVE],
            topical=shares[:, _TOPICAL],
            marked=shares[:, _MARKED],
            verbal=shares[:, _VERBAL],
        )


@compiled
def _tally(
    forms: Ints, words: Ints, is_ignored: Flags, mentions: Mentions, tables: _Tables, size: int
) -> tuple[Ints, Ints]:
    roles, classes, plain = tables
    counts, sketches = np.zeros((size, _COLUMNS), np.int32), np.zeros(size, np.int64)
    passage, passage_start, sentence_end, bit = 0, -PASSAGE, -1, 0
    for mention, term in enumerate(mentions.terms):
        start, end = mentions.starts[mention], mentions.ends[mention]
        if is_ignored[start]:
            continue
        while sentence_end < start:
            if words[sentence_end] == DOCUMENT_END or sentence_end - passage_start >= PASSAGE:
                passage, passage_start = passage + 1, sentence_end
            signature, limit = 0, sentence_end + 100
            sentence_end += 1
            while words[sentence_end] > SENTENCE_END and sentence_end < limit:
                if plain[words[sentence_end]]:
                    signature = (signature + words[sentence_end]) * 0x5851F42D4C957F2D
                sentence_end += 1
            bit = 1 << ((signature >> 58) & 63)
        sketches[term] |= bit
        row = counts[term]
        row[_USES] += 1
        if row[_LAST_PASSAGE] != passage:
            row[_PASSAGES] += 1
            row[_LAST_PASSAGE], row[_IS_REPEATED] = passage, 0
        elif not row[_IS_REPEATED]:
            row[_REPEATS] += 1
            row[_IS_REPEATED] = 1
        # A block ends with the end of a document, which is also what comes before its first word.
        first, before, after = roles[forms[start]], roles[forms[start - 1]], roles[forms[end]]
        token_class = classes[words[start - 1]]
        is_marked = TokenClass.NUMBER <= token_class <= TokenClass.MARKUP
        is_modified = before & CONTINUES and not before & VAGUE and token_class == TokenClass.WORD
        is_in_name = first & before & CAPITAL and classes[words[start - 2]] != TokenClass.END
        last, next_class = roles[forms[end - 1]], classes[words[end]]
        modifies = after & (CLOSES | CONTINUES) and next_class == TokenClass.WORD
        is_numbered = last & CAPITAL and next_class == TokenClass.NUMBER  # "the galaxy NGC 253"
        is_final = not (after & HYPHENATED or modifies or is_numbered)
        row[_FINAL] += is_final
        is_initial = not (first & HYPHENATED or is_modified or is_in_name or is_marked)
        row[_WHOLE] += is_initial and is_final
        row[_BOUND] += after & HYPHENATED != 0
        row[_ATTRIBUTIVE] += next_class == TokenClass.LINK
        row[_TOPICAL] += token_class == TokenClass.LINK
        row[_MARKED] += is_marked
        row[_VERBAL] += next_class == TokenClass.DETERMINER
        if token_class != TokenClass.END:
            row[_INNER] += 1
            row[_CAPITALS] += first & last & CAPITAL != 0
    return counts, sketches
