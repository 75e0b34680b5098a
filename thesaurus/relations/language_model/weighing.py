"""Revises the local models' probabilities by a language model's votes."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from thesaurus.model.pairs import Pairs, Type
from thesaurus.relations.hierarchy import prediction as hierarchy
from thesaurus.relations.hierarchy.prediction import Hypernyms
from thesaurus.relations.language_model.findings import Findings
from thesaurus.relations.language_model.verdicts import Verdicts
from thesaurus.relations.predictions import BY_LANGUAGE_MODEL, Prediction
from thesaurus.relations.synonyms.prediction import PROPOSED, PUBLISHED, RESPELT
from thesaurus.terms.facts import is_acronym
from thesaurus_etl.arrays import Flags, Floats, Ints, pair_codes

# The local models' probabilities are taken to lie between these. The first holds for a pair that is
# voted for: they know too little to rule one out.
LEAST_PRIOR, MOST_PRIOR = 0.1, 0.99
LEAST_TERMHOOD = 0.5
POSSIBLE_RANGE = 0.15  # of the probabilities of the parents that the model is not sure of


@dataclass(frozen=True, eq=False)
class Weighing:
    found: Findings
    verdicts: Verdicts
    weight: float  # the log odds of a whole vote

    def hypernyms(self) -> Hypernyms:
        """A parent that the model is not sure of is proposed, if it is no longer published."""
        old = self.found.hypernyms
        votes, possible = map(
            self._for_every_label, (self.verdicts.parents, self.verdicts.possible)
        )
        left, right, _ = Pairs.join(old.pairs, votes.where(votes.scores > 0), possible).distinct()
        priors, own = old.pairs.look_up(left, right), votes.look_up(left, right)
        least = possible.look_up(left, right) * (hierarchy.PROPOSED + POSSIBLE_RANGE * priors)
        probabilities = np.maximum(self._revised(priors, own), least)
        reasons = old.pairs.replace(scores=old.reasons).look_up(left, right).astype(int)
        is_lifted = (probabilities > priors) & (priors < hierarchy.FIRST_PARENT)
        reasons[is_lifted] = len(hierarchy.REASONS)
        return old._replace(pairs=Pairs(left, right, probabilities), reasons=reasons)

    def outer_parents(self) -> Prediction:
        """Predict the first parents that lie beyond the vocabulary."""
        parents = self._of_nouns(self.verdicts.parents)
        is_outer = (parents.right >= self.found.lexicon.size) & (parents.scores == 1)
        left, right, votes = parents.where(is_outer & ~self.found.is_ambiguous[parents.right])
        probabilities = self._revised(np.zeros(len(left)), votes)
        every = Prediction(BY_LANGUAGE_MODEL, Type.BROADER, left, right, probabilities)
        return every.where(probabilities >= hierarchy.FIRST_PARENT)

    def synonyms(self) -> list[Prediction]:
        """Put the model's predictions first, and leave out those that it has changed."""
        links, votes = self.found.synonym_links, self._synonym_votes()
        priors = _ordered(links.where(links.types != Type.EXPANSION)).look_up(*votes.ends)
        was_published = _ordered(links.where(links.types == Type.SYNONYM)).look_up(*votes.ends) > 0
        probabilities = self._revised(priors, votes.scores)
        is_published = probabilities >= PUBLISHED
        is_changed = np.where(
            votes.scores > 0, ~was_published, (priors > 0) & ~(is_published & was_published)
        )
        is_changed &= priors < np.float32(RESPELT)
        is_changed &= ~self._gives_new_reading(votes, priors)
        is_published &= votes.scores > 0
        is_likely = ~is_published & (probabilities >= PROPOSED)
        own = [
            Prediction(BY_LANGUAGE_MODEL, type, *votes.ends, probabilities).where(
                is_changed & flags
            )
            for type, flags in ((Type.SYNONYM, is_published), (Type.LIKELY_SYNONYM, is_likely))
        ]
        changed = pair_codes(*votes.where(is_changed).ends)
        return own + [
            each.where(~np.isin(_codes(each.left, each.right), changed))
            for each in self.found.synonyms
        ]

    def refused(self) -> Ints:
        """List the extracted concepts that are now unlikely to be terms."""
        rows = np.array(self.verdicts.refused, int)
        priors = np.array([self.found.lexicon.probabilities[row] for row in rows], float)
        is_unlikely = self._revised(priors, -np.ones(len(rows))) < LEAST_TERMHOOD
        return np.asarray(rows[is_unlikely & ~self.found.is_listed[rows]])

    def _for_every_label(self, parents: Pairs) -> Pairs:
        size, concepts = self.found.lexicon.size, self.found.hypernyms.concepts
        inner = self._of_nouns(parents.where(parents.right < size))
        return Pairs.of(inner.matrix(size)[concepts].sorted_indices())

    def _of_nouns(self, pairs: Pairs) -> Pairs:
        is_noun = self.found.lexicon.is_noun
        return pairs.where(is_noun[pairs.left] & is_noun[pairs.right])

    def _synonym_votes(self) -> Pairs:
        """A label that is voted out of its concept is also parted from the concept's others."""
        found, votes, links = self.found, self.verdicts.synonyms, self.found.synonym_links
        concepts, ends = found.concepts, np.array(votes.ends)
        is_within = (concepts[votes.left] == concepts[votes.right]) & (votes.scores < 0)
        ousted = ends[:, is_within][concepts[ends[:, is_within]] != ends[:, is_within]]
        is_parted = np.isin(links.left, ousted) != np.isin(links.right, ousted)
        parted = _ordered(links.where(is_parted & (concepts[links.left] == concepts[links.right])))
        votes = Pairs.join(votes, parted.replace(scores=-np.ones(len(parted.left)))).distinct()
        # Whoever listed two terms meant something different by each.
        ends, has_list = np.array(votes.ends), bool(found.corpus.vocabularies.of("terms"))
        is_shut = found.is_ambiguous[ends].any(axis=0) | found.is_listed[ends].all(axis=0)
        is_shut |= has_list | (votes.right >= found.lexicon.size)
        return votes.where(~is_shut & (votes.scores != 0))

    def _gives_new_reading(self, votes: Pairs, priors: Floats) -> Flags:
        """The model knows what an acronym may stand for, but not what it does in the corpus."""
        labels, links = self.found.lexicon.labels, self.found.synonym_links
        ends = np.array(votes.ends)
        is_short = np.array([[is_acronym(labels[row]) for row in end] for end in ends], bool)
        is_taken = np.isin(ends, links.where(links.types == Type.SYNONYM).ends)
        return np.asarray((is_short & (is_taken | (priors == 0))).any(axis=0) & (votes.scores > 0))

    def _revised(self, priors: Floats, votes: Floats) -> Floats:
        least = np.where(votes > 0, LEAST_PRIOR, hierarchy.POSSIBLE)
        revised = expit(logit(priors.clip(least, MOST_PRIOR)) + self.weight * votes)
        return np.where(votes == 0, priors, revised.clip(max=0.999)).astype(np.float32)


def _codes(left: Ints, right: Ints) -> Ints:
    return pair_codes(np.maximum(left, right), np.minimum(left, right))


def _ordered(pairs: Pairs) -> Pairs:
    """Put each pair's later row first."""
    return Pairs(np.maximum(*pairs.ends), np.minimum(*pairs.ends), pairs.scores).distinct()
