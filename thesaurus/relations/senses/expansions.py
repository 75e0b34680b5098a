"""Lists the phrases that each acronym may stand for, with the features of each."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import hstack

from thesaurus.measures.corpus.passages import passage_counts
from thesaurus.measures.engines.dense import unit
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Pairs
from thesaurus.relations.senses.topics import Topics, direction
from thesaurus.relations.senses.uses import Uses, sample_uses
from thesaurus.relations.synonyms.witnesses import Witnesses
from thesaurus.relations.synonyms.wording import Wording
from thesaurus.terms.facts import is_acronym
from thesaurus_etl.arrays import Flags, Floats, Ints
from thesaurus_etl.text.normaliser import lemmas, stop_words

SAMPLED_USES = 200
NEAR = 0.2  # the cosine from which a use lies in an expansion's topic
RAREST = 0.03  # a reading's least share of the uses; a rarer one is one author's habit
LEAST_COSINE = 0.35  # of a phrase that only has the right initials, with the uses in its documents


class Expansion(NamedTuple):
    row: int
    is_present: Flags  # in the document of each of the acronym's uses
    centre: Floats
    features: dict[str, float]


class Acronym(NamedTuple):
    row: int
    uses: Uses
    vectors: Floats  # of the uses' contexts
    expansions: list[Expansion]


def acronyms_of(witnesses: Witnesses, topics: Topics, synonyms: Pairs) -> Iterator[Acronym]:
    """Find the acronyms that may be spelt out, by a term of the vocabulary unless they are one.

    `synonyms` leads from clippings to their long forms, with the probability of each pair.
    """
    corpus, lexicon, wording = witnesses.corpus, topics.lexicon, Wording(topics.lexicon.language)
    short, long, counts, _ = np.array(witnesses.acronyms.run().details, int).reshape(-1, 4).T
    defined = Pairs(short, long, counts.astype(np.float32)).distinct()
    pairs = _candidates(lexicon, defined, synonyms)
    blocks = passage_counts(corpus, lexicon, "document")
    documents = hstack([each[pairs.right] for each in blocks], "csr")
    known = {
        "definitions": defined.look_up(*pairs.ends),
        "synonym": synonyms.look_up(*pairs.ends),
        "windows": np.einsum("ij,ij->i", *(unit(witnesses.usage(each)[0]) for each in pairs.ends)),
    }
    for uses in sample_uses(corpus, lexicon, pairs.left, SAMPLED_USES).by_term():
        row, vectors = int(uses.terms[0]), topics.of_contexts(uses.contexts)
        found, shares = [], uses.shares
        for pair in range(*np.searchsorted(pairs.left, [row, row + 1])):
            other = int(pairs.right[pair])
            own = documents.indices[documents.indptr[pair] : documents.indptr[pair + 1]]
            is_present = np.isin(uses.documents, own)
            topic = direction(vectors[is_present])
            features = {name: each[pair] for name, each in known.items()}
            features |= {"present": shares @ is_present, "cosine": topic @ topics.vectors[other]}
            is_likely = features["present"] >= RAREST and features["cosine"] >= LEAST_COSINE
            if is_likely or features["definitions"] or features["synonym"]:
                centre = direction(np.array([topic, topics.vectors[other]]))
                found.append(Expansion(other, is_present, centre, features))
                features |= _in_use(uses, vectors, found[-1], own)
                features |= _in_wording(lexicon, wording, row, other)
        if found:
            _compare(found, shares)
            yield Acronym(row, uses, vectors, found)


def _candidates(lexicon: Lexicon, defined: Pairs, synonyms: Pairs) -> Pairs:
    is_short = np.array([is_acronym(lexicon.labels[row]) for row in synonyms.left.tolist()], bool)
    clipped = synonyms.where(is_short | np.isin(synonyms.left, defined.left))
    pairs = Pairs.join(defined, clipped, _by_initials(lexicon.widened)).distinct()
    keys = (map(str.lower, lexicon.at(rows).keys) for rows in pairs.ends)
    # "QR" does not stand for "QR code".
    pairs = pairs.where(np.array([a not in b.split() for a, b in zip(*keys, strict=True)], bool))
    is_judged = np.isin(pairs.ends, lexicon.judged.rows).any(axis=0)
    return pairs.where(np.isin(pairs.left, pairs.left[is_judged]))


def _by_initials(lexicon: Lexicon) -> Pairs:
    """Pair each acronym with the phrases whose words it begins, function words or not."""
    acronyms, stop, pairs = defaultdict(list), stop_words(lexicon.language), []
    for row, label in enumerate(lexicon.vocabulary.labels):
        if is_acronym(label):
            acronyms[label.lower()].append(row)
    for row, key in enumerate(lexicon.vocabulary.keys):
        words = key.lower().split()
        for chosen in (words, [word for word in words if word not in stop]):
            initials = "".join(word[0] for word in chosen)
            pairs += [(short, row) for short in acronyms.get(initials, ())]
    return Pairs.marking(*np.array(pairs, int).reshape(-1, 2).T)


def _in_use(uses: Uses, vectors: Floats, expansion: Expansion, documents: Ints) -> dict[str, float]:
    is_present, fits, shares = expansion.is_present, vectors @ expansion.centre, uses.shares
    both, is_beside = len(np.unique(uses.documents[is_present])), uses.contexts == expansion.row
    middle = is_beside.shape[1] // 2
    return {
        "shared documents": both,
        "share of its documents": both / max(len(documents), 1),
        "share of the acronym's": both / len(np.unique(uses.documents)),
        "documents": len(np.unique(uses.documents)),
        "in contexts": is_beside.any(axis=1).sum(),
        "share of contexts": is_beside.any(axis=1).sum() / max(is_present.sum(), 1),
        "adjacent": is_beside[:, middle - 6 : middle + 4].any(axis=1).sum(),
        "near": shares @ (is_present | (fits > NEAR)),
        "fit where present": fits[is_present].mean() if is_present.any() else np.nan,
        "fit elsewhere": fits[~is_present].mean() if not is_present.all() else np.nan,
        "cohesion": np.linalg.norm(shares @ vectors),
        "same forms": shares @ np.isin(uses.forms, np.r_[0, uses.forms[is_present]]),
    }


def _in_wording(lexicon: Lexicon, wording: Wording, row: int, other: int) -> dict[str, float]:
    short, long, key = lexicon.labels[row], lexicon.labels[other], lexicon.keys[row]
    capitals = [each for each in long if each.isupper()]
    return {
        "letters": len(short),
        "capitals": sum(map(str.isupper, short)) / len(short),
        "is word": key.lower() in lemmas(lexicon.language),
        "clipping": wording.clipping(key, lexicon.keys[other]),
        "is spelt by capitals": "".join(capitals) == short,
        "long capitals": len(capitals) / len(long),
        "long termhood": (other < lexicon.widened.size and lexicon.probabilities[other]) or np.nan,
        "long frequency": lexicon.frequencies[other],
        "commoner": lexicon.frequencies[row] / max(lexicon.frequencies[other], 1),
    }


def _compare(expansions: list[Expansion], shares: Floats) -> None:
    """Add the features that compare each expansion with the acronym's others."""
    for each in expansions:
        rivals = [other for other in expansions if other is not each]
        defined = [other.is_present for other in rivals if other.features["definitions"]]
        each.features["rivals"] = len(rivals)
        each.features["present alone"] = shares @ (each.is_present & ~np.any(defined, axis=0))
        for name in ("definitions", "synonym", "present", "in contexts", "windows"):
            best = max((other.features[name] for other in rivals), default=0)
            each.features[f"rival {name}"] = best
