"""What the corpus, the dictionaries and the encoder say of pairs of the lexicon's terms."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import hstack

from thesaurus.corpus.corpus import Block, Corpus
from thesaurus.ingest.embedder import Embedder
from thesaurus.measures.corpus.lsa import TOPICS
from thesaurus.measures.corpus.passages import SAMPLE_BLOCKS, passage_counts
from thesaurus.measures.corpus.patterns import PATTERN_TYPES, PatternCounts
from thesaurus.measures.dictionary.links import Link, dictionary_links
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.measures.engines.dense import DenseRows, stored_vectors
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.memo import memoised
from thesaurus.runtime.workers import slices
from thesaurus.store.stages import Stage
from thesaurus_etl.arrays import Floats, Ints, Sparse
from thesaurus_etl.text.appositions import APPOSITIONS, appositions
from thesaurus_etl.text.content import tally
from thesaurus_etl.text.counting import total

COSINES = ("corpus windows", "corpus topics", "embedding")
LINKS: dict[str, tuple[Link, ...]] = {
    "synonym": ("synonym",),
    "listed": ("listed synonym", "variant", "redirect"),
    "equivalent": ("equivalent", "similar"),
    "derivation": ("derivation",),
    "antonym": ("antonym",),
    "hypernym": ("hypernym", "genus"),
    "other": ("other",),
}


@dataclass(frozen=True, eq=False)
class Witnesses:
    """A term goes by its row in the lexicon."""

    corpus: Corpus
    acronyms: Stage
    patterns: PatternCounts
    senses: SenseModel
    embedder: Embedder | None  # only the one that the trees were trained with

    @property
    def lexicon(self) -> Lexicon:
        return self.senses.dictionaries.lexicon

    @cached_property
    def everything(self) -> Terms:
        return self.lexicon.at(np.arange(len(self.lexicon)))

    def embeddings(self, rows: Ints) -> Floats:
        assert self.embedder
        return self.embedder.embed(self.lexicon.at(rows).labels)

    def usage(self, rows: Ints) -> list[Floats]:
        """Read the terms' vectors by windows and by passages. There are none without a corpus."""
        return [stored_vectors(each, self.lexicon.at(rows)) for each in self.senses.usage_vectors]

    @cached_property
    def side_by_side(self) -> dict[str, Pairs]:
        """Count the pairs that fill each pattern, the earlier term on the left."""
        found = {each: self.patterns.between(self.everything, each) for each in PATTERN_TYPES}
        if not self.corpus:
            return {**found, **dict.fromkeys(APPOSITIONS, Pairs.none())}
        index, size = self.corpus.index, len(self.lexicon)
        matcher = self.corpus.matcher(self.lexicon)

        def count(block: Block) -> Sparse:
            pairs = appositions(index, block.words, matcher.find(block.words))
            return hstack([tally(left, right, (size, size)) for left, right in pairs], "csr")

        counts = self.corpus.reduce(count, total, "appositions")
        columns = zip(APPOSITIONS, slices(counts.shape[1], size), strict=True)
        return {**found, **{name: Pairs.of(counts[:, own]).distinct() for name, own in columns}}

    @memoised
    def links(self, terms: Terms) -> dict[str, Pairs]:
        """List each type of link that dictionaries make from these terms, by its sense's weight."""
        links = dictionary_links(self.senses, terms)
        found = {name: links.strongest(self.everything, *types) for name, types in LINKS.items()}
        found["share of synonym"] = links.dominance(self.everything, "synonym")
        return {name: each.replace(left=terms.rows[each.left]) for name, each in found.items()}

    def features(self, left: Ints, right: Ints) -> dict[str, Floats]:
        """All are the same either way round."""
        rows, places = np.unique([left, right], return_inverse=True)
        ends, frequencies = places.reshape(2, -1), self.lexicon.frequencies[[left, right]] + 1
        rarer, unknown = frequencies.min(axis=0), np.full(len(left), np.nan)
        vectors = dict(zip(COSINES, self.usage(rows), strict=False))
        vectors |= {"embedding": self.embeddings(rows)} if self.embedder else {}
        found = dict.fromkeys(COSINES, unknown)
        for name, each in vectors.items():
            found[name] = DenseRows(each, self.corpus.workers).score(*ends)
        found |= {"rarer": np.log(rarer), "commoner by": np.log(frequencies.max(axis=0) / rarer)}
        for name, pairs in self.side_by_side.items():
            counts = pairs.look_up(left, right) + pairs.look_up(right, left)
            found[f"corpus {name}"] = counts / (np.sqrt(rarer) if self.corpus else unknown)
        together = self._together(left, right) if self.corpus else (unknown, unknown)
        found["corpus overlap"], found["corpus attraction"] = together
        return found | self._in_dictionaries(left, right, rows)

    def _in_dictionaries(self, left: Ints, right: Ints, rows: Ints) -> dict[str, Floats]:
        lexicon, found, is_listed = self.lexicon, {}, np.zeros(len(self.lexicon))
        parts = self.links(lexicon.vocabulary), self.links(lexicon.at(rows[rows >= lexicon.size]))
        for name in parts[0]:
            links = Pairs.join(*(each[name] for each in parts)).distinct()
            is_listed[links.left] = 1
            weaker, stronger = np.sort([links.look_up(left, right), links.look_up(right, left)], 0)
            found[f"dictionary {name}"] = stronger
            if "synonym" in name:
                found[f"dictionary {name} both ways"] = weaker
        # To list both and not link them is to tell them apart.
        found["dictionary entries"] = is_listed[left] + is_listed[right]
        return found if self.senses.dictionaries else dict.fromkeys(found, left * np.nan)

    def _together(self, left: Ints, right: Ints) -> tuple[Floats, Floats]:
        """Compare the passages that two terms share with the rarer's, and with chance.

        An author keeps to one of two synonyms, but names siblings together.
        """
        blocks = passage_counts(self.corpus, self.lexicon, TOPICS.passage, SAMPLE_BLOCKS)
        passages, both = hstack([*blocks], "csr").sign(), np.empty(len(left))
        for part in slices(len(left), 5000):
            both[part] = passages[left[part]].multiply(passages[right[part]]).sum(axis=1)
        sizes = np.diff(passages.indptr)[[left, right]]
        expected = sizes.prod(axis=0, dtype=float) / passages.shape[1]
        return both / (sizes.min(axis=0) + 1), np.log((both + 0.5) / (expected + 0.5))
