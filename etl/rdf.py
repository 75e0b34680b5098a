"""Streams the statements of an RDF file, and says in which line an invalid one is."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, cast
from xml.parsers import expat

from pyoxigraph import Quad, RdfFormat, parse

from etl.errors import UserError
from etl.files import open_text, read_lines, suffix


class _LineFeed:
    """Gives the parser no more than a line at a time: its errors in RDF/XML have no place."""

    def __init__(self, path: Path, encoding: str) -> None:
        self.lines = read_lines(path, encoding)
        self.line = 0
        self.rest = io.BytesIO()

    def read(self, size: int = -1) -> bytes:
        if data := self.rest.read(size):
            return data
        self.line, text = next(self.lines, (self.line, ""))
        if self.line == 1 and text.startswith("<?xml"):  # it is UTF-8 from here on
            text = re.sub(r"""\sencoding\s*=\s*["'][\w-]+["']""", "", text, count=1)
        self.rest = io.BytesIO(text.encode())
        return self.rest.read(size)


def read_statements(path: Path, encoding: str) -> Iterator[Quad]:
    syntax = _syntax(path, encoding)
    feed = _LineFeed(path, encoding)
    try:
        if syntax == RdfFormat.RDF_XML:
            # The RDF parser would take a file that is cut short for a whole one.
            expat.ParserCreate().ParseFile(_LineFeed(path, encoding))
        yield from parse(
            cast(BinaryIO, feed), syntax, base_iri=path.absolute().as_uri(), rename_blank_nodes=True
        )
    except expat.ExpatError as error:
        raise _invalid(path, error.lineno, syntax, expat.ErrorString(error.code)) from None
    except SyntaxError as error:
        reason = re.sub(r"^Parser error (?:at|between) line [^:]*: ", "", error.msg)
        raise _invalid(path, error.lineno or feed.line, syntax, reason) from None


def _syntax(path: Path, encoding: str) -> RdfFormat:
    """By how the file begins, since .rdf, .skos and .owl are used for any syntax."""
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
        f"{path}, line {line} is not valid {syntax.name}: {reason[:300].rstrip('.')}."
        " Mend it, or export the file again."
    )
