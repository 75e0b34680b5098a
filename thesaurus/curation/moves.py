"""Follows the concepts whose URIs are relative, when the address that they start from changes.

It changes with `base_uri`, and it was the file's own `file:` address in the first release.
"""

import re
from collections import defaultdict

from sqlalchemy import Connection, delete, select, update

from thesaurus.curation.base_vocabulary import read_base
from thesaurus.store import copy, tables
from thesaurus_etl.io.rdf import project_address
from thesaurus_etl.sources.skos.vocabulary import Concept, Vocabulary

LOCAL = "file:"
_STEP = re.compile("(?<!/)/(?!/)")


class Moves:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._address = project_address(vocabulary.base_uri)
        self._uris = {concept.uri for concept in vocabulary.concepts}
        self._local_folders = {_folder(uri) for uri in self._uris if uri.startswith(LOCAL)}
        self._by_ending = defaultdict[str, list[Concept]](list)
        # A URI such as <../x> starts from a folder above the address.
        folders = [self._address[: slash.end()] for slash in _STEP.finditer(self._address)][::-1]
        for concept in vocabulary.concepts:
            if folder := next(filter(concept.uri.startswith, folders), None):
                self._by_ending[concept.uri.removeprefix(folder)].append(concept)

    def present_uri(self, uri: str | None, label: str | None = None) -> str | None:
        """Find the URI that a concept has now, given one that it had and its label then."""
        if uri is None or uri in self._uris:
            return uri
        parts = uri.split("/")
        endings = ("/".join(parts[start:]) for start in range(1, len(parts)))
        alike = [*filter(None, map(self._by_ending.get, endings))]  # the longest ending first
        if named := [c.uri for each in alike for c in each if label in c.labels + c.hidden]:
            return named[0]
        # The vocabulary itself writes out the `file:` URIs of these folders.
        if not uri.startswith(LOCAL) or _folder(uri) in self._local_folders:
            return uri
        return alike[0][0].uri if alike and len(alike[0]) == 1 else self._address + parts[-1]


def _folder(uri: str) -> str:
    return uri[: uri.rfind("/") + 1]


def forget_local_uris(connection: Connection, build_id: int) -> None:
    """Take the `file:` URIs that a build's vocabulary lacks out of decisions and past concepts."""
    decision, concept = tables.decision.c, tables.concept.c
    columns = [
        (decision.concept, decision.term),
        (decision.related_concept, decision.related),
        (concept.uri, concept.label),
        (concept.replaced_by, concept.label),
    ]
    found = [
        (column, names, uri, label)
        for column, names in columns
        for uri, label in connection.execute(
            select(column, names).where(column.startswith(LOCAL)).distinct()
        )
    ]
    if not found or not (vocabulary := read_base(connection, build_id)):
        return
    moves, gone = Moves(vocabulary), []
    for column, names, uri, label in found:
        if (present := moves.present_uri(uri, label)) == uri:
            continue
        if column is concept.uri:
            gone.append(uri)
        else:
            rows = update(column.table).where(column == uri, names == label)
            connection.execute(rows.values({column: present}))
    connection.execute(delete(tables.concept).where(copy.among(concept.uri, gone)))
