"""What expansion needs of the published thesaurus, read once and held in memory."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sqlalchemy import Connection, func, select

from thesaurus.model.lexicon import Lexicon
from thesaurus.model.resolver import Resolver
from thesaurus.model.senses import bare_key
from thesaurus.publish.builds import published_build
from thesaurus.query.expansion.meanings import Meanings
from thesaurus.query.expansion.nearness import Nearness, Vectors
from thesaurus.query.search.lucene import Analyser
from thesaurus.query.search.screening import Screen
from thesaurus.store import copy, tables
from thesaurus.store.stages import find_stage, stage_of_build
from thesaurus.terms.stored_lexicon import read_lexicon
from thesaurus_etl.arrays import Sparse
from thesaurus_etl.text.normaliser import Normaliser
from thesaurus_etl.text.tokens import tokens

_VERSION = select(
    tables.build.c.id,
    tables.build.c.edited_at,
    # Rejecting a pair that no entry lists changes no published row, but it counts here.
    select(func.count()).select_from(tables.decision).scalar_subquery(),
    select(func.max(tables.decision.c.decided_at)).scalar_subquery(),
).where(tables.build.c.published)


def version(connection: Connection) -> object:
    """Changes with every publication and every decision."""
    return connection.execute(_VERSION).first()


class Term(NamedTuple):
    label: str
    key: str
    concept: str | None  # a URI, or an unpublished word itself; None if it must not be added
    is_noun: bool = True

    @property
    def words(self) -> int:
        return self.key.count(" ") + 1


def _usable(connection: Connection, lexicon: Lexicon, min_frequency: int) -> Iterator[bool]:
    """Tell which terms may be added though they are not published: common words, unless blocked."""
    withheld = set(connection.scalars(select(tables.withheld.c.text)))
    is_open = any(each is not None for each in lexicon.probabilities)  # unlike the user's own list
    for label, frequency in zip(lexicon.labels, lexicon.frequencies.tolist(), strict=True):
        yield is_open and frequency >= min_frequency and " " not in label and label not in withheld


class Published:
    """Terms go by their places in `terms`: the lexicon's, then any that editors added."""

    def __init__(self, connection: Connection) -> None:
        self.version = version(connection)
        build = published_build(connection)
        language = build.config["language"]
        # There are no passages without a corpus, or once the build's stages are pruned.
        chosen, passages = (stage_of_build(connection, build, k) for k in ("lexicon", "passages"))
        self.normaliser, self.terms = Normaliser(language), []
        if chosen and passages:
            lexicon = read_lexicon(connection, chosen, language)
            self.normaliser = lexicon.normaliser
            self.terms = [
                Term(label, key, label if is_usable else None, is_noun)
                for label, key, is_usable, is_noun in zip(
                    lexicon.labels,
                    lexicon.keys,
                    _usable(connection, lexicon, build.config["vocabulary"]["min_frequency"]),
                    lexicon.is_noun.tolist(),
                    strict=True,
                )
            ]
        self._rows = {term.label: row for row, term in enumerate(self.terms)}
        uses = self._add_published(connection)
        labels, keys = [term.label for term in self.terms], [term.key for term in self.terms]
        self.resolver = Resolver(labels, keys, [0] * len(labels), {})
        lengths = (len(tokens(t.label)) if t.label.endswith(")") else t.words for t in self.terms)
        self.longest = max(lengths, default=1)
        # An added phrase is searched as its separate words, so stop words do it no harm.
        self.screen = Screen(connection, build.id, Analyser(language, stop_words=()))

        self.meanings = Meanings(connection, self._rows, uses, self.screen.shared)
        self.rejected: defaultdict[str | None, set[str | None]] = defaultdict(set)
        for first, second in self._rejected_concepts(connection):
            self.rejected[first].add(second)
            self.rejected[second].add(first)
        if passages and (
            stored := find_stage(
                connection, tables.stage.c.id == passages.details["vectors"], listed=build.stages
            )
        ):
            vectors = Vectors((len(labels), stored.details["width"]), stored.matrix.dense)
            self.nearness = Nearness(passages.matrix.sparse(np.arange(len(labels))), vectors)
        else:
            self.nearness = Nearness(self._entries(connection))

    def _add_published(self, connection: Connection) -> dict[int, dict[str, int]]:
        """Give each published term its commonest concept. Returns its frequency in each."""
        by_key = {term.key: row for row, term in enumerate(self.terms)}
        uses = defaultdict[int, dict[str, int]](dict)
        columns = tables.term.c["label", "frequency", "key", "concept", "sense"]
        published = select(*columns).order_by(columns.label.collate("C"), *columns[1:])
        for label, frequency, key, concept, sense in copy.read(connection, published):
            row = self._rows.get(label, len(self.terms))
            if sense:  # a word's senses may differ in case
                row = by_key.setdefault(key, row)
            if row == len(self.terms):
                self.terms.append(Term(label, key, concept))
            if frequency >= max(uses[row].values(), default=0):
                self.terms[row] = self.terms[row]._replace(key=bare_key(key), concept=concept)
            self._rows[label], uses[row][concept] = row, frequency
        return dict(uses)

    def _rejected_concepts(self, connection: Connection) -> Iterator[list[str | None]]:
        decision = tables.decision
        ends = select(*decision.c["term", "term_key", "related", "related_key"])
        for row in connection.execute(ends.where(decision.c.action == "reject")):
            found = [self._named(*row[:2]), self._named(*row[2:])]
            concepts = [None if term is None else self.terms[term].concept for term in found]
            if all(concepts):
                yield concepts

    def _named(self, label: str, key: str) -> int | None:
        """Find the term that a decision means, though its key may have changed since."""
        found = self.resolver.exact(label, key)
        return self.resolver.exact(label, self.normaliser.key(label)) if found is None else found

    def _entries(self, connection: Connection) -> Sparse:
        """Where there are no passages, each entry stands in for one."""
        size = len(self.terms)
        pairs = [(term, term) for term in range(size)]
        linked = copy.read(connection, select(*tables.relation.c["term", "related"]))
        pairs += [(self._rows[term], self._rows[related]) for term, related in linked]
        heads, members = np.array(pairs, np.int32).reshape(-1, 2).T
        return csr_array((np.ones(len(pairs), np.float32), (members, heads)), (size, size))
