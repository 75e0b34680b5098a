"""What differs between two builds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sqlalchemy import Connection

from thesaurus.model.draft import Draft
from thesaurus.model.edition import TYPE_NAMES, Edition
from thesaurus.model.pairs import Links
from thesaurus.publish import builds
from thesaurus.publish.edition import assemble_build
from thesaurus.runtime.garbage import collecting_seldom
from thesaurus_etl.arrays import Ints, pair_codes
from thesaurus_etl.errors import UserError


@dataclass(frozen=True)
class Change:
    term: str
    related: str
    old_type: str | None
    new_type: str | None


@dataclass(frozen=True)
class Diff:
    """The commonest terms come first."""

    old: int
    new: int
    terms_added: list[str]
    terms_removed: list[str]
    relations_added: list[Change]
    relations_removed: list[Change]
    relations_retyped: list[Change]


def churn(old: Draft, new: Draft) -> float:
    """Find the share of the old draft's pairs that the new one lacks, whatever their labels."""
    before, after = _pairs(old, new)
    return float(np.mean(~np.isin(before, after))) if len(before) else 0.0


def overlap(one: Draft, other: Draft) -> float:
    """Find the share of two drafts' pairs that both have."""
    first, second = _pairs(one, other)
    shared = int(np.isin(first, second).sum())
    return shared / max(len(first) + len(second) - shared, 1)


def _pairs(*drafts: Draft) -> list[Ints]:
    numbers: dict[str, int] = {}
    return [_codes(draft.keys, _published_links(draft), numbers) for draft in drafts]


def _published_links(draft: Draft) -> Links:
    links = draft.guesses
    return links.where(np.maximum(*links.ends) < draft.size)


@collecting_seldom()
def diff(connection: Connection, old_id: int | None, new_id: int | None) -> Diff:
    """Compare two builds. Both get today's decisions, so that only their own differences show."""
    if old_id is None:
        old_id, new_id = _latest_step(connection, new_id)
    elif new_id is None:
        new_id = builds.published_build(connection).id
    kept = [builds.drafted_build(connection, each) for each in (old_id, new_id)]
    old, new = (assemble_build(connection, build.id).edition(Edition(), "") for build in kept)
    numbers: dict[str, int] = {}
    old_labels, new_labels = ([term.label for term in each.terms] for each in (old, new))
    before = _codes(old_labels, old.relations, numbers)
    after = _codes(new_labels, new.relations, numbers)
    # A base vocabulary may link two labels twice. Such a pair is compared by its first row.
    _, in_old, in_new = np.intersect1d(before, after, return_indices=True)
    new_types = TYPE_NAMES[new.relations.types]
    types_before = new_types.copy()
    types_before[in_new] = TYPE_NAMES[old.relations.types[in_old]]
    is_retyped = types_before != new_types
    retyped = zip(new.rows(is_retyped), types_before[is_retyped], strict=True)
    return Diff(
        old_id,
        new_id,
        _without(new_labels, old_labels),
        _without(old_labels, new_labels),
        [Change(a, b, None, kind) for a, b, kind, *_ in new.rows(~np.isin(after, before))],
        [Change(a, b, kind, None) for a, b, kind, *_ in old.rows(~np.isin(before, after))],
        [Change(a, b, was, kind) for (a, b, kind, *_), was in retyped],
    )


def _latest_step(connection: Connection, new_id: int | None) -> tuple[int, int]:
    """Find the builds that `publish` would step between, or else the last publication did."""
    published = builds.published_build(connection).id
    if new_id := new_id or builds.unpublished_latest(connection):
        return published, new_id
    if earlier := builds.predecessor(connection, published):
        return earlier, published
    raise UserError(f"No build before build {published} is kept, so there is nothing to compare.")


def _codes(names: Sequence[str], links: Links, numbers: dict[str, int]) -> Ints:
    """Give each link a number, the same in every draft that shares `numbers`."""
    terms = np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64)
    return pair_codes(terms[links.left], terms[links.right])


def _without(labels: Sequence[str], others: Sequence[str]) -> list[str]:
    shared = set(others)
    return [label for label in dict.fromkeys(labels) if label not in shared]
