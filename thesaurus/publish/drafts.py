"""Stores drafts, a row for each term, and reads them back."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from sqlalchemy import Connection, select

from thesaurus.model.draft import Definition, Draft, TermFacts
from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.store import copy, tables
from thesaurus_etl.arrays import pointers


def write_draft(connection: Connection, build_id: int, draft: Draft) -> None:
    texts = [each and each.text for each in draft.definitions]
    about = (draft.labels, draft.keys, draft.frequencies, texts, draft.close_matches)
    links, parents = (_by_term(each, len(draft.labels)) for each in (draft.links, draft.parents))
    terms = zip(links, parents, *about, draft.concept_scores.tolist(), strict=True)
    rows = (
        (build_id, row, *facts, related, types, scores, confidences, above[0], above[1], above[3])
        for row, ((related, scores, types, confidences), above, *facts) in enumerate(terms)
    )
    copy.write(connection, tables.draft_term, rows)


def read_draft(connection: Connection, build_id: int) -> Draft:
    table = tables.draft_term
    query = select(*list(table.c)[2:]).where(table.c.build_id == build_id).order_by(table.c.id)
    labels, keys, frequencies, definitions, matches, scores, *columns = zip(
        *copy.read(connection, query), strict=True
    )
    left, right, types, link_scores, confidences = _flat(*columns[:4])
    links = Links(left, right, link_scores, types, confidences)
    *above, certainties = _flat(*columns[4:])
    parents = Links.typed(Type.BROADER, Pairs(*above), certainties)
    concept_scores = np.array(scores, np.float32)
    facts = [TermFacts()] * len(labels)
    defined = [text and Definition(text, "dictionary") for text in definitions]
    return Draft(labels, keys, frequencies, facts, defined, matches, links, concept_scores, parents)


def _by_term(links: Links, size: int) -> Iterator[list[Any]]:
    """Yield each term's part of every column but the first."""
    left, *columns = links.where(np.argsort(links.left, kind="stable"))
    for start, end in pairwise(pointers(left, size).tolist()):
        yield [column[start:end] for column in columns]


def _flat(*columns: Sequence[Any]) -> list[Any]:
    """Join each column's arrays, one for each term. The term of each item comes first."""
    terms = np.repeat(np.arange(len(columns[0])), [len(own) for own in columns[0]])
    return [terms, *map(np.concatenate, columns)]
