"""How the corpus uses each term, and which terms its newest documents use more than the rest."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import bdtrc
from sqlalchemy import Connection, select

from thesaurus.corpus.corpus import Block, Corpus
from thesaurus.model.draft import Draft
from thesaurus.store import copy, tables
from thesaurus.store.documents import documents_of_build
from thesaurus_etl.arrays import Flags, Floats, Ints, Sparse
from thesaurus_etl.text.counting import count_passages
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.token_index import SENTENCE_END

AROUND = 10  # tokens on each side of a term, in its example
FALSE_DISCOVERIES = 0.01  # the share of the reported trends that may be chance
LEAST_RATIO = 2  # in a large corpus, a trifling rise would be significant too


class DocumentFrequencies(NamedTuple):
    """In how many documents each term occurs."""

    documents: Ints  # the start of each one's hash
    counts: Ints


def usage_rows(
    connection: Connection, corpus: Corpus, documents: Ints, draft: Draft, with_examples: bool
) -> list[tuple[Any, ...]]:
    """Make the rows of `draft_usage`. Trends are against the published build, if it has some."""
    if not corpus:
        return []
    # A word's senses share its key, and would count several times among all the terms.
    named = zip(draft.labels, draft.keys, strict=True)
    labels, keys = zip(
        *({key: (label, key) for label, key in named}.values() if draft.senses else named),
        strict=True,
    )
    earlier = _published_frequencies(connection, keys)
    is_recent = ~np.isin(documents, earlier.documents if earlier else documents)
    counts, recent, examples = _count(corpus, keys, is_recent, with_examples)

    trends: list[tuple[Any, ...]] = [(None,) * 5] * len(counts)
    if earlier and is_recent.any():
        before, documents_before = _baseline(earlier, counts - recent, int((~is_recent).sum()))
        ratios, q_values = rises(before, recent)
        for term in np.flatnonzero((q_values <= FALSE_DISCOVERIES) & (ratios >= LEAST_RATIO)):
            is_new = earlier.counts[term] <= 0 and counts[term] == recent[term]
            shares = (
                0.0 if is_new else before[term] / documents_before,
                recent[term] / is_recent.sum(),
            )
            figures = map(float, (*shares, ratios[term], q_values[term]))
            trends[term] = ("new" if is_new else "rising", *figures)
    about = zip(labels, keys, counts.tolist(), examples, trends, strict=True)
    return [(*facts, *trend) for *facts, trend in about]


def rises(before: Floats, recent: Ints) -> tuple[Floats, Floats]:
    """Find how many times each term's share has grown, and the q-value of that.

    Documents are counted, since one that is about a term repeats it. Shares are of all the terms'
    counts, so that longer documents make no trend. Given a term's total, its recent part is
    binomial if nothing has changed.
    """
    share = (recent.sum() + 1) / (recent.sum() + before.sum() + 2)
    ratios = recent / share / (np.maximum(before, 0.5) / (1 - share))
    p_values = bdtrc(recent - 1, recent + np.ceil(before).astype(int), share)
    # Benjamini and Hochberg's. scipy.stats has it, but takes most of a second to import.
    order, q_values = np.argsort(-p_values), np.empty(len(p_values))
    q_values[order] = np.minimum.accumulate(
        p_values[order] * len(order) / np.arange(len(order), 0, -1)
    )
    return ratios, q_values


def _baseline(
    earlier: DocumentFrequencies, retained: Ints, documents_retained: int
) -> tuple[Floats, int]:
    """Return the counts in the last build's documents, and how many those were.

    It did not count a term that it lacked. That is estimated from those of its documents that
    remain or, if most have gone, taken to have been as common as its median term.
    """
    size, is_known = len(earlier.documents), earlier.counts >= 0
    if 2 * documents_retained >= size > 0:
        unknown = retained * size / documents_retained
    else:
        used = earlier.counts[earlier.counts > 0]
        unknown = np.maximum(retained, np.median(used) if len(used) else 0)
    return np.where(is_known, earlier.counts, unknown), max(size, 1)


def _published_frequencies(
    connection: Connection, keys: Sequence[str]
) -> DocumentFrequencies | None:
    """A term that it lacked has the count -1."""
    usage, build = tables.draft_usage.c, tables.build.c
    published = connection.scalar(select(build.id).where(build.published)) or 0
    query = select(usage.key, usage.documents).where(usage.build_id == published)
    counts = dict(copy.read(connection, query))
    if not counts or not len(documents := documents_of_build(connection, published)):
        return None
    return DocumentFrequencies(documents, np.array([counts.get(key, -1) for key in keys]))


def _count(
    corpus: Corpus, keys: Sequence[str], is_recent: Flags, with_examples: bool
) -> tuple[Ints, Ints, list[str | None]]:
    """Count the documents that have each term and the recent ones, and find an example."""
    matcher, size = Matcher(keys, corpus.index.ids), len(keys)

    def scan(block: Block) -> tuple[Sparse, dict[int, Ints]]:
        terms, starts, ends = mentions = matcher.find(block.words)
        firsts = np.unique(terms, return_index=True)[1].tolist() if with_examples else []
        passages = {int(terms[at]): _passage(block, starts[at], ends[at]) for at in firsts}
        return count_passages(mentions, block.words, None, size), passages

    counts, recent, first = np.zeros(size, np.int64), np.zeros(size, np.int64), 0
    passages: dict[int, Ints] = {}
    for uses, found in corpus.map(scan, "usage"):
        counts += np.diff(uses.indptr)
        recent += np.diff(uses[:, is_recent[first : first + uses.shape[1]]].indptr)
        first += uses.shape[1]
        passages = found | passages
    forms = corpus.index.forms
    texts = {term: "".join(forms[f] for f in own.tolist()) for term, own in passages.items()}
    return counts, recent, [" ".join(texts.get(term, "").split()) or None for term in range(size)]


def _passage(block: Block, start: int, end: int) -> Ints:
    """Take the forms around a mention, within its sentence."""
    low, high, words = start, end, block.words
    while low > max(0, start - AROUND) and words[low - 1] > SENTENCE_END:
        low -= 1
    while high < end + AROUND and words[high] > SENTENCE_END:
        high += 1
    return block.forms[low:high].copy()
