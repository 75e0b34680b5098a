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
from thesaurus.query.expansion.nearness import Nearness, Vectors
from thesaurus.query.search.lucene import Analyser
from thesaurus.query.search.screening import Screen
from thesaurus.store import copy, tables
from thesaurus.store.stages import find_stage, stage_of_build
from thesaurus.terms.stored_lexicon import read_lexicon
from thesaurus_etl.arrays import Sparse
from thesaurus_etl.text.normaliser import Normaliser, unqualified
from thesaurus_etl.text.tokens import tokens

NEAREST = 5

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


class Meaning(NamedTuple):
    """One of the concepts that a term may stand for."""

    concept: str | None
    share: float  # of the term's uses
    synonyms: list[int]
    nearest: list[int]  # the terms that tell it from the others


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
        published = select(*tables.term.c["label", "frequency", "key", "concept"])
        terms: dict[str, tuple[str, str, str | None]] = {}
        self._uses = defaultdict[str, dict[str, int]](dict)  # by label and concept
        for label, frequency, key, concept in sorted(copy.read(connection, published)):
            terms[label] = label, bare_key(key), concept  # the commonest comes last
            self._uses[label][concept] = frequency
        language = build.config["language"]
        self.normaliser, self.terms = Normaliser(language), []
        # There are no passages without a corpus, or once the build's stages are pruned.
        chosen, passages = (stage_of_build(connection, build, k) for k in ("lexicon", "passages"))
        if chosen and passages:
            lexicon = read_lexicon(connection, chosen, language)
            self.normaliser = lexicon.normaliser
            self.terms = [
                Term(*terms.pop(label, (label, key, label if is_usable else None)), is_noun)
                for label, key, is_usable, is_noun in zip(
                    lexicon.labels,
                    lexicon.keys,
                    _usable(connection, lexicon, build.config["vocabulary"]["min_frequency"]),
                    lexicon.is_noun.tolist(),
                    strict=True,
                )
            ]
        self.terms += [Term(*row) for row in terms.values()]
        labels, keys = [term.label for term in self.terms], [term.key for term in self.terms]
        self.resolver = Resolver(labels, keys, [0] * len(labels), {})
        lengths = (len(tokens(t.label)) if t.label.endswith(")") else t.words for t in self.terms)
        self.longest = max(lengths, default=1)
        # An added phrase is searched as its separate words, so stop words do it no harm.
        self.screen = Screen(connection, build.id, Analyser(language, stop_words=()))

        self._rows = {term.label: row for row, term in enumerate(self.terms)}
        self.meanings = self._meanings(connection)
        self.rejected: defaultdict[str | None, set[str | None]] = defaultdict(set)
        for first, second in self._rejected_concepts(connection):
            self.rejected[first].add(second)
            self.rejected[second].add(first)
        if passages and (
            stored := find_stage(connection, tables.stage.c.id == passages.details["vectors"])
        ):
            vectors = Vectors((len(labels), stored.details["width"]), stored.matrix.dense)
            self.nearness = Nearness(passages.matrix.sparse(np.arange(len(labels))), vectors)
        else:
            self.nearness = Nearness(self._entries(connection))

    def share(self, term: int, concept: str | None) -> float:
        """Find how many of a term's uses are of one concept."""
        uses = self._uses.get(self.terms[term].label, {})
        if concept not in uses:
            return 1
        return uses[concept] / total if (total := sum(uses.values())) else 1 / len(uses)

    def _meanings(self, connection: Connection) -> dict[int, list[Meaning]]:
        """List the meanings of each term that has synonyms, or several concepts."""
        row, shared = (
            tables.relation.c,
            [label for label, own in self._uses.items() if len(own) > 1],
        )
        ends = select(*row["term", "term_concept", "related", "related_concept", "type"])
        synonyms = ends.where(row.type == "synonym").order_by(row.rank)
        others = ends.where(copy.among(row.term, shared), row.type != "synonym").order_by(row.rank)
        found = defaultdict[int, dict[str, Meaning]](dict)
        for query in (synonyms, others):
            for label, concept, related, related_concept, type in copy.read(connection, query):
                term, other = self._rows[label], self._rows[related]
                # A synonym in another concept is a meaning too, whose uses were not counted.
                meant = related_concept if type == "synonym" else concept
                share = self.share(term, meant) if meant == concept else 0
                meaning = found[term].setdefault(meant, Meaning(meant, share, [], []))
                if unqualified(related) == unqualified(label):
                    continue
                if type == "synonym" and self.is_searchable(related, related_concept):
                    meaning.synonyms.append(other)
                if len(meaning.nearest) < NEAREST:
                    meaning.nearest.append(self._rows.get(unqualified(related), other))
        return {term: [*own.values()] for term, own in found.items()}

    def is_searchable(self, label: str, concept: str | None) -> bool:
        """Tell whether a label may be added. A qualified one may if nothing else has its word."""
        word = unqualified(label)
        if word == label:
            return True
        return word not in self._uses and self.screen.shared.use(label, concept).is_added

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
