"""The lexicon: the vocabulary to publish, followed by rarer terms that can still be scored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import starmap, zip_longest
from typing import Any, NamedTuple

import numpy as np

from thesaurus.model.resolver import Resolver
from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.hashing import digest
from thesaurus_etl.text.normaliser import Normaliser
from thesaurus_etl.text.token_classes import PartOfSpeech

SAMPLE_TERMS = 700


class Term(NamedTuple):
    label: str
    key: str
    frequency: int
    part_of_speech: PartOfSpeech
    documents: int | None = None  # how many use it
    probability: float | None = None  # that it is a term of the field, if it was ranked


@dataclass(frozen=True, eq=False)
class Terms:
    """The terms that a measure is prepared for. Its pairs are places in these sequences."""

    labels: Sequence[str]
    keys: Sequence[str]
    rows: Ints  # in the lexicon; -1 for a term that it lacks

    def __len__(self) -> int:
        return len(self.labels)

    def __add__(self, more: "Terms") -> "Terms":
        rows = np.concatenate([self.rows, more.rows])
        return Terms([*self.labels, *more.labels], [*self.keys, *more.keys], rows)


@dataclass(frozen=True, eq=False)
class Lexicon:
    id: int  # of its stage
    normaliser: Normaliser
    labels: Sequence[str]
    keys: Sequence[str]
    frequencies: Ints
    parts_of_speech: Ints  # values of PartOfSpeech
    # These two are for the first rows: the vocabulary, and the runners-up that follow it.
    documents: Sequence[int | None]
    probabilities: Sequence[float | None]
    size: int  # of the vocabulary
    # By key: the log odds that the base vocabulary would have the term, going by the corpus.
    label_odds: Mapping[str, float]
    spellings: Mapping[str, str] = field(default_factory=dict)  # as `Resolver` takes them
    # These two are for an update, whose vocabulary is a few moved terms and their surroundings.
    excerpt_of: int = 0  # the size of the whole vocabulary
    focus: Ints | None = None  # the rows to find definitions, synonyms and senses for

    @classmethod
    def of(cls, terms: Sequence[Term], size: int, normaliser: Normaliser, id: int = 0) -> "Lexicon":
        """The vocabulary comes first, and then the runners-up: the terms with a probability."""
        labels, keys, frequencies, parts, documents, probabilities = zip(*terms, strict=True)
        ranked = (*probabilities, None).index(None, size)
        counted = np.array(frequencies), np.array(parts, np.int8)
        about = documents[:ranked], probabilities[:ranked]
        return cls(id, normaliser, labels, keys, *counted, *about, size, {})

    def __len__(self) -> int:
        return len(self.labels)

    def fingerprinted(self) -> Any:
        """The spellings are left out: all that `find` needs of them is the function words."""
        return self.id, self.size

    @property
    def language(self) -> str:
        return self.normaliser.language

    @property
    def whole_size(self) -> int:
        return self.excerpt_of or self.size

    @property
    def is_noun(self) -> Flags:
        """Which rows are nouns, noun phrases or names."""
        return self.parts_of_speech <= PartOfSpeech.NAME

    def records(self) -> list[Term]:
        parts = map({each.value: each for each in PartOfSpeech}.get, self.parts_of_speech.tolist())
        columns = self.labels, self.keys, self.frequencies.tolist(), parts
        return [*starmap(Term, zip_longest(*columns, self.documents, self.probabilities))]

    def at(self, rows: Ints) -> Terms:
        places = rows.tolist()
        return Terms([self.labels[row] for row in places], [self.keys[row] for row in places], rows)

    @cached_property
    def vocabulary(self) -> Terms:
        return self.at(np.arange(self.size))

    @cached_property
    def judged(self) -> Terms:
        return self.vocabulary if self.focus is None else self.at(self.focus)

    @cached_property
    def widened(self) -> "Lexicon":
        """This lexicon, with the runners-up counted among the vocabulary."""
        size = len(self.probabilities)
        return replace(self, size=size) if size > self.size else self

    @cached_property
    def sample(self) -> Terms:
        """Part of the vocabulary, chosen by content hash."""
        rows = sorted(range(self.size), key=lambda row: digest(self.keys[row]))
        return self.at(np.sort(rows[:SAMPLE_TERMS]))

    @cached_property
    def _resolver(self) -> Resolver:
        return Resolver(self.labels, self.keys, self.frequencies.tolist(), self.spellings)

    def find(self, text: str) -> int:
        """Find the row of the term that some words of a source stand for, or else -1."""
        if (row := self._resolver.exact(text)) is None:
            row = self._resolver.mentioned(text, self.normaliser.key(text))
        return -1 if row is None else row

    def terms(self, texts: Sequence[str]) -> Terms:
        """Find the terms that these words of a source stand for, in the lexicon or not."""
        return self._terms(texts, [*map(self.find, texts)])

    def typed_terms(self, texts: Sequence[str]) -> Terms:
        """Find the terms that someone typed, by the looser rules of every other command."""
        rows = (self._resolver.find(text, self.normaliser.key(text)) for text in texts)
        return self._terms(texts, [-1 if row is None else row for row in rows])

    def typed_pairs(self, pairs: Sequence[tuple[str, str]]) -> tuple[Terms, Ints, Ints]:
        """Find the terms of these pairs of texts, and each pair's places among them."""
        places: dict[str, int] = {}
        ends = [places.setdefault(text, len(places)) for pair in pairs for text in pair]
        left, right = np.array(ends, np.int32).reshape(-1, 2).T
        return self.typed_terms([*places]), left, right

    def _terms(self, texts: Sequence[str], rows: list[int]) -> Terms:
        found = [*zip(rows, texts, strict=True)]
        labels = [self.labels[row] if row >= 0 else text for row, text in found]
        keys = [self.keys[row] if row >= 0 else self.normaliser.key(text) for row, text in found]
        return Terms(labels, keys, np.array(rows, np.int64))
