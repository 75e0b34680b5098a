"""Lays out an assembly's rows as published terms, among which a word's senses share its label.

A sense is published twice, with its qualifier and bare. A reading of an acronym is only bare,
unless it is a preferred label. Senses that are in one concept are one term.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.curation.links import certain, first_of_each_pair, repeated_for
from thesaurus.curation.relation_rows import unranked
from thesaurus.curation.term_index import TermIndex
from thesaurus.model.edition import Relations, Status
from thesaurus.model.pairs import Links, Type
from thesaurus.model.senses import is_qualified
from thesaurus_etl.arrays import Flags, Ints


class Label(NamedTuple):
    rows: Sequence[int]  # that it stands for, the chief one first
    text: str
    key: str
    sense: str | None = None  # the text that names it alone, if its word has other senses


class SharedLabels:
    def __init__(
        self, index: TermIndex, labels: Sequence[str], heads: Ints, is_shown: Flags
    ) -> None:
        self._index, self._heads = index, heads
        shown, senses = np.flatnonzero(is_shown).tolist(), index.senses
        together = defaultdict[tuple[int, int], list[int]](list)  # by word and concept
        for row in sorted(senses.siblings, key=lambda row: heads[row] != row):
            if is_shown[row]:
                together[senses.siblings[row][0], heads[row]].append(row)
        forms = {rows[0]: [*self._forms(rows)] for rows in together.values()}
        self.labels = [
            forms[row][0] if row in forms else Label((row,), labels[row], index.keys[row])
            for row in shown
            if row in forms or row not in senses.siblings
        ]
        self.positions = np.full(len(heads), -1)  # of each shown row, among `labels`
        self.positions[[each.rows[0] for each in self.labels]] = np.arange(len(self.labels))
        for rows in together.values():
            self.positions[rows] = self.positions[rows[0]]
        bare = [own[1] for own in forms.values() if own[1:]]
        # Each leads from a bare word to the qualified label whose entry it repeats.
        qualified = [self.positions[each.rows[0]] for each in bare]
        self._twins = certain(Type.SYNONYM, [*enumerate(qualified, len(self.labels))])
        self.labels += bare

    def relations(self, links: Relations) -> Relations:
        """Turn links between rows into links between positions."""
        if not self._index.senses.siblings:
            return self._placed(links)
        links = self._placed(self._through_expansions(links))
        # Only these can have come to be linked twice, or to themselves.
        senses = [*self._index.senses.siblings]
        touched = self.positions[np.r_[senses, self._heads[senses]]]
        is_touched = np.isin(links.left, touched) | np.isin(links.right, touched)
        own = links.where(is_touched & (links.left != links.right))
        own = first_of_each_pair(own.where(np.lexsort((-own.scores, -own.statuses))))
        return Relations.join(links.where(~is_touched), own, self._of_bare_words(own))

    def _forms(self, rows: list[int]) -> Iterator[Label]:
        index, row = self._index, rows[0]
        name, is_reading = index.labels[row], row in index.senses.expansions
        is_split = len(rows) < len(index.senses.siblings[row])
        if (
            is_split
            and is_qualified(index.keys[row])
            and (self._heads[row] == row or not is_reading)
        ):
            yield Label(rows, name, index.keys[row], name)
        word, key = index.resolver.labels[row], index.resolver.keys[row]
        yield Label(rows, word, key, name if is_split else None)

    def _placed(self, links: Relations) -> Relations:
        return links.replace(left=self.positions[links.left], right=self.positions[links.right])

    def _through_expansions(self, links: Relations) -> Relations:
        """Give a reading its expansion's related terms, and let that stand for it in entries."""
        heads = self._heads
        joined = [(a, b) for a, b in self._index.senses.expansions.items() if heads[a] == heads[b]]
        readings = certain(Type.SYNONYM, [pair for pair in joined if self.positions[pair[0]] >= 0])
        is_related = links.types == Type.RELATED
        is_led = is_related & (links.statuses == Status.PROPOSED)
        is_led &= np.isin(links.right, readings.left)
        links = links.replace(right=np.where(is_led, heads[links.right], links.right))
        theirs = links.where(is_related & np.isin(links.left, readings.right))
        return Relations.join(links, repeated_for(theirs, readings))

    def _of_bare_words(self, links: Relations) -> Relations:
        """Give each bare word its sense's entry, and make it a synonym within that concept."""
        heads = self._heads[[each.rows[0] for each in self.labels]]
        inner = links.where(heads[links.left] == heads[links.right])
        outward = repeated_for(links, self._twins)
        inward = Relations.join(inner, outward.where(heads[outward.left] == heads[outward.right]))
        inward = repeated_for(inward.reversed(), self._twins).reversed()
        mutual = Links.join(self._twins, self._twins.reversed())
        statuses = np.full(len(mutual.left), Status.PROPOSED)
        return Relations.join(outward, inward, unranked(mutual, statuses))
