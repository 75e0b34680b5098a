"""Leads each link of a split term to the sense that it fits, and finds each sense's neighbours."""

from collections.abc import Iterable, Sequence

import numpy as np

from thesaurus.measures.engines.dense import dots
from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.relations.senses.found import Found
from thesaurus.relations.senses.topics import Topics
from thesaurus_etl.arrays import Ints, ranges

LEAST_FIT, GOOD_FIT, SAME_SENSE = 0.15, 0.3, 0.7  # cosines of a link's two ends
RELATED_TERMS, RELATED_SCALE = 10, 0.4  # a count, and the score for a cosine of 1
CLASS_CONFIDENCE = 0.8


class Router:
    """The senses are numbered after a draft's rows, which stand for these `rows` of the lexicon.

    `owners` has the row of the draft that each sense is of.
    """

    def __init__(self, topics: Topics, rows: Ints, senses: Sequence[Found], owners: Ints) -> None:
        self._lexicon, self._senses = topics.lexicon, senses
        self._numbers = len(rows) + np.arange(len(senses))
        words = (dict.fromkeys([*each.telling, *each.expansions], 1.0) for each in senses)
        self.centres = np.array([*map(topics.of_words, words)])
        self._vectors = np.vstack([topics.vectors[rows], self.centres])
        self._rows = np.r_[rows, rows[owners]]
        # Each row's choices are its senses, or else itself.
        self._owners = np.r_[np.arange(len(rows)), owners]
        choices = np.setdiff1d(np.arange(len(self._rows)), owners)
        self._choices = choices[np.argsort(self._owners[choices], kind="stable")]
        classes = [
            (number, row)
            for number, each in zip(self._numbers, senses, strict=True)
            for row in each.classes
        ]
        self._classes = Pairs.marking(*np.array(classes, int).reshape(-1, 2).T)

    def routed(self, links: Links) -> Links:
        """Keep each link for the senses that it fits best, and for two that are the same.

        One that fits none is dropped, unless it is a synonym's.
        """
        numbers, left = self._each_choice(links.left)
        places, right = self._each_choice(links.right[numbers])
        numbers, left = numbers[places], left[places]
        every, first = links.where(numbers).replace(left=left, right=right), self._numbers[0]
        is_sense = np.array([left, right]) >= first
        fits = dots(self._vectors, left, right)
        is_same = is_sense.all(axis=0) & (fits >= SAME_SENSE)
        # A class such as "device" has no topic, so the wordnet must say which sense is one.
        is_upward = np.isin(every.types, (Type.BROADER, Type.LIKELY_BROADER, Type.SYNONYM))
        fits += GOOD_FIT * self._classes.look_up(left, self._rows[right]) * is_upward
        is_best = Pairs(numbers, np.arange(len(numbers)), fits).ranks().scores == 1
        may_stay = (fits >= LEAST_FIT) | (every.types == Type.SYNONYM) | ~is_sense.any(axis=0)
        return every.where((is_best & may_stay) | is_same)

    def own_links(self) -> Links:
        """Link each sense to its class, and to the vocabulary's nouns that tell most of it."""
        lexicon, numbered = self._lexicon, [*enumerate(self._senses, int(self._numbers[0]))]
        is_wanted = lexicon.is_noun & (np.arange(len(lexicon)) < lexicon.size)
        related = self._scored(
            (number, row)
            for number, sense in numbered
            for row in [row for row in sense.telling if is_wanted[row]][:RELATED_TERMS]
        )
        parents = self._scored(
            (at, each.parent) for at, each in numbered if each.parent is not None
        )
        broader = Links.typed(Type.BROADER, parents, np.full_like(parents.scores, CLASS_CONFIDENCE))
        return Links.join(broader, Links.typed(Type.RELATED, related, related.scores))

    def _scored(self, pairs: Iterable[tuple[int, int]]) -> Pairs:
        left, right = np.array([*pairs], int).reshape(-1, 2).T
        return Pairs(left, right, RELATED_SCALE * dots(self._vectors, left, right).clip(LEAST_FIT))

    def _each_choice(self, rows: Ints) -> tuple[Ints, Ints]:
        """List the choices for these rows, with the place of each one's row. A sense is itself."""
        owners = self._owners[self._choices]
        starts, ends = (np.searchsorted(owners, rows + step) for step in (0, 1))
        is_sense = rows >= self._numbers[0]
        starts, ends = starts * ~is_sense, np.where(is_sense, 1, ends)
        places = np.repeat(np.arange(len(rows)), ends - starts)
        return places, np.where(is_sense[places], rows[places], self._choices[ranges(starts, ends)])
