"""The faults that a base vocabulary came with. They are reported, and left as they are."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from thesaurus.curation.assembly import Assembly
from thesaurus_etl.io.rdf import is_blank
from thesaurus_etl.sources.skos.extensions import SKOS
from thesaurus_etl.sources.skos.vocabulary import CLASSES, LABELS, Vocabulary

_NO_CONCEPTS = set(CLASSES) - {SKOS + "Concept"}


class Fault(NamedTuple):
    kind: str
    concept: str
    related_concept: str | None
    message: str


def faults(assembly: Assembly) -> list[Fault]:
    vocabulary = assembly.index.base
    names = {each.uri: (*each.labels, each.uri)[0] for each in vocabulary.concepts}
    found = {*_of_labels(vocabulary, names), *_of_ends(vocabulary, names), *_of_hierarchy(assembly)}
    return sorted(found, key=lambda fault: (fault.kind, fault.message, fault.concept, str(fault)))


def _of_labels(vocabulary: Vocabulary, names: dict[str, str]) -> Iterator[Fault]:
    bearers = defaultdict[tuple[str, str], dict[str, None]](dict)
    for uri in (concept.uri for concept in vocabulary.concepts if not concept.deprecated):
        roles = defaultdict[tuple[str, str], set[str]](set)
        for role in LABELS:
            for label in vocabulary.literals(uri, role):
                roles[label.object, (label.language or "").lower()].add(role)
        preferred = defaultdict[str, list[str]](list)
        for (text, tag), own in roles.items():
            bearers[text, tag][uri] = None
            if "prefLabel" in own:
                preferred[tag].append(text)
            if len(own) > 1:
                both = " and ".join(sorted(own))
                yield Fault("label clash", uri, None, f"{_quoted(text, tag)} is both {both}.")
            if not text.strip():
                yield Fault("empty label", uri, None, f"{names[uri]} has an empty label.")
            elif text != text.strip():
                message = f"{_quoted(text, tag)} has white space around it."
                yield Fault("padded label", uri, None, message)
        for tag, texts in preferred.items():
            if len(texts) > 1:
                listed = " and ".join(_quoted(text, tag) for text in sorted(texts))
                yield Fault("several preferred labels", uri, None, f"{listed} are all preferred.")
        if not any(map(vocabulary.is_in_language, vocabulary.literals(uri, "prefLabel"))):
            message = f"{names[uri]} has no preferred label in '{vocabulary.language}'."
            yield Fault("no preferred label", uri, None, message)
    for (text, tag), (first, *others) in bearers.items():
        for other in others:
            message = f"{_quoted(text, tag)} is a label of both {names[first]} and {names[other]}."
            yield Fault("shared label", first, other, message)


def _quoted(text: str, tag: str) -> str:
    return f'"{text}"@{tag}' if tag else f'"{text}"'


def _of_ends(vocabulary: Vocabulary, names: dict[str, str]) -> Iterator[Fault]:
    deprecated = {concept.uri for concept in vocabulary.concepts if concept.deprecated}
    links = {("broader than", high, low) for low, high in vocabulary.broader()}
    links |= {("related to", *sorted(pair)) for pair in vocabulary.pairs("related")}  # type: ignore[misc]
    for phrase, one, other in links:
        link = f"{names.get(one, one)} is {phrase} {names.get(other, other)}"
        if one == other:
            yield Fault("self link", one, other, f"{names.get(one, one)} is {phrase} itself.")
        elif not {one, other} <= names.keys():
            yield Fault("dangling link", one, other, f"{link}, but one is not a concept here.")
        elif (one in deprecated) != (other in deprecated):
            yield Fault("deprecated link", one, other, f"{link}, but one is deprecated.")
    for uri, name in names.items():
        if is_blank(uri):
            yield Fault("no URI", uri, None, f"{name} is a blank node: no other file can name it.")
        for kind in _NO_CONCEPTS.intersection(vocabulary.resources(uri, "type")):
            message = f"{name} is used as a concept, but is a {kind.removeprefix(SKOS)}."
            yield Fault("class clash", uri, None, message)
    exact = {frozenset(pair) for pair in vocabulary.pairs("exactMatch")}
    for mapping in ("broadMatch", "narrowMatch", "relatedMatch"):
        for one, other in vocabulary.pairs(mapping):
            if frozenset((one, other)) in exact:
                message = f"{names.get(one, one)} has both exactMatch and {mapping} with {other}."
                yield Fault("mapping clash", one, other, message)


def _of_hierarchy(assembly: Assembly) -> Iterator[Fault]:
    base, hierarchy = assembly.base, assembly.graph.hierarchy
    labels, owners = assembly.index.labels, assembly.index.owners

    def fault(kind: str, one: int, other: int, message: str) -> Fault:
        return Fault(kind, owners[one], owners[other], message.format(labels[one], labels[other]))

    for child, parent in base.broader:
        if hierarchy.is_under(parent, child):
            yield fault("cycle", child, parent, "{} is under {}, and above it too.")
        if child in base.tops:
            yield fault("top concept with parent", child, parent, "{} is at the top, yet under {}.")
    for kind, one, other in base.faulty:
        if kind == "related":
            message = "{} and {} are related, yet one is an ancestor of the other."
            yield fault("related ancestor", one, other, message)
        elif not hierarchy.is_under(one, one):
            message = "{} is under {} both directly and by way of another parent."
            yield fault("redundant link", one, other, message)
