"""SKOS. Publication made the links consistent, and any choice among them stays so."""

import re
from collections.abc import Iterator
from typing import Any, TextIO
from urllib.parse import quote

from sqlalchemy import ColumnElement, Subquery, Text, case, column, func, select, table
from sqlalchemy.dialects.postgresql import ARRAY

from thesaurus.config import convert_named
from thesaurus.export import Exported
from thesaurus.export.rdf import Node, Resource, writer
from thesaurus.export.snapshot import Snapshot, chosen
from thesaurus.export.subjects import collections
from thesaurus.ingest.sources import KINDS
from thesaurus.model.definition import BY_MODEL
from thesaurus.model.exports import Export
from thesaurus.store.copy import Query
from thesaurus.store.sources import DICTIONARIES
from thesaurus.store.tables import concept, relation

_DEPRECATED = {"owl:deprecated": [Node("true", "http://www.w3.org/2001/XMLSchema#boolean")]}
_INSTANCE = table(
    "instance", column("concept", Text), column("class_concept", Text), schema="thesaurus"
)
_NOT_IN_URI = re.compile(r'[\x00-\x20\x7f-\x9f<>"{}|\\^`\[\]]|%(?![0-9A-Fa-f]{2})')


def write(snapshot: Snapshot, wanted: Export, out: TextIO) -> Exported:
    if snapshot.has_base:
        from thesaurus.export.additions import write_vocabulary

        return write_vocabulary(snapshot, wanted, out)
    out.writelines(writer(wanted)(resources(snapshot, wanted), snapshot.config["language"]))
    count = select(func.count()).where(~concept.c.deprecated)
    return Exported(
        snapshot.connection.execute(count).scalar_one(), "concepts", snapshot.held_back()
    )


def resources(snapshot: Snapshot, wanted: Export) -> Iterator[Resource]:
    config, tops = snapshot.config, []
    scheme, title = config["base_uri"], [config["title"].strip() or "Thesaurus"]
    about = {"skos:prefLabel": title, "dct:title": title, "dct:source": list(_credits(config))}
    yield Resource(scheme, "skos:ConceptScheme", about, {})
    instances = set(snapshot.rows(select(_INSTANCE)))
    for row in snapshot.rows(_concepts(wanted, snapshot.definitions())):
        uri, label, definition, origin, match, deprecated, successor, *lists = row
        if deprecated:
            # Were it typed as a concept, tools would list it among the top concepts.
            replaced = {"dct:isReplacedBy": [successor] if successor else []}
            named = {"rdfs:label": [label] if label else []}
            yield Resource(uri, None, named, replaced, _DEPRECATED)
            continue
        synonyms, up, down, across, from_below, from_above, from_across = lists
        broader, narrower = _uris(up, from_above), _uris(down, from_below)
        texts = {
            "skos:prefLabel": [label],
            "skos:altLabel": sorted(set(synonyms or ())),
            "skos:definition": [definition.strip()] if definition else [],
            "skos:editorialNote": [BY_MODEL] if origin == "model" else [],
        }
        links = {
            "skos:inScheme": [scheme],
            "skos:topConceptOf": [] if broader else [scheme],
            "skos:broader": broader,
            "skos:narrower": narrower,
            "iso-thes:broaderInstantial": [each for each in broader if (uri, each) in instances],
            "iso-thes:narrowerInstantial": [each for each in narrower if (each, uri) in instances],
            "skos:related": _uris(across, from_across),
            "skos:closeMatch": [_NOT_IN_URI.sub(lambda m: quote(m[0]), match)] if match else [],
        }
        yield Resource(uri, "skos:Concept", texts, links)
        if not broader:
            tops.append(uri)
    if tops:
        yield Resource(scheme, None, {}, {"skos:hasTopConcept": tops})
    yield from collections(snapshot, wanted)


def _uris(*lists: str | None) -> list[str]:
    return sorted({uri for listed in lists if listed for uri in listed.split(" ")})


def _concepts(wanted: Export, definitions: Subquery) -> Query:
    """Select each concept with its links in and out: SKOS states every link both ways."""
    label = case((~concept.c.withheld, concept.c.label))
    about = concept.c["close_match", "deprecated", "replaced_by"]
    defined = definitions.c["definition", "definition_origin"]
    query = select(concept.c.uri, label, *defined, *about).select_from(concept)
    query = query.outerjoin(definitions, definitions.c.uri == concept.c.uri)
    ends = relation.c.term_concept, relation.c.related_concept
    for part in (_synonyms(wanted), _links(wanted, *ends), _links(wanted, *ends[::-1])):
        query = query.add_columns(*part.c[1:]).outerjoin(part, part.c.uri == concept.c.uri)
    # The concepts of a vocabulary that is no longer a source are not ours to deprecate.
    return query.where(concept.c.status != "imported").order_by(concept.c.uri)


def _synonyms(wanted: Export) -> Subquery:
    """Select the terms that a chosen row joins to their preferred term, or an editor to any."""
    row, uri, label = relation.c, concept.c.uri, concept.c.label
    other = case((row.term == label, row.related), else_=row.term)
    return (
        select(uri, func.array_agg(other, type_=ARRAY(Text)).label(None))
        .where(chosen(wanted), row.type == "synonym")
        .where(label.in_([row.term, row.related]) | (row.status != "proposed"))
        .where(row.term_concept == uri, row.related_concept == uri)
        .group_by(uri)
        .subquery()
    )


def _links(wanted: Export, here: ColumnElement[str], there: ColumnElement[str]) -> Subquery:
    kind = relation.c.type
    # A synonym in another concept is one reading of an ambiguous term. SKOS can only relate them.
    kinds = (kind == "broader", kind == "narrower", kind.in_(["related", "synonym"]))
    uris = (func.string_agg(there, " ", type_=Text).filter(each).label(None) for each in kinds)
    listed = select(here.label("uri"), *uris).where(chosen(wanted), here != there)
    return listed.group_by(here).subquery()


def _credits(config: dict[str, Any]) -> Iterator[str]:
    """Credit each source by its name, and not by its path or query, which may be private."""
    for name, source in sorted(config["sources"].items()):
        kind, licence = source["kind"], source.get("licence")
        if kind in DICTIONARIES:
            licence = convert_named(source, "kind", KINDS, name).licence
        credit = name if name == kind else f"{name} ({kind})"
        yield (f"{credit}. Licence: {licence}" if licence else credit).strip()
