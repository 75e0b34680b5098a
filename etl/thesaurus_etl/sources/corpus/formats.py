"""The formats of documents, and which one a file is in."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from thesaurus_etl.io.files import GENERATED, open_binary, suffix
from thesaurus_etl.records import Document
from thesaurus_etl.sources.corpus import (
    annotated,
    citations,
    formatted,
    pdf,
    plain,
    rst,
    structured,
)
from thesaurus_etl.sources.corpus.file import CorpusFile, NoDocumentsError

READERS: dict[str, Callable[[CorpusFile], Iterator[Document]]] = {
    "text": plain.read_text,
    "jsonl": structured.read_json_lines,
    "json": structured.read_json,
    "csv": structured.read_table,
    "tsv": structured.read_table,
    "wikiextractor": plain.read_wikiextractor,
    "medline": partial(citations.read_tagged, citations.MEDLINE),
    "pubmed": citations.read_pubmed_abstracts,
    "ris": partial(citations.read_tagged, citations.RIS),
    "wos": partial(citations.read_tagged, citations.WEB_OF_SCIENCE),
    "endnote": partial(citations.read_tagged, citations.ENDNOTE),
    "conllu": annotated.read_conllu,
    "vertical": annotated.read_vertical,
    "html": formatted.read_html,
    "markdown": formatted.read_markdown,
    "rst": rst.read_rst,
    "pdf": pdf.read_pdf,
    "docx": formatted.read_docx,
}
SUFFIXES = {f".{name}": name for name in READERS} | {
    ".txt": "text",
    ".nbib": "medline",
    ".ciw": "wos",
    ".enw": "endnote",
    ".ndjson": "jsonl",
    ".vert": "vertical",
    ".vrt": "vertical",
    ".htm": "html",
    ".xhtml": "html",
    ".md": "markdown",
}
# How the exports of bibliographic databases begin. They are often saved as .txt.
EXPORTS = {
    "medline": r"PMID- +\d+\s*\n[A-Z]",
    "ris": r"(?:.*\n){0,8}?TY {1,2}- \w+\s*\n[A-Z][A-Z\d] {1,2}- ",
    "wos": r"FN .*\nVR \d|PT [A-Z]\s*\n[A-Z]{2} ",
    "tsv": r"PT\tAU\t",
    "endnote": r"%0 .*\n%\S ",
    "pubmed": r"1[.:] .{1,300}?\. (?:19|20)\d\d\b.*\n(?:.+\n){0,4}\n(?s:.*)\nPMID: \d",
}
# How a file without a suffix begins.
OPENINGS = EXPORTS | {
    "vertical": r"(?:<\w[^\t\n]*>\s*\n)+[^\t\n]+\t[^\t\n]+\t",
    "conllu": r"(?:#.*\n)*1(?:-\d+)?(?:\t[^\t\n]+){9}",
    "html": r"(?i)<!doctype html|<html",
    "wikiextractor": r'<doc id="',
    "jsonl": r'\{\s*"',
}
HEAD_BYTES = 32_000  # a PubMed record, with all its authors' addresses
BINARY_FORMATS = {"pdf", "docx"}


def format_of(path: Path, named: str | None, encoding: str) -> str:
    """Find the key of the file's reader. `named` is the source's `format`, if it has one."""
    ending = suffix(path)
    if path.name.startswith("~$"):
        raise NoDocumentsError(f"{path} is the lock file of an open document.")
    known = SUFFIXES.get(ending)
    if known in ("text", "html", None) and _is_generated(path):
        raise NoDocumentsError(f"{path} is an export or a report of a thesaurus.")
    if known == "text" and named is None:
        if ".rst.txt" in path.name:  # as Sphinx publishes a page's source
            return "rst"
        return _by_opening(path, encoding, EXPORTS) or known
    if known and (named is None or known not in BINARY_FORMATS):
        return named or known
    if named in BINARY_FORMATS:
        return named
    # What follows the dot in "minutes.2024" or "Dr. Who" says nothing of the format.
    has_suffix = re.fullmatch(r"\.([a-z][a-z0-9]*|7z)", ending)
    if has_suffix and named is None:
        # WaCky's files end in .xml, though they are not XML.
        if ending == ".xml" and _by_opening(path, encoding) == "vertical":
            return "vertical"
        raise NoDocumentsError(
            f"{path} is not in a known document format. If it is text, set `format`."
        )
    if not (found := _by_opening(path, encoding)):
        raise NoDocumentsError(f"{path} is not text. If it is, set its `encoding`.")
    return named or found


def _by_opening(path: Path, encoding: str, openings: dict[str, str] = OPENINGS) -> str | None:
    with open_binary(path) as file:
        head = file.read(HEAD_BYTES).decode(encoding, "replace")
    head = re.sub(r"\r\n?", "\n", head.lstrip())
    if "\0" in head or head.startswith("%PDF"):
        return None
    return next((name for name, start in openings.items() if re.match(start, head)), "text")


def _is_generated(path: Path) -> bool:
    with path.open("rb", buffering=0) as file:
        start = file.read(100)
    return start.startswith(f"# {GENERATED}".encode()) or f"<!-- {GENERATED} -->".encode() in start
