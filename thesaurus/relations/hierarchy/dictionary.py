"""What the dictionaries say of classes, each link weighed by the senses that it joins."""

import numpy as np
from scipy.sparse import csr_array

from thesaurus.dictionaries.glossary import glossary
from thesaurus.dictionaries.meanings import renumbered
from thesaurus.measures.dictionary.links import dictionary_links
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.model.pairs import Pairs
from thesaurus_etl.arrays import Floats

STEPS = {"wordnet parent": (1, 1), "wordnet grandparent": (2, 3), "wordnet ancestor": (4, 20)}


def dictionary_classes(model: SenseModel) -> tuple[dict[str, Pairs], dict[str, Floats]]:
    """Find the links between the vocabulary's terms, and where each term lies in the wordnet."""
    terms = model.dictionaries.lexicon.vocabulary
    links = dictionary_links(model, terms)
    found = {
        "dictionary hypernym": links.strongest(terms, "hypernym"),
        "dictionary hyponym": links.strongest(terms, "hyponym").reversed(),
        "dictionary genus": links.strongest(terms, "genus"),
        "dictionary synonym": links.strongest(terms, "synonym", "listed synonym", "equivalent"),
        "dictionary other": links.strongest(terms, "other", "antonym", "derivation"),
    }
    unknown = np.full(len(terms), np.nan)
    if not (wordnet := model.dictionaries.wordnet):
        traits = dict.fromkeys(["wordnet senses", "wordnet depth", "wordnet fit"], unknown)
        return found | dict.fromkeys(STEPS, Pairs.none()), traits

    senses, taxonomy = glossary(model.dictionaries, terms), wordnet.taxonomy
    ids = model.dictionaries.sources.ids, wordnet.sources.ids
    meanings = renumbered(senses.meanings[senses.places], *ids)
    is_own = meanings >= 0
    owners, nodes = senses.terms[is_own], np.searchsorted(taxonomy.meanings, meanings[is_own])
    shares = model.shares(terms)[is_own].astype(np.float32)
    own = csr_array((shares, (owners, nodes)), (len(terms), len(taxonomy.roots)))
    for name, (fewest, most) in STEPS.items():
        above = taxonomy.ancestors.copy()  # whose cells count the nodes on the way
        above.data = ((above.data > fewest) & (above.data <= most + 1)).astype(np.float32)
        found[name] = Pairs.of(csr_array(own @ above @ own.sqrt().T))
    fits, weights = unknown.copy(), np.bincount(owners, shares, len(terms))
    np.fmax.at(fits, owners, model.fits(terms)[is_own])
    return found, {
        "wordnet senses": np.bincount(owners, minlength=len(terms)).astype(float),
        "wordnet depth": own @ taxonomy.depths / np.where(weights > 0, weights, np.nan),
        "wordnet fit": fits,
    }
