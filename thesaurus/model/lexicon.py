"""The lexicon: the vocabulary to publish, followed by rarer terms that can still be scored."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import Connection, select

from thesaurus.store import copy, tables
from thesaurus.store.stages import Result, Stage
from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.hashing import digest
from thesaurus_etl.text.normaliser import Normaliser
from thesaurus_etl.text.token_classes import PartOfSpeech


class Term(NamedTuple):
    label: str
    key: str
    frequency: int
    part_of_speech: PartOfSpeech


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
    id: int
    normaliser: Normaliser
    labels: Sequence[str]
    keys: Sequence[str]
    frequencies: Ints
    parts_of_speech: Ints  # values of PartOfSpeech
    size: int  # of the vocabulary
    # By key: the log odds that a kept vocabulary would have the term, going by the corpus.
    likeness: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def read(cls, connection: Connection, stage: Stage, language: str) -> "Lexicon":
        table = tables.lexicon_term
        query = select(
            table.c.label, table.c.key, table.c.frequency, table.c.part_of_speech
        ).order_by(table.c.id)
        rows = copy.read(connection, query.where(table.c.stage_id == stage.id))
        labels, keys, frequencies, names = zip(*rows, strict=True)
        normaliser = Normaliser(language, stage.details["exceptions"])
        numbers = {part.name.lower(): part.value for part in PartOfSpeech}
        parts = np.array([numbers[name] for name in names], np.int8)
        size, likeness = stage.details["size"], stage.details.get("likeness", {})
        return cls(stage.id, normaliser, labels, keys, np.array(frequencies), parts, size, likeness)

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def is_noun(self) -> Flags:
        """Which rows are nouns, noun phrases or names."""
        return self.parts_of_speech <= PartOfSpeech.NAME

    def at(self, rows: Ints) -> Terms:
        places = rows.tolist()
        return Terms([self.labels[row] for row in places], [self.keys[row] for row in places], rows)

    @cached_property
    def vocabulary(self) -> Terms:
        return self.at(np.arange(self.size))

    def sample(self, size: int) -> Terms:
        """Part of the vocabulary, chosen by content hash."""
        rows = sorted(range(self.size), key=lambda row: digest(self.keys[row]))
        return self.at(np.sort(rows[:size]))

    @cached_property
    def find(self) -> Callable[[str], int]:
        """A text's row, or -1. An exact label wins over a folded one."""
        by_label = {label: row for row, label in enumerate(self.labels)}
        by_key = {key: row for row, key in reversed(list(enumerate(self.keys)))}

        def find(text: str) -> int:
            if text in by_label:
                return by_label[text]
            key = self.normaliser.key(text)
            return by_key.get(key, by_key.get(key.upper(), -1))

        return find

    def terms(self, texts: Sequence[str]) -> Terms:
        """The terms that these texts are spellings of, whether the lexicon has them or not."""
        found = [(self.find(text), text) for text in texts]
        labels = [self.labels[row] if row >= 0 else text for row, text in found]
        keys = [self.keys[row] if row >= 0 else self.normaliser.key(text) for row, text in found]
        return Terms(labels, keys, np.array([row for row, _ in found], np.int64))

    def pairs(self, pairs: Sequence[tuple[str, str]]) -> tuple[Terms, Ints, Ints]:
        """The terms of these pairs of texts, and each pair's places among them."""
        places: dict[str, int] = {}
        ends = [places.setdefault(text, len(places)) for pair in pairs for text in pair]
        left, right = np.array(ends, np.int32).reshape(-1, 2).T
        return self.terms([*places]), left, right


def lexicon_result(
    vocabulary: Sequence[Term], others: Sequence[Term], normaliser: Normaliser, **details: Any
) -> Result:
    def write(connection: Connection, stage_id: int) -> None:
        rows = (
            (stage_id, row, *term, part.name.lower())
            for row, (*term, part) in enumerate([*vocabulary, *others])
        )
        copy.write(connection, tables.lexicon_term, rows)

    return Result({"size": len(vocabulary), "exceptions": normaliser.exceptions, **details}, write)
