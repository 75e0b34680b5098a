"""Stores a lexicon as a stage's result, and reads it back."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sqlalchemy import Connection, select

from thesaurus.model.lexicon import Lexicon, Term
from thesaurus.store import copy, tables
from thesaurus.store.stages import Result, StoredStage
from thesaurus_etl.text.normaliser import Normaliser
from thesaurus_etl.text.token_classes import PartOfSpeech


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


def read_lexicon(connection: Connection, stage: StoredStage, language: str) -> Lexicon:
    term, details = tables.lexicon_term.c, stage.details
    query = select(term.label, term.key, term.frequency, term.part_of_speech).order_by(term.id)
    rows = copy.read(connection, query.where(term.stage_id == stage.id))
    labels, keys, frequencies, names = zip(*rows, strict=True)
    numbers = {part.name.lower(): part.value for part in PartOfSpeech}
    counted = np.array(frequencies), np.array([numbers[name] for name in names], np.int8)
    normaliser, odds = Normaliser(language, details["exceptions"]), details.get("label_odds", {})
    return Lexicon(stage.id, normaliser, labels, keys, *counted, details["size"], odds)
