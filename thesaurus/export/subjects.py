"""The subjects as SKOS collections."""

from collections.abc import Iterator
from itertools import groupby

from sqlalchemy import select

from thesaurus.export.rdf import Resource
from thesaurus.export.snapshot import Snapshot
from thesaurus.model.exports import Export
from thesaurus.store.tables import concept, subject, subject_member
from thesaurus_etl.io.rdf import is_blank


def collections(snapshot: Snapshot, wanted: Export) -> Iterator[Resource]:
    """With a base vocabulary there are none unless they are wanted, and none has a guess."""
    if wanted.subjects is False or (snapshot.has_base and not wanted.subjects):
        return
    member = subject_member.c
    query = select(member.subject, subject.c.name, member.concept).order_by(
        *member["subject", "concept"]
    )
    query = query.where(subject.c.uri == member.subject, concept.c.uri == member.concept)
    if snapshot.has_base:
        query = query.where(concept.c.status.in_(wanted.statuses))
    # Which of a base's schemes they belong in is not ours to say.
    schemes = [] if snapshot.has_base else [snapshot.config["base_uri"]]
    for (uri, name), rows in groupby(snapshot.rows(query), lambda row: row[:2]):
        members = [each for *_, each in rows if not is_blank(each)]
        links = {"skos:inScheme": schemes, "skos:member": members}
        yield Resource(uri, "skos:Collection", {"skos:prefLabel": [name]}, links)
