"""Leads each link of a split term to the sense that it fits, and finds each sense's neighbours."""

from collections.abc import Sequence

import numpy as np

from thesaurus.measures.engines.dense import dots
from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.relations.senses.found import Found
from thesaurus.relations.senses.topics import Topics
from thesaurus_etl.arrays import Ints, ranges

LEAST_FIT, SAME_SENSE = 0.15, 0.7  # cosines: of a link's ends, and of two terms' senses
RELATED_TERMS, RELATED_SCALE = 10, 0.4  # a count, and the score for a cosine of 1


class Router:
    """The senses are numbered after a draft's rows, which stand for these `rows` of the lexicon.

    `owners` has the row of the draft that each sense is of.
    """

    def __init__(self, topics: Topics, rows: Ints, senses: Sequence[Found], owners: Ints) -> None:
        self._lexicon, self._senses, self._numbers = (
            topics.lexicon,
            senses,
            len(rows) + np.arange(len(senses)),
        )
        self.centres = np.array(
            [
                topics.of_words(dict.fromkeys([*each.telling, *each.expansions], 1))
                for each in senses
            ]
        )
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
        """A link that fits no sense is dropped, but for a synonym. Two terms may share several."""
        numbers, left = self._each_choice(links.left)
        places, right = self._each_choice(links.right[numbers])
        numbers, left = numbers[places], left[places]
        every, first = links.where(numbers).replace(left=left, right=right), self._numbers[0]
        is_sense = np.array([left, right]) >= first
        fits = dots(self._vectors, left, right)
        is_same = is_sense.all(axis=0) & (fits >= SAME_SENSE)
        # A class such as "device" has no topic, so the wordnet must say which sense is one.
        is_upward = np.isin(every.types, (Type.BROADER, Type.LIKELY_BROADER, Type.SYNONYM))
        fits += LEAST_FIT * 2 * self._classes.look_up(left, self._rows[right]) * is_upward
        is_best = Pairs(numbers, np.arange(len(numbers)), fits).ranks().scores == 1
        may_stay = (fits >= LEAST_FIT) | (every.types == Type.SYNONYM) | ~is_sense.any(axis=0)
        return every.where((is_best & may_stay) | is_same)

    def related(self) -> Links:
        """Link each sense to the vocabulary's nouns that are most telling of it."""
        lexicon = self._lexicon
        is_wanted = lexicon.is_noun & (np.arange(len(lexicon)) < lexicon.size)
        pairs = [
            (number, row)
            for number, sense in zip(self._numbers, self._senses, strict=True)
            for row in [row for row in sense.telling if is_wanted[row]][:RELATED_TERMS]
        ]
        left, right = np.array(pairs, int).reshape(-1, 2).T
        nearest = Pairs(left, right, RELATED_SCALE * dots(self._vectors, left, right))
        return Links.typed(Type.RELATED, nearest, nearest.scores)

    def _each_choice(self, rows: Ints) -> tuple[Ints, Ints]:
        """List the choices for these rows, with the place of each one's row. A sense is itself."""
        owners = self._owners[self._choices]
        starts, ends = (np.searchsorted(owners, rows + step) for step in (0, 1))
        is_sense = rows >= self._numbers[0]
        starts, ends = starts * ~is_sense, np.where(is_sense, 1, ends)
        places = np.repeat(np.arange(len(rows)), ends - starts)
        return places, np.where(is_sense[places], rows[places], self._choices[ranges(starts, ends)])
