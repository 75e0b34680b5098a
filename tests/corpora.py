"""Texts as a corpus without a database, and a way to write many varied ones."""

import random
import re

import numpy as np

from thesaurus.corpus.corpus import Corpus
from thesaurus.learning.trees import shipped_trees, shipped_vector
from thesaurus.runtime.workers import Stored, Workers
from thesaurus.store.sources import Sources
from thesaurus.terms.termhood import Ranker
from thesaurus_etl.text.token_index import TokenIndex
from thesaurus_etl.text.tokens import tokenise


class TextCorpus(Corpus):
    """`seed` decides the form ids."""

    def __init__(self, texts, language="en", listed=(), seed=0):
        forms, documents = tokenise(texts)
        ids = np.random.default_rng(seed).permutation(len(forms)) + 1
        parts = [np.append(ids[np.frombuffer(each, np.int32)], 0) for each in documents]
        self.blocks = [np.concatenate(parts).astype(np.int32)] if parts else []
        forms = ["", *(forms[place] for place in np.argsort(ids))]
        self.index = TokenIndex(forms, lambda: self.blocks, language, listed)
        self.listed_labels = listed
        self._blocks, self.workers = [Stored(each.copy) for each in self.blocks], Workers(1)


def ranker():
    """The shipped one, with no dictionary and no embedding model."""
    return Ranker(shipped_trees("terms"), shipped_vector("wording"), Sources(None, []), None)


def write_texts(sentences, count=400, **slots):
    """Each {slot} in a sentence is filled from the comma-separated choices of that name."""
    chance = random.Random(1)

    def fill(slot):
        return chance.choice(slots[slot[1]].split(", "))

    return [
        re.sub(r"\{(\w+)\}", fill, " ".join(chance.choices(sentences, k=5))) for _ in range(count)
    ]
