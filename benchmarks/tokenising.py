"""Times tokenising and lemmatising against spaCy's tokenizer alone, on one core.

    python benchmarks/tokenising.py DOCUMENTS... [--language en] [--peer-cache 10000]

Both go over the same texts in memory, with nothing cached at the start. Ours ends with a lemma's
number for every token, and includes preparing the lemma dictionary. spaCy's cache is unlimited,
which is its fastest setting; its default holds 10,000 chunks. Both rates count spaCy's tokens.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

import numpy as np
import spacy

from thesaurus.corpus.forms import MOST_FORMS
from thesaurus_etl.sources.corpus.source import Corpus
from thesaurus_etl.sources.source import Reading
from thesaurus_etl.text.chunks import BATCH_CHARACTERS, tokenise_corpus
from thesaurus_etl.text.normaliser import lemmas
from thesaurus_etl.text.token_index import DOCUMENT_END, TokenIndex
from thesaurus_etl.text.tokens import token

COMPARED_TEXTS = 100


def lemmatise(texts, language):
    numbers = {"": DOCUMENT_END}

    def form_ids(forms):
        return np.array([numbers.setdefault(form, len(numbers)) for form in forms], np.int32)

    step = 1 + BATCH_CHARACTERS * len(texts) // sum(map(len, texts))
    batches = (texts[start : start + step] for start in range(0, len(texts), step))
    end = np.array([DOCUMENT_END], np.int32)
    blocks = [
        np.concatenate([part for document in documents for part in (document, end)])
        for documents in tokenise_corpus(batches, form_ids)
    ]
    counts = sum(np.bincount(block, minlength=len(numbers)) for block in blocks)
    is_common = counts > np.sort(counts)[-MOST_FORMS - 1] if len(counts) > MOST_FORMS else counts
    forms = [form if is_named else "" for form, is_named in zip(numbers, is_common, strict=True)]
    index = TokenIndex(forms, lambda: blocks, language)  # as in a build, the rarest have no name
    for block in blocks:
        index.words(block)
    return index


def agreement(index, tokenizer, texts):
    """The share of spaCy's words that we find too. The two differ on "don't" and "U.S."."""
    theirs = Counter(each.text for text in tokenizer.pipe(texts) for each in text if each.is_alpha)
    ours = Counter()
    for form, count in zip(index.forms, index.form_counts.tolist(), strict=True):
        ours[token(form)] += count
    return (ours & theirs).total() / theirs.total()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("documents", nargs="+")
    parser.add_argument("--language", default="en")
    parser.add_argument("--peer-cache", type=int, default=2**31 - 1)
    options = parser.parse_args()
    records = Corpus(path=tuple(options.documents)).records(Reading(Path.cwd()))
    texts, language = [record.text for record in records], options.language

    sample = texts[:COMPARED_TEXTS]  # this also compiles our loops
    shared = agreement(lemmatise(sample, language), spacy.blank(language).tokenizer, sample)
    lemmas.cache_clear()
    tokenizer = spacy.blank(language).tokenizer
    tokenizer.max_cache_size = options.peer_cache

    start = time.process_time()
    lemmatise(texts, language)
    middle = time.process_time()
    tokens = sum(map(len, tokenizer.pipe(texts)))
    ours, theirs = middle - start, time.process_time() - middle
    print(f"thesaurus  {tokens / ours:12,.0f} tokens/s, {ours:7.2f} CPU-s")
    print(f"spaCy      {tokens / theirs:12,.0f} tokens/s, {theirs:7.2f} CPU-s")
    print(f"{theirs / ours:.1f} times as fast on {tokens:,} tokens; {shared:.1%} of words agree")
    if shared < 0.95:
        raise SystemExit("The two disagree.")


if __name__ == "__main__":
    main()
