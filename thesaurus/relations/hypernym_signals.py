"""What says outright that one term is a kind of another: wording, patterns and dictionaries.

Both models of hierarchy read these: that of `hypernyms`, and that of a base vocabulary's parents.
"""

from typing import NamedTuple

from thesaurus.measures.corpus.patterns import PatternCounts
from thesaurus.measures.dictionary.links import Link, dictionary_links
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Pairs
from thesaurus.terms.head_words import compounds, head_word_pairs

_LINKS: tuple[Link, ...] = ("hypernym", "genus", "hyponym")


class HypernymSignals(NamedTuple):
    """Distinct pairs of the vocabulary. In all but `hyponym`, the second is the broader term."""

    same_head: Pairs
    compound: Pairs
    pattern: Pairs  # scored by their counts
    hypernym: Pairs  # these three by the weight of the sense that a dictionary says it of
    genus: Pairs
    hyponym: Pairs


def hypernym_signals(
    lexicon: Lexicon, patterns: PatternCounts, senses: SenseModel
) -> HypernymSignals:
    vocabulary, defined = lexicon.vocabulary, [Pairs.none()] * len(_LINKS)
    if senses.dictionaries:
        links = dictionary_links(senses, vocabulary)
        defined = [links.strongest(vocabulary, link) for link in _LINKS]
    counts = patterns.between(vocabulary, "kind")
    return HypernymSignals(head_word_pairs(lexicon), compounds(lexicon), counts, *defined)
