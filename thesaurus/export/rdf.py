"""Writes descriptions of resources in four syntaxes of RDF, one resource at a time."""

import json
import logging
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from xml.sax.saxutils import escape, quoteattr

from thesaurus.model.exports import Export
from thesaurus_etl.errors import UserError
from thesaurus_etl.io.rdf import is_blank
from thesaurus_etl.records import PLAIN
from thesaurus_etl.sources.skos.extensions import ISO

log = logging.getLogger(__name__)

PREFIXES = {
    "dct": "http://purl.org/dc/terms/",
    "iso-thes": ISO,
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
}
SUFFIXES = {
    "": "turtle",
    ".ttl": "turtle",
    ".nt": "ntriples",
    ".rdf": "rdfxml",
    ".xml": "rdfxml",
    ".jsonld": "jsonld",
    ".json": "jsonld",
}
_LOCAL_NAME = re.compile(r"[^\W\d][\w.-]*$")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# A JSON string is also a string of Turtle and of N-Triples.
_json = json.JSONEncoder(ensure_ascii=False).encode


class Node(NamedTuple):
    """Any object: a literal or, if it has no datatype, a URI or a blank node."""

    value: str
    datatype: str | None
    language: str | None = None


class Resource(NamedTuple):
    """Its type and properties are as `property_name` gives them. One without values is left out."""

    uri: str
    type: str | None
    texts: Mapping[str, Sequence[str]]  # in the thesaurus's language
    links: Mapping[str, Sequence[str]]  # to URIs
    nodes: Mapping[str, Sequence[Node]] = {}  # any other values, which are slower to write


@lru_cache(1024)
def property_name(uri: str) -> str:
    """A prefixed name, or else the URI in angle brackets."""
    for prefix, start in PREFIXES.items():
        if local := re.fullmatch(re.escape(start) + "([A-Za-z]+)", uri):
            return f"{prefix}:{local[1]}"
    return f"<{uri}>"


def _in_full(name: str) -> str:
    prefix, _, local = name.partition(":")
    return name[1:-1] if name[0] == "<" else PREFIXES[prefix] + local


def _reference(uri: str) -> str:
    return uri if is_blank(uri) else f"<{uri}>"


def _term(node: Node) -> str:
    """As Turtle and N-Triples write it."""
    value, datatype, language = node
    if not datatype:
        return _reference(value)
    if language:
        return f"{_json(value)}@{language}"
    return _json(value) + ("" if datatype == PLAIN else f"^^<{datatype}>")


def turtle(resources: Iterable[Resource], language: str) -> Iterator[str]:
    yield "".join(f"@prefix {prefix}: <{uri}> .\n" for prefix, uri in PREFIXES.items())
    for uri, kind, texts, links, nodes in resources:
        lines = [f"a {kind}"] if kind else []
        for name, values in texts.items():
            if values:
                lines.append(f"{name} {f'@{language}, '.join(map(_json, values))}@{language}")
        for name, values in links.items():
            if values:
                lines.append(f"{name} <" + ">,\n        <".join(values) + ">")
        lines += [f"{name} " + ",\n        ".join(map(_term, nodes[name])) for name in nodes]
        yield f"\n{_reference(uri)} " + " ;\n    ".join(lines) + " .\n"


def ntriples(resources: Iterable[Resource], language: str) -> Iterator[str]:
    for uri, kind, texts, links, nodes in resources:
        objects = {
            "rdf:type": [f"<{_in_full(kind)}>"] if kind else [],
            **{name: [f"{_json(text)}@{language}" for text in texts[name]] for name in texts},
            **{name: [f"<{other}>" for other in links[name]] for name in links},
            **{name: [*map(_term, nodes[name])] for name in nodes},
        }
        for name, values in objects.items():
            start = f"{_reference(uri)} <{_in_full(name)}>"
            yield "".join([f"{start} {value} .\n" for value in values])


def rdfxml(resources: Iterable[Resource], language: str) -> Iterator[str]:
    namespaces = "".join(f'\n    xmlns:{prefix}="{uri}"' for prefix, uri in PREFIXES.items())
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF{namespaces}>\n'
    for uri, kind, texts, links, nodes in resources:
        element = kind or "rdf:Description"
        lines = [f"<{element} {_attribute('about', uri)}>"]
        for name, values in texts.items():
            lines += [f'<{name} xml:lang="{language}">{_xml(text)}</{name}>' for text in values]
        for name, values in links.items():
            lines += [f"<{name} rdf:resource={quoteattr(other)}/>" for other in values]
        lines += [_element(name, node) for name in nodes for node in nodes[name]]
        yield "  " + "\n    ".join(lines) + f"\n  </{element}>\n"
    yield "</rdf:RDF>\n"


def _attribute(name: str, uri: str) -> str:
    return f'rdf:nodeID="{uri[2:]}"' if is_blank(uri) else f"rdf:{name}={quoteattr(uri)}"


def _element(name: str, node: Node) -> str:
    start, (value, datatype, language) = name, node
    if name[0] == "<":
        if not (local := _LOCAL_NAME.search(uri := _in_full(name))):
            raise UserError(f"RDF/XML cannot write the property {name}. Export Turtle instead.")
        name = f"ns:{local[0]}"
        start = f"{name} xmlns:ns={quoteattr(uri[: local.start()])}"
    if not datatype:
        return f"<{start} {_attribute('resource', value)}/>"
    if language:
        start += f' xml:lang="{language}"'
    elif datatype != PLAIN:
        start += f" rdf:datatype={quoteattr(datatype)}"
    return f"<{start}>{_xml(value)}</{name}>"


def _xml(text: str) -> str:
    legal, replaced = _NOT_IN_XML.subn("\ufffd", text)
    if replaced:
        log.warning("XML cannot hold a character of %r; wrote U+FFFD. Turtle can.", text)
    return escape(legal, {"\r": "&#13;"})


def jsonld(resources: Iterable[Resource], language: str) -> Iterator[str]:
    yield f'{{"@context": {_json(PREFIXES | {"@language": language})},\n"@graph": ['
    for place, (uri, kind, texts, links, nodes) in enumerate(resources):
        node: dict[str, Any] = {"@id": uri, "@type": kind, **texts}
        node |= {name: [{"@id": other} for other in values] for name, values in links.items()}
        node |= {name.strip("<>"): [*map(_json_value, nodes[name])] for name in nodes}
        yield (",\n" if place else "\n") + _json({key: node[key] for key in node if node[key]})
    yield "\n]}\n"


def _json_value(node: Node) -> dict[str, str]:
    value, datatype, language = node
    if not datatype:
        return {"@id": value}
    if language:
        return {"@value": value, "@language": language}
    return {"@value": value} | ({} if datatype == PLAIN else {"@type": datatype})


WRITERS = {"turtle": turtle, "ntriples": ntriples, "rdfxml": rdfxml, "jsonld": jsonld}


def writer(wanted: Export) -> Callable[[Iterable[Resource], str], Iterator[str]]:
    if syntax := wanted.syntax or SUFFIXES.get(Path(wanted.path).suffix.lower()):
        return WRITERS[syntax]
    raise UserError(
        f"{wanted.path} does not tell which syntax of RDF to write. End it in .ttl, .nt, .rdf"
        f" or .jsonld, or set `syntax` to one of {', '.join(WRITERS)}."
    )
