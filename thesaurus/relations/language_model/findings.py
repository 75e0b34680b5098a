"""What the local models have found, which a language model is asked about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from thesaurus.corpus.corpus import Corpus
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Links, Type
from thesaurus.relations.hierarchy.prediction import Hypernyms
from thesaurus.relations.predictions import Prediction
from thesaurus.relations.senses.found import Senses
from thesaurus_etl.arrays import Flags, Ints


@dataclass(frozen=True, eq=False)
class Findings:
    corpus: Corpus
    lexicon: Lexicon
    synonyms: Sequence[Prediction]
    concepts: Ints  # each row's preferred term; -1 if neither it nor a synonym is in the vocabulary
    senses: Senses
    hypernyms: Hypernyms

    @cached_property
    def synonym_links(self) -> Links:
        return Links.join(*(each.links for each in self.synonyms))

    @cached_property
    def is_ambiguous(self) -> Flags:
        """Which rows have several senses. A verdict on one would be taken for all."""
        links = self.synonym_links
        rows = np.r_[links.left[links.types == Type.EXPANSION], np.fromiter(self.senses, int)]
        return np.isin(np.arange(len(self.lexicon)), rows)

    @cached_property
    def is_listed(self) -> Flags:
        return self.corpus.lists(self.lexicon.labels)
