"""What published extensions of SKOS say of their terms. Files use them without repeating that."""

from thesaurus_etl.records import Statement
from thesaurus_etl.sources.skos.rdfs import SUB_CLASS, SUB_PROPERTY

SKOS = "http://www.w3.org/2004/02/skos/core#"
XL = "http://www.w3.org/2008/05/skos-xl#"
ISO = "http://purl.org/iso25964/skos-thes#"
XKOS = "http://rdf-vocabulary.ddialliance.org/xkos#"
MADS = "http://www.loc.gov/mads/rdf/v1#"
GVP = "http://vocab.getty.edu/ontology#"

# Each row has a property or class, a namespace, and the names there that specialise it.
_PROPERTIES = [
    (SKOS + "broader", ISO, "broaderGeneric broaderPartitive broaderInstantial"),
    (SKOS + "narrower", ISO, "narrowerGeneric narrowerPartitive narrowerInstantial"),
    (SKOS + "broader", XKOS, "specializes isPartOf"),
    (SKOS + "narrower", XKOS, "generalizes hasPart"),
    (SKOS + "related", XKOS, "causal causes causedBy disjoint temporal before after"),
    (SKOS + "related", XKOS, "sequential precedes previous succeeds next"),
    (SKOS + "broader", MADS, "hasBroaderAuthority"),
    (SKOS + "narrower", MADS, "hasNarrowerAuthority"),
    (SKOS + "related", MADS, "hasReciprocalAuthority"),
    (SKOS + "prefLabel", MADS, "authoritativeLabel"),
    (SKOS + "definition", MADS, "definitionNote"),
    (XL + "altLabel", MADS, "hasVariant hasAcronymVariant hasAbbreviationVariant"),
    (XL + "altLabel", MADS, "hasExpansionVariant hasTranslationVariant"),
    (XL + "hiddenLabel", MADS, "hasHiddenVariant"),
    (XL + "literalForm", MADS, "variantLabel"),
    (XL + "prefLabel", GVP, "prefLabelGVP"),
    (GVP + "broader", GVP, "broaderPreferred broaderNonPreferred"),
    (GVP + "broader", GVP, "broaderGeneric broaderPartitive broaderInstantial"),
]
_CLASSES = [
    (SKOS + "Collection", ISO, "ThesaurusArray ConceptGroup"),
    (SKOS + "Collection", XKOS, "ClassificationLevel"),
    (SKOS + "Concept", GVP, "Concept PhysPlaceConcept AdminPlaceConcept PhysAdminPlaceConcept"),
    (SKOS + "Concept", GVP, "PersonConcept GroupConcept UnknownPersonConcept"),
]
EXTENSIONS = [
    Statement(namespace + name, predicate, general)
    for predicate, rows in ((SUB_PROPERTY, _PROPERTIES), (SUB_CLASS, _CLASSES))
    for general, namespace, names in rows
    for name in names.split()
]
