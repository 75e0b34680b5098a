"""Keeps what is published until its evidence falls clearly below the bar that it once passed.

Any change to a corpus moves every vector a little, and a great many pairs lie near some bar.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from thesaurus.config import Config, Vocabulary
from thesaurus.curation.links import among
from thesaurus.curation.synonym_sets import group
from thesaurus.model.definition import Definition
from thesaurus.model.draft import Draft
from thesaurus.model.lexicon import Lexicon, Term
from thesaurus.model.pairs import SURE, Links, Pairs, Type
from thesaurus.model.subjects import Group
from thesaurus.publish.builds import recorded
from thesaurus.publish.check import Drafted
from thesaurus.relations.predictions import Prediction
from thesaurus.runtime.fingerprints import fingerprint
from thesaurus.runtime.memo import memoised
from thesaurus.store.sources import CORPORA
from thesaurus_etl.arrays import Ints

STAYING_TERM, STAYING_SYNONYM = 0.3, 0.5  # probabilities
SLACK = 2  # the factor by which a frequency, a score or a rank may miss its bar
GROUPED = 0.75  # the share of the terms that the published subjects must have been made from
BARELY = 0.05  # of the highest score
STEERING = ("language", "profile", "vocabulary", "embedding", "measures", "relations", "parents")


def still_a_term(term: Term, settings: Vocabulary) -> bool:
    is_likely = (term.probability or 0) >= STAYING_TERM
    return is_likely and SLACK * term.frequency >= settings.min_frequency


@dataclass(frozen=True, eq=False)
class Incumbents:
    """The published draft, as its terms are found in a new lexicon. Without one, nothing stays."""

    draft: Draft | None = None
    vouched: Set[str] = frozenset()  # fingerprints of the keys that editors vouched for then

    @classmethod
    def of(cls, published: Drafted, config: Config) -> "Incumbents":
        """Whoever changes how terms or links are chosen wants to see all that it does."""
        figures, then, now = published.build.figures, published.build.config, recorded(config)
        if "vouched" not in figures or _steering(then) != _steering(now):
            return NONE
        groups = published.draft.groups if then["subjects"] == now["subjects"] else ()
        return cls(replace(published.draft, groups=groups), {*figures["vouched"]})

    @cached_property
    def heads(self) -> set[str]:
        """The keys of its extracted concepts' preferred terms."""
        if not (draft := self.draft):
            return set()
        rows = np.unique(group(draft.links, draft.labels)[: draft.size]).tolist()
        keys = {draft.keys[row] for row in rows if draft.facts[row].probability is not None}
        return {key for key in keys if not self.vouched or fingerprint(key) not in self.vouched}

    def labels(self, lexicon: Lexicon, settings: Vocabulary, listed: Iterable[str]) -> list[str]:
        """List the runners-up that stay. One that the user has `listed` goes by that list."""
        keys = self.heads.difference(map(lexicon.normaliser.key, listed))
        others = lexicon.records()[lexicon.size :] if keys else []
        staying = [each for each in others if each.key in keys and still_a_term(each, settings)]
        staying.sort(key=lambda term: -(term.probability or 0))
        return [term.label for term in staying[: (SLACK - 1) * settings.size]]

    def definitions(self, lexicon: Lexicon) -> dict[int, Definition]:
        defined = self.draft.definitions if self.draft else ()
        found = zip(self._rows(lexicon).tolist(), defined, strict=True)
        return {row: each for row, each in found if each and row >= 0}

    def pairs(self, lexicon: Lexicon, type: Type) -> Pairs:
        """List the distinct pairs of this type that lie within the vocabulary."""
        links = self._links(lexicon)
        links = links.where((links.types == type) & (np.maximum(*links.ends) < lexicon.size))
        return Pairs(*links.ends, links.scores).distinct()

    def synonyms(self, lexicon: Lexicon, predictions: Sequence[Prediction]) -> list[Prediction]:
        """Publish again the synonyms that are now only likely. Those that were SURE remain so."""
        links = self._links(lexicon)
        links = links.where(links.types == Type.SYNONYM)
        # What holds for one sense of a word must not join the whole word.
        split = self._rows(lexicon)[[*self.draft.senses] if self.draft else []]
        links = links.where(~np.isin(links.ends, split).any(axis=0))
        before = Pairs(*links.ends, links.confidences)
        before = Pairs.join(before, before.reversed()).distinct()
        found = []
        for each in predictions:
            if each.type in (Type.SYNONYM, Type.LIKELY_SYNONYM):
                was, now = before.look_up(each.left, each.right), each.links.confidences
                stays = (was > 0) & (now >= STAYING_SYNONYM)
                confidences = np.where(stays & (was >= SURE), now.clip(SURE), now)
                each = each._replace(confidence=confidences)
                if each.type == Type.LIKELY_SYNONYM:
                    found.append(each.where(stays)._replace(type=Type.SYNONYM))
                    each = each.where(~stays)
            found.append(each)
        return found

    def steadied(self, lexicon: Lexicon, candidates: Pairs) -> Pairs:
        """Give the published score to each pair whose own has barely moved."""
        links = self._links(lexicon)
        before = Pairs(*links.ends, links.scores).distinct().look_up(*candidates.ends, np.nan)
        is_close = abs(candidates.scores - before) <= BARELY * abs(candidates.scores).max(initial=0)
        return candidates.replace(scores=np.where(is_close, before, candidates.scores))

    def related(
        self, lexicon: Lexicon, nearest: Pairs, candidates: Pairs, least: float, k: int
    ) -> Pairs:
        """Choose between each term's `nearest` k and its published ones.

        A pair of two old terms must be clearly among the nearest to enter an entry that is full.
        """
        if not self.draft:
            return nearest
        published = self.pairs(lexicon, Type.RELATED)
        ranked = Pairs.join(nearest, candidates.where(among(candidates, published))).distinct()
        is_full = np.bincount(nearest.left, minlength=lexicon.size) >= k
        last = np.full(lexicon.size, np.inf)
        np.minimum.at(last, nearest.left, nearest.scores)
        is_incumbent, bars = among(ranked, published), np.where(is_full, last, least)
        stays = is_incumbent & (ranked.scores > np.minimum(bars, bars / SLACK)[ranked.left])

        others = ranked.where(~is_incumbent)
        room = k - np.bincount(ranked.left[stays], minlength=lexicon.size)
        enters = others.ranks().scores <= room[others.left]
        enters |= SLACK * ranked.ranks().scores[~is_incumbent] <= k
        enters |= ~np.isin(others.ends, self._rows(lexicon)).all(axis=0)
        return Pairs.join(ranked.where(stays), others.where(enters)).best(SLACK * k)

    def groups(self, keys: Collection[str]) -> list[Group]:
        """Keep the subjects, unless the terms have changed much. New terms follow their links."""
        before, present = self.draft.groups if self.draft else (), {*keys}
        groups = [each.within(present) for each in before]
        is_whole = all(
            SLACK * len(a.terms) >= len(b.terms) for a, b in zip(groups, before, strict=True)
        )
        grouped = sum(len(each.terms) for each in groups)
        return groups if is_whole and grouped >= GROUPED * len(keys) else []

    @memoised
    def _rows(self, lexicon: Lexicon) -> Ints:
        """Find each row of the draft in the lexicon, or else -1."""
        if not self.draft:
            return np.empty(0, int)
        rows = range(len(lexicon))[::-1]
        by_key = dict(zip(lexicon.keys[::-1], rows, strict=True))
        by_label = dict(zip(lexicon.labels[::-1], rows, strict=True))  # listed ones may share a key
        named = zip(self.draft.labels, self.draft.keys, strict=True)
        return np.array([by_label.get(label, by_key.get(key, -1)) for label, key in named], int)

    @memoised
    def _links(self, lexicon: Lexicon) -> Links:
        links, rows = self.draft.guesses if self.draft else Links.none(), self._rows(lexicon)
        links = links.replace(left=rows[links.left], right=rows[links.right])
        return links.where((np.minimum(*links.ends) >= 0) & (links.left != links.right))


NONE = Incumbents()


def _steering(config: Mapping[str, Any]) -> Any:
    kinds = {table["kind"] for table in config["sources"].values()} - {*CORPORA}
    return kinds, [config.get(key) for key in STEERING]
