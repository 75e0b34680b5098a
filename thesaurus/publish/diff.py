"""What differs between two builds, with what an editor cares about set apart."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from sqlalchemy import Connection

from thesaurus.model.edition import TYPE_NAMES, Outline
from thesaurus.model.exports import TYPES
from thesaurus.model.pairs import Type
from thesaurus.publish import builds
from thesaurus.publish.comparison import link_codes
from thesaurus.publish.edition import assemble_build
from thesaurus.runtime.garbage import collecting_seldom
from thesaurus_etl.arrays import is_among
from thesaurus_etl.errors import UserError, suggestion

Pair = tuple[str, str]


@dataclass(frozen=True)
class Change:
    term: str
    related: str
    old_type: str | None
    new_type: str | None


@dataclass(frozen=True)
class Rewording:
    term: str
    old: str | None
    new: str | None


@dataclass(frozen=True)
class Diff:
    """The commonest terms come first. `relations_*` have every row, the rest each fact once."""

    old: int
    new: int
    synonyms_gained: list[Pair]
    synonyms_lost: list[Pair]
    parents_gained: list[Pair]  # each after its child
    parents_lost: list[Pair]
    definitions_gained: list[Rewording]
    definitions_lost: list[Rewording]
    definitions_changed: list[Rewording]
    terms_added: list[str]
    terms_removed: list[str]
    terms_relabelled: list[Pair]  # the old label, and the new
    relations_added: list[Change]
    relations_removed: list[Change]
    relations_retyped: list[Change]


@collecting_seldom()
def diff(connection: Connection, old_id: int | None, new_id: int | None, type: str | None) -> Diff:
    """Compare two builds. Both get today's decisions, so that only their own differences show."""
    if type is not None and type not in TYPES:
        raise UserError(f"There is no type of relation '{type}'. {suggestion(type, TYPES)}")
    if old_id is None:
        old_id, new_id = _latest_step(connection, new_id)
    elif new_id is None:
        new_id = builds.published_build(connection).id
    kept = [builds.drafted_build(connection, each) for each in (old_id, new_id)]
    old, new = (assemble_build(connection, build.id).outline() for build in kept)
    respelt = _respelt(old, new)
    old = old._replace(labels=[respelt.get(label, label) for label in old.labels])
    preferred = _newly_preferred(old, new)
    then, now = _definitions(old, preferred), _definitions(new, {})
    texts = [
        Rewording(term, then[term], text)
        for term, text in now.items()
        if then.get(term, text) != text
    ]
    labels = [dict.fromkeys(each.labels) for each in (old, new)]
    return Diff(
        old_id,
        new_id,
        *_gained_and_lost(_synonyms(old), _synonyms(new)),
        *_gained_and_lost(_parents(old, preferred), _parents(new, {})),
        [each for each in texts if not each.old],
        [each for each in texts if not each.new],
        [each for each in texts if each.old and each.new],
        [label for label in labels[1] if label not in labels[0]],
        [label for label in labels[0] if label not in labels[1]],
        [*respelt.items(), *preferred.items()],
        *_relations(old, new, type),
    )


def _latest_step(connection: Connection, new_id: int | None) -> tuple[int, int]:
    """Find the builds that `publish` would step between, or else the last publication did."""
    published = builds.published_build(connection).id
    if new_id := new_id or builds.unpublished_latest(connection):
        return published, new_id
    if earlier := builds.predecessor(connection, published):
        return earlier, published
    raise UserError(f"No build before build {published} is kept, so there is nothing to compare.")


def _respelt(old: Outline, new: Outline) -> dict[str, str]:
    """Lead from each label that has gone to the new one that has its key."""
    then, now = (dict(zip(each.labels, each.keys, strict=True)) for each in (old, new))
    added = {key: label for label, key in now.items() if label not in then}
    return {
        label: added.pop(key) for label, key in then.items() if label not in now and key in added
    }


def _newly_preferred(old: Outline, new: Outline) -> dict[str, str]:
    """Find the concepts whose preferred label has changed, other than by a merger."""
    leads = {label: new.labels[head] for label, head in zip(new.labels, new.heads, strict=True)}
    before = [old.labels[term] for term in old.preferred]
    after = {new.labels[term] for term in new.preferred}
    free = after.difference(before)
    return {
        label: leads[label] for label in before if label not in after and leads.get(label) in free
    }


def _definitions(outline: Outline, renamed: Mapping[str, str]) -> dict[str, str | None]:
    named = ((outline.labels[term], outline.definitions.get(term)) for term in outline.preferred)
    return {renamed.get(label, label): text or None for label, text in named}


def _synonyms(outline: Outline) -> dict[object, Pair]:
    found: dict[object, Pair] = {}
    for a, b, _ in outline.rows(np.isin(outline.links.types, (Type.SYNONYM, Type.EXPANSION))):
        found.setdefault(frozenset((a, b)), (a, b))
    return found


def _parents(outline: Outline, renamed: Mapping[str, str]) -> dict[object, Pair]:
    links = outline.links
    rows = outline.rows((links.types == Type.BROADER) & np.isin(links.left, outline.preferred))
    return {(renamed.get(a, a), renamed.get(b, b)): (a, b) for a, b, _ in rows}


def _gained_and_lost(
    then: Mapping[object, Pair], now: Mapping[object, Pair]
) -> tuple[list[Pair], list[Pair]]:
    gained = [pair for name, pair in now.items() if name not in then]
    return gained, [pair for name, pair in then.items() if name not in now]


def _relations(
    old: Outline, new: Outline, type: str | None
) -> tuple[list[Change], list[Change], list[Change]]:
    numbers: dict[str, int] = {}
    before, after = (link_codes(each.labels, each.links, numbers) for each in (old, new))
    # A base vocabulary may link two labels twice. Such a pair is compared by its first row.
    (then, in_old), (now, in_new) = (np.unique(each, return_index=True) for each in (before, after))
    in_old, in_new = in_old[is_among(then, now)], in_new[is_among(now, then)]
    types = new.links.types.copy()
    types[in_new] = old.links.types[in_old]
    is_retyped = types != new.links.types
    retyped = zip(new.rows(is_retyped), TYPE_NAMES[types[is_retyped]], strict=True)
    found = (
        [Change(a, b, None, kind) for a, b, kind in new.rows(~is_among(after, before))],
        [Change(a, b, kind, None) for a, b, kind in old.rows(~is_among(before, after))],
        [Change(a, b, was, kind) for (a, b, kind), was in retyped if was != kind],
    )
    added, removed, changed = (
        [each for each in own if type is None or type in (each.old_type, each.new_type)]
        for own in found
    )
    return added, removed, changed
