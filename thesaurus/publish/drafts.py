"""Stores drafts, a row for each term, and reads them back."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from sqlalchemy import Connection, select

from thesaurus.model.definition import Definition
from thesaurus.model.draft import Draft, TermFacts
from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.model.senses import Sense
from thesaurus.model.subjects import Group
from thesaurus.store import copy, tables
from thesaurus_etl.arrays import pointers

# The columns that have a term's links, and the field of `Links` that each holds
LINKS = {"related": "right", "types": "types", "scores": "scores", "confidences": "confidences"}
PARENTS = {"parents": "right", "parent_scores": "scores", "parent_confidences": "confidences"}


def write_draft(connection: Connection, build_id: int, draft: Draft) -> None:
    links = _by_term(draft.links, len(draft.labels), LINKS)
    parents = _by_term(draft.parents, len(draft.labels), PARENTS)
    concept_scores = draft.concept_scores.tolist()
    rows = (
        (
            *(build_id, row, draft.labels[row], draft.keys[row], draft.frequencies[row]),
            *draft.facts[row],
            *(draft.definitions[row] or (None, None, None)),
            *(draft.close_matches[row], concept_scores[row], row >= draft.size),
            *draft.senses.get(row, (None, None)),
            *arrays,
        )
        for row, arrays in enumerate(zip(*links, *parents, strict=True))
    )
    copy.write(connection, tables.draft_term, rows)
    reasons = ((build_id, *keys, reason) for keys, reason in draft.reasons.items())
    copy.write(connection, tables.draft_reason, reasons)
    groups = ((build_id, at, *group) for at, group in enumerate(draft.groups))
    copy.write(connection, tables.draft_group, groups)


def read_draft(connection: Connection, build_id: int) -> Draft:
    table = tables.draft_term
    wanted = (copy.whole(each) if each.name in LINKS | PARENTS else each for each in table.c)
    query = select(*wanted).where(table.c.build_id == build_id).order_by(table.c.id)
    stored = dict(zip(table.c.keys(), zip(*copy.read(connection, query), strict=True), strict=True))

    def columns(names: str) -> list[Any]:
        return [stored[name] for name in names.split()]

    def flat(names: Iterable[str]) -> list[Any]:
        """Join each column's arrays. The term of each item comes first."""
        found = [copy.joined(table.c[name], stored[name]) for name in names]
        return [found[0][0], *(items for _, items in found)]

    left, right, types, scores, confidences = flat(LINKS)
    *above, certainties = flat(PARENTS)
    definitions = map(Definition, *columns("definition definition_origin definition_document"))
    reasons = select(tables.draft_reason).where(tables.draft_reason.c.build_id == build_id)
    group = tables.draft_group.c
    groups = select(*group[Group._fields]).where(group.build_id == build_id).order_by(group.id)
    return Draft(
        labels=stored["label"],
        keys=stored["key"],
        frequencies=stored["frequency"],
        facts=[*map(TermFacts, *columns("probability documents kind is_instance"))],
        definitions=[each if each.text else None for each in definitions],
        close_matches=stored["close_match"],
        links=Links(left, right, scores, types, confidences),
        concept_scores=np.array(stored["merit"], np.float32),
        parents=Links.typed(Type.BROADER, Pairs(*above), certainties),
        waiting=sum(stored["waiting"]),
        groups=[*map(Group._make, copy.read(connection, groups))],
        reasons={(key, parent): why for _, key, parent, why in copy.read(connection, reasons)},
        senses={
            row: Sense(qualifier, tuple(contexts))
            for row, qualifier, contexts in zip(*columns("id qualifier contexts"), strict=True)
            if contexts is not None
        },
    )


def _by_term(links: Links, size: int, columns: Mapping[str, str]) -> list[Iterator[bytes]]:
    links = links.where(np.argsort(links.left, kind="stable"))
    bounds, row = pointers(links.left, size), tables.draft_term.c
    return [copy.runs(row[name], getattr(links, each), bounds) for name, each in columns.items()]
