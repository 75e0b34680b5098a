"""What says outright that one term is a kind of another: wording, patterns and dictionaries.

Both models of hierarchy read these: that of `hypernyms`, and that of a base vocabulary's parents.
"""

from typing import NamedTuple

from thesaurus.measures.corpus.patterns import PatternCounts
from thesaurus.measures.dictionary.links import dictionary_links
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.memo import memoised
from thesaurus.terms.head_words import compounds, head_word_pairs


class HypernymSignals(NamedTuple):
    """Distinct pairs of the vocabulary. In all but `hyponym`, the second is the broader term."""

    same_head: Pairs
    compound: Pairs
    pattern: Pairs  # scored by their counts
    hypernym: Pairs  # these three by the weight of the sense that a dictionary says it of
    genus: Pairs
    hyponym: Pairs


@memoised
def hypernym_signals(patterns: PatternCounts, senses: SenseModel) -> HypernymSignals:
    lexicon = senses.dictionaries.lexicon
    terms, links = lexicon.vocabulary, dictionary_links(senses, lexicon.vocabulary)
    defined = (links.strongest(terms, link) for link in ("hypernym", "genus", "hyponym"))
    counts = patterns.between(terms, "kind")
    return HypernymSignals(head_word_pairs(lexicon), compounds(lexicon), counts, *defined)
