"""How a corpus uses some terms: how widely, how freely, and in how many different sentences."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from thesaurus_etl.arrays import Flags, Floats, Ints, compiled
from thesaurus_etl.text.matching import Matcher, Mentions
from thesaurus_etl.text.parts_of_speech import PartOfSpeechGuesser
from thesaurus_etl.text.phrases import CAPITAL, CLOSES, CONTINUES, HYPHENATED, INFLECTED, VAGUE
from thesaurus_etl.text.token_classes import TokenClass
from thesaurus_etl.text.token_index import DOCUMENT_END, SENTENCE_END, Kind
from thesaurus_etl.text.tokens import PARAGRAPH_END, token

PASSAGE = 1000  # tokens; a longer document counts as several, so that one book can be a corpus
OPENING = 25  # tokens: a document's title and what follows it
MARKS = {"comma": ",", "open": "(", "close": ")", "quote": "\"'“”‘’«»„", "code": "[]*/#%&+-"}
NEIGHBOURS = (*(each.name.lower() for each in TokenClass), *MARKS, "hyphen", "paragraph")
# A use is whole if it is a noun phrase by itself, and final if it ends one.
MANNERS = ("whole", "final", "plural", "alone", "opening")
SHARES = (*MANNERS, *(f"{side} {each}" for side in ("after", "before") for each in NEIGHBOURS))
# The columns of a tally, which the shares follow. The last three only keep track of the place.
_USES, _PASSAGES, _DOCUMENTS, _REPEATS, _INNER, _CAPITALS = range(6)
_LAST_PASSAGE, _LAST_DOCUMENT, _IS_REPEATED, _SHARES = range(6, 10)
_HYPHEN, _PARAGRAPH, _NEIGHBOURS = range(len(NEIGHBOURS) - 2, len(NEIGHBOURS) + 1)
_COLUMNS = _SHARES + len(SHARES)
_Tables = tuple[Ints, Ints, Ints, Flags]  # by form: roles, neighbours; by word: classes, if plain


@dataclass(frozen=True)
class TermStatistics:
    """Each array has an item for each term."""

    uses: Ints
    passages: Ints
    documents: Ints
    repeats: Ints  # passages that have it more than once
    sentences: Floats  # about how many different ones; infinite if over a hundred or so
    capitalised: Floats  # the share of its uses in mid-sentence
    shares: dict[str, Floats]  # of its uses, for each of `SHARES`


class TermTally:
    """Gathers term statistics block by block.

    Sentences with the same dictionary words count as one, whatever fills a template's gaps.
    """

    def __init__(
        self, guesser: PartOfSpeechGuesser, roles: Ints, matcher: Matcher, size: int
    ) -> None:
        index, classes = guesser.index, guesser.token_classes
        marks = {mark: NEIGHBOURS.index(name) for name in MARKS for mark in MARKS[name]}
        marks |= {PARAGRAPH_END: _PARAGRAPH, "": _PARAGRAPH}
        neighbours = np.array([marks.get(token(form), -1) for form in index.forms], np.int8)
        neighbours = np.where(neighbours < 0, classes[index.word_of_form], neighbours)
        plain = guesser.in_dictionary & (index.kinds >= Kind.STOP)
        self._tables = roles, neighbours, classes, plain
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
        shares = (counts[:, _SHARES:].T / np.maximum(counts[:, _USES], 1)).astype(np.float32)
        return TermStatistics(
            uses=counts[:, _USES].copy(),
            passages=counts[:, _PASSAGES].copy(),
            documents=counts[:, _DOCUMENTS].copy(),
            repeats=counts[:, _REPEATS].copy(),
            sentences=sentences,
            capitalised=counts[:, _CAPITALS] / np.maximum(counts[:, _INNER], 1),
            shares=dict(zip(SHARES, shares, strict=True)),
        )


@compiled
def _tally(
    forms: Ints, words: Ints, is_ignored: Flags, mentions: Mentions, tables: _Tables, size: int
) -> tuple[Ints, Ints]:
    roles, neighbours, classes, plain = tables
    counts, sketches = np.zeros((size, _COLUMNS), np.int32), np.zeros(size, np.int64)
    passage, passage_start, sentence_end, bit = 0, -PASSAGE, -1, 0
    document = document_start = 0
    for mention, term in enumerate(mentions.terms):
        start, end = mentions.starts[mention], mentions.ends[mention]
        if is_ignored[start]:
            continue
        while sentence_end < start:
            if words[sentence_end] == DOCUMENT_END:
                document, document_start = document + 1, sentence_end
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
        row[_DOCUMENTS] += row[_LAST_DOCUMENT] != document
        row[_LAST_DOCUMENT] = document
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
        is_whole = is_final and not (first & HYPHENATED or is_modified or is_in_name or is_marked)
        left = _HYPHEN if first & HYPHENATED else neighbours[forms[start - 1]]
        right = _HYPHEN if after & HYPHENATED else neighbours[forms[end]]
        is_alone, is_opening = left == right == _PARAGRAPH, start - document_start <= OPENING
        manners = is_whole, is_final, last & INFLECTED != 0, is_alone, is_opening
        for column, is_so in enumerate(manners):
            row[_SHARES + column] += is_so
        row[_SHARES + len(manners) + left] += 1
        row[_SHARES + len(manners) + _NEIGHBOURS + right] += 1
        if token_class != TokenClass.END:
            row[_INNER] += 1
            row[_CAPITALS] += first & last & CAPITAL != 0
    return counts, sketches
