"""Stores a lexicon as a stage's result, and reads it back."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, takewhile
from typing import Any

import numpy as np
from sqlalchemy import Connection, select

from thesaurus.model.lexicon import Lexicon, Term
from thesaurus.store import copy, tables
from thesaurus.store.stages import Result, Stage, StoredStage
from thesaurus_etl.text.normaliser import Normaliser
from thesaurus_etl.text.token_classes import PartOfSpeech


def lexicon_result(
    vocabulary: Sequence[Term], others: Sequence[Term], normaliser: Normaliser, **details: Any
) -> Result:
    ranked = [*vocabulary, *takewhile(lambda term: term.probability is not None, others)]
    details["documents"] = [term.documents for term in ranked]
    details["probabilities"] = [term.probability for term in ranked]
    details |= {"size": len(vocabulary), "exceptions": normaliser.exceptions}
    return Result(details, partial(_write, [*vocabulary, *others], 0))


def lexicon_patch(
    terms: Sequence[Term],
    first: int,
    recounted: Sequence[int],
    gone: Sequence[str],
    normaliser: Normaliser,
) -> Result:
    """Store the rows from `first` on, and the frequencies of some others.

    The corpus no longer has the words and terms that are `gone`.
    """
    frequencies = [(row, terms[row].frequency) for row in recounted]
    details = {
        "first": first,
        "recounted": frequencies,
        "gone": gone,
        "exceptions": normaliser.exceptions,
    }
    return Result(details, partial(_write, terms[first:], first))


def _write(terms: Sequence[Term], first: int, connection: Connection, stage_id: int) -> None:
    rows = (
        (stage_id, row, *term[:3], term.part_of_speech.name.lower())
        for row, term in enumerate(terms, first)
    )
    copy.write(connection, tables.lexicon_term, rows)


def read_lexicon(connection: Connection, stage: StoredStage, language: str) -> Lexicon:
    term, details = tables.lexicon_term.c, stage.details
    query = select(term.label, term.key, term.frequency, term.part_of_speech).order_by(term.id)
    own = (copy.read(connection, query.filter_by(stage_id=id)) for id in stage.ids)
    labels, keys, frequencies, names = zip(*chain.from_iterable(own), strict=True)
    numbers = {part.name.lower(): part.value for part in PartOfSpeech}
    counted = np.array(frequencies), np.array([numbers[name] for name in names], np.int8)
    for row, frequency in details.get("recounted", ()):
        counted[0][row] = frequency
    normaliser, odds = Normaliser(language, details["exceptions"]), details.get("label_odds", {})
    ranked = details.get("documents", ()), details.get("probabilities", ())
    return Lexicon(stage.id, normaliser, labels, keys, *counted, *ranked, details["size"], odds)


def lexicon_of(stage: Stage, language: str) -> Lexicon:
    """Run a stage that chooses a lexicon, and read that."""
    stored = stage.run()
    with stage.stages.engine.connect() as connection:
        return read_lexicon(connection, stored, language)
