"""Finds for each of many terms, in one pass, the sentences likeliest to show what it means."""

from collections import defaultdict

import numpy as np

from thesaurus.corpus.corpus import Block, Corpus
from thesaurus.corpus.quoting import Span, quote
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Pairs
from thesaurus_etl.arrays import Ints
from thesaurus_etl.text.patterns import Patterns, has_patterns
from thesaurus_etl.text.token_index import DOCUMENT_END, SENTENCE_END, Kind

SENTENCES, SHORTEST, LONGEST = 2, 6, 50  # the last two in tokens
MOST_BLOCKS = 25
# What a use gains if it is followed by "is" or ", a", and if it is no part of a longer phrase. It
# loses 1 for each token before it in its sentence.
DEFINING, FREE = 20, 100


def telling_sentences(
    corpus: Corpus, lexicon: Lexicon, rows: Ints
) -> dict[int, list[tuple[str, bytes]]]:
    """List each term's sentences, with their documents' hashes."""
    matcher, is_wanted = corpus.matcher(lexicon), np.isin(np.arange(len(lexicon)), rows)
    kinds = corpus.index.kinds
    patterns = Patterns(corpus.index) if has_patterns(lexicon.language) else None

    def find(block: Block) -> tuple[list[tuple[int, int, Span]], int]:
        terms, starts, ends = mentions = matcher.find(block.words)
        is_free = np.diff(starts, append=-1) != 0
        is_free &= kinds[block.words[starts - 1]] != Kind.CONTENT
        is_free[1:] &= np.maximum.accumulate(ends)[:-1] < ends[1:]
        bounds = np.r_[0, np.flatnonzero(block.words <= SENTENCE_END) + 1]
        sentences = np.searchsorted(bounds, starts, "right") - 1
        worths = FREE * is_free - (starts - bounds[sentences])
        if patterns:
            text = patterns.text(block.words, mentions)
            cues = [text.spans(role)[0] for role in ("copulas", "before_apposition")]
            worths += DEFINING * np.isin(ends, np.hstack(cues))
        lengths = np.diff(bounds)[sentences]
        is_fit = is_wanted[terms] & (lengths >= SHORTEST) & (lengths <= LONGEST)
        best = Pairs(terms, sentences, worths).where(is_fit).distinct().best(SENTENCES)
        firsts = np.r_[0, np.flatnonzero(block.words == DOCUMENT_END) + 1]
        documents = np.searchsorted(firsts, bounds[best.right], "right") - 1
        places = (bounds[best.right + step] - firsts[documents] for step in (0, 1))
        spans = map(Span._make, np.column_stack([documents, *places]).tolist())
        return [*zip(best.left.tolist(), best.scores.tolist(), spans, strict=True)], len(firsts) - 1

    offers, earlier = defaultdict[int, list[tuple[int, Span]]](list), 0
    for found, documents in corpus.map(find, "sentences", MOST_BLOCKS):
        for term, worth, span in found:
            offer = -worth, span._replace(document=earlier + span.document)
            offers[term] = sorted([*offers[term], offer])[:SENTENCES]
        earlier += documents
    spans = sorted({span for own in offers.values() for _, span in own})
    quoted = dict(zip(spans, quote(corpus, spans), strict=True))
    return {term: [quoted[span] for _, span in own] for term, own in offers.items()}
