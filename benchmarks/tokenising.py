"""Times tokenising and lemmatising against spaCy's tokenizer alone, on one core.

    python benchmarks/tokenising.py DOCUMENTS... [--language en] [--peer-share 0.1]

Both start from texts in memory. Ours ends with a lemma's number for every token, and includes
preparing the lemma dictionary. spaCy gets a share of the texts, after as many others to warm its
cache. Both rates count spaCy's tokens, so the ratio is one of characters a second.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import spacy

from etl.corpus.source import Corpus
from etl.source import Reading
from etl.text.chunks import BATCH_CHARACTERS, tokenise_corpus
from etl.text.folding import lemmas
from etl.text.wording import DOCUMENT_END, Wording


def lemmatise(texts, language):
    """Returns the number of tokens."""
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
    wording = Wording(list(numbers), lambda: blocks, language)
    return sum(len(wording.words(block)) for block in blocks) - len(texts)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("documents", nargs="+")
    parser.add_argument("--language", default="en")
    parser.add_argument("--peer-share", type=float, default=0.1)
    options = parser.parse_args()
    records = Corpus(path=tuple(options.documents)).records(Reading(Path.cwd()))
    texts = [record.text for record in records]

    lemmatise(texts[:1], options.language)  # compiles the loops
    lemmas.cache_clear()
    start = time.process_time()
    tokens = lemmatise(texts, options.language)
    ours = sum(map(len, texts)) / (time.process_time() - start)

    tokenizer, share = spacy.blank(options.language).tokenizer, len(texts) * options.peer_share
    sample, warming = texts[: int(share) + 1], texts[-int(share) - 1 :]
    sum(map(len, tokenizer.pipe(warming)))
    start = time.process_time()
    their_tokens = sum(map(len, tokenizer.pipe(sample)))
    seconds, characters = time.process_time() - start, sum(map(len, sample))
    print(f"thesaurus  {ours * their_tokens / characters:12,.0f} tokens/s, on {tokens:,} tokens")
    print(f"spaCy      {their_tokens / seconds:12,.0f} tokens/s, on {their_tokens:,} tokens")
    print(f"{ours * seconds / characters:.1f} times as fast")


if __name__ == "__main__":
    main()
