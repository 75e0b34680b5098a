"""The forms that a build knows by name: the commonest, however many the corpus has."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, func, select

from thesaurus.store import copy, tables
from thesaurus_etl.arrays import Ints
from thesaurus_etl.text.token_index import NAMELESS_FORMS

MOST_FORMS = 500_000


class Forms(NamedTuple):
    """They are numbered afresh, commonest first, which keeps look-ups in the processor's cache."""

    texts: list[str]
    numbers: Ints  # for each stored form, its place in `texts`
    unused: list[int]  # the stored forms that no document has

    @classmethod
    def read(cls, connection: Connection, blocks: Iterable[Ints]) -> "Forms":
        counts = np.zeros(form_id_limit(connection), np.int64)
        for block in blocks:
            counts += np.bincount(block, minlength=len(counts))
        counts[0] = 0
        ranked = np.argsort(-counts, kind="stable")
        rarest = counts[ranked[MOST_FORMS]] if len(counts) > MOST_FORMS else 0
        common, texts = ranked[: np.count_nonzero(counts > rarest)], ["", *NAMELESS_FORMS]
        numbers = np.zeros(len(counts), np.int32)
        numbers[common] = len(texts) + np.arange(len(common))
        texts += [""] * len(common)
        unused = []
        for form, text in stored_forms(connection):
            if number := numbers[form]:
                texts[number] = text
            elif counts[form]:
                numbers[form] = 1 + text.islower()
            else:
                unused.append(form)
        return cls(texts, numbers, unused)


def form_id_limit(connection: Connection) -> int:
    return int(connection.scalar(select(func.max(tables.form.c.id))) or 0) + 1


def stored_forms(
    connection: Connection, ids: Iterable[int] | None = None
) -> Iterator[tuple[int, str]]:
    form = tables.form
    wanted = [] if ids is None else [copy.among(form.c.id, ids)]
    return copy.read(connection, select(form.c.id, form.c.text).where(*wanted))
