"""A kept vocabulary with a draft written by hand, published as if a build had made it."""

from dataclasses import replace

import numpy as np
import rdflib
from sqlalchemy import select

from tests.drafts import draft_of
from tests.published import store_build
from thesaurus.curation.base_vocabulary import keep_statements
from thesaurus.model.pairs import Type
from thesaurus.publish.publication import publish
from thesaurus.store import tables
from thesaurus.store.database import connect

THEIRS = "http://kept.example/"
PREFIXES = f"""@prefix : <{THEIRS}> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix dct: <http://purl.org/dc/terms/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
FARM = """
:farm a skos:ConceptScheme ; skos:hasTopConcept :animals, :vehicles .
:animals a skos:Concept ; skos:prefLabel "Animals"@en, "Animaux"@fr ; skos:inScheme :farm .
:vehicles a skos:Concept ; skos:prefLabel "Vehicles"@en ; skos:inScheme :farm .
:dogs a skos:Concept ; skos:prefLabel "Dogs"@en ; skos:hiddenLabel "dawg"@en ;
    skos:broader :animals ; skos:related :trucks .
:cats a skos:Concept ; skos:prefLabel "Cats"@en ; skos:broader :animals .
:cars a skos:Concept ; skos:prefLabel "Cars"@en ; skos:altLabel "Autos"@en ;
    skos:broader :vehicles .
:trucks a skos:Concept ; skos:prefLabel "Trucks"@en ; skos:broader :vehicles .
:ram1 a skos:Concept ; skos:prefLabel "Rams"@en ; skos:broader :animals .
:ram2 a skos:Concept ; skos:prefLabel "Rams"@en ; skos:broader :trucks .
:carts a skos:Concept ; rdfs:label "Carts"@en ; owl:deprecated true ; dct:isReplacedBy :trucks .
"""
# Two new concepts, a new label, two missing links, and guesses that go against the vocabulary
GUESSES = (
    "puppy < Dogs, puppy < Animals, puppy ~ Cats, lorry = Trucks, Cats ~ Cars, Trucks < Cars,"
    " Dogs = Cats, Animals < Dogs, Vehicles < Cats, carts < Vehicles, dawg ~ Cats, "
    "Rams, Autos, barn"
)
SOURCE = '[sources.kept]\nkind = "skos"\npath = "kept.ttl"\n'


def publish_kept(thesaurus, turtle=FARM, guesses=GUESSES):
    (thesaurus.project.folder / "kept.ttl").write_text(PREFIXES + turtle, "utf-8")
    thesaurus.load()
    draft = draft_of(guesses) if isinstance(guesses, str) else guesses
    config = thesaurus.project.config
    draft = replace(
        draft,
        concept_scores=np.linspace(0.9, 0.1, len(draft.labels), dtype=np.float32),
        parents=draft.links.where(draft.links.types == Type.BROADER),
    )
    with connect(thesaurus.project) as engine, engine.begin() as connection:
        number = store_build(connection, config, draft)
        keep_statements(connection, number, connection.scalars(select(tables.source.c.id)).all())
        publish(connection, number, draft, config.base_uri)


def graph(turtle):
    return rdflib.Graph().parse(data=PREFIXES + turtle, format="turtle")


def exported(thesaurus, format="skos", name="out.ttl", **options):
    thesaurus.export(format, path := thesaurus.project.folder / name, **options)
    return rdflib.Graph().parse(path)


def offered(thesaurus, kind=None):
    return [(each.kind, each.term, each.related) for each in thesaurus.proposals(kind)]


def stated(thesaurus, term):
    """The rows of an entry that are no guesses."""
    relations = thesaurus.similar(term).relations
    return {r.related: f"{r.status} {r.type}" for r in relations if r.status != "proposed"}
