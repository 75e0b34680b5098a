"""Writes descriptions of resources in four syntaxes of RDF, one resource at a time."""

import json
import logging
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from xml.sax.saxutils import escape, quoteattr

log = logging.getLogger(__name__)

PREFIXES = {
    "dct": "http://purl.org/dc/terms/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
}
_BOOLEAN = "http://www.w3.org/2001/XMLSchema#boolean"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# A JSON string is also a string of Turtle and of N-Triples.
_json = json.JSONEncoder(ensure_ascii=False).encode


class Resource(NamedTuple):
    """Its type and properties are prefixed names. A property without values is not written."""

    uri: str
    type: str | None
    texts: Mapping[str, Sequence[str]]
    links: Mapping[str, Sequence[str]]
    deprecated: bool = False


def _in_full(name: str) -> str:
    prefix, _, local = name.partition(":")
    return PREFIXES[prefix] + local


def turtle(resources: Iterable[Resource], language: str) -> Iterator[str]:
    yield "".join(f"@prefix {prefix}: <{uri}> .\n" for prefix, uri in PREFIXES.items())
    for uri, kind, texts, links, deprecated in resources:
        lines = [f"a {kind}"] if kind else []
        for name, values in texts.items():
            if values:
                lines.append(f"{name} {f'@{language}, '.join(map(_json, values))}@{language}")
        for name, values in links.items():
            if values:
                lines.append(f"{name} <" + ">,\n        <".join(values) + ">")
        if deprecated:
            lines.append("owl:deprecated true")
        yield f"\n<{uri}> " + " ;\n    ".join(lines) + " .\n"


def ntriples(resources: Iterable[Resource], language: str) -> Iterator[str]:
    for uri, kind, texts, links, deprecated in resources:
        objects = {
            "rdf:type": [f"<{_in_full(kind)}>"] if kind else [],
            **{name: [f"{_json(text)}@{language}" for text in texts[name]] for name in texts},
            **{name: [f"<{other}>" for other in links[name]] for name in links},
            "owl:deprecated": [f'"true"^^<{_BOOLEAN}>'] if deprecated else [],
        }
        for name, values in objects.items():
            start = f"<{uri}> <{_in_full(name)}>"
            yield "".join([f"{start} {value} .\n" for value in values])


def rdfxml(resources: Iterable[Resource], language: str) -> Iterator[str]:
    namespaces = "".join(f'\n    xmlns:{prefix}="{uri}"' for prefix, uri in PREFIXES.items())
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF{namespaces}>\n'
    for uri, kind, texts, links, deprecated in resources:
        element = kind or "rdf:Description"
        lines = [f"<{element} rdf:about={quoteattr(uri)}>"]
        for name, values in texts.items():
            lines += [f'<{name} xml:lang="{language}">{_xml(text)}</{name}>' for text in values]
        for name, values in links.items():
            lines += [f"<{name} rdf:resource={quoteattr(other)}/>" for other in values]
        if deprecated:
            lines.append(f'<owl:deprecated rdf:datatype="{_BOOLEAN}">true</owl:deprecated>')
        yield "  " + "\n    ".join(lines) + f"\n  </{element}>\n"
    yield "</rdf:RDF>\n"


def _xml(text: str) -> str:
    legal, replaced = _NOT_IN_XML.subn("\ufffd", text)
    if replaced:
        log.warning("XML cannot hold a character of %r; wrote U+FFFD. Turtle can.", text)
    return escape(legal, {"\r": "&#13;"})


def jsonld(resources: Iterable[Resource], language: str) -> Iterator[str]:
    yield f'{{"@context": {_json(PREFIXES | {"@language": language})},\n"@graph": ['
    for place, (uri, kind, texts, links, deprecated) in enumerate(resources):
        node: dict[str, Any] = {"@id": uri, "@type": kind, **texts, "owl:deprecated": deprecated}
        node |= {name: [{"@id": other} for other in values] for name, values in links.items()}
        yield (",\n" if place else "\n") + _json({key: node[key] for key in node if node[key]})
    yield "\n]}\n"


WRITERS: dict[str, Callable[[Iterable[Resource], str], Iterator[str]]] = {
    "turtle": turtle,
    "ntriples": ntriples,
    "rdfxml": rdfxml,
    "jsonld": jsonld,
}
