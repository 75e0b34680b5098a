"""The features of a term and a possible parent, drawn from where the terms like it are placed."""

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import logit

from thesaurus.enrichment.scheme import Scheme
from thesaurus.enrichment.term_features import TermFeatures
from thesaurus.learning.correction import Features
from thesaurus.measures.engines.dense import unit
from thesaurus.model.matrices import marks, shares
from thesaurus.relations.hierarchy.prediction import POSSIBLE
from thesaurus_etl.arrays import Floats, Ints, Sparse

SHORTLIST = 30
SPREAD = 0.1  # a concept whose cosine is lower by this much has e times less say
WORDS_SHARE = 0.1  # of the cosine, that of shared words
RIDGE = 3
FADING = 0.6  # of a concept's say, at each step up
FAINT = 1e-3  # a share of the votes that is as good as none


class Placer:
    """Its dense arrays have a row for each concept, and a column for each term in hand."""

    def __init__(self, terms: TermFeatures, scheme: Scheme) -> None:
        self.terms, self.scheme = terms, scheme
        self.is_gone = scheme.labels.sum(axis=1) == 0
        # Most concepts have no children. In these two matrices they all share the last, empty row.
        self.inner = np.unique(scheme.parents.indices)
        self.slots = np.full(len(scheme), len(self.inner))
        self.slots[self.inner] = np.arange(len(self.inner))
        chosen = marks(self.slots[self.inner], self.inner, len(self.inner) + 1, len(scheme))
        self.children, self.descendants = chosen @ scheme.parents.T, chosen @ scheme.ancestors.T
        self.descendants.data = FADING ** (self.descendants.data - 1)
        self.vectors = unit(scheme.labels @ terms.vectors)
        # Ridge regression writes a term as a blend of concepts, discounting what they all share.
        products = self.vectors.T @ self.vectors
        self.blending = np.linalg.inv(products + RIDGE * np.eye(len(products), dtype=np.float32))
        words = (scheme.labels @ terms.words).sign()
        rarities = diags_array(np.log((len(scheme) + 1) / (words.sum(axis=0) + 1), dtype="f4"))
        self.words, self.own_words = _unit(words @ rarities), _unit(terms.words @ rarities)
        self.with_word = shares(words.T.tocsr())
        self.with_head = shares((scheme.labels @ terms.heads).sign().T.tocsr())
        self.concepts = (scheme.labels @ terms.concepts).sign()
        self.hypernyms = scheme.labels @ terms.hypernyms

    def features(self, terms: Ints) -> tuple[Ints, Features]:
        """Shortlist concepts for each term, and return the features of each such pair."""
        known, scheme, children = self.terms, self.scheme, self.children
        cosines = {
            "cosine": self.vectors @ known.vectors[terms].T,
            "words": (self.words @ self.own_words[terms].T).toarray(),
        }
        votes = {
            "near": self._votes(cosines["cosine"], cosines["words"]),
            "blend": self.vectors @ (self.blending @ known.vectors[terms].T),
            "word": (shares(known.words[terms]) @ self.with_word).T.tocsr().toarray(),
            "head": (known.heads[terms] @ self.with_head).T.tocsr().toarray(),
        }
        for_parent = {name: children @ each for name, each in votes.items()}
        for_ancestor = {name: self.descendants @ each for name, each in votes.items()}
        # The model's probabilities that the concept is above the term, and that it is below it
        signals = {
            "above": (self.concepts @ known.hypernyms[terms].T).toarray(),
            "below": (self.hypernyms @ known.concepts[terms].T).toarray(),
        }

        support = votes["near"].copy()
        gathered = for_parent["near"] + for_ancestor["near"] + for_parent["blend"]
        support[self.inner] += (gathered + 0.2 * (for_parent["head"] + for_parent["word"]))[:-1]
        support[self.is_gone] = -np.inf
        count = min(SHORTLIST, int((~self.is_gone).sum()))
        shortlists = np.sort(np.argpartition((support + signals["above"]).T, -count)[:, -count:])
        at = concepts, places = shortlists.ravel(), np.repeat(np.arange(len(terms)), count)
        above = slots, _ = self.slots[concepts], places

        features = {"support": np.log(support[at].clip(0) + FAINT)}
        for name, each in cosines.items():
            best = features[f"best {name}"] = each.max(axis=0)[places]
            features[name] = each[at] - best
            features[f"{name} of children"] = (shares(children) @ each)[above] - best
        for role, found in (("", votes), (" children", for_parent), (" descendants", for_ancestor)):
            for name, each in found.items():
                own = each[above if role else at]
                features[name + role] = own if name == "blend" else np.log(own + FAINT)
        for name, each in signals.items():
            features[name] = each[at].clip(max=1)
            features[f"{name} child"] = (children @ each)[above].clip(max=1)
        label, own = known.words[scheme.preferred[concepts]], known.words[terms[places]]
        shared = label.multiply(own).sum(axis=1)
        return shortlists, features | {
            "model": logit(features["above"].clip(POSSIBLE, 1 - POSSIBLE)),
            "label in term": shared / label.sum(axis=1).clip(1),
            "term in label": shared / own.sum(axis=1).clip(1),
            "children": np.log1p(np.diff(children.indptr))[slots],
            "descendants": np.log1p(self.descendants.sum(axis=1))[slots],
            "ancestors": np.log1p(np.diff(scheme.ancestors.indptr))[concepts],
        }

    def _votes(self, cosines: Floats, words: Floats) -> Floats:
        """Share out each term's vote among the concepts that are like it."""
        votes = cosines * ((1 - WORDS_SHARE) / SPREAD)
        votes += words * (WORDS_SHARE / SPREAD)
        votes[self.is_gone] = -1 / SPREAD
        np.exp(votes, out=votes)
        votes /= votes.sum(axis=0)
        return votes


def prior_odds(features: Features) -> Floats:
    """Weigh the model of parents together with the votes of the concepts that are like the term.

    The votes are shares, which sum to as much for a term that is like no concept. So they count
    by its likeness to the nearest. They alone cannot tell a parent from a sibling.
    """
    votes = np.exp(features["support"]) * features["best cosine"].clip(0) ** 2
    return np.asarray(features["model"] / 2 + np.log(votes + features["above"] / 2 + FAINT))


def _unit(rows: Sparse) -> Sparse:
    return csr_array(diags_array(1 / np.sqrt(rows.power(2).sum(axis=1)).clip(1e-6)) @ rows)
