"""Makes the rows of an edition's subjects, and records the names that editors give them."""

from collections import defaultdict
from typing import Any

from sqlalchemy import Connection, select, update

from thesaurus.curation.assembly import Assembly
from thesaurus.curation.subject_members import places
from thesaurus.curation.subjects import next_subjects
from thesaurus.model.blocklist import Blocklist
from thesaurus.model.edition import Edition
from thesaurus.model.subjects import Subject, checked_name
from thesaurus.store import copy, tables
from thesaurus_etl.errors import UserError

_SUBJECT = tables.subject.c


def stored_subjects(connection: Connection) -> list[Subject]:
    rows = copy.read(connection, select(tables.subject).order_by(_SUBJECT.uri))
    return [Subject(uri, name, origin, given, (*keys,)) for uri, name, origin, given, keys in rows]


def subject_rows(
    assembly: Assembly, edition: Edition, previous: list[Subject], base_uri: str
) -> tuple[list[Subject], list[tuple[Any, ...]]]:
    """Make the rows of `subject` and `subject_member`."""
    drafted = assembly.draft.groups
    placed = places(edition, drafted) if drafted else {}
    keys = defaultdict[int, set[str]](set)
    for term in edition.terms if placed else ():
        keys[placed[term.concept_id].group].add(term.key)
    groups = {at: drafted[at]._replace(terms=(*sorted(keys[at]),)) for at in sorted(keys)}
    subjects = next_subjects([*groups.values()], previous, assembly.decided.blocklist, base_uri)
    uris = {at: subject.uri for at, subject in zip(groups, subjects, strict=False)}
    concepts = edition.concepts
    return subjects, [
        (concepts[id].uri, uris[group], None if parent is None else concepts[parent].uri, rank)
        for id, (group, parent, rank) in placed.items()
    ]


def give_name(connection: Connection, uri: str, name: str, blocklist: Blocklist) -> None:
    """Record an editor's name for a subject, or withdraw it if it is empty."""
    others = {each.uri: each for each in stored_subjects(connection) if each.name}
    if not (subject := others.pop(uri, None)):
        raise UserError(f"No subject has the URI {uri}. See `thesaurus subjects`.")
    if subject.origin == "seed":
        raise UserError(
            f"'{subject.name}' is named under [subjects.seeds] in thesaurus.toml. Change it there,"
            " and run `thesaurus build`."
        )
    try:
        name = name.strip() and checked_name(name)
    except ValueError as error:
        raise UserError(f"Cannot rename '{subject.name}', since {error}.") from None
    if blocklist.occurs_in(name):
        raise UserError(f"'{name}' holds a blocked term. See `thesaurus decide list`.")
    for other in others.values():
        if name.casefold() == (other.name or "").casefold():
            raise UserError(f"Another subject is named '{other.name}'. Choose another name.")
    term, member = tables.term.c, tables.subject_member.c
    keys = select(term.key).where(term.concept == member.concept, member.subject == subject.uri)
    terms = sorted(set(connection.scalars(keys)))
    own = update(tables.subject).where(_SUBJECT.uri == subject.uri)
    connection.execute(own.values(given_name=name or None, terms=terms))
