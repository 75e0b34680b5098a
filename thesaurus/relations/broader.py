"""Which terms are kinds of which.

Patterns and dictionaries know many true but idle things, such as that turbulence is a process. So
a broader term must also be among the narrower one's nearest.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from etl.arrays import Ints, Sparse
from etl.text.cues import PartOfSpeech
from etl.text.respelling import head
from thesaurus.evidence import Evidence
from thesaurus.load.sources import DICTIONARIES
from thesaurus.measures.links import dictionary_links
from thesaurus.measures.measure import Pairs
from thesaurus.measures.stated import stated_counts
from thesaurus.relations.claims import Claim
from thesaurus.relations.draft import Type
from thesaurus.relations.rewording import shortenings

BROADER = Type.BROADER
PLAUSIBLE = 0.3  # the least weight of a sense whose hypernyms count


def broader_claims(evidence: Evidence) -> Iterator[Claim]:
    lexicon = evidence.lexicon
    # "New York" is no kind of "York"; but a "dusty AGN" is an "AGN".
    is_class = lexicon.parts_of_speech[: lexicon.size] == PartOfSpeech.NOUN
    is_class |= [label.isupper() for label in lexicon.vocabulary.labels]
    claims = [
        Claim("They have the same head word.", BROADER, *shortenings(lexicon), 0.8, within=40),
        *_said(evidence),
        *(_defined(evidence) if evidence.sources_of(*DICTIONARIES) else ()),
    ]
    return (claim.where(lexicon.is_noun[claim.left] & is_class[claim.right]) for claim in claims)


def _said(evidence: Evidence) -> Iterator[Claim]:
    """Sentences often name just the head: "instruments such as spectrometers"."""
    lexicon, size = evidence.lexicon, evidence.lexicon.size
    heads = [head(key, evidence.config.language) for key in lexicon.vocabulary.keys]
    words, head_of = np.unique(np.array(heads, object), return_inverse=True)
    terms = lexicon.vocabulary + lexicon.terms(words.tolist())
    left, right, counts = stated = stated_counts(evidence, terms, "kind")
    said = stated.where(counts > 2 * stated.look_up(right, left)).matrix(len(terms))
    phrases = np.flatnonzero([" " in key for key in lexicon.vocabulary.keys])
    headed = csr_array((np.ones(len(phrases)), (phrases, head_of[phrases])), (size, len(words)))

    yield Claim("The corpus says so.", BROADER, *_cells(said[:size, :size]), 0.65, within=5)
    left, right = _cells(said[:size, size:] @ headed.T)
    reason = "The corpus says so of the broader term's head word."
    yield Claim(reason, BROADER, left, right, 0.6, within=2).where(head_of[left] != head_of[right])


def _cells(matrix: Sparse) -> tuple[Ints, Ints]:
    return Pairs.of(matrix.tocsr())[:2]


def _defined(evidence: Evidence) -> Iterator[Claim]:
    vocabulary = evidence.lexicon.vocabulary
    links = dictionary_links(evidence, vocabulary)
    left, right, weights = links.strongest(vocabulary, "hypernym")
    # The broader word must have that meaning here too: "root" is a source, but not in astronomy.
    back = links.strongest(vocabulary, "hyponym").look_up(right, left, missing=PLAUSIBLE)
    claim = Claim("A dictionary lists it as a kind.", BROADER, left, right, 0.7, within=5)
    yield claim.where(np.minimum(weights, back) >= PLAUSIBLE)
    left, right, weights = links.strongest(vocabulary, "genus")
    claim = Claim("A dictionary defines it as a kind.", BROADER, left, right, 0.68, within=5)
    yield claim.where(weights >= PLAUSIBLE)
