"""Reads the statements of RDF files as they are written, and gives an invalid one's line."""

import io
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, cast
from urllib.parse import quote
from xml.parsers import expat

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, parse

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.files import open_text, read_lines, suffix
from thesaurus_etl.records import PLAIN, Statement
from thesaurus_etl.sources.source import Reading

# RDF holds "a" and "a"^^xsd:string to be one literal, but some tools do not. The parser tells them
# apart only if it does not recognise the namespace, so it is given another.
_XSD, _DISGUISE = "XMLSchema#", "XMLSchema-as-written#"
_IMPLIED = "http://www.w3.org/2001/XMLSchema#string"
_TAG = re.compile(r"""(?:["']@|xml:lang\s*=\s*["']|"@language"\s*:\s*")([A-Za-z][A-Za-z0-9-]*)""")


class _LineFeed:
    """Gives the parser no more than a line at a time: its errors in RDF/XML have no place."""

    def __init__(self, path: Path, encoding: str) -> None:
        self.lines = read_lines(path, encoding)
        self.line = 0
        self.rest = io.BytesIO()
        self.tags: dict[str, str] = {}  # as they are written, since the parser turns en-GB to en-gb

    def read(self, size: int = -1) -> bytes:
        if data := self.rest.read(size):
            return data
        self.line, text = next(self.lines, (self.line, ""))
        if self.line == 1 and text.startswith("<?xml"):  # it is UTF-8 from here on
            text = re.sub(r"""\sencoding\s*=\s*["'][\w-]+["']""", "", text, count=1)
        for tag in _TAG.findall(text):
            self.tags.setdefault(tag.lower(), tag)
        self.rest = io.BytesIO(text.replace(_XSD, _DISGUISE).encode())
        return self.rest.read(size)


def is_blank(node: str) -> bool:
    return node.startswith("_:")


def project_address(base_uri: str) -> str:
    """The URI that stands for the project's folder."""
    return base_uri.removesuffix("#").removesuffix("/") + "/"


def _addresses(paths: Sequence[Path], reading: Reading) -> Iterator[str]:
    """The URI that each file's relative URIs start from. It names no folder outside the project."""
    folder, *files = (Path(os.path.normpath(each.absolute())) for each in (reading.folder, *paths))
    outside = [file.parent for file in files if not file.is_relative_to(folder)]
    elsewhere = Path(os.path.commonpath(outside or [folder]))
    for file in files:
        place = file.relative_to(folder if file.is_relative_to(folder) else elsewhere)
        yield project_address(reading.base_uri) + quote(os.fsencode(place.as_posix()))


def read_statements(paths: Sequence[Path], encoding: str, reading: Reading) -> list[Statement]:
    """Read files as one graph, without repeats. Blank nodes are numbered in order of appearance."""
    blanks: dict[BlankNode, str] = {}

    def name(node: NamedNode | BlankNode) -> str:
        if isinstance(node, NamedNode):
            return _undisguised(node.value)
        return blanks.setdefault(node, f"_:b{len(blanks) + 1}")

    statements: dict[Statement, None] = {}
    for path, address in zip(paths, _addresses(paths, reading), strict=True):
        feed = _LineFeed(path, encoding)
        for quad in _quads(path, address, encoding, feed):
            start, value = (name(quad.subject), name(quad.predicate)), quad.object  # type: ignore[arg-type]
            if isinstance(value, NamedNode | BlankNode):
                statements[Statement(*start, name(value))] = None
            elif isinstance(value, Literal) and not value.direction and "\0" not in value.value:
                tag = value.language and feed.tags.get(value.language, value.language)
                datatype = PLAIN if value.datatype.value == _IMPLIED else name(value.datatype)
                statements[Statement(*start, _undisguised(value.value), datatype, tag)] = None
            else:
                raise UserError(
                    f"{path}, line {feed.line} has a NUL character, a quoted triple or a text"
                    " direction, which could not be given back. Export it as plain RDF 1.1."
                )
    return list(statements)


def _undisguised(text: str) -> str:
    return text.replace(_DISGUISE, _XSD)


def _quads(path: Path, address: str, encoding: str, feed: _LineFeed) -> Iterator[Quad]:
    syntax = _syntax(path, encoding)
    try:
        NamedNode(address)
    except ValueError as error:
        raise UserError(
            f"`base_uri` gives {path} the invalid URI {address}: {error}. Mend it."
        ) from None
    try:
        if syntax == RdfFormat.RDF_XML:
            # The RDF parser would take a file that is cut short for a whole one.
            expat.ParserCreate().ParseFile(_LineFeed(path, encoding))
        yield from parse(cast(BinaryIO, feed), syntax, base_iri=address, rename_blank_nodes=True)
    except expat.ExpatError as error:
        raise _invalid(path, error.lineno, syntax, expat.ErrorString(error.code)) from None
    except SyntaxError as error:
        reason = re.sub(r"^Parser error (?:at|between) line [^:]*: ", "", error.msg)
        raise _invalid(path, error.lineno or feed.line, syntax, reason) from None


def _syntax(path: Path, encoding: str) -> RdfFormat:
    """Tell the syntax by how the file begins, since .rdf, .skos and .owl may hold any."""
    with open_text(path, encoding) as file:
        head = file.read(4096).lstrip()
    if re.match(r"<(?:[?!]|[\w:]+\s)", head):
        return RdfFormat.RDF_XML
    if re.match(r"\{|\[\s*\{", head):
        return RdfFormat.JSON_LD
    by_suffix = {".nt": RdfFormat.N_TRIPLES, ".nq": RdfFormat.N_QUADS, ".trig": RdfFormat.TRIG}
    return by_suffix.get(suffix(path), RdfFormat.TURTLE)


def _invalid(path: Path, line: int, syntax: RdfFormat, reason: str) -> UserError:
    return UserError(
        f"{path}, line {line} is not valid {syntax.name}: {_undisguised(reason)[:300].rstrip('.')}."
        " Mend it, or export the file again."
    )
