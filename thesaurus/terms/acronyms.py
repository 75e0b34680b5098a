"""Finds the acronyms that a corpus defines, and whether each has one meaning there."""

from collections import Counter, defaultdict
from difflib import SequenceMatcher

import numpy as np
from scipy.sparse import csr_array

from thesaurus.corpus.corpus import Block, Corpus
from thesaurus.model.lexicon import Lexicon
from thesaurus.store.stages import Result
from thesaurus.terms.extraction import count_definitions, find_definitions
from thesaurus_etl.arrays import Ints
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.token_index import DOCUMENT_END
from thesaurus_etl.text.variants import respelt

RIVAL_SHARE = 0.04  # of an acronym's definitions; fewer are slips, or one author's habit


def find_acronyms(corpus: Corpus, lexicon: Lexicon) -> Result:
    """List the acronyms that the corpus defines, in order of their rows in the vocabulary.

    Each has its row, its expansion's, how many documents define it so, and 1 if it is ambiguous.
    """
    rows = defaultdict(list)
    for row, key in enumerate(lexicon.vocabulary.keys):
        rows[key].append(row)
    meanings: dict[str, Counter[str]] = defaultdict(Counter)
    for (short, long), count in count_definitions(corpus.index, find_definitions(corpus)).items():
        if short in rows and not lexicon.labels[rows[short][0]].islower():  # TIME is not time
            meanings[short][long] = count
    pairs = [(short, long) for short in meanings for long in meanings[short] if long in rows]
    found = []
    for (short, long), is_foreign in zip(pairs, _used_otherwise(corpus, pairs), strict=True):
        ambiguous = is_foreign or _has_rivals(short, long, meanings[short], lexicon.language)
        counts = [meanings[short][long], int(ambiguous)]
        found += [[row, other, *counts] for row in rows[short] for other in rows[long]]
    return Result(sorted(found))


def _has_rivals(acronym: str, expansion: str, meanings: Counter[str], language: str) -> bool:
    """A near miss ("star forming") is no rival to the usual expansion, but has that as its own."""
    words = {key: [respelt(word, language).rstrip("s") for word in key.split()] for key in meanings}
    mine, own, rivals = words[expansion], 0, 0
    for key, count in meanings.items():
        similarity = SequenceMatcher(None, "".join(mine), "".join(words[key])).ratio()
        is_abridged = set(mine) <= set(words[key]) or set(mine) >= set(words[key])
        is_abridged |= any(len(word) > 1 and word in acronym for word in key.split())  # cold DM
        own += count * (similarity == 1)
        rivals += count * (similarity < 0.75 and not is_abridged)
    total = meanings.total()
    return 3 * own < total or 4 * rivals >= total or rivals >= max(2, RIVAL_SHARE * total)


def _used_otherwise(corpus: Corpus, pairs: list[tuple[str, str]]) -> list[bool]:
    """Tell whether each acronym's documents seldom have its expansion."""
    matcher = Matcher([key for pair in pairs for key in pair], corpus.index.ids)

    def count(block: Block) -> Ints:
        terms, starts, _ = matcher.find(block.words)
        ends = np.flatnonzero(block.words == DOCUMENT_END)
        cells = np.ones(len(terms), bool), (terms, np.searchsorted(ends, starts))
        used = csr_array(cells, (2 * len(pairs), len(ends)))
        short, long = used[::2], used[1::2]
        return np.array([each.sum(axis=1) for each in (short, long, short.multiply(long))])

    short, long, both = corpus.total(count, (3, len(pairs)), "acronyms")
    # Few who write "DNA" spell it out, but those who spell it out write "DNA" too.
    is_familiar = (both >= 3) & (both >= 0.01 * short) & (both >= 0.6 * long)
    return list((both < 0.15 * short) & ~is_familiar)
